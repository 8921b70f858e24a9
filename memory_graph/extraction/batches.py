"""One model call for several turns of an imported session.

Each turn keeps its own job, checks and transaction. The later turns' proposals wait for their jobs in this
process's memory. If another process takes one of those jobs, it makes another call.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated

from more_itertools import constrained_batches, ilen, unique_everseen
from pydantic import BeforeValidator, Field, SkipValidation

from memory_graph.extraction import by_model
from memory_graph.extraction.citations import Cited, NumberedTurn
from memory_graph.extraction.exchange import Exchange
from memory_graph.extraction.reading import Reading, read_exchange
from memory_graph.model.errors import ModelError
from memory_graph.model.memories import overlaps
from memory_graph.model.vocabulary import CommitmentState, Role
from memory_graph.queue.asking import ask
from memory_graph.queue.lanes import Attempt
from memory_graph.rules.candidates import Closure, Proposal, Span
from memory_graph.settings import Settings
from memory_graph.store.positions import read_position
from memory_graph.text.replies import listed
from memory_graph.text.tokens import count_tokens

_SHORTEST_BATCHED_SESSION = 6
"""In a shorter one there is little to save, and a turn at a time lets the model see what it has just learned."""
_MOST_KNOWN = 60
_WITH_NUMBERS = 1.5  # How much longer a text is as numbered sentences.

_SEVERAL_TURNS = """

This time you are given several turns, in order. A sentence with its own "today" begins another day. An item \
cites the sentences of one turn. Where later words change a fact, give both facts. If a commitment is made in \
these turns and later kept or dropped in them, also list it under "settled": \
{"promised_in": the number of the sentence that made it, "state": "DONE" or "ABANDONED", "sentences"}."""


class SettledItem(Cited):
    promised_in: int
    state: by_model.Ending


class Reply(by_model.Reply):
    settled: Annotated[list[SkipValidation[SettledItem]], BeforeValidator(listed)] = Field(
        default_factory=list
    )


def spoken_tokens(turn: Iterable[tuple[Role, str]]) -> int:
    return sum(count_tokens(text) for role, text in turn if role != Role.TOOL)


def calls_to_extract(tokens: Sequence[int], settings: Settings) -> int:
    """Returns how many calls an imported session takes, given the spoken tokens of each of its turns."""
    return ilen(_batch_lengths(tokens, settings)) if len(tokens) >= _SHORTEST_BATCHED_SESSION else len(tokens)


def _batch_lengths(tokens: Iterable[int], settings: Settings) -> Iterator[int]:
    """Yields how many turns go into each call."""
    room = settings.import_tokens
    least = room // settings.import_batch_turns or 1
    sizes = (max(round(each * _WITH_NUMBERS), least) for each in tokens)
    return map(len, constrained_batches(sizes, room, settings.import_batch_turns, int, strict=False))


async def proposal_from_a_batch(attempt: Attempt, reading: Reading) -> Proposal | None:
    """Returns the turn's part of an earlier job's call, or of a new one. None if it is to be asked about alone."""
    job, session = attempt.job, reading.position.session
    long_import = session.imported and session.turn_count >= _SHORTEST_BATCHED_SESSION
    if not long_import or job.revisits or job.attempts - job.excused > 1:
        return None
    ahead = attempt.services.read_ahead
    if reading.turn_id not in ahead.get(job.owner_id, ()):
        if len(turns := await _next_turns(reading)) < 2:
            return None
        try:
            ahead[job.owner_id] = await _ask_about(attempt, reading, turns)
        except ModelError as error:
            if error.retryable:
                raise
            return None  # It may be more than the model takes at once.
    proposal = ahead[job.owner_id].pop(reading.turn_id)
    return replace(proposal, closures=tuple(_still_open(proposal.closures, reading.exchange)))


async def _next_turns(reading: Reading) -> dict[str, Exchange]:
    services, position = reading.services, reading.position
    memory = await services.working_sets.at_least(reading.owner_id, position.counter, position.zone)
    first = position.messages[0].turn_index
    indexes = range(first + 1, first + services.settings.import_batch_turns)
    later = [turn for index in indexes if (turn := memory.turn(position.session.id, index))]
    tokens = (spoken_tokens((each.role, each.text) for each in turn) for turn in (position.messages, *later))
    turns = {reading.turn_id: reading.exchange}
    for opening, *_ in later[: next(_batch_lengths(tokens, services.settings)) - 1]:
        own = await read_position(services.database, turn_id=opening.turn_id)
        turns[opening.turn_id] = await read_exchange(services, own)
    return turns


async def _ask_about(attempt: Attempt, reading: Reading, turns: dict[str, Exchange]) -> dict[str, Proposal]:
    exchanges = list(turns.values())
    known = unique_everseen((row for each in exchanges for row in each.known), key=lambda row: row.id)
    together = replace(
        reading.exchange,
        utterances={id: said for each in exchanges for id, said in each.utterances.items()},
        hidden=ChainMap(*(dict(each.hidden) for each in exchanges)),
        known=sorted(known, key=lambda row: row.state is None)[:_MOST_KNOWN],
    )
    numbered = NumberedTurn(together, attempt.rejections)
    if not numbered.sentences:
        return dict.fromkeys(turns, Proposal())
    instructions = by_model.instructions(reading.position.agent.memory_guidance) + _SEVERAL_TURNS
    reply = await ask(attempt, reading.extractor, instructions, numbered.data(), Reply)
    whole = by_model.proposal_in(reply, numbered, attempt.rejections)
    whole = replace(whole, closures=(*whole.closures, *_settled(reply, numbered)))
    parts: dict[str, Proposal] = {}
    for turn_id, exchange in turns.items():
        part = _part_of(whole, exchange)
        if parts and part.forget_requests:
            break  # What it means may be learned only now, so that turn begins the next call.
        parts[turn_id] = part
    return parts


def _settled(reply: Reply, numbered: NumberedTurn) -> Iterator[Closure]:
    for item, _, span in numbered.cited(reply.settled, SettledItem):
        if promise := numbered.sentences.get(item.promised_in):
            promised_in = Span(promise.utterance.message_id, promise.start, promise.end)
            yield Closure("", CommitmentState(item.state), span, promised_in)


def _part_of(whole: Proposal, turn: Exchange) -> Proposal:
    return Proposal(
        tuple(each for each in whole.candidates if each.evidence.message_id in turn.utterances),
        tuple(each for each in whole.closures if each.evidence.message_id in turn.utterances),
        tuple(each for each in whole.forget_requests if each.evidence.message_id in turn.utterances),
    )


def _still_open(closures: Iterable[Closure], exchange: Exchange) -> Iterator[Closure]:
    """Yields the closures of commitments that are open by now, each with that commitment's id."""
    for closure in closures:
        words = closure.promised_in
        for row in (each for each in exchange.known if each.state):
            made_there = words and any(
                overlaps(s, words.message_id, words.start, words.end) for s in row.sources
            )
            if made_there or row.id == closure.commitment_id:
                yield Closure(row.id, closure.state, closure.evidence)
