"""What erasing one fact or commitment does to an owner's texts."""

import re
from collections.abc import Sequence, Set
from functools import partial
from itertools import chain

from memory_graph.erasure.plan import Plan
from memory_graph.erasure.repeats import mask, mask_json, masked
from memory_graph.erasure.target import Target
from memory_graph.model.conversations import Message
from memory_graph.model.erasures import ERASED, MASK
from memory_graph.model.memories import Memory
from memory_graph.model.parts import REASONING, Part, as_data
from memory_graph.model.vectors import pack_vectors, unpack_vectors
from memory_graph.model.vocabulary import ClaimOutcome, MemoryKind, Role
from memory_graph.safety.gist import repeating_sentences
from memory_graph.text.passages import Span


def erase_content(plan: Plan, target: Target) -> None:
    _ContentErasure(plan, target).decide()


class _ContentErasure:
    """Goes through each kind of text, from those that were said to those that were made from them."""

    def __init__(self, plan: Plan, target: Target) -> None:
        self._plan, self._texts, self._target = plan, plan.texts, target
        self._memories = {memory.id: memory for memory in self._texts.memories}
        self._blanked = {copy.id for copy in target.copies}
        self._tainted = self._blanked | {s.session_id for copy in target.copies for s in copy.sources}
        """The memories and sessions that held any of it, so that whatever was written from them may too."""
        self._masked_messages: dict[str, str] = {}
        self._withheld: dict[str, Sequence[Span]] = {}
        self._blanked_lines: set[tuple[str, str]] = set()
        self._written_from_it: list[str] = []

    def decide(self) -> None:
        for message in self._texts.messages:
            self._message(message)
        for memory in self._texts.memories:
            if memory.kind != MemoryKind.TRAJECTORY and not memory.erasure_id:
                self._statement(memory)
        self._machines_trajectories()
        self._revisions()
        self._derived()
        self._parts()
        self._references_and_notes()
        self._rating_comments()
        self._claims()
        self._metadata()
        self._expired_sessions()
        self._plan.drop_tags([tag for tag in self._texts.tags if self._target.giveaways(tag)])

    def _message(self, message: Message) -> None:
        """Masks its repeats. If the rest may still say it, the message is listed, and withheld whole for good."""
        target, plan = self._target, self._plan
        spans = [(s.start, s.end) for s in target.sources_in(message)] + target.verbatim(message.text)
        if message.role == Role.TOOL:
            text = mask_json(message.text, target.verbatim, spans)
            # JSON keeps its punctuation, and a withheld stretch with any would read as a listed message.
            spans = [
                run.span()
                for run in re.finditer(f"{MASK}+", text)
                if run[0] != message.text[slice(*run.span())]
            ]
        else:
            text = masked(message.text, spans)
        new = {
            "text": text,
            "tool_calls_json": message.tool_calls_json
            and mask_json(message.tool_calls_json, target.verbatim),
            "name": message.name and mask(message.name, target.identifiers.spans),
        }
        after = message.model_copy(update=new)
        listed = target.may_be_said_in(after, self._texts.sessions[message.session_id])
        if listed:
            plan.paraphrase_ids.append(message.id)
        stretches = [(0, len(text))] if listed else spans
        withheld = (*(message.withheld or ()), *chain.from_iterable(stretches))
        self._withheld[message.id] = stretches
        if after != message:
            plan.rewrite(message, **new, vectors=_vectors_without(message, spans), withheld=withheld)
            self._masked_messages[message.id] = as_data(text)
        elif listed and not message.may_repeat_erased:
            plan.change(message, withheld=withheld)
        if listed or after != message:
            self._tainted.add(message.session_id)

    def _statement(self, memory: Memory) -> None:
        """Erases a fact or commitment that holds the whole text. One that holds part of it stays, and is listed."""
        target, plan = self._target, self._plan
        if memory.id in self._blanked or any(map(target.whole.spans, memory.texts)):
            plan.blank_memory(memory)
            self._blanked.add(memory.id)
            self._tainted |= {memory.id, *(source.session_id for source in memory.sources)}
            if memory.id != plan.erasure.subject_id:
                plan.also_erased_ids.append(memory.id)
            return
        if memory.speaker and (speaker := mask(memory.speaker, target.identifiers.spans)) != memory.speaker:
            plan.change(memory, speaker=speaker)
        if any(map(target.giveaways, memory.tags)) or any(map(target.may_be_stated_by, memory.texts)):
            plan.paraphrase_ids.append(memory.id)

    def _machines_trajectories(self) -> None:
        """Blanks each revision that a machine wrote from it, or that may hold it."""
        for revision in self._texts.revisions:
            memory = self._memories[revision.memory_id]
            if memory.kind != MemoryKind.TRAJECTORY or revision.author or revision.text == ERASED:
                continue
            if self._blanked & set(revision.source_ids):
                self._written_from_it.append(revision.text)
            elif not self._target.may_be_in(revision.text):
                continue
            self._plan.rewrite_revision(revision, ERASED)
            self._blanked_lines.add((memory.id, as_data(revision.text)))
            if revision.number == memory.revision:
                self._plan.blank_memory(memory)
                self._plan.write_again(memory)

    def _revisions(self) -> None:
        for revision in self._texts.revisions:
            memory = self._memories[revision.memory_id]
            if memory.id in self._blanked:
                self._plan.rewrite_revision(revision, ERASED)
            elif memory.kind == MemoryKind.TRAJECTORY and not revision.author:
                continue
            elif (text := mask(revision.text, partial(self._to_mask, memory))) != revision.text:
                self._plan.rewrite_revision(revision, text)
                self._tainted.add(memory.id)
                if revision.number == memory.revision:
                    self._plan.mask_memory(memory, text)

    def _to_mask(self, memory: Memory, text: str) -> list[Span]:
        """Returns what a memory that stays loses from one of its texts.

        Another fact may be about something else in like words, and is the builder's to judge. A commitment or
        a trajectory only borrows a fact's words.
        """
        target = self._target
        if memory.kind == MemoryKind.TRAJECTORY:
            spans = target.giveaways(text)
            for start, end in self._repeating_sentences(text):
                if not any(start <= left < end for left, _ in spans):
                    spans.append((start, start + len(text[start:end].rstrip(".!?"))))
            return spans
        borrows = memory.kind == MemoryKind.COMMITMENT and target.own_gists
        return target.giveaways(text) if borrows else target.identifiers.spans(text)

    def _repeating_sentences(self, text: str) -> Set[Span]:
        drafts = self._written_from_it or [""]
        return {
            span for each in drafts for span in repeating_sentences(text, self._target.is_repeated_by, each)
        }

    def _derived(self) -> None:
        for derived in self._texts.derived:
            built_on_it = not self._tainted.isdisjoint(derived.basis.source_ids)
            if not derived.erasure_id and (built_on_it or self._target.may_be_in(derived.full_text)):
                self._plan.blank_derived(derived)
                self._blanked.add(derived.id)
                if derived.current:
                    self._plan.write_again(derived)

    def _parts(self) -> None:
        for part in self._texts.parts:
            if self._goes_whole(part):
                text = ERASED
            elif memory := self._memories.get(part.item_id):
                text = mask(part.text, partial(self._to_mask, memory))
            else:
                text = mask_json(part.text, self._target.verbatim)
            prefix = mask(part.prefix, self._target.identifiers.spans)
            if (prefix, text) != part.sealed_texts:
                self._plan.rewrite(part, prefix=prefix, text=text)

    def _goes_whole(self, part: Part) -> bool:
        return (
            part.item_id in self._blanked
            or (part.item_id, part.text) in self._blanked_lines
            or part.text not in self._masked_messages.get(part.item_id, part.text)
            or (part.prefix == REASONING and self._target.may_be_in(part.text))
        )

    def _references_and_notes(self) -> None:
        target = self._target
        for reference in self._texts.references:
            new = {
                name: mask(getattr(reference, name), target.giveaways) for name in ("name", "kind", "locator")
            }
            if not new.items() <= vars(reference).items():
                self._plan.rewrite_reference(reference, **new)
        for note in self._texts.notes:
            text, better = (
                mask(note.text, target.verbatim),
                note.better_reply and mask(note.better_reply, target.verbatim),
            )
            if (text, better) != (note.text, note.better_reply):
                self._plan.rewrite_note(note, text=text, better_reply=better)

    def _rating_comments(self) -> None:
        """Removes each comment that may state it, in whatever words. The rating stays."""
        for turn in self._texts.commented_turns:
            comment = turn.rating_comment or ""
            if self._target.giveaways(comment) or self._target.may_be_stated_by(comment):
                self._plan.delete_rating_comment(turn)

    def _metadata(self) -> None:
        without_it = partial(mask_json, find=self._target.giveaways)
        for session in self._texts.sessions.values():
            if session.metadata_json and (text := without_it(session.metadata_json)) != session.metadata_json:
                self._plan.change(session, metadata_json=text)
        for memory in self._texts.memories:
            texts = tuple(map(without_it, memory.metadata_jsons or ()))
            if memory.id not in self._blanked and texts and texts != memory.metadata_jsons:
                self._plan.change(memory, metadata_jsons=texts)

    def _expired_sessions(self) -> None:
        """Marks each session whose messages have expired. Any of them may have said it, and a client may resend it."""
        for session in self._texts.sessions.values():
            if session.expired_fingerprints and not session.erased_since_expiry:
                self._plan.change(session, erased_since_expiry=True)

    def _claims(self) -> None:
        """Blanks each claim that gave it or may state it, and whatever else was made of its words and not kept."""
        for claim in self._texts.claims:
            lost = self._withheld.get(claim.message_id or "", ())
            of_its_words = any(start < claim.end and claim.start < end for start, end in lost)
            texts = claim.text, *claim.held_tags
            if (
                claim.memory_id in self._blanked
                or (of_its_words and claim.outcome != ClaimOutcome.KEPT)
                or any(self._target.giveaways(text) or self._target.may_be_stated_by(text) for text in texts)
            ):
                self._plan.blank_claim(claim)


def _vectors_without(message: Message, spans: Sequence[Span]) -> bytes | None:
    """Returns the message's vectors, zeroed for each passage that lost text, which could be guessed back from one."""
    if not message.vectors:
        return None
    vectors = unpack_vectors(message.vectors, len(message.spans))
    for row, (left, right) in enumerate(message.spans):
        if any(start < right and left < end for start, end in spans):
            vectors[row] = 0
    return pack_vectors(vectors)
