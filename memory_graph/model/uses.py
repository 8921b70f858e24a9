"""A use: words of a reply that seem to rest on, or go against, an item of its prompt."""

from memory_graph.model.base import Value
from memory_graph.model.vocabulary import UseRelation


class Use(Value):
    """The properties of a USED_IN edge. It holds no text: `start` and `end` count the reply's code points."""

    item_id: str
    turn_id: str
    part_id: str
    revision: int | None = None
    relation: UseRelation
    start: int
    end: int
    score: float
    method: str
