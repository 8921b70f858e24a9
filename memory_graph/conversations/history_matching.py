"""Finds the stored turns that a client's resent history stands for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.model.base import Value
from memory_graph.model.conversations import Message, Session, Turn, reply_of
from memory_graph.model.ids import fingerprint
from memory_graph.model.vocabulary import Role
from memory_graph.prompts.transcript import read_inherited
from memory_graph.services import Services

Said = Sequence[IncomingMessage]
"""One turn, as a client has it."""

_START_OF_A_REPLY = 200


class MatchingTurn(Value):
    """A stored turn that opens with the same message."""

    session: Session
    turn: Turn
    messages: list[Message]

    @property
    def is_latest(self) -> bool:
        return self.turn.index == self.session.turn_count and is_running(self.session)


def is_running(session: Session) -> bool:
    return not (session.ended_at or session.deleted_at)


def begins_with(stored: Sequence[Message], said: Said) -> bool:
    return len(stored) >= len(said) and all(map(_alike, said, stored))


def _alike(incoming: IncomingMessage, message: Message) -> bool:
    """Whether a client's message is the stored one.

    Clients strip replies, and write a call's arguments out again in their own way.
    """
    if incoming.tool_calls:
        return [call.id for call in incoming.tool_calls] == [call.id for call in message.tool_calls]
    stripped = message.model_copy(update={"text": message.text.strip()})
    return replace(incoming, text=incoming.text.strip()).says_the_same_as(stripped)


@dataclass(frozen=True)
class HistoryMatcher:
    """Compares a client's history with stored turns.

    With no user, all callers share one scope. So nothing is matched that the caller did not send whole.
    """

    services: Services
    agent_id: str
    user_id: str | None

    async def matches(
        self, turns: Sequence[Said], limit: int, calling: str | None = None
    ) -> list[list[MatchingTurn]]:
        """Finds the stored turns that open as each of these does; with `calling`, those that made that call."""
        key, scope_id = self.services.trace_key, self.user_id or self.agent_id
        wanted = [
            {
                "fingerprint": fingerprint(key, scope_id, said[0].text),
                "reply": _reply(said)[:_START_OF_A_REPLY],
            }
            for said in turns
        ]
        rows = await self.services.database.read(
            "conversations/find_matching_turns", wanted=wanted, limit=limit, calling=calling
        )
        return [list(map(MatchingTurn.model_validate, row["found"])) for row in rows]

    def same(self, said: Said, stored: Sequence[Message]) -> bool:
        """Whether a client's turn is the stored one.

        A user's client may have dropped the tool steps, or hung up before the reply was whole.
        """
        if len(said) == len(stored) and begins_with(stored, said):
            return True
        if not self.user_id or not begins_with(stored, said[:1]):
            return False
        heard, reply = _reply(said), reply_of(stored)
        return not heard or bool(reply and (reply.text.strip().startswith(heard) or _alike(said[-1], reply)))

    async def erased_turns(self) -> list[Sequence[Message]]:
        """Returns the user's turns that an erasure masked or listed, by whatever route they came."""
        if not self.user_id:
            return []
        memory = await self.services.working_sets.current(self.user_id)
        places = {(m.session_id, m.turn_index) for m in memory.messages.values() if m.withheld}
        return [memory.turn(*place) for place in places]

    async def leads_up_to(self, earlier: Sequence[Said], session: Session, index: int) -> bool:
        """Whether these are the turns before the session's turn `index`, or for a user the last of them."""
        memory = await self.services.working_sets.current(session.owner_id)
        inherited = await read_inherited(self.services.database, session, memory)
        stored = [*inherited, *(memory.turn(session.id, each) for each in range(1, index))]
        if len(stored) > len(earlier) and not (self.user_id and earlier):
            return False
        pairs = zip(reversed(earlier), reversed(stored), strict=False)
        return all(self.same(said, turn) for said, turn in pairs if turn)


def _reply(said: Said) -> str:
    last = said[-1]
    return last.text.strip() if last.role == Role.ASSISTANT and not last.tool_calls else ""
