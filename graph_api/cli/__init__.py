"""The `rastro` command. Each command imports its heavy parts itself, so that `--help` is instant."""

import sys

import typer

from graph_api.cli.agents import agents
from graph_api.cli.background import exit_now_if_abandoned
from graph_api.cli.backup import backup
from graph_api.cli.bolt import bolt
from graph_api.cli.cypher import cypher
from graph_api.cli.demo import demo
from graph_api.cli.doctor import doctor
from graph_api.cli.export import export
from graph_api.cli.find_uses import find_uses
from graph_api.cli.importing import import_file
from graph_api.cli.keys import keys
from graph_api.cli.mark_essential import mark_essential
from graph_api.cli.mcp import mcp
from graph_api.cli.recheck import recheck
from graph_api.cli.reembed import reembed
from graph_api.cli.repair import repair
from graph_api.cli.restore import restore
from graph_api.cli.serve import serve
from graph_api.cli.signals import end_as_on_ctrl_c
from graph_api.cli.trace import trace
from graph_api.cli.verify import verify
from graph_api.cli.worker import worker
from memory_graph.model.errors import DatabaseUnavailable, Refusal, StartupError

app = typer.Typer(
    help="Rastro: memory for AI agents, with a trail from every fact to its source and its uses.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    serve,
    demo,
    worker,
    mcp,
    import_file,
    export,
    trace,
    cypher,
    bolt,
    verify,
    recheck,
    mark_essential,
    find_uses,
    backup,
    restore,
    reembed,
    doctor,
    repair,
):
    app.command("import" if command is import_file else None)(command)
app.add_typer(agents, name="agents")
app.add_typer(keys, name="keys")


def main() -> None:
    end_as_on_ctrl_c()
    try:
        app()
    except (StartupError, DatabaseUnavailable, Refusal) as error:
        print(f"Error: {error}", file=sys.stderr)
        exit_now_if_abandoned(1)
        sys.exit(1)
    except SystemExit as ending:
        if isinstance(ending.code, int):
            exit_now_if_abandoned(ending.code)
        raise
