from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import DataDir
from memory_graph.model.errors import StartupError

if TYPE_CHECKING:
    from memory_graph.settings import Settings


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, such as rastro.zip.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Write over the file if it exists.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Save the embedded database and its keys in one file. Stop the server first."""
    import asyncio

    from graph_api.cli.connecting import folder_of, own_database, secret
    from graph_api.cli.terminal import progress
    from memory_graph.runtime.opening import attach_services
    from memory_graph.store.database import Login
    from memory_graph.store.embedded.backups import KEYS, write_backup

    settings = _for_the_embedded_database(data_dir)
    folder = folder_of(settings)
    folder.check_has_database()
    if not file.parent.is_dir() or file.is_dir():
        raise StartupError(f"Cannot write {file}. Name a file in a folder that exists.")
    if file.exists() and not overwrite:
        raise StartupError(f"{file} exists. Name another file, or add --overwrite.")

    async def check(login: Login) -> None:
        async with attach_services(settings, login, secret(settings, "trace_key"), progress):
            pass

    with folder.claim():
        # This recovers a store that was killed, and shows that the trace key being saved is the right one.
        with own_database(settings) as login:
            asyncio.run(check(login))
        write_backup(folder, file, {name: secret(settings, name) for name in KEYS}, progress)
    typer.echo(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB). It holds the keys, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `rastro backup`.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Move aside what the data folder holds.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Put a backup's database and keys into a data folder."""
    from graph_api.cli.connecting import folder_of
    from graph_api.cli.terminal import progress
    from memory_graph.store.embedded.backups import restore_backup

    folder = folder_of(_for_the_embedded_database(data_dir))
    with folder.claim():
        aside = restore_backup(folder, file, replace=replace, progress=progress)
    typer.echo(f"Restored into {folder.path}." + (f" What it held is now in {aside}." if aside else ""))


def _for_the_embedded_database(data_dir: Path | None) -> "Settings":
    from graph_api.cli.connecting import folder_of
    from memory_graph.settings import read_settings

    settings = read_settings(data_dir=data_dir)
    if settings.neo4j_uri:
        raise StartupError(
            "RASTRO_NEO4J_URI names an external Neo4j. Use its own `neo4j-admin database dump` and `load`, "
            "and keep RASTRO_TRACE_KEY with the dump."
        )
    if server := folder_of(settings).running():
        raise StartupError(
            f"A server (pid {server.pid}) is using the data folder. Stop it first: Neo4j Community can copy "
            "only a stopped database."
        )
    return settings
