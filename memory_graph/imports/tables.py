"""CSV transcripts from a helpdesk or a spreadsheet: one message a row."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, NamedTuple

from memory_graph.imports.apps import support_table
from memory_graph.imports.names import fields_among
from memory_graph.imports.reader import Reader, Setting
from memory_graph.imports.reading import Entry, as_name, shown
from memory_graph.imports.times import zone_named_in
from memory_graph.model.errors import FileError, Question

_DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_LINES_TO_THE_HEADER = 100
_LONGEST_LINE = 16 << 20
_OWNERS = ("user", "conversation", "author")
_NO_VALUE = ("NULL", "null", "NaN", "None", "N/A", "#N/A", "\\N")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+")
_NO_HEADER = (
    "This is neither JSON, a WhatsApp chat nor a table with a header that names the speaker and the text. "
    "If it is a table, name them with --column role=HEADER --column text=HEADER."
)


class _Header(NamedTuple):
    line: int
    delimiter: str
    cells: list[str]
    places: dict[str, int]


def read_table(text: IO[str], reader: Reader) -> Iterator[Entry]:
    csv.field_size_limit(_LONGEST_LINE)
    lines = iter(lambda: text.readline(_LONGEST_LINE), "")
    top = list(islice(lines, _LINES_TO_THE_HEADER))
    header = _find_header(top, reader)
    _describe(header, top, reader)
    names = list(map(as_name, header.cells))
    times = (header.cells[place] for field, place in header.places.items() if field in ("time", "clock"))
    setting = Setting(loose=True, zone=zone_named_in(" ".join(times)))
    for line, cells in _rows(chain(top[header.line :], lines), header):
        if not any(map(str.strip, cells)):
            continue
        if (
            len(cells) == len(names)
            and list(map(as_name, cells[:2])) == names[:2]
            and list(map(as_name, cells)) == names
        ):
            reader.remarks.add("Left out, as repeats of the header", line)
            continue
        if any(map(str.strip, cells[len(names) :])):
            cause = f"This row has {len(cells)} cells and the header has {len(names)}."
            raise FileError(
                line, f"{cause} Put double quotes around any text with {_DELIMITERS[header.delimiter]} in it."
            )
        fields = _fields(cells, header, line)
        if "role" in header.places:
            yield from reader.message(fields, line, setting)
        else:
            yield from support_table.read_row(fields, line, reader, setting, of_tweets="tweetid" in names)


def _fields(cells: list[str], header: _Header, line: int) -> dict[str, str]:
    """The row's fields. An id that is missing or rounded would make one person of several."""
    fields = {field: cells[place].strip() for field, place in header.places.items() if place < len(cells)}
    for field in _OWNERS:
        if _ROUNDED.fullmatch(id := fields.get(field, "")):
            raise FileError(
                line,
                f"A spreadsheet has rounded the id {shown(id)}, so it may stand for several. Use the file as it "
                f"was exported, or save it with {shown(header.cells[header.places[field]])} formatted as text.",
            )
        if id in _NO_VALUE:
            fields[field] = ""
    return fields


def _find_header(top: list[str], reader: Reader) -> _Header:
    chosen = reader.choices.columns
    likeliest: list[str] = []
    for line, text in enumerate(top, 1):
        for delimiter in (each for each in _DELIMITERS if each in text):
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
            if not likeliest and len(filled := [cell.strip() for cell in cells if cell.strip()]) > 1:
                likeliest = filled
            places = fields_among(cells, chosen)
            if "role" in places:
                places = {
                    field: place for field, place in places.items() if field not in support_table.FIELDS
                }
            if "text" in places and ("role" in places or "inbound" in places):
                if missing := [name for field, name in chosen.items() if name and field not in places]:
                    cause = f"The header has no column {shown(missing[0])}. Check --column."
                    raise FileError(line, cause, Question("columns", missing[0], cells))
                return _Header(line, delimiter, [cell.strip() for cell in cells], places)
    raise FileError(None, _NO_HEADER, Question("columns", options=likeliest))


def _describe(header: _Header, top: list[str], reader: Reader) -> None:
    used = ", ".join(f"{field} from {shown(header.cells[place])}" for field, place in header.places.items())
    reader.formats[f"CSV with {_DELIMITERS[header.delimiter]}: {used}"] = None
    for line, text in enumerate(top[: header.line - 1], 1):
        if text.strip(f' \n"{header.delimiter}'):
            reader.remarks.add("Left out, as lines above the header", line)
    if unused := [
        shown(cell) for i, cell in enumerate(header.cells) if cell and i not in header.places.values()
    ]:
        reader.remarks.add(f"Columns that were not used: {', '.join(unused)}")


def _rows(lines: Iterator[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row, with the line that it starts in."""
    rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for cells in rows:
            yield line, cells
            line = header.line + rows.line_num + 1
    except csv.Error as error:
        raise FileError(
            line, f'The quotes in this row do not pair up ({error}). Inside quotes, write " as "".'
        ) from None
