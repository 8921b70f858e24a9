from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import DataDir

if TYPE_CHECKING:
    from memory_graph.model.conversations import Agent
    from memory_graph.services import Services

agents = typer.Typer(help="Make and list agents.", no_args_is_help=True)


@agents.command()
def create(
    name: Annotated[str, typer.Argument(help="What to call it.")],
    instructions: Annotated[str, typer.Option(help="The start of each of its prompts.")] = "",
    data_dir: DataDir = None,
) -> None:
    """Make an agent. Its id goes to standard output."""
    from graph_api.cli.connecting import with_services
    from memory_graph.owners.agents import create_agent
    from memory_graph.settings import read_settings

    settings, details = read_settings(data_dir=data_dir), {"name": name, "instructions": instructions}
    typer.echo(with_services(settings, lambda services: create_agent(services, details), may_create=True).id)


@agents.command("list")
def list_agents(data_dir: DataDir = None) -> None:
    """List the agents."""
    from graph_api.cli.connecting import with_services
    from graph_api.cli.terminal import print_table
    from memory_graph.owners.agents import AGENTS
    from memory_graph.settings import read_settings

    async def read(services: "Services") -> "list[Agent]":
        return [agent async for agent in AGENTS.every(services.database, "all")]

    found = with_services(read_settings(data_dir=data_dir), read)
    print_table(("id", "name", "model"), [(agent.id, agent.name, agent.model) for agent in found])
