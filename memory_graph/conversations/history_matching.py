"""Finds the stored turns, and the branch of a conversation, that a client's resent history stands for."""

from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from heapq import nlargest

from memory_graph.conversations.alignment import Alignment, align
from memory_graph.conversations.likeness import (
    Said,
    Stored,
    alike,
    has_the_answer,
    is_answered,
    is_masked,
    is_whole,
    likeness,
    reply_in,
)
from memory_graph.model.base import Value, surviving
from memory_graph.model.conversations import Message, Place, Session, Turn
from memory_graph.model.ids import fingerprint
from memory_graph.model.vocabulary import Channel, SessionMode
from memory_graph.prompts.transcript import read_inherited
from memory_graph.services import Services

MATCHES = 20
_MATCHES_OF_OLDER_TURNS = 3
_LAST_TURNS = 3
_BRANCHES = 5
_START_OF_A_REPLY = 200


class MatchingTurn(Value):
    """A stored turn that opens with the same message."""

    session: Session
    turn: Turn
    messages: list[Message]

    @property
    def is_latest(self) -> bool:
        return self.session.is_running and self.turn.place == self.session.tip


@dataclass(frozen=True)
class HistoryMatcher:
    """Compares a client's history with stored turns.

    With no user, all callers share one scope. So nothing is matched that the caller did not send whole.
    """

    services: Services
    agent_id: str
    user_id: str | None
    earlier: Sequence[Said]
    current: Said
    with_memory: bool

    @property
    def scope_id(self) -> str:
        return self.user_id or self.agent_id

    def may_join(self, found: MatchingTurn) -> bool:
        """Whether the request may go into that turn's session. A user's turns with and without memory stay apart."""
        session = found.session
        without_memory = (session.mode, session.channel) == (SessionMode.TEST, Channel.OPENAI)
        return not self.user_id or without_memory != self.with_memory

    async def matches(
        self, turns: Sequence[Said], limit: int, calling: str | None = None
    ) -> list[list[MatchingTurn]]:
        """Finds the stored turns that open as each of these does; with `calling`, those that made that call."""
        wanted = [
            {
                "fingerprint": fingerprint(self.services.trace_key, self.scope_id, said[0].text),
                "reply": reply_in(said)[:_START_OF_A_REPLY],
            }
            for said in turns
        ]
        rows = await self.services.database.read(
            "conversations/find_matching_turns", wanted=wanted, limit=limit, calling=calling
        )
        found = (surviving(MatchingTurn.model_validate, row["found"]) for row in rows)
        return [[each for each in matches if each.messages] for matches in found]  # One may be expiring.

    async def candidates(self) -> tuple[list[MatchingTurn], list[MatchingTurn]]:
        """Returns the stored turns that the history may end with, and those that open with the current message."""
        # In this order, a copy of the request that has just moved the session on is found among the attempts.
        *previous, attempts = await self.matches([*self.earlier[-1:], self.current[:1]], MATCHES)
        endings = [each for found in previous for each in found]
        if self.earlier and not any(has_the_answer(self.earlier[-1], each.messages) for each in endings):
            # Its reply was changed, or it ends with turns that Rastro has not seen.
            wanted = [self.earlier[-1][:1], *self.earlier[-_LAST_TURNS:-1]]
            endings += [each for found in await self.matches(wanted, MATCHES) for each in found]
        standing = (each for each in endings if not each.session.deleted_at)
        return list(filter(self.may_join, standing)), list(filter(self.may_join, attempts))

    async def aligned(
        self, session: Session, tips: Iterable[Place], *, named: bool = False
    ) -> list[Alignment]:
        """Aligns the history with the branches of the session's conversation that end at these turns."""
        memory = await self.services.working_sets.current(session.owner_id)
        conversation = memory.conversation(session.id)
        first = conversation.sessions[conversation.start.session_id]
        inherited = await read_inherited(self.services.database, first, memory)
        return [align(self.earlier, memory, conversation, inherited, tip, named=named) for tip in tips]

    async def in_named(self, session: Session) -> list[Alignment]:
        """Aligns the history with the branch in force, and with those that end most as it does."""
        [in_force] = await self.aligned(session, [session.tip], named=True)
        if not (last := next(filter(is_answered, reversed(self.earlier)), None)):
            return [in_force]
        likenesses = {
            place: likeness(last, in_force.turn(place)) for place in in_force.conversation.places[::-1]
        }
        tips = nlargest(_BRANCHES, filter(likenesses.get, likenesses), key=likenesses.__getitem__)
        return [in_force, *await self.aligned(session, set(tips) - {session.tip}, named=True)]

    async def in_unnamed(self, found: Sequence[MatchingTurn]) -> AsyncIterator[Alignment]:
        """Yields the history's alignments with the branches of these turns, as far as they could be its own."""
        tips: dict[str, set[Place]] = {}
        for each in found:
            tips.setdefault(each.session.id, {each.session.tip}).add(each.turn.place)
        for session in {each.session.id: each.session for each in found}.values():
            for alignment in await self.aligned(session, tips[session.id]):
                if self._could_be_own(alignment):
                    yield alignment

    async def leading_up_to(self, found: MatchingTurn) -> Alignment | None:
        """Returns the history's alignment with the turns before a stored one, if it is those turns."""
        before = found.session.place_before(found.turn.index)
        [alignment] = await self.aligned(found.session, [before])
        is_the_same = alignment.anchor == before and alignment.is_complete and self._could_be_own(alignment)
        return alignment if is_the_same else None

    def _could_be_own(self, alignment: Alignment) -> bool:
        if self.earlier and not alignment.score:
            return False
        return not alignment.conflicts if self.user_id else alignment.is_exact

    async def completed(self, counterparts: Sequence[Stored]) -> list[Stored]:
        """Fills in the turns that are stored in some other conversation. Those left empty were never seen."""
        missing = {number: said for number, said in enumerate(self.earlier) if not counterparts[number]}
        if not missing:
            return list(counterparts)
        found, completed = (
            await self.matches(list(missing.values()), _MATCHES_OF_OLDER_TURNS),
            list(counterparts),
        )
        masked = await self._masked_turns()
        for (number, said), matches in zip(missing.items(), found, strict=True):
            turns = (*(each.messages for each in matches), *masked)
            completed[number] = next((turn for turn in turns if self._is_the_same(said, turn)), ())
        return completed

    async def _masked_turns(self) -> list[Stored]:
        """Returns the user's turns that an erasure masked or listed, by whatever route they came."""
        if not self.user_id:
            return []
        memory = await self.services.working_sets.current(self.user_id)
        places = {each.place for each in memory.messages.values() if each.withheld and not each.expired_at}
        return [memory.turn(place.session_id, place.index) for place in places]

    def _is_the_same(self, said: Said, stored: Stored) -> bool:
        """Whether a client's turn is the stored one, with nothing around the two to go by.

        A user's client may have dropped the tool steps or cut the reply short. Erased words stay out whatever it did.
        """
        if not self.user_id:
            return is_whole(said, stored)
        answered_alike = not is_answered(said) or has_the_answer(said, stored)
        return alike(said[0], stored[0]) and (answered_alike or is_masked(stored[0]))
