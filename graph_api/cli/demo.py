from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import DataDir, Host, Port

if TYPE_CHECKING:
    from memory_graph.services import Services

Serve = Annotated[bool, typer.Option(help="Go on serving after the trace is printed.")]


def demo(data_dir: DataDir = None, host: Host = None, port: Port = None, serve: Serve = True) -> None:
    """Load a sample shop, print one fact's trace, and serve. Running it again adds nothing."""
    from graph_api.cli.running import run
    from memory_graph.settings import read_settings

    # It waits for its jobs, so it runs them itself.
    settings = read_settings(data_dir=data_dir, host=host, port=port).model_copy(update={"redis_url": None})
    run(settings, first=_load_and_trace, serve=serve)


async def _load_and_trace(services: "Services") -> None:
    from graph_api.cli.terminal import out, progress
    from graph_api.cli.trace_tree import trace_tree
    from graph_api.demo.loading import load_sample, showcase_fact

    await load_sample(services, progress)
    if fact_id := await showcase_fact(services):
        out.print("\nOne fact, from the words it came from to the turns that received it:\n")
        out.print(await trace_tree(services, fact_id, limit=5))
    else:
        out.print("The sample is loaded, but it has no facts to trace. Check the agent's failed jobs.")
