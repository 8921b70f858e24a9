from typing import TYPE_CHECKING

import typer

from graph_api.cli.options import Agent, DataDir

if TYPE_CHECKING:
    from memory_graph.services import Services


def find_uses(agent: Agent = None, data_dir: DataDir = None) -> None:
    """Estimate which memories past replies used. It skips those that today's method has searched."""
    from graph_api.cli.connecting import with_services
    from memory_graph.settings import read_settings

    replies, uses = with_services(read_settings(data_dir=data_dir), lambda services: _find(services, agent))
    typer.echo(f"Replies searched: {replies:,}. Uses found: {uses:,}.")


async def _find(services: "Services", agent: str | None) -> tuple[int, int]:
    from graph_api.cli.connecting import agent_id_of
    from graph_api.cli.terminal import printable, progress
    from memory_graph.model.errors import ModelError, StartupError
    from memory_graph.owners.agents import one_or_all
    from memory_graph.traces.use_jobs import find_past_uses

    replies = uses = 0
    for each in await one_or_all(services.database, await agent_id_of(services, agent)):
        if not each.finds_uses:
            typer.echo(printable(f"{each.name} is left out, since its `findsUses` is off."))
            continue
        try:
            with progress("Finding uses", None):
                async for count in find_past_uses(services, each):
                    replies, uses = replies + 1, uses + count
        except ModelError as error:
            raise StartupError(str(error)) from error
    return replies, uses
