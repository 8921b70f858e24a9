from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import Agent, DataDir
from memory_graph.model.vocabulary import KeyRole

if TYPE_CHECKING:
    from memory_graph.access.keys import NewKey
    from memory_graph.model.keys import ApiKey
    from memory_graph.services import Services

keys = typer.Typer(help="Make, list and revoke keys.", no_args_is_help=True)


@keys.command()
def create(
    role: Annotated[KeyRole, typer.Option(case_sensitive=False, help="What it may do.")],
    agent: Agent = None,
    user: Annotated[str | None, typer.Option(help="Your own id for an END_USER token's user.")] = None,
    name: Annotated[str | None, typer.Option(help="What it is for.")] = None,
    days: Annotated[float | None, typer.Option(min=0, max=36_500, help="How long it lasts.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Make a key. Its secret goes to standard output, this once."""
    from graph_api.cli.connecting import agent_id_of, with_services
    from memory_graph.access.keys import KeyRequest, create_key
    from memory_graph.model.keys import ROOT
    from memory_graph.settings import read_settings

    expires_at = None if days is None else datetime.now(UTC) + timedelta(days=days)

    async def make(services: "Services") -> "NewKey":
        request = KeyRequest(role, await agent_id_of(services, agent), user, name, expires_at)
        return await create_key(services, ROOT, request)

    made = with_services(read_settings(data_dir=data_dir), make)
    typer.echo(f"Made {made.key.id}. Keep its secret: it cannot be shown again.", err=True)
    typer.echo(made.secret)


@keys.command("list")
def list_keys(
    agent: Agent = None,
    tokens: Annotated[bool, typer.Option("--tokens", help="List END_USER tokens too.")] = False,
    data_dir: DataDir = None,
) -> None:
    """List the keys, without their secrets."""
    from graph_api.cli.connecting import agent_id_of, with_services
    from graph_api.cli.terminal import print_table
    from memory_graph.access.keys import EVERY_AGENT, KEYS
    from memory_graph.settings import read_settings

    async def read(services: "Services") -> "list[ApiKey]":
        roles = [role for role in KeyRole if tokens or role != KeyRole.END_USER]
        agent_id = await agent_id_of(services, agent) or EVERY_AGENT
        return [key async for key in KEYS.every(services.database, agent_id, roles=roles)]

    found = with_services(read_settings(data_dir=data_dir), read)
    rows = [(key.id, key.role, key.agent_id, key.name, f"…{key.hint}", _state(key)) for key in found]
    print_table(("id", "role", "agent", "name", "secret", "state"), rows)


@keys.command()
def revoke(id: Annotated[str, typer.Argument(help="The key's id.")], data_dir: DataDir = None) -> None:
    """End a key, its open subscriptions, and the END_USER tokens that it made."""
    from graph_api.cli.connecting import with_services
    from memory_graph.access.keys import revoke_key
    from memory_graph.model.keys import ROOT
    from memory_graph.settings import read_settings

    key = with_services(read_settings(data_dir=data_dir), lambda services: revoke_key(services, ROOT, id))
    typer.echo(f"Revoked {key.id}.")


def _state(key: "ApiKey") -> str:
    if key.revoked_at:
        return f"revoked {key.revoked_at:%Y-%m-%d}"
    if key.expires_at:
        return f"{'expires' if key.valid_at(datetime.now(UTC)) else 'expired'} {key.expires_at:%Y-%m-%d}"
    return "active"
