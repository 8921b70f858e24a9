"""The turns of a client's history that have expired. They are not stored or learned from again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from more_itertools import map_reduce

from memory_graph.cache.working_set import WorkingSet
from memory_graph.conversations.expired_messages import (
    ExpiredMessage,
    expired_messages,
    is_the_same,
    masked_hash,
)
from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.conversations.likeness import Said, Stored, alike, reply_in
from memory_graph.model.conversations import Agent, Message, Session
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.ids import lookup_key
from memory_graph.model.vocabulary import Role
from memory_graph.services import Services


@dataclass(frozen=True)
class ExpiredTurn:
    said: Said
    matches: Sequence[ExpiredMessage]
    """Each expired message that shows it to have been said before."""

    @property
    def may_repeat_erased(self) -> bool:
        return any(each.may_repeat_erased for each in self.matches)

    @property
    def session(self) -> Session:
        """The first that had it."""
        return min((each.session for each in self.matches), key=lambda session: session.started_at)


async def find_expired(
    services: Services,
    user_id: str | None,
    session_name: str | None,
    turns: Sequence[Said],
    counterparts: Sequence[Stored],
) -> dict[int, ExpiredTurn]:
    """Returns, by number, those of the turns that no stored one opens as, and an expired one did.

    A client that names its session may rewrite its messages, so there a reply tells a turn too.
    """
    pairs = enumerate(zip(turns, counterparts, strict=True))
    unmatched = [number for number, (said, stored) in pairs if not (stored and alike(said[0], stored[0]))]
    if not (user_id and unmatched):
        return {}
    sessions = (await services.working_sets.current(user_id)).sessions.values()
    expired = [each for session in sessions for each in expired_messages(session)]
    by_hash = map_reduce(expired, lambda each: each.hash)
    all_masks = {each.masks for each in expired}

    def matching(incoming: IncomingMessage) -> list[ExpiredMessage]:
        hashes = {masked_hash(services.trace_key, user_id, incoming, masks) for masks in all_masks}
        return [each for hashed in hashes for each in by_hash.get(hashed, ())]

    found = {}
    for number in unmatched:
        matches = matching(turns[number][0])
        if session_name and not (matches or counterparts[number]) and (reply := reply_in(turns[number])):
            replies = matching(IncomingMessage(Role.ASSISTANT, reply))
            matches = [
                each for each in replies if session_name in (each.session.id, each.session.external_id)
            ]
        if matches:
            found[number] = ExpiredTurn(turns[number], matches)
    return found


async def sendable(services: Services, agent: Agent, turns: Sequence[ExpiredTurn]) -> list[Said]:
    """Returns what a model may get of each turn.

    That is nothing if it may hold erased words, and else all up to a message that repeats what a builder took back.
    """
    if not turns:
        return []
    memory = await services.working_sets.current(turns[0].session.owner_id)
    screen = memory.screen(agent, await services.working_sets.current(agent.id), services.now())

    def allowed(turn: ExpiredTurn) -> Said:
        if turn.may_repeat_erased:
            return ()
        clean = screen.inheritable([_as_stored(turn.session, each) for each in turn.said], turn.session)
        said = turn.said[: len(clean)]
        while len(said) < len(turn.said) and said and (said[-1].tool_calls or said[-1].role == Role.TOOL):
            said = said[:-1]  # Providers refuse a call that lacks one of its results.
        return said

    return list(map(allowed, turns))


async def first_saying(
    services: Services, previous: ExpiredTurn, message: IncomingMessage
) -> IncomingMessage | None:
    """Returns the message with its old time, if it came later in the conversation that `previous` is from.

    The request then regenerates an expired turn. It is refused if that turn may hold erased words.
    """
    memory = await services.working_sets.current(previous.session.owner_id)
    once_each = {(each.session.id, each.hash): each for each in previous.matches}.values()
    later = (each for match in once_each for each in _following(memory, match))
    if not (same := [each for each in later if is_the_same(services.trace_key, message, each)]):
        return None
    turn = ExpiredTurn([message], same)
    if turn.may_repeat_erased:
        refusal = "This message has expired, and may repeat a memory that has been erased. Send a new one."
        raise Refusal(ErrorCode.CONFLICT, refusal, "messages")
    return replace(message, at=turn.session.started_at)


def _following(memory: WorkingSet, match: ExpiredMessage) -> list[ExpiredMessage]:
    """Returns the expired messages of its conversation that came after the last time that it was said there."""
    sessions = memory.conversation(match.session.id).sessions.values()
    said = [each for session in sessions for each in expired_messages(session)]
    last = max((place for place, each in enumerate(said) if each.hash == match.hash), default=len(said))
    return said[last + 1 :]


def _as_stored(session: Session, incoming: IncomingMessage) -> Message:
    """Returns a stand-in for the expired message, for the screen to judge."""
    return Message(
        id=lookup_key(session.id, f"{incoming.role}{incoming.text}{incoming.tool_calls_json}"),
        agent_id=session.agent_id,
        owner_id=session.owner_id,
        session_id=session.id,
        turn_id="",
        turn_index=0,
        role=incoming.role,
        text=incoming.text,
        tool_calls_json=incoming.tool_calls_json,
        at=session.last_active_at,
        position=0,
        digest=b"",
    )
