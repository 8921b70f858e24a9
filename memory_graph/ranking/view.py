"""The part of an index that one ranking may see."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memory_graph.ranking.index import NOBODY, RecallIndex
from memory_graph.ranking.tables import Mask, Numbers, Scores, best_by


@dataclass(frozen=True)
class Rows:
    """Some of an index's rows, and the messages that the memories among them came from."""

    item: Numbers
    passages: Mask
    memories: Mask
    source_row: Numbers
    source_message: Numbers
    """These two pair the place of each memory with each of its messages."""

    def unsaid(self) -> Mask:
        """The memories that come from no message, such as a builder's."""
        unsaid = self.memories.copy()
        unsaid[self.source_row] = False
        return unsaid

    def said_in(self, by_item: NDArray[Any]) -> NDArray[Any]:
        """For each row its item's value, or for a memory the best among its own and its messages'."""
        values: NDArray[Any] = by_item[self.item]
        np.maximum.at(values, self.source_row, by_item[self.source_message])
        return values


@dataclass(frozen=True)
class Shortlist(Rows):
    """The rows that get every signal."""

    rows: Numbers
    traits: NDArray[Any]
    """Their part of the index's `rows`."""
    origin: Numbers
    """A passage's message, and for a memory the one of its messages that matches best."""


@dataclass(frozen=True)
class View(Rows):
    """Every row. Those that are out of sight are neither passages nor memories."""

    index: RecallIndex
    live: Mask
    hidden: Mask
    session: Numbers
    before: Numbers
    after: Numbers
    """These three have a value for each item."""

    @classmethod
    def of(cls, index: RecallIndex, without_session: str | None) -> "View":
        rows, items, sources = index.rows.rows, index.items.rows, index.sources.rows
        left_out = -1 if without_session is None else index.sessions.get(without_session, -1)
        item, session, present = rows["item"].copy(), items["session"].copy(), rows["live"].copy()
        hidden = present & (session == left_out)[item]
        live = present & ~hidden
        memories = live & rows["is_memory"]
        source_session = session[sources["message"]]
        seen = live[sources["row"]] & (source_session != NOBODY) & (source_session != left_out)
        return cls(
            item=item,
            passages=live & ~memories,
            memories=memories,
            source_row=sources["row"][seen],
            source_message=sources["message"][seen],
            index=index,
            live=live,
            hidden=hidden,
            session=session,
            before=items["before"].copy(),
            after=items["after"].copy(),
        )

    def speakers(self) -> list[str]:
        if not self.index.speakers:
            return []
        spoken = np.zeros(len(self.index.speakers) + 1, np.bool_)
        spoken[self.index.items.rows["speaker"][self.item[self.passages]]] = True
        return [name for name, number in self.index.speakers.items() if spoken[number]]

    def around(self, items: Numbers) -> tuple[Numbers, ...]:
        """The two messages before each of these, and the two after."""
        before, after = self.before[items], self.after[items]
        return before, after, self.before[before], self.after[after]

    def best_of_message(self, values: Scores) -> Scores:
        """For each item, the best value among its passages."""
        return best_by(self.item, values * self.passages, len(self.before))

    def shortlist(self, wanted: Mask, match_of_message: Scores) -> Shortlist:
        [rows] = wanted.nonzero()
        listed = wanted[self.source_row]
        source_row, message = rows.searchsorted(self.source_row[listed]), self.source_message[listed]
        item, best_last = self.item[rows], match_of_message[message].argsort(kind="stable")
        origin = item.copy()
        origin[source_row[best_last]] = message[best_last]
        traits = self.index.rows.rows.take(rows)
        return Shortlist(
            item, self.passages[rows], self.memories[rows], source_row, message, rows, traits, origin
        )
