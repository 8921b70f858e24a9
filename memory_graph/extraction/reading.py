"""One extractor's pass over one turn, and the memories that its candidates would be."""

from collections.abc import Sequence
from dataclasses import dataclass

from memory_graph.entailment.framing import Words
from memory_graph.extraction.exchange import Exchange
from memory_graph.extraction.screening import prompt_injection_in
from memory_graph.memories.comparing import Observation
from memory_graph.memories.conflicts import with_conflicts
from memory_graph.memories.speakers import attributed
from memory_graph.model.ids import new_id
from memory_graph.model.memories import Memory, Source, quarantine, tidy_tags
from memory_graph.model.vectors import Vectors, pack_vectors
from memory_graph.model.vocabulary import CommitmentState, MemoryKind, Provenance, SessionMode
from memory_graph.rules.candidates import Candidate, Span
from memory_graph.rules.essential import marked
from memory_graph.rules.lessons import asks_to_keep_secret
from memory_graph.safety.policy import Policy
from memory_graph.safety.prompt_injection.finder import Scrutiny
from memory_graph.services import Services
from memory_graph.settings import RULES
from memory_graph.store.positions import Position

CALLER = "caller"
"""The extractor of what was proposed through the API."""


async def read_exchange(services: Services, position: Position) -> Exchange:
    session, messages, now = position.session, position.messages, services.now()
    talk = await services.working_sets.at_least(session.owner_id, position.counter, position.zone)
    knowledge = await services.working_sets.at_least(session.agent_id, position.agent_counter)
    if session.mode != SessionMode.TRAINING:
        screen = talk.screen(position.agent, knowledge, now)
        return Exchange.of(messages, talk, talk, screen.policy, now, position.agent.trusted_tools, screen)
    # The shop's own phone number is nobody's personal detail, so only secrets are kept out.
    policy = None if asks_to_keep_secret(messages[0].text) else Policy(known_secrets=talk.secrets)
    return Exchange.of(messages[:1], talk, knowledge, policy, now)


@dataclass(frozen=True)
class Reading:
    services: Services
    position: Position
    exchange: Exchange
    extractor: str
    """A model's name, RULES or CALLER."""
    version: str | None = None
    revisits: bool = False
    """The turn is being extracted from again, because an earlier one was extracted from after it."""

    @property
    def training(self) -> bool:
        return self.position.session.mode == SessionMode.TRAINING

    @property
    def by_rules(self) -> bool:
        return self.extractor == RULES

    @property
    def owner_id(self) -> str:
        """Whose memory the turn goes into."""
        return self.position.agent.id if self.training else self.position.session.owner_id

    @property
    def turn_id(self) -> str:
        return self.position.messages[0].turn_id

    def is_withheld(self, span: Span) -> bool:
        """Whether an erasure has taken these words, or found them suspect."""
        said = (message for message in self.position.messages if message.id == span.message_id)
        return any(message.is_erased(span.start, span.end) for message in said)

    def is_off_record(self, span: Span) -> bool:
        said = (message for message in self.position.messages if message.id == span.message_id)
        return any(message.is_off_record(span.start, span.end) for message in said)

    def source(self, span: Span) -> Source:
        return Source(
            session_id=self.position.session.id,
            turn_id=self.turn_id,
            message_id=span.message_id,
            start=span.start,
            end=span.end,
            said_at=self.exchange.utterances[span.message_id].at,
            from_tool=bool(self.exchange.utterances[span.message_id].tool) or None,
        )

    async def observations(self, candidates: Sequence[Candidate]) -> list[Observation]:
        """Returns each candidate as the memory that it would be, ready for `reconcile`."""
        vectors = await self.services.embedder.embed([each.text for each in candidates]) if candidates else ()
        return [
            await with_conflicts(
                self.services.entailment,
                self._observation(candidate, vector),
                self.exchange.known,
                Words(self.exchange.quote(candidate.evidence) or ""),
            )
            for candidate, vector in zip(candidates, vectors, strict=True)
        ]

    def _essential(self, candidate: Candidate) -> bool | None:
        if self.training or candidate.kind != MemoryKind.FACT:
            return None
        return marked(candidate.essential, candidate.text, candidate.tags)

    def _observation(self, candidate: Candidate, vector: Vectors) -> Observation:
        source, agent = self.source(candidate.evidence), self.position.agent
        scrutiny = Scrutiny.AGENT_KNOWLEDGE if self.training else Scrutiny.USER_TEXT
        speaker = self.exchange.utterances[source.message_id].speaker
        memory = Memory(
            id=new_id(candidate.kind.lower()),
            agent_id=agent.id,
            owner_id=self.owner_id,
            session_id=source.session_id,
            kind=candidate.kind,
            text=attributed(candidate.text, speaker),
            speaker=speaker,
            provenance=Provenance.RULE_EXTRACTED if self.by_rules else Provenance.LLM_GENERATED,
            confidence=candidate.confidence,
            learned_at=source.said_at,
            last_seen_at=source.said_at,
            expires_at=candidate.expires_at,
            essential=self._essential(candidate),
            tags=tidy_tags(candidate.tags),
            type_label=agent.type_label,
            topic=candidate.topic,
            value=candidate.value,
            extractor=self.extractor,
            extractor_version=self.version,
            state=CommitmentState.OPEN if candidate.kind == MemoryKind.COMMITMENT else None,
            promised_by=candidate.promised_by,
            due_at=candidate.due_at,
            vector=pack_vectors(vector),
            embedding_model=self.services.embedder.name,
            sources=(source,),
            **quarantine(prompt_injection_in(candidate, self.exchange, self.position.messages[0], scrutiny)),
        )
        return Observation(memory, candidate.repeats, candidate.replaces, self.revisits)
