"""Stores what a spool holds, but for what an earlier run has stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from functools import partial
from itertools import groupby, islice

from memory_graph.conversations.importing import find_import, import_transcript, in_utc
from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.imports.cost import calls_for
from memory_graph.imports.files import Understood
from memory_graph.imports.spool import SpooledConversation, SpooledFact
from memory_graph.memories.draft import Draft, change_memories
from memory_graph.memories.external_facts import ExternalFact, as_facts, screened_text
from memory_graph.memories.timeline import contradict, last_said
from memory_graph.model.checks import LONGEST_LABEL
from memory_graph.model.conversations import Agent, User
from memory_graph.model.errors import Refusal
from memory_graph.model.ids import lookup_key
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ChangeKind, MemoryKind, Provenance, Role
from memory_graph.owners.users import ensure_user, find_users
from memory_graph.progress import Advance
from memory_graph.safety.policy import Policy
from memory_graph.services import Services
from memory_graph.text.terms import words

_MESSAGES_IN_A_SESSION = 1000
_FACTS_AT_ONCE = 200


@dataclass
class ImportTally:
    sessions: int = 0
    messages: int = 0
    facts: int = 0
    known_messages: int = 0
    known_facts: int = 0
    model_calls: int = 0


@dataclass(frozen=True)
class Import:
    services: Services
    agent: Agent
    file: Understood
    dry_run: bool
    advance: Advance
    tally: ImportTally

    async def run(self) -> None:
        """Stores the file, each session or batch of facts in one transaction, so it can stop at any moment."""
        for conversation in self.file.spool.conversations():
            await self._conversation(conversation)
        for user, facts in groupby(self.file.spool.facts(), lambda pair: pair[0]):
            while batch := [fact for _, fact in islice(facts, _FACTS_AT_ONCE)]:
                await self._facts(user, batch)
                self.advance(len(batch))

    async def _conversation(self, conversation: SpooledConversation) -> None:
        """Stores what is new of a conversation. One that has grown or branched gets a session for the rest."""
        spool, tally, start = self.file.spool, self.tally, 0
        [user] = await find_users(self.services.database, [(self.agent.id, conversation.user)])
        most = min(_MESSAGES_IN_A_SESSION, self.services.settings.max_import_messages)
        while start < conversation.size:
            said = _whole_turns(spool.messages(conversation, start, most + 1), most)
            for name in _names(conversation, start, said):
                earlier = user and await find_import(self.services, lookup_key(user.id, name))
                own = spool.messages(conversation, start, earlier.size) if earlier else []
                known = earlier.known(self.services.trace_key, own) if earlier else 0
                if known or not earlier:
                    break
            if known:
                tally.known_messages += known
            else:
                await self._session(conversation.user, name, said)
            start += known or len(said)
            self.advance(known or len(said))

    async def _session(self, user: str, name: str, said: Sequence[IncomingMessage]) -> None:
        if not self.dry_run:
            now = self.services.now()
            timed = [replace(incoming, at=incoming.at or now) for incoming in said]
            await import_transcript(self.services, self.agent.id, user, name, timed)
        self.tally.sessions += 1
        self.tally.model_calls += calls_for(said, self.services.settings)
        self.tally.messages += len(said)

    async def _facts(self, external_id: str, facts: Sequence[SpooledFact]) -> None:
        services = self.services
        [user] = await find_users(services.database, [(self.agent.id, external_id)])
        held = await services.working_sets.of_user(user) if user else None
        policy = Policy.of(self.agent, held.secrets if held else frozenset())
        known = {mark for memory in (held.memories.values() if held else ()) for mark in _marks(memory)}
        new = []
        for fact in facts:
            marks = {_key(fact), _wording(fact.text)}
            if known & marks:
                self.tally.known_facts += 1
            elif self._passes(fact, policy):
                known |= marks
                new.append(fact)
        self.tally.facts += len(new)
        if new and not self.dry_run:
            await self._add(user or await ensure_user(services, self.agent.id, external_id), policy, new)

    def _passes(self, fact: SpooledFact, policy: Policy) -> bool:
        try:
            screened_text(fact.text, policy, self.services.settings)
        except Refusal as refusal:
            too_long = "It is over RASTRO_MAX_FACT_CHARS" if refusal.code == "TOO_LARGE" else None
            self.file.remarks.add(f"Memories left out. {too_long or refusal.message.rstrip('.')}", fact.line)
            return False
        return True

    async def _add(self, user: User, policy: Policy, facts: Sequence[SpooledFact]) -> None:
        zoned, now = partial(_in_zone, user.zone), self.services.now()
        external = [
            ExternalFact(each.text, zoned(each.at) or now, each.tags, zoned(each.expires_at))
            for each in facts
        ]
        origin = {"provenance": Provenance.IMPORTED, "extractor": "mem0"}
        memories = await as_facts(self.services, self.agent, user, policy, external, **origin)
        keyed = [
            memory.model_copy(
                update={
                    "import_key": _key(fact),
                    "metadata_jsons": fact.metadata_json and (fact.metadata_json,),
                }
            )
            for memory, fact in zip(memories, facts, strict=True)
        ]
        await change_memories(self.services, user.id, partial(_fit_in, keyed))
        for fact, memory in zip(facts, memories, strict=True):
            if memory.quarantined:
                self.file.remarks.add("Memories held for review, since they seem to give orders", fact.line)


def _whole_turns(said: list[IncomingMessage], most: int) -> list[IncomingMessage]:
    if len(said) <= most:
        return said
    return said[: next((place for place in range(most, 0, -1) if said[place].role == Role.USER), most)]


def _names(conversation: SpooledConversation, start: int, said: Sequence[IncomingMessage]) -> Iterator[str]:
    """The external ids under which these messages may have been stored. The last follows from all their words."""
    if conversation.name and not start:
        yield conversation.name
    stem = (conversation.name or "import")[: LONGEST_LABEL - 40]
    # With a time to go by, the first message tells a conversation that has grown. Without, "Hi" starts them all.
    for telling in (said[:1], said) if said[0].at or conversation.name else (said,):
        content = repr([(each.role.value, each.text, each.at and each.at.isoformat()) for each in telling])
        yield f"{stem}+{start}-{lookup_key('', content)[:16]}"


def _key(fact: SpooledFact) -> str:
    """The fact's import key. It outlives an edit or an erasure, so that importing again undoes neither."""
    return lookup_key(fact.id, fact.text)


def _wording(text: str) -> str:
    return " ".join(words(text)) or text


def _marks(memory: Memory) -> Iterator[str | None]:
    """What shows that a fact in a file is this memory: its import key, or any wording that it has had."""
    yield memory.import_key
    if memory.kind == MemoryKind.FACT:
        yield from map(_wording, memory.texts)


def _fit_in(facts: Sequence[Memory], draft: Draft) -> None:
    """Adds the facts to the draft. Of two on one topic the later stands, unless the earlier is a builder's."""
    keys = {memory.import_key for memory in draft}
    for fact in (each for each in facts if each.import_key not in keys):
        rivals = (
            [m for m in draft if m.standing and m.topic == fact.topic and m.value != fact.value]
            if fact.topic
            else []
        )
        draft.add(fact, ChangeKind.LEARNED, fact.learned_at)
        winner = next((m for m in rivals if m.by_builder or last_said(m) > last_said(fact)), None)
        for loser in () if not fact.standing else [fact] if winner else rivals:
            contradict(draft, loser, by=winner or fact)


def _in_zone(zone: tzinfo, moment: datetime | None) -> datetime | None:
    return moment and in_utc(moment, zone)
