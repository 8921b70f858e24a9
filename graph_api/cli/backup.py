from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import DataDir
from memory_graph.model.errors import StartupError

if TYPE_CHECKING:
    from memory_graph.services import Services
    from memory_graph.settings import Settings


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write, such as rastro.zip.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Write over the file if it exists.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Save the database and its keys in one file. The server may be running."""
    from graph_api.cli.connecting import folder_of, running_database, with_services
    from memory_graph.settings import read_settings

    settings, began = read_settings(data_dir=data_dir), datetime.now(UTC)
    if not (live := running_database(settings)):
        folder_of(settings).check_has_database()
    if not file.parent.is_dir() or (file.exists() and not file.is_file()):
        raise StartupError(f"Cannot write {file}. Name an ordinary file in a folder that exists.")
    if file.exists() and not overwrite:
        raise StartupError(f"{file} exists. Name another file, or add --overwrite.")
    if live:
        with_services(settings, lambda services: _copy(services, file, began))
    else:
        _dump(settings, file, began)
    typer.echo(f"Wrote {file} ({file.stat().st_size / 1e6:.1f} MB). It holds the keys, so keep it private.")


async def _copy(services: "Services", file: Path, began: datetime) -> None:
    from graph_api.cli.terminal import progress
    from memory_graph.archive.live_backup import add_graph
    from memory_graph.store.backup_file import note_backup, writing_backup

    with writing_backup(file, _keys(services.settings)) as (archive, scratch):
        await add_graph(services.database, archive, scratch, progress)
    await note_backup(services.database, began)


def _dump(settings: "Settings", file: Path, began: datetime) -> None:
    import asyncio

    from graph_api.cli.connecting import folder_of, on_database, own_database
    from graph_api.cli.terminal import progress
    from memory_graph.store.backup_file import note_backup, writing_backup
    from memory_graph.store.embedded.backups import add_dump

    with (folder := folder_of(settings)).claim():
        # This recovers a store that was killed, and shows that the trace key being saved is the right one.
        with own_database(settings) as login:
            on_database(settings, login, lambda services: asyncio.sleep(0))
        with writing_backup(file, _keys(settings)) as (archive, scratch):
            add_dump(folder, archive, scratch, progress)
        with own_database(settings) as login:
            on_database(settings, login, lambda services: note_backup(services.database, began))


def _keys(settings: "Settings") -> dict[str, str]:
    from graph_api.cli.connecting import secret
    from memory_graph.store.backup_file import KEYS

    return {name: secret(settings, name) for name in KEYS}
