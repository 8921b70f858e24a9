import csv
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from graph_api.cli.options import DataDir
from memory_graph.model.errors import StartupError


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def cypher(
    statement: Annotated[
        str | None,
        typer.Argument(help="Cypher, a file of it, or a cookbook name. With none, lists the cookbook."),
    ] = None,
    set_: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A recipe's input, or a parameter."),
    ] = None,
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="How to print the rows.")
    ] = Format.TABLE,
    timeout: Annotated[float, typer.Option(min=0.001, max=86_400, help="Seconds that it may take.")] = 30,
    data_dir: DataDir = None,
) -> None:
    """Run one Cypher statement in a read-only transaction."""
    from graph_api.cli.connecting import any_database
    from graph_api.cli.terminal import print_table
    from memory_graph.investigation.cookbook import inputs_of, recipes
    from memory_graph.settings import read_settings
    from memory_graph.store.ad_hoc import reading

    if statement is None:
        listed = ((name, question, ", ".join(inputs_of(name))) for name, question in recipes().items())
        return print_table(("name", "question", "inputs"), listed)
    text, parameters = _resolved(statement, set_ or [])
    with (
        any_database(read_settings(data_dir=data_dir)) as login,
        reading(login, text, parameters, timeout) as (columns, rows),
    ):
        if format == Format.TABLE:
            return print_table(columns, ([_flat(value) for value in row] for row in rows))
        return (_print_csv if format == Format.CSV else _print_json)(columns, rows)


def _resolved(statement: str, settings: list[str]) -> tuple[str, dict[str, Any]]:
    """Returns the text and the parameters of a statement, a file or a recipe."""
    from memory_graph.files.encodings import read_text
    from memory_graph.investigation.cookbook import recipe, recipes

    if lacking := [each for each in settings if "=" not in each]:
        raise StartupError(f"--set takes NAME=VALUE, and {lacking[0]!r} has no value.")
    given = dict(each.split("=", 1) for each in settings)
    if os.path.isfile(statement):  # noqa: PTH113 - unlike Path's, it takes a statement too long to be a name.
        statement = read_text(Path(statement))
    elif (name := statement.removesuffix(".cypher").replace("-", "_")) in recipes():
        return recipe(name, given)
    elif len(statement.split()) == 1 and "(" not in statement:
        raise StartupError(
            f"There is no file or recipe called {statement}. `rastro cypher` lists the recipes."
        )
    if not statement.strip():
        raise StartupError("The statement is empty.")
    return statement, {name: _value(text) for name, text in given.items()}


def _value(text: str) -> Any:
    """Reads a parameter as JSON if it is that, such as 7 or true or "7", and otherwise as text."""
    with suppress(ValueError):
        return json.loads(text)
    return text


def _flat(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict | bool) else value


def _print_csv(columns: list[str], rows: Iterator[list[Any]]) -> None:
    from memory_graph.text.cells import as_cell

    if isinstance(sys.stdout, io.TextIOWrapper):  # The locale's encoding may lack what users wrote.
        sys.stdout.reconfigure(encoding="utf-8")
    writer = csv.writer(sys.stdout, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(map(as_cell, columns))
    writer.writerows([as_cell(v) if isinstance(v, str) else v for v in map(_flat, row)] for row in rows)


def _print_json(columns: list[str], rows: Iterator[list[Any]]) -> None:
    print("[", end="")
    for n, row in enumerate(rows):
        print(",\n " if n else "", json.dumps(dict(zip(columns, row, strict=True))), sep="", end="")
    print("]")
