"""`chat` for a client that sends its whole conversation each time, as OpenAI's do. No turn is stored twice."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from memory_graph.conversations.appending import TurnResult
from memory_graph.conversations.calls import has_failed
from memory_graph.conversations.chat import Call, chat, continue_chat
from memory_graph.conversations.history_matching import (
    HistoryMatcher,
    MatchingTurn,
    Said,
    begins_with,
    is_running,
)
from memory_graph.conversations.openai_format import references_in
from memory_graph.conversations.references import checked_references
from memory_graph.conversations.sessions import Opening, open_session
from memory_graph.conversations.turns import Continuation, TurnRequest, record_turn
from memory_graph.model.calls import CallSetup
from memory_graph.model.checks import optional_label
from memory_graph.model.conversations import Agent, Message, Session
from memory_graph.model.errors import PromptTooLong, Refusal, no_model
from memory_graph.model.ids import fingerprint, kind_of, lookup_key
from memory_graph.model.vocabulary import Channel, Role, SessionMode
from memory_graph.owners.users import ensure_user
from memory_graph.services import Services
from memory_graph.store.nodes import read_nodes

_MATCHES = 20
_MATCHES_OF_OLDER_TURNS = 3


@dataclass(frozen=True)
class ClientHistory:
    agent: Agent
    user_external_id: str | None
    turns: Sequence[Said]
    """The last is the one to answer: a user's message, and any tool steps that have followed it."""
    setup: CallSetup
    session_name: str | None = None
    """Rastro's id for a session, or the caller's own."""
    idempotency_key: str | None = None


async def answer_history(
    services: Services, history: ClientHistory, call: Call
) -> tuple[TurnResult, Message]:
    """The turn, and the assistant's message that answers this request."""
    if not services.chat_model(history.agent):
        raise no_model()
    external_id, agent_id = history.user_external_id, history.agent.id
    user_id = None if external_id is None else (await ensure_user(services, agent_id, external_id)).id
    matcher, current = HistoryMatcher(services, agent_id, user_id), history.turns[-1]
    references = checked_references(references_in(current))

    async with services.queue_for(f"resent:{user_id or id(history)}"):
        awaiting = await _awaiting_results(matcher, current) if len(current) > 1 else None
        session = awaiting.session if awaiting else await _session_for(matcher, history)

    async def answer(setup: CallSetup) -> TurnResult:
        if awaiting:
            results = current[_after_last_call(current) :]
            return await continue_chat(
                services, Continuation(awaiting.turn.id, results, setup, references), call
            )
        message, key = current[0].text, history.idempotency_key
        return await chat(
            services,
            TurnRequest(session.id, message, key, setup, current[1:], references, Channel.OPENAI),
            call,
        )

    try:
        turn = await answer(history.setup)
    except Refusal as refusal:
        # What fitted the model's window before must not fail for the memory that was added to it.
        if not (isinstance(refusal.__cause__, PromptTooLong) and _had_memory(refusal.kept)):
            raise
        turn = await answer(replace(history.setup, with_memory=False))
    return turn, turn.messages[len(current)]


def _had_memory(failed: object) -> bool:
    return isinstance(failed, TurnResult) and bool(failed.manifest and failed.manifest.detail.injections)


def _after_last_call(current: Said) -> int:
    return 1 + max(place for place, incoming in enumerate(current) if incoming.role == Role.ASSISTANT)


async def _awaiting_results(matcher: HistoryMatcher, current: Said) -> MatchingTurn | None:
    """The turn that made these calls, unless it has had other results. A call's id tells it from any other."""
    asked = current[: _after_last_call(current)]
    [matches] = await matcher.matches([current], _MATCHES, calling=asked[-1].tool_calls[0].id)
    for stored in matches:
        waiting = len(stored.messages) == len(asked) and begins_with(stored.messages, asked)
        if not stored.session.deleted_at and (waiting or begins_with(stored.messages, current)):
            return stored
    return None


async def _session_for(matcher: HistoryMatcher, history: ClientHistory) -> Session:
    """Finds or starts the conversation's session.

    With no user it is a TEST session, which reads only the agent's knowledge and writes nothing.
    """
    services, earlier = matcher.services, history.turns[:-1]
    name = optional_label(history.session_name, "X-Rastro-Session")
    mode = SessionMode.LIVE if matcher.user_id else SessionMode.TEST
    opening = Opening(matcher.agent_id, matcher.user_id, mode, name, Channel.OPENAI)
    session = await (_named(services, opening) if name else _matched(matcher, history))
    if session and session.turn_count:
        return session
    inherited, unknown = await _sort_out(matcher, earlier)
    inherited_ids = tuple(message.id for turn in inherited for message in turn) or None
    opening = replace(opening, inherited_ids=inherited_ids, request_key=_request_key(matcher, history))
    session = session or await open_session(services, opening, running=True)
    for place, said in unknown.items():
        await record_turn(
            services, session.id, said, Channel.OPENAI, lookup_key(f"history:{session.id}", str(place))
        )
    return session


def _request_key(matcher: HistoryMatcher, history: ClientHistory) -> str | None:
    """Returns what only a repeat of this very request shares with it, if it has an idempotency key."""
    if not history.idempotency_key:
        return None
    request = json.dumps([history.idempotency_key, [[each.text for each in said] for said in history.turns]])
    return fingerprint(matcher.services.trace_key, f"request:{matcher.user_id or matcher.agent_id}", request)


async def _named(services: Services, opening: Opening) -> Session | None:
    """Returns the running session of this name, if any. The session that follows an ended one takes over its name."""
    name = opening.external_id or ""
    if kind_of(name) == "session" and isinstance(
        found := (await read_nodes(services.database, [name])).get(name), Session
    ):
        own = (found.agent_id, found.user_id) == (opening.agent_id, opening.user_id)
        if own and found.mode != SessionMode.TRAINING and found.channel != Channel.MCP and is_running(found):
            return found
    rows = await services.database.read("conversations/find_session", key=opening.key)
    return next((each for row in rows if is_running(each := Session.model_validate(row["session"]))), None)


async def _matched(matcher: HistoryMatcher, history: ClientHistory) -> Session | None:
    """The running session in which this very request was tried before, or else that ends with its history."""
    *earlier, current = history.turns
    # In this order, a copy of the request that has just moved the session on is found among the attempts.
    *previous, attempts = await matcher.matches([*earlier[-1:], current], _MATCHES)
    for stored in attempts:
        key = history.idempotency_key and lookup_key(stored.session.id, history.idempotency_key)
        again = (key and stored.turn.key == key) or (
            stored.is_latest and has_failed(matcher.services, stored.turn)
        )
        if again and await matcher.leads_up_to(earlier, stored.session, stored.turn.index):
            return stored.session
    for stored in previous[0] if previous else ():
        if stored.is_latest and await matcher.leads_up_to(earlier, stored.session, stored.turn.index + 1):
            return stored.session
    return None


async def _sort_out(
    matcher: HistoryMatcher, earlier: Sequence[Said]
) -> tuple[list[list[Message]], dict[int, Said]]:
    """The turns that are stored already, and by their place those that Rastro has never seen."""
    inherited, unknown = [], {}
    found = await matcher.matches(earlier, _MATCHES_OF_OLDER_TURNS) if earlier else []
    erased = await matcher.erased_turns() if earlier else []
    for place, (said, matches) in enumerate(zip(earlier, found, strict=True)):
        turns = (*(each.messages for each in matches), *erased)
        if stored := next((each for each in turns if matcher.same(said, each)), None):
            inherited.append(list(stored))
        else:
            unknown[place] = said
    return inherited, unknown
