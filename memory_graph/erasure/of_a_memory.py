"""What erasing one fact or commitment does to an owner's texts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from memory_graph.erasure.plan import Plan
from memory_graph.erasure.repeats import Repeats, codes_in, masked, names_in
from memory_graph.model.conversations import Message
from memory_graph.model.erasures import ERASED
from memory_graph.model.memories import Memory, Source
from memory_graph.model.parts import REASONING, as_data
from memory_graph.model.vectors import pack_vectors, unpack_vectors
from memory_graph.model.vocabulary import MemoryKind, Role
from memory_graph.safety.withholding import Withdrawn
from memory_graph.text.passages import Span
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import content_terms, fold, words


def copies_of(memory_id: str, memories: Sequence[Memory]) -> list[Memory]:
    """Returns the memory, and others in the very same words, as one that was deleted and learned again is."""
    memory = next(each for each in memories if each.id == memory_id)
    said = [words(text) for text in memory.texts]
    same_kind = (each for each in memories if each.kind == memory.kind and not each.erasure_id)
    return [each for each in same_kind if any(words(text) in said for text in each.texts)]


@dataclass(frozen=True)
class Target:
    """The content that has to go, in the forms that it is looked for in."""

    copies: Sequence[Memory]
    repeats: Repeats
    whole: Repeats
    """Finds the memory's entire text, and the phrases that the builder named."""
    withdrawn: Withdrawn

    @classmethod
    def of(
        cls,
        copies: Sequence[Memory],
        memories: Sequence[Memory],
        messages: Sequence[Message],
        also: Sequence[str],
        now: datetime,
    ) -> "Target":
        texts = [text for copy in copies for text in copy.texts]
        said = {message.id: message.text for message in messages}
        quotes = [said[s.message_id][s.start : s.end] for copy in copies for s in copy.sources]
        # "PayPal" in an agent's policy identifies nobody, as "Zoe" in a user's fact does.
        finders = (codes_in,) if any(copy.of_agent for copy in copies) else (codes_in, names_in)
        others = (m for m in memories if m not in copies and m.kind != MemoryKind.TRAJECTORY)
        elsewhere = content_terms(" ".join(text for other in others for text in other.texts))
        lone = [word for text in texts for find in finders for word in find(text)]
        phrases = [*also, *(word for word in lone if not content_terms(word) <= elsewhere)]
        gone = {"deleted_at": now, "withdrawn_at": now}
        return cls(
            copies,
            Repeats([*texts, *quotes], phrases),
            Repeats((), [*also, *(text for text in texts if len(content_terms(text)) > 1)]),
            Withdrawn({copy.id: copy.model_copy(update=gone) for copy in copies}, now),
        )

    def sources_in(self, message: Message) -> list[Source]:
        return [s for copy in self.copies for s in copy.sources if s.message_id == message.id]

    def may_be_in(self, text: str) -> bool:
        """Says whether a text shares enough words with the target to be blanked.

        The bar is low, since it is for text that a machine wrote and can write again. It is higher for an
        agent's policy, which shares words with too much.
        """
        said = content_terms(text)
        return bool(self.repeats.spans(text)) or any(
            len(terms & said) >= (max(1, len(terms) / 2) if copy.of_agent else 1)
            for copy in self.copies
            for terms in map(content_terms, copy.texts)
        )


def erase_content(plan: Plan, target: Target) -> None:
    erased = _memories(plan, target)
    blanked = {memory.id for memory in erased} | _derived(plan, target, erased)
    lines = _trajectories(plan, target, {memory.id for memory in erased})
    _parts(plan, target, blanked, lines, _messages(plan, target))
    mask = target.repeats.mask
    for reference in plan.texts.references:
        new = {name: mask(getattr(reference, name)) for name in ("name", "kind", "locator")}
        if not new.items() <= vars(reference).items():
            plan.rewrite_reference(reference, **new)
    for note in plan.texts.notes:
        text, better_reply = mask(note.text), note.better_reply and mask(note.better_reply)
        if (text, better_reply) != (note.text, note.better_reply):
            plan.rewrite_note(note, text=text, better_reply=better_reply)


