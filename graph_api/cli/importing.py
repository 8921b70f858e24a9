from pathlib import Path
from typing import Annotated

import typer

from graph_api.cli.options import DataDir
from memory_graph.model.errors import StartupError
from memory_graph.model.vocabulary import DateOrder

Pairs = list[str] | None


def import_file(
    file: Annotated[
        Path,
        typer.Argument(help="JSON, CSV, an app's export, a zip or folder of them, or a `rastro export`."),
    ],
    agent: Annotated[
        str | None, typer.Option(help="The agent's id or name. An export names its own.")
    ] = None,
    user: Annotated[
        str | None, typer.Option(help="Your own id for the user, if the file has only one.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would be stored, and store nothing.")
    ] = False,
    date_order: Annotated[
        DateOrder | None, typer.Option(case_sensitive=False, help="How to read 03/04/2026.")
    ] = None,
    time_zone: Annotated[
        str | None, typer.Option(help="The zone of times that name none.", show_default="each user's")
    ] = None,
    role: Annotated[
        Pairs, typer.Option(help="Who a speaker is: `Ana=user`, `assistant`, `tool` or `skip`.")
    ] = None,
    column: Annotated[
        Pairs,
        typer.Option(help="A field's header: `text=Body`, `role`, `conversation`, `user`, `time` or `name`."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The file's encoding.", show_default="UTF-8, UTF-16 or Windows-1252")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Import conversations, mem0's memories or an export. Running it again adds only what is missing."""
    from graph_api.cli.import_runs import import_archive, import_history
    from memory_graph.archive.format import is_archive
    from memory_graph.imports.choices import checked_choices
    from memory_graph.settings import read_settings

    settings = read_settings(data_dir=data_dir)
    if is_archive(file):
        if user is not None:
            raise StartupError("An export keeps its users' ids. Leave out --user.")
        return import_archive(settings, file, agent, dry_run)
    if agent is None:
        raise StartupError(
            "Give --agent. `rastro agents list` shows them, and `rastro agents create NAME` makes one."
        )
    choices = checked_choices(agent, user, date_order, time_zone, encoding, role, column)
    return import_history(settings, file, agent, choices, dry_run)
