"""Heeds a turn's "Forget that…" and "Don't remember this": deletes memories, and takes words off the record.

It commits by itself, before anything is learned from the turn, so a request holds even if the model then fails.
Heeding a request twice changes nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from memory_graph.cache.working_set import WorkingSet
from memory_graph.entailment.requests import asks_to_forget
from memory_graph.extraction.claims import REASONS
from memory_graph.extraction.forget_targets import facts_meant, facts_spared, related_facts, words_meant
from memory_graph.extraction.reading import Reading, read_exchange
from memory_graph.memories.draft import Draft, change_memories
from memory_graph.memories.forgetting import forget
from memory_graph.memories.speakers import is_about, same_name
from memory_graph.memories.upkeep import rewrite_job
from memory_graph.model.claims import Claim
from memory_graph.model.conversations import Message
from memory_graph.model.memories import Memory, overlaps
from memory_graph.model.vocabulary import ClaimOutcome, MemoryKind, Rejection, Role
from memory_graph.queue.lanes import Outdated, add_jobs
from memory_graph.rules.candidates import ForgetRequest, Reach, Span
from memory_graph.rules.forget_limits import as_limited
from memory_graph.rules.forgetting import forget_requests, is_no_request
from memory_graph.safety.gist import Gist
from memory_graph.safety.policy import HIDDEN
from memory_graph.store.database import Runner
from memory_graph.store.positions import read_position
from memory_graph.text.sentences import split_sentences


def requests_by_rules(reading: Reading) -> list[ForgetRequest]:
    users = (said for said in reading.exchange.utterances.values() if said.role == Role.USER)
    return [request for said in users for request in forget_requests(said)]


async def believable(reading: Reading, requests: Iterable[ForgetRequest]) -> list[ForgetRequest]:
    """Returns those of a model's requests whose words do ask for something to be forgotten."""
    kept = []
    for request in requests:
        words = reading.exchange.quote(request.evidence) or ""
        limited = as_limited(request, reading.exchange.utterances[request.evidence.message_id].text)
        if limited and not is_no_request(words) and await asks_to_forget(reading.services.entailment, words):
            kept.append(limited)
    return kept


async def heeded(reading: Reading, requests: Sequence[ForgetRequest]) -> Reading:
    """Carries out the requests, and what earlier ones mean for this turn. Returns the turn as it then reads."""
    services, position = reading.services, reading.position
    memory = await services.working_sets.at_least(reading.owner_id, position.counter, position.zone)
    plan = _Plan(reading, memory)
    plan.follow_earlier_requests()
    for request in requests:
        await plan.add(request)
    if not (requests or plan.new_marks()):
        return reading
    await change_memories(services, reading.owner_id, plan.delete, and_then=plan.mark)
    position = await read_position(services.database, turn_id=reading.turn_id)
    return replace(reading, position=position, exchange=await read_exchange(services, position))


