"""Where memories went: the turns that received an item, and the items that a turn received."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple, NoReturn

from pydantic import AfterValidator

from memory_graph.model.base import Record, Value, surviving
from memory_graph.model.conversations import Message
from memory_graph.model.derived import Digest
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.ids import kind_of
from memory_graph.model.injections import Injection
from memory_graph.model.manifest import Contents, Manifest
from memory_graph.model.parts import Part, as_data
from memory_graph.model.vocabulary import Delivery
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_nodes
from memory_graph.store.paging import Listing
from memory_graph.traces.reception import SentText


@dataclass(frozen=True)
class Signal:
    name: str
    value: float


class ReceivingSession(Value):
    session_id: str
    turn_count: int
    revisions: Annotated[list[int], AfterValidator(sorted)]


INJECTIONS = Listing("traces/list_injections", (str, int), Injection.model_validate)
SESSION_INJECTIONS = Listing("traces/list_session_injections", (str, int), Injection.model_validate)
RECEIVING_SESSIONS = Listing("traces/list_receiving_sessions", (str,), ReceivingSession.model_validate)


def signals_of(injection: Injection, manifests: Sequence[Manifest]) -> list[Signal]:
    """Returns what an injection's score was made of, in the first of its turn's calls that sent the item."""
    sent = (each for manifest in manifests for each in manifest.detail.injections)
    thousandths = injection.thousandths
    if thousandths is None:
        thousandths = next((each.signals for each in sent if each.part_id == injection.part_id), {})
    return [Signal(name, value / 1000) for name, value in thousandths.items()]


async def read_manifests(database: Database, turn_ids: Sequence[str]) -> list[list[Manifest]]:
    rows = await database.read("traces/read_manifests", ids=turn_ids)
    return [list(surviving(Manifest.model_validate, row["manifests"])) for row in rows]


class StoredContents(dict[str, Part | Message]):
    """What is left of a prompt's contents, which may have expired since its manifest was read."""

    def __missing__(self, _: str) -> NoReturn:
        raise Refusal(
            ErrorCode.CONFLICT, "Some of this prompt is no longer stored. It may have just expired."
        )


async def read_contents(database: Database, ids: Iterable[str]) -> Contents:
    return StoredContents(contents_among(await read_nodes(database, ids)))


def contents_among(nodes: Mapping[str, Record]) -> Contents:
    """Returns the parts and messages, which are what a prompt is assembled from."""
    return {id: node for id, node in nodes.items() if isinstance(node, Part | Message)}


class KnowledgeDelivery(NamedTuple):
    fact_id: str
    delivery: Delivery
    digest: SentText | None


def deliveries_of(ways: Mapping[str, Delivery], digest: Digest | None) -> list[KnowledgeDelivery]:
    sent = SentText(digest.id, None, as_data(digest.text)) if digest else None
    return [KnowledgeDelivery(*each, sent) for each in sorted(ways.items())]


def knowledge_deliveries(manifest: Manifest, digest: Digest | None) -> list[KnowledgeDelivery]:
    """Returns how each fact that the agent had in force was sent. `digest` is the one that the prompt held."""
    whole = [i.item_id for i in manifest.detail.injections if i.of_agent and kind_of(i.item_id) == "fact"]
    left_out = (
        each.item_id
        for each in manifest.detail.exclusions
        if each.of_agent and kind_of(each.item_id) == "fact"
    )
    ways = dict.fromkeys(left_out, Delivery.LEFT_OUT)
    ways |= dict.fromkeys(digest.source_ids if digest else (), Delivery.DIGEST)
    ways |= dict.fromkeys(whole, Delivery.WHOLE)
    return deliveries_of(ways, digest)
