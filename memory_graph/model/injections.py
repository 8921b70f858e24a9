"""An injection: one item as one turn received it."""

from collections.abc import Mapping

from memory_graph.model.base import Value
from memory_graph.model.manifest import Contents, Manifest
from memory_graph.model.parts import Part
from memory_graph.model.vocabulary import Layer


class Injection(Value):
    turn_id: str
    item_id: str
    part_id: str
    label: str
    text: str
    layer: Layer
    rank: int
    revision: int | None = None
    score: float | None = None
    thousandths: Mapping[str, int] | None = None
    """Its signals. None if it was read from an edge, since only the manifest holds them."""


def injections_of(manifest: Manifest, contents: Contents) -> list[Injection]:
    turn_id = manifest.turn_id
    return [
        Injection(
            turn_id=turn_id, label=part.prefix, text=part.text, thousandths=each.signals, **each._asdict()
        )
        for each in manifest.detail.injections
        if isinstance(part := contents[each.part_id], Part)
    ]
