"""Turns a built prompt into the parts, manifest and edges that record it."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from memory_graph.cache.working_set import Changes, WorkingSet
from memory_graph.model.chain import Chain
from memory_graph.model.conversations import Message, Turn
from memory_graph.model.ids import new_id
from memory_graph.model.lines import frame_line
from memory_graph.model.manifest import (
    PROMPT_PARTS,
    Detail,
    Entry,
    Injected,
    Manifest,
    manifest_event,
    rounded,
)
from memory_graph.model.parts import Line, Part
from memory_graph.model.vocabulary import Caller, Omission
from memory_graph.prompts.alternating import Joined
from memory_graph.prompts.attaching import attach
from memory_graph.prompts.building import Prompt, PromptInputs, build_prompt
from memory_graph.services import Services


class _Beside(NamedTuple):
    """What goes with a prompt's messages. Each is a part, so it is stored once, sealed, and can be erased."""

    tools: Line | None
    options: Line | None
    attachments: Line | None
    system: Line | None
    """The caller's, which is in the prompt too."""


@dataclass(frozen=True)
class Recording:
    manifest: Manifest
    new_parts: list[Part]
    withdrawals: tuple[int, int]
    """The user's and the agent's when the prompt was built. If either has moved, it must not be sent."""

    def edges(self, existing: Container[tuple[str, int | None]]) -> list[dict[str, Any]]:
        """Returns an INJECTED_IN edge for each item and revision that the turn has not received yet."""
        manifest = self.manifest
        lines: dict[tuple[str, int | None], list[Injected]] = defaultdict(list)
        for line in manifest.detail.injections:
            lines[line.item_id, line.revision].append(line)
        return [
            {
                "item_id": each.item_id,
                "turn_id": manifest.turn_id,
                "part_id": each.part_id,
                "other_part_ids": [other.part_id for other in others] or None,
                "revision": each.revision,
                "layer": each.layer,
                "rank": each.rank,
                "score": each.score,
            }
            # Every turn locks the items in the same order.
            for key, (each, *others) in sorted(lines.items())
            if key not in existing
        ]


async def record_prompt(
    services: Services, inputs: PromptInputs, turn: Turn, chain: Chain, model: str | None
) -> Recording:
    """Builds the prompt and appends its manifest to the chain. `model` is None when the client calls its own."""
    memory, knowledge = inputs.memory, inputs.knowledge
    with services.metrics.stage("build"):
        prompt = build_prompt(inputs, services.settings)
    counters = {"user_counter": memory.counter, "agent_counter": knowledge.counter}
    withdrawals = memory.withdrawals, knowledge.withdrawals
    # As in the layout, the system message comes first.
    entries = [[], *(each.messages if isinstance(each, Joined) else [each] for each in prompt.conversation)]
    attached = await attach(services.models, model, inputs.setup, entries)
    beside = _Beside(
        *(
            frame_line(memory.owner_id, text) if text else None
            for text in (inputs.setup.tools, inputs.setup.options, attached.record, inputs.setup.system)
        )
    )

    parts: dict[Line, Part] = {}
    new_parts: dict[str, list[Part]] = {knowledge.owner_id: [], memory.owner_id: []}
    for line in _lines(prompt, beside):
        known = (knowledge if line.owner_id == knowledge.owner_id else memory).parts.get(line)
        if known is None and line not in parts:
            new_parts[line.owner_id].append(known := Part.of(line, turn.agent_id))
        if known:
            parts[line] = known
    if new_parts[knowledge.owner_id]:
        await _store_agent_parts(services, knowledge, new_parts[knowledge.owner_id], withdrawals[1])

    detail = _detail(prompt, beside, parts, turn.agent_id)
    contents: dict[str, Part | Message] = {part.id: part for part in parts.values()}
    contents |= {each.id: each for entry in entries for each in entry if each.id not in prompt.client_lines}
    manifest = Manifest(
        id=new_id("manifest"),
        agent_id=turn.agent_id,
        owner_id=turn.owner_id,
        turn_id=turn.id,
        number=turn.call_count,
        at=inputs.now,
        caller=Caller.RASTRO if model else Caller.CLIENT,
        model=model,
        token_count=prompt.token_count,
        token_budget=services.settings.prompt_token_budget,
        token_shares=tuple(prompt.tokens.get(part, 0) for part in PROMPT_PARTS),
        packed=detail.pack(),
        position=chain.length + 1,
        **counters,
    )
    seal = chain.append(manifest_event(manifest, detail, contents))
    manifest = manifest.model_copy(
        update={"seal": seal, "detail": detail, "contents": contents, "attached": attached.by_entry}
    )
    return Recording(manifest, new_parts[memory.owner_id], withdrawals)


