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
    with folder.claim(), reading_backup(file) as backup, staging(folder, backup, replace=replace) as staged:
        if not backup.is_dump:
            _load_graph(settings.model_copy(update={"data_dir": staged.path, "bolt_port": None}), backup)
        elif settings.neo4j_uri:
            raise StartupError(
                "This backup is the dump of a stopped embedded database, and RASTRO_NEO4J_URI names an external one. "
                "Restore it with that unset, and back it up again while its server runs."
            )
        else:
            load_dump(backup, staged, progress)
        aside = move_in(staged, folder, progress)
    where = f"{settings.neo4j_uri}, with the keys in {folder.path}" if settings.neo4j_uri else folder.path
    typer.echo(f"Restored into {where}." + (f" What it held is now in {aside}." if aside else ""))


def _load_graph(settings: "Settings", backup: "Backup") -> None:
    import asyncio

    from graph_api.cli.connecting import any_database
    from graph_api.cli.terminal import progress
    from memory_graph.archive.restoring import restore_graph
    from memory_graph.store.database import Login, connect

    async def load(login: Login) -> None:
        async with connect(login) as database:
            await restore_graph(database, backup, progress)

    with any_database(settings, may_create=True) as login:
        asyncio.run(load(login))
