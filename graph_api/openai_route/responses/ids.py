"""Ids of responses and their items. Each spells out where its reply is stored, so any server can find it."""

import re
from typing import NamedTuple

from memory_graph.conversations.past_replies import ReplyAddress

RESPONSE, MESSAGE, CALL, REASONING = "resp", "msg", "fc", "rs"

_ID = re.compile(r"([a-z]{2,4})_([0-9a-v]{22})_([0-9]{1,6})_([0-9]{1,6})")


class ItemId(NamedTuple):
    kind: str
    reply: ReplyAddress
    number: int = 0
    """Among the response's items of this kind."""

    @classmethod
    def parse(cls, text: object) -> "ItemId | None":
        """Returns None for an id that Rastro did not give out."""
        found = _ID.fullmatch(text) if isinstance(text, str) else None
        return found and cls(found[1], ReplyAddress(f"turn_{found[2]}", int(found[3])), int(found[4]))

    def __str__(self) -> str:
        return f"{self.kind}_{self.reply.turn_id.removeprefix('turn_')}_{self.reply.place}_{self.number}"
