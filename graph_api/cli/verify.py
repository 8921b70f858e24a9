from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import Agent, DataDir

if TYPE_CHECKING:
    from memory_graph.services import Services

SessionId = Annotated[str | None, typer.Option(help="A session's id.")]


def verify(agent: Agent = None, session: SessionId = None, data_dir: DataDir = None) -> None:
    """Check every session, one agent's or just one against its sealed chain. Exits with 1 if any was altered."""
    from graph_api.cli.connecting import with_services
    from memory_graph.settings import read_settings

    checked, broken = with_services(read_settings(data_dir=data_dir), lambda s: _verify(s, agent, session))
    typer.echo(f"Sessions checked: {checked:,}. " + (f"Broken: {broken:,}." if broken else "All are intact."))
    raise typer.Exit(1 if broken else 0)


async def _verify(services: "Services", agent: str | None, session_id: str | None) -> tuple[int, int]:
    from graph_api.cli.connecting import agent_id_of
    from graph_api.cli.terminal import progress
    from memory_graph.traces.audit import audit

    agent_id = await agent_id_of(services, agent)
    checked = broken = 0
    with progress("Verifying", None):
        async for subject_id, result in audit(services.database, services.trace_key, agent_id, session_id):
            checked += 1
            if not result.intact:
                broken += 1
                typer.echo(f"{subject_id}: {result.detail}")
    return checked, broken
