"""Customer support on Twitter, and tables like it: a row says who wrote it, and which row it answers."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.sax.saxutils import unescape

from memory_graph.imports.names import truth_of
from memory_graph.imports.reader import Reader, Setting
from memory_graph.imports.reading import Entry, shown
from memory_graph.model.errors import FileError

FIELDS = ("inbound", "author", "parent")
_NO_ID = ("nan", "na", "null", "none")


def read_row(
    cells: Mapping[str, str], line: int, reader: Reader, setting: Setting, of_tweets: bool
) -> Iterator[Entry]:
    if (inbound := truth_of(cells.get("inbound"))) is None:
        raise FileError(line, f"`inbound` is {shown(cells.get('inbound', ''))}. Write True or False.")
    id, author, parent = (_id(cells.get(field, "")) for field in ("id", "author", "parent"))
    text = cells.get("text", "")
    fields = {**cells, "id": id, "text": unescape(text) if of_tweets else text}
    if inbound:
        fields = {"user": "" if "user" in reader.choices.columns else author, **fields, "role": "user"}
    else:
        fields = {"name": author, **fields, "role": "assistant"}
    for entry in reader.message(fields, line, setting):
        yield replace(entry, conversation=id, parent=parent) if id and not entry.conversation else entry


def _id(cell: str) -> str:
    """A data frame saves a column of numbers that has gaps as 12.0 and NaN."""
    return "" if cell.lower() in _NO_ID else cell.removesuffix(".0")
