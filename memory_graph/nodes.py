"""Any node by its id, which says what kind it is."""

from collections.abc import Iterable
from typing import Any, TypeVar

from memory_graph.access.records import ApiKey
from memory_graph.background.records import Job
from memory_graph.conversations.records import Agent, Message, Reference, Session, Turn, User
from memory_graph.erasure.records import Erasure
from memory_graph.errors import not_found
from memory_graph.ids import kind_of
from memory_graph.memories.records import Memory, Note
from memory_graph.prompts.parts import Part
from memory_graph.store.database import Database
from memory_graph.store.records import Deleted, Record, surviving
from memory_graph.tiers.records import DERIVED

R = TypeVar("R", bound=Record)

_RECORDS: dict[str, type[Record]] = {
    "agent": Agent,
    "user": User,
    "session": Session,
    "turn": Turn,
    "message": Message,
    "fact": Memory,
    "commitment": Memory,
    "trajectory": Memory,
    "note": Note,
    "reference": Reference,
    **DERIVED,
    "part": Part,
    "job": Job,
    "key": ApiKey,
    "erasure": Erasure,
}


def parse_node(properties: dict[str, Any]) -> Record:
    if "id" not in properties:
        raise Deleted
    return _RECORDS[kind_of(properties["id"])].model_validate(properties)


async def read_nodes(database: Database, ids: Iterable[str]) -> dict[str, Record]:
    [row] = await database.read("store/read_nodes", ids=list(ids))
    return {node.id: node for node in surviving(parse_node, row["nodes"])}


async def require(database: Database, record: type[R], node_id: str, field: str, called: str = "") -> R:
    found = (await read_nodes(database, [node_id])).get(node_id)
    if not isinstance(found, record):
        raise not_found(called or record.__name__.lower(), field)
    return found
