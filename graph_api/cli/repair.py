import typer

from graph_api.cli.options import DataDir
from memory_graph.model.errors import StartupError


def repair(data_dir: DataDir = None) -> None:
    """Open an embedded database whose transaction log is torn. Writes that came after the damage are lost."""
    from graph_api.cli.connecting import folder_of
    from graph_api.cli.terminal import progress
    from memory_graph.settings import read_settings
    from memory_graph.store.embedded import repair as repairing

    settings = read_settings(data_dir=data_dir)
    if settings.neo4j_uri:
        raise StartupError(
            "RASTRO_NEO4J_URI names an external Neo4j, and this repairs only the embedded one."
        )
    folder, password = folder_of(settings), settings.neo4j_password
    folder.check_has_database()
    with folder.claim():
        done = repairing.repair(folder, password.get_secret_value() if password else None, progress)
    if done is None:
        typer.echo("The database opens as it is. Nothing was cut.")
        return
    typer.echo(
        f"The database opens again. {done.cut_bytes:,} bytes were cut from the end of its log, with any write that "
        "they held.\nRun `rastro verify`, and repeat the latest erasures and revocations.\n"
        f"The log as it was is in {done.copy}. It holds users' text, so delete it when you are satisfied."
    )
