"""Decides where a client's request goes: after its conversation's latest turn, onto another branch, or nowhere.

Replacing takes memory away, so it needs a sure sign. In doubt the request starts a conversation of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from memory_graph.conversations.alignment import Alignment
from memory_graph.conversations.calls import has_failed
from memory_graph.conversations.fingerprints import of_setup
from memory_graph.conversations.history_matching import HistoryMatcher, MatchingTurn
from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.conversations.likeness import Stored, alike, has_the_answer, is_answered
from memory_graph.model.calls import CallSetup
from memory_graph.model.conversations import Message, Place, Session, Turn
from memory_graph.model.ids import lookup_key
from memory_graph.model.vocabulary import SessionMode
from memory_graph.store.nodes import read_nodes, require


@dataclass(frozen=True)
class Placement:
    counterparts: Sequence[Stored]
    """The stored turn, if any, that each of the client's earlier turns stands for."""
    session: Session | None = None
    """The running session that takes the request. With none, one is started."""
    after: Place | None = None
    """The turn that the request follows, if not that session's latest."""
    regenerates: Message | IncomingMessage | None = None


@dataclass(frozen=True)
class Placer:
    matcher: HistoryMatcher
    setup: CallSetup
    name: str | None
    idempotency_key: str | None

    async def in_named(self, running: Session | None) -> Placement:
        """Places a request that names its session. `running` has that name now."""
        session = running if running and running.turn_count else await self._predecessor()
        if session is None:
            return replace(self._nowhere, session=running)
        best = max(await self.matcher.in_named(session), key=self._rank)
        if session is not running and not best.score:
            return replace(self._nowhere, session=running)
        return replace(await self._placed(best), session=running)

    async def in_unnamed(self) -> Placement:
        matcher = self.matcher
        endings, attempts = await matcher.candidates()
        if repeated := await self._repeated(attempts):
            return repeated
        if matcher.user_id:
            found = [*endings, *(each for each in attempts if each.session.is_running)]
            alignments = [each async for each in matcher.in_unnamed(found)]
            return await self._placed(max(alignments, key=self._rank)) if alignments else self._nowhere
        # Another caller may be in the middle of the very same exchange, so nothing is ever replaced.
        async for each in matcher.in_unnamed([each for each in endings if each.is_latest]):
            if each.is_at_the_end:
                return Placement(each.counterparts, _running_session(each))
        return self._nowhere

    @property
    def _nowhere(self) -> Placement:
        return Placement([()] * len(self.matcher.earlier))

    async def _predecessor(self) -> Session | None:
        """Returns the user's latest session that had the name, and has ended."""
        if not (user_id := self.matcher.user_id):
            return None
        sessions = (await self.matcher.services.working_sets.current(user_id)).sessions.values()
        named = (each for each in sessions if self.name in (each.id, each.external_id) and each.ended_at)
        chats = (each for each in named if each.mode != SessionMode.TRAINING)
        standing = (each for each in chats if each.turn_count and not each.deleted_at)
        return max(standing, key=lambda session: session.number, default=None)

    async def _repeated(self, attempts: Sequence[MatchingTurn]) -> Placement | None:
        """Returns the place of this very request, if it has come before with its key, or has just failed."""
        for stored in attempts:
            session, turn = stored.session, stored.turn
            keyed = self.idempotency_key and turn.key == lookup_key(session.id, self.idempotency_key)
            is_again = keyed or (stored.is_latest and self._can_be_retried(turn, stored.messages))
            if is_again and (alignment := await self.matcher.leading_up_to(stored)):
                return Placement(alignment.counterparts, session)
        return None

    def _can_be_retried(self, turn: Turn, stored: Stored) -> bool:
        return has_failed(self.matcher.services, turn) and len(stored) == len(self.matcher.current)

    def _rank(self, alignment: Alignment) -> tuple[object, ...]:
        """Orders alignments by how much they share with the history, and then by the least that they would replace."""
        conversation, anchor = alignment.conversation, alignment.anchor
        return (
            alignment.score,
            alignment.is_exact and self._repeats_the_latest(alignment) is not None,
            alignment.is_at_the_end and _running_session(alignment) is not None,
            max(
                (turn[0].turn_id for turn in map(alignment.turn, conversation.in_force[-1:]) if turn),
                default="",
            ),
            not conversation.is_replaced(anchor),
            anchor.index,
        )

    def _repeats_the_latest(self, alignment: Alignment) -> Stored | None:
        """Returns a running session's latest turn, if the request has its history and its message."""
        if len(alignment.following) != 1 or not alignment.is_complete or not _running_session(alignment):
            return None
        latest = alignment.turn(alignment.following[0])
        follows = alignment.conversation.before(alignment.following[0]) == alignment.anchor
        return latest if latest and follows and alike(self.matcher.current[0], latest[0]) else None

    async def _placed(self, alignment: Alignment) -> Placement:
        session, counterparts = _running_session(alignment), alignment.counterparts
        first_said = alignment.first_saying(self.matcher.current)
        if alignment.is_at_the_end and session:
            return Placement(counterparts, session, regenerates=first_said)
        if not self.name and any(each.external_id for each in alignment.conversation.sessions.values()):
            return Placement(counterparts)
        branching = Placement(counterparts, session, alignment.anchor, first_said)
        if latest := self._repeats_the_latest(alignment):
            services = self.matcher.services
            turn = await require(services.database, Turn, latest[0].turn_id, "messages")
            if self._can_be_retried(turn, latest):
                return Placement(counterparts, session)
            if self.name or turn.setup_fingerprint == of_setup(services.trace_key, turn.owner_id, self.setup):
                return branching
        return branching if await self._shares_an_answer(alignment) else Placement(counterparts)

    async def _shares_an_answer(self, alignment: Alignment) -> bool:
        """Whether the history ends in the conversation, and has an answer that was given there.

        A greeting or examples that the client wrote itself open every one of its conversations.
        """
        if any(map(is_answered, alignment.unseen_ending)):
            return False
        pairs = zip(alignment.earlier, alignment.counterparts, strict=True)
        shared = [
            stored[0].turn_id
            for said, stored in pairs
            if stored and (has_the_answer(said, stored) or (self.name and is_answered(said)))
        ]
        turns = await read_nodes(self.matcher.services.database, shared) if shared else {}
        return any(isinstance(turn, Turn) and turn.call_count for turn in turns.values())


def _running_session(alignment: Alignment) -> Session | None:
    return next(
        (each for each in reversed(alignment.conversation.sessions.values()) if each.is_running), None
    )
