from typing import Annotated

import typer

from graph_api.cli.options import DataDir


def trace(
    id: Annotated[str, typer.Argument(help="A memory's, portrait's, summary's, digest's or turn's id.")],
    limit: Annotated[
        int, typer.Option(min=1, max=200, help="How many sources, injections and uses to show.")
    ] = 20,
    data_dir: DataDir = None,
) -> None:
    """Print where a memory came from and where it went, or what a turn received, used and gave."""
    from graph_api.cli.connecting import with_services
    from graph_api.cli.terminal import out
    from graph_api.cli.trace_tree import trace_tree
    from memory_graph.settings import read_settings

    out.print(
        with_services(read_settings(data_dir=data_dir), lambda services: trace_tree(services, id, limit))
    )
