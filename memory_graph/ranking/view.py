"""The part of an index that one ranking may see."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from memory_graph.ranking.index import NOBODY, RecallIndex
from memory_graph.ranking.tables import Mask, Numbers, Scores, best_by
from memory_graph.text.terms import words

_GREETINGS_FOR_A_NICKNAME = 3


@dataclass(frozen=True)
class View:
    """Every row. Those that are out of sight are neither passages nor memories."""

    index: RecallIndex
    live: Mask
    hidden: Mask
    passages: Mask
    memories: Mask
    item: Numbers
    origin: Numbers
    """A passage's message, and the first that a memory came from. A memory that nobody said is its own."""
    session: Numbers
    before: Numbers
    after: Numbers
    """These three have a value for each item."""

    @classmethod
    def of(
        cls, index: RecallIndex, without_session: str | None, only_ids: Collection[str] | None = None
    ) -> "View":
        rows, items, sources = index.rows.rows, index.items.rows, index.sources.rows[::-1]
        left_out = -1 if without_session is None else index.sessions.get(without_session, -1)
        item, session, present = rows["item"].copy(), items["session"].copy(), rows["live"].copy()
        hidden = present & (session == left_out)[item]
        if only_ids is not None:
            hidden |= present & ~index.among(only_ids)[item]
        live = present & ~hidden
        memories = live & rows["is_memory"]
        source_session = session[sources["message"]]
        seen = (source_session != NOBODY) & (source_session != left_out)
        origin = item.copy()
        origin[sources["row"][seen]] = sources["message"][seen]
        before, after = items["before"].copy(), items["after"].copy()
        return cls(index, live, hidden, live & ~memories, memories, item, origin, session, before, after)

    def speakers(self) -> dict[str, int]:
        """The number of each speaker in sight, by every name that they go by."""
        if not self.index.speakers:
            return {}
        spoken = np.zeros(len(self.index.speakers) + 1, np.bool_)
        spoken[self.index.items.rows["speaker"][self.item[self.passages]]] = True
        named = {name: number for name, number in self.index.speakers.items() if spoken[number]}
        return self._nicknames(named) | named if len(named) == 2 and self.index.greeted else named

    def _nicknames(self, pair: Mapping[str, int]) -> dict[str, int]:
        """Of two speakers, what one keeps calling the other: "kt_92" may be Kate to her friend."""
        items = self.index.items.rows
        in_sight = np.zeros(len(items), np.bool_)
        in_sight[self.item[self.passages]] = True
        [greetings] = (in_sight & (items["greets"] != NOBODY)).nonzero()
        times = Counter(
            zip(items["speaker"][greetings].tolist(), items["greets"][greetings].tolist(), strict=True)
        )
        own_names = {word for name in pair for word in words(name)[:1]}
        return {
            name: addressee
            for greeter, addressee in permutations(pair.values())
            for name, number in self.index.greeted.items()
            if times[greeter, number] >= _GREETINGS_FOR_A_NICKNAME and name not in own_names
        }

    def around(self, items: Numbers) -> tuple[Numbers, ...]:
        """The message before each of these, the one after, and the next ones out."""
        before, after = self.before[items], self.after[items]
        return before, after, self.before[before], self.after[after]

    def best_of_message(self, values: Scores) -> Scores:
        """For each item, the best value among its passages and the memories that came from it."""
        return best_by(self.origin, values * self.live, len(self.before))
