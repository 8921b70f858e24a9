"""Builds a prompt from working sets. Pure, and with no await, so that it sees one state of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain
from math import inf

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.calls import CallSetup
from memory_graph.model.conversations import Agent, Message, Place, Session
from memory_graph.model.lines import day, frame_line
from memory_graph.model.parts import Line
from memory_graph.model.recall_filter import RecordedSearch
from memory_graph.model.vectors import unpack_vectors
from memory_graph.model.vocabulary import Layer, Omission, SessionMode
from memory_graph.prompts import layers, long_term
from memory_graph.prompts.alternating import Joined, alternating
from memory_graph.prompts.candidates import candidates, query_for
from memory_graph.prompts.client_turns import given_history
from memory_graph.prompts.filtering import passing_ids
from memory_graph.prompts.instructions import MEMORY_RULE, training_rule
from memory_graph.prompts.knowledge import fill_knowledge
from memory_graph.prompts.layers import Section
from memory_graph.prompts.repeats import Stated
from memory_graph.prompts.transcript import (
    MESSAGE_OVERHEAD,
    Given,
    Transcript,
    Turns,
    fill_transcript,
    message_tokens,
)
from memory_graph.ranking.ranking import rank
from memory_graph.settings import Settings
from memory_graph.text.tokens import count_tokens

TRANSCRIPT = "TRANSCRIPT"
_ESSENTIAL = "ESSENTIAL"  # A room within Block 0's.
_FRAME = 12  # The tokens of a block's tags.

_TAGS = {
    Layer.AGENT_KNOWLEDGE: "agent_knowledge",
    Layer.BLOCK_0: "user_memory",
    Layer.SESSION_SUMMARY: "earlier_sessions",
    Layer.COMPACTION: "session_so_far",
    Layer.REFERENCE: "references",
    Layer.RECALLED: "recalled",
}
_ABOUT_THE_USER = (Layer.BLOCK_0, Layer.SESSION_SUMMARY, Layer.COMPACTION, Layer.REFERENCE)


@dataclass(frozen=True)
class PromptInputs:
    """Everything that a prompt depends on."""

    agent: Agent
    session: Session
    knowledge: WorkingSet
    memory: WorkingSet
    turn: Sequence[Message]
    """The turn so far: the user's message, then any tool steps."""
    setup: CallSetup
    now: datetime
    embedding_model: str
    inherited: Turns
    counterparts: Turns
    """For each turn of the client's history, the stored one that it stands for."""
    reasoning: Mapping[str, Line]
    """By the id of the message whose tool calls it led to."""

    @property
    def only_recalls(self) -> bool:
        """Whether it holds only essential facts and what bears on a query, for a caller that has the rest."""
        return self.session.channel.only_records


@dataclass(frozen=True)
class Prompt:
    system: list[Line]
    conversation: list[Message | Joined]
    client_lines: Mapping[str, Line]
    """The lines that record those of its messages which no turn holds, by their id."""
    sections: dict[Layer, Section]
    cut_off: float | None
    omitted_turn_count: int
    tokens: dict[str, int]
    """By layer, with "INSTRUCTIONS", "TRANSCRIPT", "TURN" and "TOOLS" for the rest."""
    replayed_tokens: int
    """The part of the transcript that the client did not send."""

    @property
    def token_count(self) -> int:
        return sum(self.tokens.values())


