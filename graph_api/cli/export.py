import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import Agent, DataDir
from memory_graph.model.errors import StartupError

if TYPE_CHECKING:
    from memory_graph.services import Services

Write = Callable[[str], object]


def export(
    agent: Agent = None,
    user: Annotated[
        str | None, typer.Option(help="Your own id for one of its users, to export only them.")
    ] = None,
    notes: Annotated[
        bool, typer.Option("--notes", help="Export the agent's notes as training data.")
    ] = False,
    trace: Annotated[
        str | None, typer.Option(help="A memory's or a turn's id, to export as PROV-JSON.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The file to write.", show_default="standard output")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that file if it exists.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Export an agent or a user for `rastro import`, a trace as W3C PROV-JSON, or notes as training data."""
    from graph_api.cli.connecting import with_services
    from memory_graph.settings import read_settings

    if (agent is None) == (trace is None) or sum((user is not None, notes, trace is not None)) > 1:
        raise StartupError("Give --agent, alone or with either --user or --notes; or else give --trace.")
    with _writing(output, force) as write:
        settings = read_settings(data_dir=data_dir)
        with_services(settings, lambda services: _export(services, agent or "", user, notes, trace, write))
    if output:
        typer.echo(f"Wrote {output}.", err=True)


async def _export(
    services: "Services", agent_name: str, user: str | None, notes: bool, trace: str | None, write: Write
) -> None:
    from graph_api.cli.terminal import progress
    from memory_graph.archive.writing import Export
    from memory_graph.conversations.notes import export_notes
    from memory_graph.owners.agents import find_agent
    from memory_graph.owners.users import find_users
    from memory_graph.traces.prov import as_prov

    database = services.database
    if trace is not None:
        write(json.dumps(await as_prov(database, trace), indent=2) + "\n")
        return
    agent = await find_agent(database, agent_name, "--agent")
    if notes:
        async for line in export_notes(database, agent.id):
            write(line)
        return
    [found] = [None] if user is None else await find_users(database, [(agent.id, user)])
    if user is not None and not found:
        raise StartupError("This agent has no user with this id. --user takes your own id for them.")
    archive = Export(services, agent.id, found.id if found else None, write)
    await archive.run(progress)
    for session_id, detail in archive.broken.items():
        typer.echo(f"Warning: {session_id} is exported, but fails verification. {detail}", err=True)


@contextmanager
def _writing(path: Path | None, force: bool) -> Iterator[Write]:
    """Yields a writer to the file, or to standard output.

    The file appears whole or not at all, and only its owner can read it.
    """
    if path is None:
        yield sys.stdout.write
        return
    if path.exists() and not (force and path.is_file()):
        raise StartupError(f"{path} exists. Name another file, or give --force.")
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        draft.touch(0o600)
        with draft.open("w", encoding="ascii", newline="\n") as file:
            yield file.write
        draft.replace(path)
    except OSError as error:
        raise StartupError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
