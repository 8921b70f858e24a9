"""Stores a turn's claims, and fits the kept ones into memory, in one transaction.

A claim that the turn already has is not stored twice, and what a builder decided about it stands.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from memory_graph.extraction.claims import HELD_JSON, Judged
from memory_graph.extraction.reading import CALLER, Reading
from memory_graph.memories.commitments import close, reopen_others
from memory_graph.memories.comparing import Observation, extracted_before
from memory_graph.memories.draft import Draft, change_memories, spelling
from memory_graph.memories.reconcile import reconcile
from memory_graph.memories.speakers import attribute_earlier
from memory_graph.model.claims import Claim
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.events import reviews_opened
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ClaimKind, ClaimOutcome, ReviewState
from memory_graph.queue.lanes import Outdated
from memory_graph.rules.candidates import Candidate, Closure
from memory_graph.rules.lessons import corrects
from memory_graph.safety.policy import HIDDEN
from memory_graph.store.database import Runner
from memory_graph.text.terms import content_terms

_TAKEN_BACK = "What it says was deleted or rewritten after these words were said."
_NOT_OPEN = "That commitment is no longer open."
_DISMISSED_BEFORE = "A builder has turned down another reading of these words."


async def settle(
    reading: Reading,
    judged: Sequence[Judged],
    *,
    author: str | None = None,
    and_then: Callable[[Runner, Draft], Awaitable[None]] | None = None,
) -> list[Claim]:
    """Returns the claims as they are stored: the closings, and then the others in the order they were said.

    With an `author`, they are held claims that this builder accepts. Raises Outdated if the turn was replaced, its
    session deleted, or its words erased or expired, since it was read.
    """
    candidates = [each.proposed for each in judged if each.kept and isinstance(each.proposed, Candidate)]
    observations = dict(zip(candidates, await reading.observations(candidates), strict=True))
    settlement = _Settlement(reading, judged, observations)

    async def save(transaction: Runner, draft: Draft) -> None:
        await settlement.save(transaction)
        if and_then:
            await and_then(transaction, draft)

    return await change_memories(
        reading.services,
        reading.owner_id,
        settlement.decide,
        author=author,
        first=settlement.read,
        and_then=save,
    )


class _Settlement:
    def __init__(
        self, reading: Reading, judged: Sequence[Judged], observations: dict[Candidate, Observation]
    ) -> None:
        self._reading, self._observations = reading, observations
        self._judged = sorted(judged, key=self._order)
        self._stored: dict[str, Claim] = {}
        self._claims: dict[str, Claim] = {}

    async def read(self, transaction: Runner) -> None:
        if not (rows := await transaction.run("extraction/lock_claims", id=self._reading.turn_id)):
            raise Outdated
        [row] = rows
        now = {id: (erasure_id, tuple(withheld or ())) for id, erasure_id, withheld in row["messages"]}
        read = self._reading.position.messages
        if row["withdrawn"] or any(now[each.id] != (each.erasure_id, each.withheld or ()) for each in read):
            raise Outdated
        self._stored = {each["id"]: Claim.model_validate(each) for each in row["claims"]}
        self._claims = dict(self._stored)

    def decide(self, draft: Draft) -> list[Claim]:
        reading = self._reading
        # Words that were erased since still closed what they closed.
        if reading.revisits and not any(m.erasure_id or m.withheld for m in reading.position.messages):
            closures = (each.proposed for each in self._judged if each.kept)
            closed_ids = {each.commitment_id for each in closures if isinstance(each, Closure)}
            reopen_others(draft, reading.turn_id, closed_ids)
        if reading.exchange.owes_names:
            attribute_earlier(draft, reading.position.session.id)
        settled = []
        for each in self._judged:
            settled.append(claim := self._settle(draft, each))
            self._claims[claim.id] = claim
        return settled

    async def save(self, transaction: Runner) -> None:
        if changed := [each for each in self._claims.values() if each != self._stored.get(each.id)]:
            waiting = {each.id for each in self._stored.values() if each.review_state == ReviewState.OPEN}
            events = reviews_opened((c for c in changed if c.id not in waiting), self._reading.services.now())
            await transaction.run(
                "extraction/save_claims",
                turn_id=self._reading.turn_id,
                claims=[each.properties() for each in changed],
                events=[each.properties() for each in events],
            )

    def _order(self, judged: Judged) -> tuple[bool, int, int]:
        cited, said = judged.proposed.evidence, [each.id for each in self._reading.position.messages]
        return judged.claim.kind != ClaimKind.CLOSING, said.index(cited.message_id), cited.start

    def _settle(self, draft: Draft, judged: Judged) -> Claim:
        claim, old = judged.claim, self._made_before(judged)
        if old and old.outcome == ClaimOutcome.KEPT:
            if judged.kept and not old.reviewed_at:
                self._remember(draft, judged)  # A turn that is revisited may now read differently.
            return old
        if old and (old.erasure_id or old.review_state == ReviewState.DISMISSED):
            return old
        if old and old.reviewed_at and not draft.author:
            return old
        if old:
            claim = claim.model_copy(update={"id": old.id, "created_at": old.created_at})
        if not judged.kept:
            return claim
        if not self._is_deliberate(draft) and self._rewords_one_turned_down(claim):
            held_json = HELD_JSON.dump_json(judged.proposed).decode()
            return claim.ended(ClaimOutcome.HELD, _DISMISSED_BEFORE, held_json=held_json)
        if memory := self._remember(draft, judged):
            return claim.model_copy(update={"memory_id": memory.id})
        reason = _NOT_OPEN if claim.kind == ClaimKind.CLOSING else _TAKEN_BACK
        if draft.author:
            raise Refusal(ErrorCode.CONFLICT, f"{reason} Dismiss this claim.", "id")
        return claim.ended(ClaimOutcome.REJECTED, reason)

    def _made_before(self, judged: Judged) -> Claim | None:
        claim = judged.claim

        def is_the_same(old: Claim) -> bool:
            # An erased claim has no text left to compare, and must not come back as a new one.
            reads_alike = not judged.kept if old.erasure_id else spelling(old.text) == spelling(claim.text)
            return old.kind == claim.kind and old.shares_words_with(claim) and reads_alike

        return self._claims.get(claim.id) or next(filter(is_the_same, self._claims.values()), None)

    def _is_deliberate(self, draft: Draft) -> bool:
        return draft.author is not None or self._reading.extractor == CALLER

    def _rewords_one_turned_down(self, claim: Claim) -> bool:
        return claim.text != HIDDEN and any(
            old.review_state in (ReviewState.DISMISSED, ReviewState.KEPT)
            and (old.kind, old.shares_words_with(claim)) == (claim.kind, True)
            and content_terms(old.text) & content_terms(claim.text)
            for old in self._stored.values()
        )

    def _remember(self, draft: Draft, judged: Judged) -> Memory | None:
        """Fits a kept claim into memory, and returns the memory that rests on its words, if one does."""
        if isinstance(proposed := judged.proposed, Closure):
            source = self._reading.source(proposed.evidence)
            close(draft, proposed.commitment_id, proposed.state, source)
            promise = draft.memories[proposed.commitment_id].text
            closed = (row for row in draft if row.state == proposed.state and row.text == promise)
            return next(
                (row for row in closed if row.closing and row.closing.turn_id == source.turn_id), None
            )
        observation = replace(self._observations[proposed], deliberate=self._is_deliberate(draft))
        if self._reading.training and self._reading.by_rules:
            corrected = (m.id for m in draft if corrects(observation.memory.text, m.text))
            observation = replace(observation, replaces=(*observation.replaces, *corrected))
        return _reconciled(draft, observation)


def _reconciled(draft: Draft, observation: Observation) -> Memory | None:
    source, kind = observation.source, observation.memory.kind
    had_it = {row.id for row in draft if source in row.sources}
    reconcile(draft, observation)
    rows = [row for row in draft if row.kind == kind and not row.merged_into_id]
    gained = (row for row in rows if source in row.sources and row.id not in had_it)
    memory = next(gained, None) or extracted_before(observation, rows, draft)
    return None if memory is None or memory.deleted_at else memory
