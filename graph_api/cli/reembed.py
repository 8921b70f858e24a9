from typing import Annotated

import typer

from graph_api.cli.options import DataDir

Model = Annotated[str, typer.Argument(help="`multilingual`, `english`, or any LiteLLM embedding model.")]


def reembed(model: Model, data_dir: DataDir = None) -> None:
    """Change the store's embedding model. Stop the server first. If it is interrupted, run it again."""
    import asyncio

    from graph_api.cli.connecting import any_database, folder_of
    from graph_api.cli.terminal import progress
    from memory_graph.model.errors import StartupError
    from memory_graph.runtime import reembedding
    from memory_graph.runtime.opening import disk_of, load_embedder
    from memory_graph.settings import read_settings
    from memory_graph.store.database import Login, connect

    settings = read_settings(data_dir=data_dir, embedding_model=model)
    if server := folder_of(settings).running():
        raise StartupError(
            f"A server (pid {server.pid}) is using the data folder. Stop it, and run this again."
        )

    async def run(login: Login) -> int:
        async with connect(login, disk_of(settings, login)) as database:
            return await reembedding.reembed(database, load_embedder(settings, progress), progress)

    with any_database(settings) as login:
        done = asyncio.run(run(login))
    typer.echo(
        f"Messages and memories embedded: {done:,}. Every vector is now from `{model}`. "
        f"Start Rastro with RASTRO_EMBEDDING_MODEL={model}."
    )