def build_prompt(inputs: PromptInputs, settings: Settings) -> Prompt:
    if inputs.setup.search:
        return _build_for_a_search(inputs, inputs.setup.search, settings)
    rooms: dict[str, int] = {
        Layer.AGENT_KNOWLEDGE: settings.knowledge_tokens,
        Layer.BLOCK_0: settings.core_tokens,
        Layer.SESSION_SUMMARY: settings.summary_tokens,
        Layer.COMPACTION: settings.compaction_tokens,
        Layer.REFERENCE: settings.reference_tokens,
        TRANSCRIPT: settings.transcript_tokens,
        Layer.RECALLED: settings.recall_tokens,
    }
    if not inputs.setup.with_memory:
        return _build(inputs, dict.fromkeys((*rooms, _ESSENTIAL), 0), 0, spare=0)
    budget = settings.prompt_token_budget
    essential = min(settings.essential_tokens, settings.core_tokens)
    prompt = _build(inputs, rooms | {_ESSENTIAL: essential}, settings.core_fact_tokens, spare=budget // 2)
    wanted = {name: prompt.tokens.get(name, 0) for name in rooms} | {TRANSCRIPT: prompt.replayed_tokens}
    of_memory = sum(wanted.values())
    # However much the caller sends, memory has half the budget.
    free = max(budget - (prompt.token_count - of_memory), budget // 2)
    if of_memory <= free:
        return prompt
    # Recalled items may stand in for core facts that no longer fit, so that block's frame is reserved too.
    free -= 0 if wanted[Layer.RECALLED] else _FRAME
    essential = min(_essential_tokens(prompt, inputs.memory), max(free, 0))
    wanted[Layer.BLOCK_0] -= essential
    rooms = _shares(wanted, max(free - essential, 0)) | {_ESSENTIAL: essential}
    rooms[Layer.BLOCK_0] += essential
    return _build(inputs, rooms, settings.core_fact_tokens, spare=0)


def _essential_tokens(prompt: Prompt, memory: WorkingSet) -> int:
    lines = (choice.line for choice in prompt.sections.get(Layer.BLOCK_0, Section(0)).chosen)
    return sum(line.tokens for line in lines if (row := memory.memories.get(line.item_id)) and row.essential)


def _shares(wanted: dict[str, int], free: int) -> dict[str, int]:
    """Shrinks the layers in proportion, but keeps a third for what is relevant to the message."""
    recalled = max(free * wanted[Layer.RECALLED] // max(sum(wanted.values()), 1), free // 3)
    others = max(sum(wanted.values()) - wanted[Layer.RECALLED], 1)
    shares = {name: (free - recalled) * tokens // others for name, tokens in wanted.items()}
    return shares | {Layer.RECALLED: recalled}


def _build(inputs: PromptInputs, rooms: dict[str, int], core_facts: int, spare: int) -> Prompt:
    memory, knowledge, now = inputs.memory, inputs.knowledge, inputs.now
    session, message = memory.sessions[inputs.session.id], inputs.turn[0]
    # Each query over MCP is a first message.
    index = 1 if inputs.only_recalls else message.turn_index
    vectors = unpack_vectors(message.vectors or b"", len(message.spans))
    screen = memory.screen(inputs.agent, knowledge, now)
    inherited = [turn for each in inputs.inherited if (turn := screen.inheritable(each, session))]
    standing = (turn for turn in reversed(inherited) if not memory.is_replaced(turn[0]))
    before = memory.turn(session.id, next(session.indexes_before(index), 0)) or next(standing, ())
    local_now = now.astimezone(memory.zone)
    query = query_for(message.remembered_text, vectors, local_now, inputs.embedding_model, before)
    given = given_history(inputs.setup.history, inputs.counterparts, message, memory, screen)
    compaction, compacted = long_term.fill_compaction(
        memory, screen, session.id, index, rooms[Layer.COMPACTION]
    )
    if all(Place(session.id, each) in given.places for each in session.indexes_before(index)):
        compaction, compacted = Section(0), 0
    transcript = fill_transcript(
        memory, session, compacted, index, rooms[TRANSCRIPT], spare, inherited, given
    )
    agents_screen = knowledge.screen(inputs.agent, knowledge, now)
    sections = {
        Layer.AGENT_KNOWLEDGE: fill_knowledge(
            knowledge, agents_screen, query, now, rooms[Layer.AGENT_KNOWLEDGE]
        ),
        Layer.COMPACTION: compaction,
        Layer.REFERENCE: layers.fill_references(memory, session.id, rooms[Layer.REFERENCE]),
    }
    # In Training the speaker is the manager, whom no user's memory describes.
    if session.mode == SessionMode.TRAINING:
        return _lay_out(inputs, sections, transcript, None)

    block_0 = sections[Layer.BLOCK_0] = layers.fill_essential(memory, screen, now, rooms[_ESSENTIAL])
    if not inputs.only_recalls:
        block_0.room = rooms[Layer.BLOCK_0]
        long_term.add_portrait(block_0, memory, screen)
        layers.fill_block_0(block_0, memory, screen, now, core_facts)
    stated = Stated(memory, (choice.line.item_id for choice in block_0.chosen))
    if not inputs.only_recalls:
        sections[Layer.SESSION_SUMMARY] = long_term.fill_summaries(
            memory, screen, session.id, rooms[Layer.SESSION_SUMMARY], stated
        )
    sent = {choice.line.item_id for section in sections.values() for choice in section.chosen}
    sent |= {each.item_id for each in block_0.omitted if each.reason == Omission.REPEATED}
    sent |= {each.id for each in chain(transcript.replayed, inputs.turn, *inputs.counterparts)}
    # Turns that have scrolled out of the transcript can be recalled like any others.
    ranking = rank(memory.index, query, None if compacted or transcript.omitted_turn_count else session.id)
    found = candidates(memory, ranking, now, screen, sent)
    sections[Layer.RECALLED] = layers.fill_recalled(found, ranking.cut_off, rooms[Layer.RECALLED], stated)
    return _lay_out(inputs, sections, transcript, ranking.cut_off)


def _build_for_a_search(inputs: PromptInputs, search: RecordedSearch, settings: Settings) -> Prompt:
    memory, knowledge, now, message = inputs.memory, inputs.knowledge, inputs.now, inputs.turn[0]
    vectors = unpack_vectors(message.vectors or b"", len(message.spans))
    query = query_for(message.remembered_text, vectors, now.astimezone(memory.zone), inputs.embedding_model)
    screen, only_ids = memory.screen(inputs.agent, knowledge, now), passing_ids(memory, search.filter)
    sections = {}
    if search.knowledge:
        agents_screen = knowledge.screen(inputs.agent, knowledge, now)
        sections[Layer.AGENT_KNOWLEDGE] = fill_knowledge(
            knowledge, agents_screen, query, now, settings.knowledge_tokens
        )
    essential = layers.fill_essential(
        memory, screen, now, settings.essential_tokens, only_ids if search.essential else ()
    )
    sent = {choice.line.item_id for choice in essential.chosen}
    ranking = rank(memory.index, replace(query, only_ids=only_ids))
    cut_off = None if search.filter.narrows else ranking.cut_off
    recalled = layers.fill_recalled(
        candidates(memory, ranking, now, screen, sent),
        -inf if cut_off is None else cut_off,
        settings.prompt_token_budget,
        Stated(memory, sent),
        search.limit,
    )
    sections |= {Layer.BLOCK_0: essential, Layer.RECALLED: recalled}
    return _lay_out(inputs, sections, Transcript([], Given(), ()), cut_off)


def _lay_out(
    inputs: PromptInputs, sections: dict[Layer, Section], transcript: Transcript, cut_off: float | None
) -> Prompt:
    """Puts the prompt in order, stable layers first, so that providers can cache the prefix."""
    agent, memory = inputs.agent, inputs.memory

    def block(layer: Layer) -> list[Line]:
        lines = [choice.line for choice in sections[layer].chosen] if layer in sections else []
        opening, closing = (
            frame_line(agent.id, f"<{_TAGS[layer]}>"),
            frame_line(agent.id, f"</{_TAGS[layer]}>"),
        )
        return [opening, *lines, closing] if lines else []

    instructions = None if inputs.only_recalls else agent.instructions
    callers = [(memory.owner_id, text) for text in (inputs.setup.instructions, inputs.setup.system)]
    frames = (agent.id, instructions), *callers, (agent.id, MEMORY_RULE)
    head = [frame_line(owner_id, text) for owner_id, text in frames if text]
    head += block(Layer.AGENT_KNOWLEDGE)
    head.append(frame_line(memory.owner_id, f"Today is {day(inputs.now, memory.zone)}."))
    head += [line for layer in _ABOUT_THE_USER for line in block(layer)]
    if inputs.session.mode == SessionMode.TRAINING:
        head.append(frame_line(agent.id, training_rule(_taught_now(inputs))))
    recalled, given = block(Layer.RECALLED), transcript.given
    conversation = alternating(
        transcript.replayed, [*given.messages, *inputs.turn], recalled, inputs.reasoning
    )

    added = (line for each in conversation if isinstance(each, Joined) for line in each.lines)
    framing = sum(line.tokens for line in (*head, *added) if line.item_id == line.owner_id)
    replayed = message_tokens(transcript.replayed)
    tokens: dict[str, int] = {layer: section.tokens for layer, section in sections.items()}
    tokens |= {
        "INSTRUCTIONS": framing + MESSAGE_OVERHEAD,
        TRANSCRIPT: replayed + message_tokens(given.messages),
        "TURN": message_tokens(inputs.turn),
        "TOOLS": count_tokens(inputs.setup.tools or ""),
    }
    in_order = {layer: sections[layer] for layer in _TAGS if layer in sections}
    return Prompt(
        head, conversation, given.lines, in_order, cut_off, transcript.omitted_turn_count, tokens, replayed
    )


def _taught_now(inputs: PromptInputs) -> int:
    turn_id = inputs.turn[0].turn_id
    return sum(any(s.turn_id == turn_id for s in fact.sources) for fact in inputs.knowledge.by_priority())
