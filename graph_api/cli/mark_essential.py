from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import Agent, DataDir

if TYPE_CHECKING:
    from memory_graph.services import Services


def mark_essential(
    agent: Agent = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List them, and change nothing.")] = False,
    data_dir: DataDir = None,
) -> None:
    """Mark the stored standing instructions, and the facts that safety rests on, to be first in every prompt."""
    from graph_api.cli.connecting import with_services
    from memory_graph.settings import read_settings

    count = with_services(read_settings(data_dir=data_dir), lambda services: _mark(services, agent, dry_run))
    typer.echo(f"Facts {'that would be ' if dry_run else ''}marked essential: {count:,}.")


async def _mark(services: "Services", agent: str | None, dry_run: bool) -> int:
    from graph_api.cli.connecting import agent_id_of
    from graph_api.cli.terminal import printable
    from memory_graph.memories import marking

    count = 0
    async for fact in marking.mark_essential(services, await agent_id_of(services, agent), dry_run=dry_run):
        typer.echo(printable(f"{fact.id}: “{fact.text}”"))
        count += 1
    return count
