import shlex

import typer

from graph_api.cli.options import DataDir
from memory_graph.model.errors import StartupError


def bolt(data_dir: DataDir = None) -> None:
    """Print the running database's address and login, as variables for a shell and for Neo4j's own tools."""
    from graph_api.cli.connecting import folder_of, running_database
    from memory_graph.settings import read_settings

    settings = read_settings(data_dir=data_dir)
    if (login := running_database(settings)) is None:
        raise StartupError(
            f"No server is running on {folder_of(settings).path}. Start one with `rastro serve`."
        )
    typer.echo(
        "This login can write, and reads every agent's data. Change memory only through the API.", err=True
    )
    for name, value in (("URI", login.uri), ("USERNAME", login.user), ("PASSWORD", login.password)):
        typer.echo(f"export NEO4J_{name}={shlex.quote(value)}")