async def _store_agent_parts(
    services: Services, knowledge: WorkingSet, parts: list[Part], withdrawals: int
) -> None:
    """Stores new parts under the agent's lock, or one could outlive its erasure.

    If something was withdrawn meanwhile, nothing is stored, and the turn's own commit is refused too.
    """
    rows = await services.database.run(
        "prompts/store_agent_parts",
        agent_id=knowledge.owner_id,
        withdrawals=withdrawals,
        parts=[part.properties() for part in parts],
    )
    for row in rows:
        services.working_sets.advance(
            knowledge, Changes(row["changes"] - 1, row["changes"], withdrawals, parts=parts)
        )


def _lines(prompt: Prompt, beside: _Beside) -> Iterator[Line]:
    yield from prompt.system
    yield from (line for each in prompt.conversation if isinstance(each, Joined) for line in each.lines)
    yield from prompt.client_lines.values()
    yield from filter(None, beside)


def _content_id(prompt: Prompt, parts: dict[Line, Part], message_id: str) -> str:
    return parts[prompt.client_lines[message_id]].id if message_id in prompt.client_lines else message_id


def _layout(prompt: Prompt, parts: dict[Line, Part]) -> Iterator[Entry]:
    yield [parts[line].id for line in prompt.system]
    for each in prompt.conversation:
        if isinstance(each, Joined):
            yield {
                "joined": [
                    *(parts[line].id for line in each.lines),
                    *(_content_id(prompt, parts, message.id) for message in each.messages),
                ]
            }
        else:
            yield each.id


def _detail(prompt: Prompt, beside: _Beside, parts: dict[Line, Part], agent_id: str) -> Detail:
    injections = [
        Injected(
            item_id=choice.line.item_id,
            part_id=parts[choice.line].id,
            layer=layer,
            rank=rank,
            revision=choice.revision,
            of_agent=choice.line.owner_id == agent_id,
            score=choice.score,
            signals={name: round(value * 1000) for name, value in choice.signals.items()},
        )
        for layer, section in prompt.sections.items()
        for rank, choice in enumerate(section.chosen, start=1)
    ]
    sent = {each.item_id for each in injections}
    omitted = [each for section in prompt.sections.values() for each in section.omitted]
    near_misses = [each for each in omitted if each.score is not None and each.reason != Omission.WITHHELD]
    exclusions = {
        each.item_id: each
        for each in omitted
        if each.reason == Omission.WITHHELD or (each.score is None and each.item_id not in sent)
    }
    return Detail(
        layout=list(_layout(prompt, parts)),
        tools_part_id=parts[beside.tools].id if beside.tools else None,
        options_part_id=parts[beside.options].id if beside.options else None,
        attachments_part_id=parts[beside.attachments].id if beside.attachments else None,
        system_part_id=parts[beside.system].id if beside.system else None,
        injections=injections,
        cut_off=rounded(prompt.cut_off),
        near_misses=near_misses,
        exclusions=list(exclusions.values()),
        omitted_turn_count=prompt.omitted_turn_count,
        tokens=prompt.tokens,
    )
