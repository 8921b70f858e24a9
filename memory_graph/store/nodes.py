"""Any node by its id, which says what kind it is."""

from collections.abc import Iterable
from typing import Any, TypeVar

from memory_graph.model.base import Deleted, Record, surviving
from memory_graph.model.claims import Claim
from memory_graph.model.conversations import Agent, Message, Reference, Session, Turn, User
from memory_graph.model.derived import DERIVED
from memory_graph.model.erasures import Erasure
from memory_graph.model.errors import not_found
from memory_graph.model.ids import kind_of
from memory_graph.model.jobs import Job
from memory_graph.model.keys import ApiKey
from memory_graph.model.memories import Memory, Note
from memory_graph.model.parts import Part
from memory_graph.model.usage import Usage
from memory_graph.store.database import Database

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
    "claim": Claim,
    "reference": Reference,
    **DERIVED,
    "part": Part,
    "usage": Usage,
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


async def read_node(database: Database, node_id: str) -> Record | None:
    return (await read_nodes(database, [node_id])).get(node_id)


async def require(database: Database, record: type[R], node_id: str, field: str, called: str = "") -> R:
    found = await read_node(database, node_id)
    if not isinstance(found, record):
        raise not_found(called or record.__name__.lower(), field)
    return found
