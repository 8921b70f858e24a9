"""The memories that mem0's `get_all` returns, and those that OpenMemory exports."""

from collections.abc import Iterator

from memory_graph.imports.reader import Reader, label
from memory_graph.imports.reading import FactEntry, Json, as_name, shown
from memory_graph.model.errors import FileError, Refusal
from memory_graph.model.metadata import LONGEST_METADATA, metadata_json

_SCOPES = ("agent_id", "run_id")


def read_memory(record: Json, line: int, reader: Reader, user: str | None) -> Iterator[FactEntry]:
    """`record` has its keys as `as_name` gives them."""
    if not isinstance(text := record["memory"], str):
        raise FileError(line, "This memory is not text.")
    # Under `infer=False`, mem0 keeps each message word for word, with its role.
    if record.get("role") in ("assistant", "system", "tool"):
        reader.remarks.add("Left out, as memories that are an assistant's or a tool's own words", line)
        return
    tags = record.get("categories")
    yield FactEntry(
        line,
        id=label(record.get("id")) or "",
        user=label(record.get("userid")) or user,
        when=reader.times.read(record.get("updatedat") or record.get("createdat"), line),
        text=text.strip(),
        tags=tuple(filter(None, map(label, tags))) if isinstance(tags, list) else (),
        expires=reader.times.read(record.get("expirationdate"), line),
        metadata_json=_metadata(record, line, reader),
    )


def _metadata(record: Json, line: int, reader: Reader) -> str | None:
    """The memory's own, with the ids that mem0 filters by and Rastro has no place for."""
    own = record.get("metadata") or {}
    scope = {name: record[as_name(name)] for name in _SCOPES if record.get(as_name(name))}
    try:
        return metadata_json(scope | own if isinstance(own, dict) else own, "metadata")
    except Refusal:
        reader.remarks.add(
            f"Left out, as metadata that is no object of up to {LONGEST_METADATA:,} characters", line
        )
        return None


def read_open_memory(record: Json, line: int, reader: Reader, export: Json) -> Iterator[FactEntry]:
    """A memory names its user and categories by OpenMemory's own ids, which the export around it explains."""
    if record["state"] != "active":
        reader.remarks.add(f"Left out, as memories whose state is {shown(record['state'])}", line)
        return
    known = dict(record, memory=record["content"])
    match export:
        case {"user": {"user_id": name}}:
            known["userid"] = name
    match export, record:
        case {"categories": list(categories)}, {"categoryids": list(ids)}:
            known["categories"] = [
                c.get("name") for c in categories if isinstance(c, dict) and c.get("id") in ids
            ]
    yield from read_memory(known, line, reader, None)
