"""What differs between two prompts."""

from dataclasses import dataclass
from typing import NamedTuple

from memory_graph.model.assembly import tools_of
from memory_graph.model.ids import kind_of
from memory_graph.model.injections import Injection, injections_of
from memory_graph.model.manifest import Contents, Manifest


class ChangedInjection(NamedTuple):
    before: Injection
    after: Injection


@dataclass(frozen=True)
class Difference:
    added: list[Injection]
    removed: list[Injection]
    changed: list[ChangedInjection]
    unchanged_count: int
    instructions_changed: bool
    tools_changed: bool
    model_changed: bool
    token_change: int


def difference(before: Manifest, after: Manifest, contents: Contents) -> Difference:
    """Compares two prompts. A rank or a score alone is no change, since the model is not told them."""
    old, new = _by_item(before, contents), _by_item(after, contents)
    pairs = [ChangedInjection(old[key], each) for key, each in new.items() if key in old]
    changed = [pair for pair in pairs if len({(each.layer, each.label, each.text) for each in pair}) > 1]
    return Difference(
        added=[each for key, each in new.items() if key not in old],
        removed=[each for key, each in old.items() if key not in new],
        changed=changed,
        unchanged_count=len(pairs) - len(changed),
        instructions_changed=_opening(before, contents) != _opening(after, contents),
        tools_changed=tools_of(before.detail, contents) != tools_of(after.detail, contents),
        model_changed=before.model != after.model,
        token_change=after.token_count - before.token_count,
    )


def _by_item(manifest: Manifest, contents: Contents) -> dict[tuple[str, str], Injection]:
    """Returns a prompt's injections by item, and by text too for a message, which may give several."""
    return {
        (each.item_id, each.text if kind_of(each.item_id) == "message" else ""): each
        for each in injections_of(manifest, contents)
    }


def _opening(manifest: Manifest, contents: Contents) -> str:
    return contents[next(manifest.detail.content_ids())].text
