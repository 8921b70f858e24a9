from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import DataDir
from memory_graph.model.errors import StartupError

if TYPE_CHECKING:
    from memory_graph.settings import Settings
    from memory_graph.store.backup_file import Backup


def restore(
    file: Annotated[Path, typer.Argument(help="A file from `rastro backup`.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Move aside what the data folder holds.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Put a backup's keys into a data folder, and its database there too, or into an empty external Neo4j."""
    from graph_api.cli.connecting import folder_of
    from graph_api.cli.terminal import progress
    from memory_graph.settings import read_settings
    from memory_graph.store.backup_file import reading_backup
    from memory_graph.store.embedded.backups import load_dump, move_in, staging

    settings = read_settings(data_dir=data_dir)
    folder = folder_of(settings)
    with (
        folder.claim(),
        reading_backup(file) as backup,
        staging(folder, backup, progress, replace=replace) as staged,
    ):
        if backup.is_dump and settings.neo4j_uri:
            raise StartupError(
                "This backup is the dump of a stopped embedded database, and RASTRO_NEO4J_URI names an external one. "
                "Restore it with that unset, and back it up again while its server runs."
            )
        if backup.is_dump:
            load_dump(backup, staged, progress)
        in_staging = settings.model_copy(update={"data_dir": staged.path, "bolt_port": None})
        remarks = _load_database(in_staging, backup)
        aside = move_in(staged, folder, progress)
    where = f"{settings.neo4j_uri}, with the keys in {folder.path}" if settings.neo4j_uri else folder.path
    typer.echo(f"Restored into {where}." + (f" What it held is now in {aside}." if aside else ""))
    for remark in remarks:
        typer.echo(remark)


def _load_database(settings: "Settings", backup: "Backup") -> list[str]:
    """Loads a copy of the graph, or prepares a dump that has been loaded. Returns what the operator should know."""
    import asyncio

    from graph_api.cli.connecting import any_database
    from graph_api.cli.terminal import progress
    from memory_graph.archive.restoring import prepare_restored, restore_graph
    from memory_graph.store.database import Login, connect

    async def load(login: Login) -> list[str]:
        async with connect(login) as database:
            if backup.is_dump:
                return await prepare_restored(database)
            return await restore_graph(database, backup, progress)

    with any_database(settings, may_create=True) as login:
        return asyncio.run(load(login))
