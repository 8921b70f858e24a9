from typing import TYPE_CHECKING, Annotated

import typer

from graph_api.cli.options import DataDir, Host, Port

if TYPE_CHECKING:
    from memory_graph.services import Services

Serve = Annotated[bool, typer.Option(help="Go on serving after the trace is printed.")]


def demo(data_dir: DataDir = None, host: Host = None, port: Port = None, serve: Serve = True) -> None:
    """Load a sample shop, print a trace, and serve the console at a wrong answer. Running it again adds nothing."""
    from graph_api.cli.running import run
    from memory_graph.settings import read_settings

    # It waits for its jobs, so it runs them itself.
    settings = read_settings(data_dir=data_dir, host=host, port=port).model_copy(update={"redis_url": None})
    run(settings, first=_load_and_trace, serve=serve)


async def _show_held_claims(services: "Services") -> None:
    """The rest of the demo needs no entailment model, so it goes on without one."""
    from graph_api.cli.terminal import out, progress
    from graph_api.demo.loading import propose_claims
    from memory_graph.model.conversations import Message
    from memory_graph.model.errors import ModelError, Refusal
    from memory_graph.model.vocabulary import ClaimOutcome
    from memory_graph.store.nodes import require

    try:
        claims = await propose_claims(services, progress)
    except (ModelError, Refusal) as error:
        out.print(f"\nThe sample's claim was not checked. {error}")
        return
    for claim in (each for each in claims if each.outcome == ClaimOutcome.HELD):
        said = await require(services.database, Message, claim.message_id or "", "id")
        out.print("\nOne claim is held. It reaches no prompt, and waits in the console's Review:\n")
        out.print(f"  Claimed  {claim.text}\n  Quote    “{said.text[claim.start : claim.end]}”")
        out.print(f"  Reason   {claim.reason}")


async def _show_wrong_answer(services: "Services") -> str | None:
    """Returns its page in the console."""
    from graph_api.cli.terminal import out
    from graph_api.demo.loading import wrong_answer

    if not (found := await wrong_answer(services)):
        return None
    said, turn = found
    out.print("\nOne answer was wrong. The console opens on it: press the underlined words to see why.\n")
    out.print(f"  Asked      {said.user}\n  Answered   {said.reply}\n  Complaint  {said.complaint}")
    return f"/agents/{turn.agent_id}/conversations/{turn.owner_id}/memory?turn={turn.id}"


async def _load_and_trace(services: "Services") -> str | None:
    from graph_api.cli.terminal import out, progress
    from graph_api.cli.trace_tree import trace_tree
    from graph_api.demo.loading import load_sample, showcase_fact

    await load_sample(services, progress)
    await _show_held_claims(services)
    if fact_id := await showcase_fact(services):
        out.print("\nOne fact, from the words it came from to the turns that received it:\n")
        out.print(await trace_tree(services, fact_id, limit=5))
    else:
        out.print("The sample is loaded, but it has no facts to trace. Check the agent's failed jobs.")
    return await _show_wrong_answer(services)
