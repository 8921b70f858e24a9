from typing import TYPE_CHECKING

import typer

from graph_api.cli.options import DataDir

if TYPE_CHECKING:
    from memory_graph.runtime.checkup import Check
    from memory_graph.settings import Settings


def doctor(data_dir: DataDir = None) -> None:
    """Try the disk, the database and every model, and say what to fix. Exits with 1 if anything fails."""
    import asyncio

    from memory_graph.settings import read_settings

    faults = asyncio.run(_examine(read_settings(data_dir=data_dir)))
    typer.echo(f"To fix: {faults}." if faults else "Everything works.")
    raise typer.Exit(1 if faults else 0)


async def _examine(settings: "Settings") -> int:
    """Runs every check, whatever the others found, and returns how many failed."""
    from graph_api.cli.connecting import any_database, folder_of, running_database, secret
    from graph_api.cli.terminal import progress
    from memory_graph.runtime import checkup

    folder, of_agents = folder_of(settings), set[str]()

    async def check_database() -> str:
        if not (running_database(settings) or folder.has_database):
            return "There is none yet. `rastro serve` makes one."
        with any_database(settings) as login:
            of_agents.update(
                await checkup.agents_models(settings, login, lambda: secret(settings, "trace_key"))
            )
            return f"Neo4j answers at {login.uri}."

    passed = [
        await _report("Disk", lambda: checkup.check_disk(folder.path, settings.min_free_disk_megabytes)),
        await _report("Database", check_database),
        await _report("Embedder", lambda: checkup.check_embedder(settings, progress)),
        await _report("Entailment", lambda: checkup.check_entailment(progress)),
    ]
    of_models = [await _report(name, check) for name, check in checkup.model_checks(settings, of_agents)]
    if not of_models:
        typer.echo("No model is configured. Set RASTRO_MODEL for `chat` and `/v1`.")
    return [*passed, *of_models].count(False)


async def _report(name: str, check: "Check") -> bool:
    from graph_api.cli.terminal import printable
    from memory_graph.model.errors import DatabaseUnavailable, ModelError, StartupError

    try:
        passed, found = True, await check()
    except (StartupError, DatabaseUnavailable, ModelError) as error:
        passed, found = False, str(error)
    typer.echo(f"{'ok' if passed else 'FAIL':4}  {name:10}  {printable(found)}")
    return passed
