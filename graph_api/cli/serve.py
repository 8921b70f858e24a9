from typing import Annotated

import typer

from graph_api.cli.options import DataDir, Host, Port

Workers = Annotated[int | None, typer.Option(help="How many processes serve the port.", show_default="1")]


def serve(data_dir: DataDir = None, host: Host = None, port: Port = None, workers: Workers = None) -> None:
    """Run the API, its jobs and, unless RASTRO_NEO4J_URI is set, a Neo4j."""
    from graph_api.cli.running import run
    from memory_graph.settings import read_settings

    run(read_settings(data_dir=data_dir, host=host, port=port, workers=workers))
