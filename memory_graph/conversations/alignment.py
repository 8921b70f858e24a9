"""Lines a client's history up with one branch of a stored conversation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from memory_graph.cache.working_set import WorkingSet
from memory_graph.conversations.likeness import (
    Said,
    Stored,
    alike,
    is_answered,
    is_masked,
    is_whole,
    likeness,
)
from memory_graph.model.branches import Conversation
from memory_graph.model.conversations import Message, Place


@dataclass(frozen=True)
class Alignment:
    earlier: Sequence[Said]
    """The client's turns before the one to answer."""
    memory: WorkingSet
    conversation: Conversation
    branch: Sequence[Stored]
    """What the conversation inherited, and then its own turns."""
    positions: Sequence[int | None]
    """Where in the branch each of the client's turns is."""

    @cached_property
    def counterparts(self) -> list[Stored]:
        return [() if position is None else self.branch[position] for position in self.positions]

    @cached_property
    def score(self) -> int:
        return sum(map(likeness, self.earlier, self.counterparts))

    @cached_property
    def anchor(self) -> Place:
        """The latest of the conversation's turns that the client has, or else its start."""
        last = self.branch[self._reach - 1][0].place if self._reach else None
        return last if last and last.session_id in self.conversation.sessions else self.conversation.start

    @cached_property
    def following(self) -> list[Place]:
        """The turns in force that did not lead up to the anchor."""
        path = set(self.conversation.path_to(self.anchor))
        return [place for place in self.conversation.in_force if place not in path]

    @property
    def is_at_the_end(self) -> bool:
        return not self.following and not self.conversation.is_replaced(self.anchor)

    @property
    def is_complete(self) -> bool:
        """Whether every one of the client's turns is in the branch, and it has some unless the branch has none."""
        inherited = self.conversation.sessions[self.conversation.start.session_id].inherited_ids
        return None not in self.positions and bool(self.earlier or not inherited)

    @property
    def is_exact(self) -> bool:
        """Whether the client has every turn up to the anchor, and each of them whole."""
        pairs = zip(self.earlier, self.counterparts, strict=True)
        return not self._skips_turns and all(is_whole(said, stored) for said, stored in pairs if stored)

    @property
    def conflicts(self) -> bool:
        """Whether the two have different turns on the way to the anchor, and so are different conversations."""
        return self._skips_turns and None in self.positions[: len(self.earlier) - len(self.unseen_ending)]

    @cached_property
    def unseen_ending(self) -> Sequence[Said]:
        """The client's turns after the last that is in the branch."""
        known = [number for number, position in enumerate(self.positions, 1) if position is not None]
        return self.earlier[max(known, default=0) :]

    def first_saying(self, message: Said) -> Message | None:
        """Returns the stored opening that is this message, of a turn that a new one after the anchor stands for."""
        conversation = self.conversation
        siblings = (each for each in conversation.places if conversation.before(each) == self.anchor)
        turns = (self.turn(place) for place in (*siblings, *self.following[-1:]))
        return next((turn[0] for turn in turns if turn and alike(message[0], turn[0])), None)

    def turn(self, place: Place) -> Stored:
        return self.memory.turn(place.session_id, place.index)

    @cached_property
    def _reach(self) -> int:
        return max((position + 1 for position in self.positions if position is not None), default=0)

    @property
    def _skips_turns(self) -> bool:
        return len(set(self.positions) - {None}) < self._reach


def align(
    earlier: Sequence[Said],
    memory: WorkingSet,
    conversation: Conversation,
    inherited: Sequence[Stored],
    tip: Place,
    *,
    named: bool,
) -> Alignment:
    """Aligns the history with the branch that ends at `tip`.

    If the client has `named` the conversation, an exchange with no match is taken for a rewritten one.
    """
    own = (memory.turn(place.session_id, place.index) for place in conversation.path_to(tip))
    branch = [turn for turn in (*inherited, *own) if turn and not turn[0].expired_at]
    positions = _by_opening(earlier, branch)
    if named:
        _by_position(earlier, positions, len(branch))
    return Alignment(earlier, memory, conversation, branch, positions)


def _by_opening(earlier: Sequence[Said], branch: Sequence[Stored]) -> list[int | None]:
    """Pairs turns that open alike, from the latest back. Order is no condition: unseen turns are stored late."""
    plain: dict[tuple[str, str], list[int]] = defaultdict(list)
    masked: list[int] = []
    for position, (first, *_) in enumerate(branch):
        (masked if is_masked(first) else plain[first.role, first.text.strip()]).append(position)
    positions: list[int | None] = []
    for opening, *_ in reversed(earlier):
        same = plain[opening.role, opening.text.strip()]
        latest = max(
            [*same[-1:], *(each for each in masked if alike(opening, branch[each][0]))], default=None
        )
        if latest in masked:
            masked.remove(latest)
        elif same:
            same.pop()
        positions.append(latest)
    return positions[::-1]


def _by_position(earlier: Sequence[Said], positions: list[int | None], length: int) -> None:
    """Pairs each exchange that is left with the stored turn in its place, if that is left too."""
    taken, following = set(positions), length
    for number in reversed(range(len(earlier))):
        free = following > 0 and following - 1 not in taken
        if positions[number] is None and free and is_answered(earlier[number]):
            positions[number] = following - 1
            taken.add(following - 1)
        if (position := positions[number]) is not None:
            following = position
