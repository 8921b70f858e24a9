"""Training: what a manager says becomes notes in the agent's knowledge."""

import asyncio
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, SkipValidation

from memory_graph.extraction.by_model import FactItem, fact_candidate
from memory_graph.extraction.citations import NumberedTurn
from memory_graph.extraction.exchange import Exchange
from memory_graph.model.vocabulary import MemoryKind, Role
from memory_graph.queue.asking import ask
from memory_graph.queue.lanes import Attempt
from memory_graph.rules.candidates import Candidate, Proposal, Span
from memory_graph.rules.lessons import lessons_in
from memory_graph.text.replies import listed

PROMPT_VERSION = "notes-1"

INSTRUCTIONS = """\
A manager is teaching an assistant its policies, offers and tone. You are given the manager's message as JSON, \
in numbered sentences. Restate what it teaches as notes for the assistant to keep.

Reply with one JSON object: {"facts": [{"text", "sentences", "repeats", "conflicts_with"}]}.
- Write one note for each separate policy, even when one sentence holds two.
- "text" is a clean, self-contained sentence, close to the manager's words and in their language. Keep every \
condition and exception. Write dates as YYYY-MM-DD, counting from "today".
- "sentences" lists the numbers of the sentences that state it.
- "repeats" is the number of the known note that already says this, or null. "conflicts_with" lists the known \
notes that this one corrects.
- A question, a greeting or praise teaches nothing. Then "facts" is empty."""


class Reply(BaseModel):
    facts: Annotated[list[SkipValidation[FactItem]], BeforeValidator(listed)] = []


async def lessons_by_model(attempt: Attempt, model: str, exchange: Exchange) -> Proposal:
    numbered = NumberedTurn(exchange, attempt.rejections)
    if not numbered.sentences:
        return Proposal()
    reply = await ask(attempt, model, INSTRUCTIONS, numbered.data(), Reply)
    return Proposal(
        tuple(fact_candidate(numbered, *each) for each in numbered.cited(reply.facts, FactItem, Role.USER))
    )


async def lessons_by_rules(exchange: Exchange) -> Proposal:
    if not exchange.utterances:
        return Proposal()
    [said] = exchange.utterances.values()
    last_taught = {note.text: note.id for note in exchange.last_taught}
    lessons = await asyncio.to_thread(lessons_in, said.text, said.at, list(last_taught))
    return Proposal(
        tuple(
            Candidate(
                MemoryKind.FACT,
                each.text,
                Span(said.message_id, each.start, each.end),
                replaces=(last_taught[each.amends],) if each.amends else (),
            )
            for each in lessons
        )
    )
