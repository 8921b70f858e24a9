from typing import Annotated

import typer

from graph_api.cli.options import DataDir

MetricsPort = Annotated[
    int | None, typer.Option(min=1, max=65535, help="Serve Prometheus metrics on this port.")
]


def worker(data_dir: DataDir = None, metrics_port: MetricsPort = None) -> None:
    """Run background jobs from RASTRO_REDIS_URL, on RASTRO_NEO4J_URI or the data folder's running server."""
    from graph_api.cli.running import run_worker
    from memory_graph.settings import read_settings

    run_worker(read_settings(data_dir=data_dir), metrics_port)