def _memories(plan: Plan, target: Target) -> list[Memory]:
    """Blanks and returns the memories that hold the whole text. One that holds part stays, and is listed."""
    erased, copy_ids = [], {copy.id for copy in target.copies}
    for memory in plan.texts.memories:
        if memory.erasure_id or memory.kind == MemoryKind.TRAJECTORY:
            continue
        if memory.id in copy_ids or any(map(target.whole.spans, memory.texts)):
            plan.blank_memory(memory)
            erased.append(memory)
            if memory.id != plan.erasure.subject_id:
                plan.also_erased_ids.append(memory.id)
        elif any(map(target.repeats.spans, (*memory.texts, *memory.tags))):
            plan.paraphrase_ids.append(memory.id)
    erased_ids = {memory.id for memory in erased}
    for revision in plan.texts.revisions:
        if revision.memory_id in erased_ids:
            plan.rewrite_revision(revision, ERASED)
    return erased


def _derived(plan: Plan, target: Target, erased: Sequence[Memory]) -> set[str]:
    """Blanks the summaries, portraits and digests that may hold the target, and returns their ids."""
    blanked = set()
    for derived in plan.texts.derived:
        built_on_it = any(map(derived.basis.includes, (*target.copies, *erased)))
        if not derived.erasure_id and (built_on_it or target.may_be_in(derived.full_text)):
            plan.blank_derived(derived)
            blanked.add(derived.id)
            if derived.current:
                plan.write_again(derived)
    return blanked


def _trajectories(plan: Plan, target: Target, erased_ids: set[str]) -> set[tuple[str, str]]:
    """Blanks a machine's revisions, and masks a builder's. Returns the prompt lines that went whole."""
    trajectories = {m.id: m for m in plan.texts.memories if m.kind == MemoryKind.TRAJECTORY}
    lines = set()
    for revision in plan.texts.revisions:
        if revision.memory_id not in trajectories or revision.text == ERASED:
            continue
        trajectory = trajectories[revision.memory_id]
        current = revision.number == trajectory.revision
        if revision.author is None and (
            erased_ids & set(revision.source_ids) or target.may_be_in(revision.text)
        ):
            plan.rewrite_revision(revision, ERASED)
            lines.add((trajectory.id, as_data(revision.text)))
            if current:
                plan.blank_memory(trajectory)
                plan.write_again(trajectory)
        elif (text := target.repeats.mask(revision.text)) != revision.text:
            plan.rewrite_revision(revision, text)
            if current:
                plan.change(
                    trajectory, text=text, folded_text=fold(text), vector=bytes(len(trajectory.vector))
                )
    return lines


def _messages(plan: Plan, target: Target) -> dict[str, str]:
    """Masks repeats, and withholds for good what a deletion would have. Returns the new texts."""
    rewritten = {}
    for message in plan.texts.messages:
        spans = [*((s.start, s.end) for s in target.sources_in(message)), *target.repeats.spans(message.text)]
        text = masked(message.text, spans)
        if message.role == Role.TOOL:
            text = target.repeats.mask_json(message.text)
        calls = message.tool_calls_json and target.repeats.mask_json(message.tool_calls_json)
        after, session = message.model_copy(update={"text": text}), plan.texts.sessions[message.session_id]
        echoes = [span for span in split_sentences(text) if target.withdrawn.withholds(after, *span, session)]
        if echoes and message.role == Role.ASSISTANT:
            plan.paraphrase_ids.append(message.id)
        withheld = (*(message.withheld or ()), *chain.from_iterable([*spans, *echoes]))
        if (text, calls) != (message.text, message.tool_calls_json):
            vectors = _without(message, spans)
            plan.rewrite(message, text=text, tool_calls_json=calls, vectors=vectors, withheld=withheld)
            rewritten[message.id] = as_data(text)
        elif echoes:
            plan.change(message, withheld=withheld)
    return rewritten


def _without(message: Message, spans: Sequence[Span]) -> bytes | None:
    """Returns the message's vectors, zeroed for each passage that lost text, since that can be guessed back."""
    if not message.vectors:
        return None
    vectors = unpack_vectors(message.vectors, len(message.spans))
    for row, (left, right) in enumerate(message.spans):
        if any(start < right and left < end for start, end in spans):
            vectors[row] = 0
    return pack_vectors(vectors)


def _parts(
    plan: Plan, target: Target, blanked: set[str], lines: set[tuple[str, str]], rewritten: Mapping[str, str]
) -> None:
    kept = {m.id for m in plan.texts.memories if m.kind != MemoryKind.TRAJECTORY} - blanked
    for part in plan.texts.parts:
        if part.item_id in kept:
            continue
        lost_words = part.item_id in rewritten and part.text not in rewritten[part.item_id]
        whole = lost_words or part.item_id in blanked or (part.item_id, part.text) in lines
        whole = whole or (part.prefix == REASONING and target.may_be_in(part.text))
        if (text := ERASED if whole else target.repeats.mask_json(part.text)) != part.text:
            plan.rewrite(part, text=text)
