"""A conversation as a tree of turns. Regenerating or editing adds a branch, and one branch is in force."""

from collections.abc import Mapping
from dataclasses import dataclass

from memory_graph.model.conversations import Place, Session


@dataclass(frozen=True)
class Conversation:
    """The sessions that continue one another, by id and oldest first."""

    sessions: dict[str, Session]

    @classmethod
    def around(cls, session_id: str, sessions: Mapping[str, Session]) -> "Conversation":
        """Returns the conversation that one of an owner's sessions is part of."""

        def first_of(session: Session) -> str:
            while (earlier := session.place_before(1).session_id) != session.id:
                session = sessions[earlier]
            return session.id

        first = first_of(sessions[session_id])
        later = (each for each in sessions.values() if each.forks and first_of(each) == first)
        in_order = sorted((sessions[first], *later), key=lambda session: session.number)
        return cls({session.id: session for session in in_order})

    @property
    def start(self) -> Place:
        return Place(next(iter(self.sessions)), 0)

    @property
    def places(self) -> list[Place]:
        return [
            Place(session.id, index)
            for session in self.sessions.values()
            for index in range(1, session.turn_count + 1)
        ]

    @property
    def in_force(self) -> list[Place]:
        return [place for place in self.places if not self.is_replaced(place)]

    def is_replaced(self, place: Place) -> bool:
        return self.sessions[place.session_id].has_replaced(place.index)

    def before(self, place: Place) -> Place:
        return self.sessions[place.session_id].place_before(place.index)

    def path_to(self, place: Place) -> list[Place]:
        """Returns the turns from the start up to and with this one."""
        path = []
        while place.index:
            path.append(place)
            place = self.before(place)
        return path[::-1]

    def end_of_branch(self, place: Place) -> Place:
        """Returns the latest turn that this one led to, or else itself."""
        led_to = {place: None}
        for each in self.places:
            if self.before(each) in led_to:
                led_to[each] = None
        return next(reversed(led_to))

    def continued_from(self, tip: Place) -> list[Session]:
        """Returns the sessions that change if only the turns up to `tip` stand, and the next one follows it."""
        path = set(self.path_to(tip))

        def continued(session: Session) -> Session:
            indexes = range(1, session.turn_count + 1)
            replaced = tuple(index for index in indexes if Place(session.id, index) not in path)
            forks = session.forks if session.ended_at else session.forks_with(session.turn_count + 1, tip)
            return session.model_copy(update={"replaced_indexes": replaced or None, "forks": forks})

        return [new for old in self.sessions.values() if (new := continued(old)) != old]

    def counting(self, turn_counts: Mapping[str, int]) -> "Conversation":
        """Returns it with the turns that were added after its sessions were read."""
        return Conversation(
            {
                id: session.model_copy(update={"turn_count": max(session.turn_count, turn_counts.get(id, 0))})
                for id, session in self.sessions.items()
            }
        )
