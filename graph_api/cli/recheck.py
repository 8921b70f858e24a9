from typing import TYPE_CHECKING

import typer

from graph_api.cli.options import Agent, DataDir

if TYPE_CHECKING:
    from memory_graph.services import Services


def recheck(agent: Agent = None, data_dir: DataDir = None) -> None:
    """Check extracted facts against their quotes, and list the doubtful ones for review. It removes none."""
    from graph_api.cli.connecting import with_services
    from memory_graph.settings import read_settings

    checked, flagged = with_services(read_settings(data_dir=data_dir), lambda s: _recheck(s, agent))
    advice = " They stay in prompts until you decide on them in Review." if flagged else ""
    typer.echo(f"Facts checked: {checked:,}. Newly listed for review: {flagged:,}.{advice}")


async def _recheck(services: "Services", agent: str | None) -> tuple[int, int]:
    from graph_api.cli.connecting import agent_id_of
    from graph_api.cli.terminal import printable, progress
    from memory_graph.extraction import rechecking
    from memory_graph.model.errors import ModelError, StartupError

    agent_id = await agent_id_of(services, agent)
    checked = flagged = 0
    try:
        with progress("Rechecking", None):
            async for each in rechecking.recheck(services, agent_id):
                checked += 1
                if each.doubt:
                    flagged += 1
                    typer.echo(printable(f"{each.fact.id}: “{each.fact.text}” {each.doubt}"))
    except ModelError as error:
        raise StartupError(str(error)) from error
    return checked, flagged
