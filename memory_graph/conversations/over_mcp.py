"""What a model does with memory through tools. Each use is a turn, so it shows in traces like any other."""

from collections.abc import Sequence

from memory_graph.conversations.appending import TurnResult
from memory_graph.conversations.incoming import IncomingMessage, checked_message
from memory_graph.conversations.sessions import Opening, open_session
from memory_graph.conversations.turns import record_turn
from memory_graph.extraction.proposing import refusing_if_a_model_fails
from memory_graph.memories.comparing import Observation
from memory_graph.memories.conflicts import with_conflicts
from memory_graph.memories.draft import Draft, change_memories
from memory_graph.memories.external_facts import ExternalFact, as_facts, screened_text
from memory_graph.memories.reconcile import reconcile
from memory_graph.memories.speakers import of_one_person
from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Agent, User
from memory_graph.model.memories import Memory, Source
from memory_graph.model.vocabulary import Channel, Provenance, Role, SessionMode
from memory_graph.owners.users import ensure_user
from memory_graph.safety.policy import Policy
from memory_graph.services import Services
from memory_graph.text.cues import is_question, is_small_talk, plain_words


async def recall_as_a_turn(
    services: Services, agent: Agent, user_external_id: str | None, query: str
) -> TurnResult:
    """Records a query as a turn, whose manifest holds what was recalled: with no user, only agent knowledge."""
    incoming = checked_message(IncomingMessage(Role.USER, query), "query", services.settings, "query")
    user = None if user_external_id is None else await ensure_user(services, agent.id, user_external_id)
    return await _record(services, agent, user, incoming)


async def remember(
    services: Services, agent: Agent, user_external_id: str, text: str, tags: Sequence[str], essential: bool
) -> tuple[TurnResult, Memory | None]:
    """Stores a fact whose source is the model's own request. It is None if a builder took it back meanwhile."""
    text = screened_text(text, Policy.of(agent), services.settings)
    if is_question(text) or is_small_talk(plain_words(text)):
        raise invalid("text", "That is a question or small talk. Send one short statement about the user.")
    user = await ensure_user(services, agent.id, user_external_id)
    known = await services.working_sets.of_user(user)
    policy = Policy.of(agent, known.secrets)
    screened_text(text, policy, services.settings)

    turn = await _record(services, agent, user, IncomingMessage(Role.ASSISTANT, text))
    [said] = turn.messages
    source = Source(
        session_id=turn.session_id,
        turn_id=turn.id,
        message_id=said.id,
        start=0,
        end=len(text),
        said_at=said.at,
    )
    origin = {"provenance": Provenance.LLM_GENERATED, "extractor": "mcp", "session_id": turn.session_id}
    [fact] = await as_facts(
        services,
        agent,
        user,
        policy,
        [ExternalFact(text, said.at, tags, essential=essential or None)],
        sources=(source,),
        **origin,
    )

    in_force = (row for row in known.by_priority() if row.usable(said.at) and of_one_person(fact, row, known))
    with refusing_if_a_model_fails():
        observation = await with_conflicts(services.entailment, Observation(fact), in_force)

    def decide(draft: Draft) -> Memory | None:
        reconcile(draft, observation)
        return next((each for each in draft.changed if source in each.sources), None)

    return turn, await change_memories(services, user.id, decide)


async def _record(
    services: Services, agent: Agent, user: User | None, incoming: IncomingMessage
) -> TurnResult:
    mode = SessionMode.LIVE if user else SessionMode.TEST
    opening = Opening(agent.id, user.id if user else None, mode, channel=Channel.MCP)
    session = await open_session(services, opening, running=True)
    return await record_turn(services, session.id, [incoming], Channel.MCP)
