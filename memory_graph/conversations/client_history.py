"""`chat` for a client that sends its whole conversation each time, as OpenAI's do. No turn is stored twice."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from memory_graph.conversations.appending import TurnResult
from memory_graph.conversations.branching import take_branch
from memory_graph.conversations.chat import Call, chat, continue_chat
from memory_graph.conversations.expired_turns import ExpiredTurn, find_expired, first_saying, sendable
from memory_graph.conversations.fingerprints import of_turns
from memory_graph.conversations.history_matching import HistoryMatcher, MatchingTurn
from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.conversations.likeness import Said, Stored, in_the_same_words
from memory_graph.conversations.openai_format import references_in
from memory_graph.conversations.placing import Placement, Placer
from memory_graph.conversations.references import checked_references
from memory_graph.conversations.sessions import Opening, open_session
from memory_graph.conversations.tool_loops import after_last_call, awaiting_results, place_of, resumed
from memory_graph.conversations.turns import Continuation, TurnRequest, record_turn
from memory_graph.model.calls import CallSetup, ClientTurn
from memory_graph.model.checks import optional_label
from memory_graph.model.conversations import Agent, Message, Session, as_sent
from memory_graph.model.errors import PromptTooLong, Refusal, no_model
from memory_graph.model.ids import fingerprint, kind_of
from memory_graph.model.parts import FROM_CLIENT, Line
from memory_graph.model.vocabulary import Channel, Role, SessionMode
from memory_graph.owners.users import ensure_user
from memory_graph.services import Services
from memory_graph.store.nodes import read_nodes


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

    @property
    def mode(self) -> SessionMode:
        """TEST, which writes no memory, if the request has no user or wants none."""
        return SessionMode.LIVE if self.user_external_id and self.setup.with_memory else SessionMode.TEST


async def answer_history(
    services: Services, history: ClientHistory, call: Call
) -> tuple[TurnResult, Message]:
    """Returns the turn, and the assistant's message that answers this request."""
    if not services.chat_model(history.agent):
        raise no_model()
    external_id, agent_id = history.user_external_id, history.agent.id
    user_id = None if external_id is None else (await ensure_user(services, agent_id, external_id)).id
    *earlier, current = history.turns
    matcher = HistoryMatcher(services, agent_id, user_id, earlier, current, history.setup.with_memory)
    references = checked_references(references_in(current))

    async with services.queue_for(f"history:{user_id or id(history)}"):
        awaiting = await awaiting_results(matcher, history.setup, _opening(matcher, history).external_id)
        placement, expired = await _located(matcher, history, awaiting)
        matcher = replace(matcher, earlier=[said for n, said in enumerate(earlier) if n not in expired])
        session, placement = await (
            resumed(services, awaiting, placement) if awaiting else _stored(matcher, history, placement)
        )
    turns, counterparts = await _with_expired(matcher, history.agent, placement.counterparts, expired)
    earlier_turns = list(_client_turns(services, session, [*turns, current], counterparts))

    async def answer(setup: CallSetup) -> TurnResult:
        if awaiting:
            start = after_last_call(current)
            results = Continuation(awaiting.turn.id, current[start:], setup, references, start=start)
            return await continue_chat(services, results, call)
        message, key = current[0].text, history.idempotency_key
        request = TurnRequest(session.id, message, key, setup, current[1:], references, Channel.OPENAI)
        request = replace(
            request, after=placement.after, regenerates=placement.regenerates, name=current[0].name
        )
        return await chat(services, request, call)

    setup = replace(history.setup, history=earlier_turns)
    try:
        turn = await answer(setup)
    except Refusal as refusal:
        # What fitted the model's window before must not fail for the memory that was added to it.
        if not (isinstance(refusal.__cause__, PromptTooLong) and _had_memory(refusal.kept, earlier_turns)):
            raise
        turn = await answer(replace(setup, with_memory=False))
    return turn, turn.messages[len(current)]


def _had_memory(failed: object, earlier_turns: Sequence[ClientTurn]) -> bool:
    """Whether the prompt had injected items, or turns that the client did not send."""
    if not (isinstance(failed, TurnResult) and (manifest := failed.manifest)):
        return False
    own = {each.id for each in failed.messages}.union(*(turn.stored_ids for turn in earlier_turns))
    replayed = (kind_of(id) == "message" and id not in own for id in manifest.detail.content_ids())
    return bool(manifest.detail.injections) or any(replayed)


async def _located(
    matcher: HistoryMatcher, history: ClientHistory, awaiting: MatchingTurn | None
) -> tuple[Placement, dict[int, ExpiredTurn]]:
    """Returns the request's place and its expired turns, by number. It is placed as if it lacked those."""
    services, name = matcher.services, history.session_name
    expired: dict[int, ExpiredTurn] = {}
    while True:
        numbers = [number for number in range(len(matcher.earlier)) if number not in expired]
        rest = replace(matcher, earlier=[matcher.earlier[number] for number in numbers])
        placement = await (place_of(rest, awaiting) if awaiting else _placed(rest, history))
        counterparts = await rest.completed(placement.counterparts)
        if not (found := await find_expired(services, matcher.user_id, name, rest.earlier, counterparts)):
            break
        expired |= {numbers[number]: turn for number, turn in found.items()}
    regenerates = placement.regenerates
    if not (awaiting or regenerates) and (previous := expired.get(len(matcher.earlier) - 1)):
        regenerates = await first_saying(services, previous, matcher.current[0])
    return replace(placement, counterparts=counterparts, regenerates=regenerates), expired