class _Plan:
    def __init__(self, reading: Reading, memory: WorkingSet) -> None:
        self._reading, self._memory = reading, memory
        self._turn = reading.position.messages
        self._opening = self._turn[0]
        self._messages: dict[str, Message] = {}
        self._marks: dict[str, set[tuple[int, int]]] = defaultdict(set)
        self._flags: dict[str, bool] = {}
        self._deletions: list[tuple[ForgetRequest, set[str], list[Span]]] = []

    def follow_earlier_requests(self) -> None:
        """Covers the turn if it was announced, and whatever its reply repeats of words that are off the record."""
        if (before := self._turn_beside(-1)) and before[0].covers_next:
            self._cover(self._turn)
        for message in self._memory.off_record.values():
            earlier = (
                message.session_id == self._opening.session_id and message.position < self._opening.position
            )
            if earlier and message.role == Role.USER:
                self._cover_echoes(
                    self._turn, " ".join(message.text[a:b] for a, b in message.off_record_spans)
                )

    async def add(self, request: ForgetRequest) -> None:
        self._flags["asks_to_forget"] = True
        self._mark(self._opening, request.evidence.start, request.evidence.end)
        self._cover(self._turn[1:])  # A reply is likely to repeat what it agrees to forget.
        ids, covered, spared = set(), [], facts_spared(request, self._own_facts())
        match request.reach:
            case Reach.SUBJECT:
                ids = await self._subject_of(request)
            case Reach.THIS:
                covered = self._cover(self._turn)
            case Reach.PREVIOUS:
                covered = self._cover(self._turn_beside(-1))
            case Reach.NEXT:
                self._flags["covers_next"] = True
                covered = self._cover(self._turn_beside(1))
            case Reach.EVERYTHING:
                ids = {row.id for row in self._own_facts()}
                source_ids = {source.message_id for fact in spared for source in fact.sources}
                for message in (each for each in self._said_before() if each.id not in source_ids):
                    self._cover(self._memory.turn(message.session_id, message.turn_index))
        self._deletions.append((request, ids - {fact.id for fact in spared}, covered))

    async def _subject_of(self, request: ForgetRequest) -> set[str]:
        """Returns the ids of the facts that a request names, and covers the earlier words that say it."""
        services, facts = self._reading.services, self._own_facts()
        if not request.subject:
            named = [fact for fact in facts if fact.id in request.memory_ids]
            last_turn_ids = {message.turn_id for message in self._turn_beside(-1)}
            just_said = {f.id for f in named if any(source.turn_id in last_turn_ids for source in f.sources)}
            words = self._reading.exchange.quote(request.evidence) or ""
            return await related_facts(services, words, named, facts) or just_said
        said = {message.id: message for message in self._said_before()}
        for span in await words_meant(services, request, list(said.values())):
            message = said[span.message_id]
            self._mark(message, span.start, span.end)
            for words in request.subject, message.text[span.start : span.end]:
                self._cover_echoes(self._memory.turn(message.session_id, message.turn_index), words)
        return await facts_meant(services, request, facts)

    def delete(self, draft: Draft) -> None:
        if draft.working_set.is_replaced(self._opening):
            raise Outdated
        for request, ids, covered in self._deletions:
            source = self._reading.source(request.evidence)
            for row in draft:
                sources = [
                    s for s in row.sources if any(overlaps(s, c.message_id, c.start, c.end) for c in covered)
                ]
                # What a builder has restored since the request was first heeded stays.
                if (sources or row.id in ids) and not (self._opening.asks_to_forget and row.corrected):
                    forget(draft, row, source, max(each.order for each in (source, *sources)))

    def new_marks(self) -> list[dict[str, object]]:
        marks: list[dict[str, object]] = []
        for id, spans in self._marks.items():
            message = self._messages[id]
            new: dict[str, object] = dict(self._flags if id == self._opening.id else {})
            if not spans <= set(message.off_record_spans):
                new["off_record"] = tuple(chain.from_iterable(sorted(spans.union(message.off_record_spans))))
            if not new.items() <= vars(message).items():
                marks.append({"id": id, "new": new})
        return marks

    async def mark(self, transaction: Runner, draft: Draft) -> None:
        if not (marks := self.new_marks()):
            return
        await transaction.run("extraction/take_off_record", owner_id=self._memory.owner_id, marks=marks)
        changed = [self._messages[str(mark["id"])] for mark in marks]
        await self._reject_held_claims(transaction, changed)
        summaries = {s.id: s for m in changed if (s := draft.working_set.summary_of(m.session_id))}
        keys = {id: f"rewrite:{id}:{summary.counter}" for id, summary in summaries.items()}
        await add_jobs(transaction, [rewrite_job(summaries[id], draft.now, key) for id, key in keys.items()])

    async def _reject_held_claims(self, transaction: Runner, messages: Sequence[Message]) -> None:
        """Ends the claims that await review and cite marked words, and keeps no text of theirs."""
        rows = await transaction.run("extraction/read_held_claims", ids=[each.id for each in messages])
        for claim in (Claim.model_validate(row["claim"]) for row in rows):
            if any(
                start < claim.end and claim.start < end for start, end in self._marks[claim.message_id or ""]
            ):
                ended = claim.ended(ClaimOutcome.REJECTED, REASONS[Rejection.OFF_RECORD], text=HIDDEN)
                await transaction.run(
                    "extraction/save_claims", turn_id=claim.turn_id, claims=[ended.properties()], events=[]
                )

    def _mark(self, message: Message, start: int, end: int) -> None:
        self._messages.setdefault(message.id, message)
        self._marks[message.id].add((start, end))

    def _cover(self, messages: Iterable[Message]) -> list[Span]:
        covered = []
        for message in (each for each in messages if each.text):
            self._mark(message, 0, len(message.text))
            covered.append(Span(message.id, 0, len(message.text)))
        return covered

    def _cover_echoes(self, turn: Iterable[Message], words: str) -> None:
        gist = Gist.of(words, of_agent=False)
        for message in (each for each in turn if each.role != Role.USER):
            for start, end in split_sentences(message.text):
                if gist.is_in(message.text[start:end]):
                    self._mark(message, start, end)

    def _turn_beside(self, step: int) -> Sequence[Message]:
        """Returns the speaker's turn before this one, for -1, or after it, for 1."""
        session = self._memory.sessions[self._opening.session_id]
        index = self._opening.turn_index
        while turn := self._memory.turn(session.id, index := index + step):
            if self._is_speakers(turn[0]) and not self._memory.is_replaced(turn[0]):
                return turn
        return () if step > 0 or index else self._memory.turn_before(session.id, 1)

    def _said_before(self) -> list[Message]:
        """Returns the speaker's messages up to this one, latest first."""
        until = self._opening.at, self._opening.id
        said = (m for m in self._memory.messages.values() if self._is_speakers(m) and (m.at, m.id) <= until)
        return sorted(said, key=lambda message: (message.at, message.id), reverse=True)

    def _is_speakers(self, message: Message) -> bool:
        return message.role == Role.USER and (not self._speaker or same_name(message.name, self._speaker))

    def _own_facts(self) -> list[Memory]:
        return [
            row
            for row in self._memory.memories.values()
            if row.kind == MemoryKind.FACT
            and not row.deleted_at
            and is_about(row, self._speaker, self._opening.name, self._memory)
        ]

    @property
    def _speaker(self) -> str | None:
        said = self._reading.exchange.utterances.get(self._opening.id)
        return said.speaker if said else None