async def _placed(matcher: HistoryMatcher, history: ClientHistory) -> Placement:
    opening = _opening(matcher, history)
    placer = Placer(matcher, history.setup, opening.external_id, history.idempotency_key)
    if opening.external_id:
        return await placer.in_named(await _named(matcher.services, opening))
    return await placer.in_unnamed()


def _opening(matcher: HistoryMatcher, history: ClientHistory) -> Opening:
    name = optional_label(history.session_name, "X-Rastro-Session")
    return Opening(matcher.agent_id, matcher.user_id, history.mode, name, Channel.OPENAI)


async def _stored(
    matcher: HistoryMatcher, history: ClientHistory, placement: Placement
) -> tuple[Session, Placement]:
    """Starts the conversation's session if it has none, and stores the turns that Rastro has never seen."""
    services, key, opening = matcher.services, history.idempotency_key, _opening(matcher, history)
    counterparts, after = list(placement.counterparts), placement.after

    if not (session := placement.session):
        inherited_ids = tuple(message.id for turn in counterparts for message in turn) or None
        request_key = key and of_turns(
            services.trace_key, matcher.scope_id, history.mode + key, history.turns
        )
        opening = replace(opening, inherited_ids=inherited_ids, request_key=request_key)
        session = await open_session(services, opening, running=True)
    if after and not all(counterparts):
        await take_branch(services, session, after)
        after = None
    for number, said in enumerate(matcher.earlier):
        if not counterparts[number]:
            once = of_turns(services.trace_key, session.id, str(number), [said])
            counterparts[number] = (
                await record_turn(services, session.id, said, Channel.OPENAI, once)
            ).messages
    return session, replace(placement, counterparts=counterparts, after=after)


async def _named(services: Services, opening: Opening) -> Session | None:
    """Returns the running session of this name, if any. The session that follows an ended one takes over its name."""
    name = opening.external_id or ""
    if kind_of(name) == "session" and isinstance(
        found := (await read_nodes(services.database, [name])).get(name), Session
    ):
        own = (found.agent_id, found.user_id) == (opening.agent_id, opening.user_id)
        if own and found.mode != SessionMode.TRAINING and not found.channel.only_records and found.is_running:
            return found
    rows = await services.database.read("conversations/find_session", key=opening.key)
    named = (Session.model_validate(row["session"]) for row in rows)
    return next((each for each in named if each.is_running and each.mode != SessionMode.TRAINING), None)


async def _with_expired(
    matcher: HistoryMatcher, agent: Agent, counterparts: Sequence[Stored], expired: dict[int, ExpiredTurn]
) -> tuple[list[Said], list[Stored]]:
    """Returns the earlier turns and their counterparts, with what may be sent of each expired one put back."""
    pairs, numbers = list(zip(matcher.earlier, counterparts, strict=True)), sorted(expired)
    allowed = await sendable(matcher.services, agent, [expired[number] for number in numbers])
    for number, said in zip(numbers, allowed, strict=True):
        pairs.insert(number, (said, ()))
    return [said for said, _ in pairs if said], [stored for said, stored in pairs if said]


def _client_turns(
    services: Services, session: Session, turns: Sequence[Said], counterparts: Sequence[Stored]
) -> Iterator[ClientTurn]:
    """Yields what goes before the last turn. Among several named speakers, each one's name goes before their words.

    It goes as text, since many providers have no `name`, and messages in a row are sent as one.
    """
    names = [said[0].name if said[0].role == Role.USER else None for said in turns]
    several = len(set(names) - {None}) > 1
    for number, name in enumerate(names):
        if name and several:
            yield _client_turn(services, session, [IncomingMessage(Role.USER, f"{name}:")], ())
        if number < len(counterparts):
            yield _client_turn(services, session, turns[number], counterparts[number])


def _client_turn(services: Services, session: Session, said: Said, stored: Stored) -> ClientTurn:
    def recorded(incoming: IncomingMessage) -> str | Line:
        if same := next((message for message in stored if in_the_same_words(incoming, message)), None):
            return same.id
        sent = as_sent(incoming.role, incoming.text, incoming.tool_calls, incoming.tool_call_id)
        prefix, text = FROM_CLIENT + sent.pop("role"), json.dumps(sent, ensure_ascii=False)
        item_id = f"resent_{fingerprint(services.trace_key, prefix + session.owner_id, text)}"
        return Line(session.owner_id, item_id, prefix, text)

    return ClientTurn(tuple(message.id for message in stored), tuple(map(recorded, said)))
