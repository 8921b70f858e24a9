"""Runs an import, and says what it understood and what it did."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import typer

from graph_api.cli.connecting import folder_of, with_services
from graph_api.cli.terminal import printable, progress
from memory_graph.archive.loading import Loading
from memory_graph.archive.staging import StagedExport
from memory_graph.imports.files import Contents, understand
from memory_graph.imports.reading import Choices
from memory_graph.imports.storing import Import, ImportTally
from memory_graph.model.errors import StartupError
from memory_graph.owners.agents import find_agent
from memory_graph.services import Services
from memory_graph.settings import Settings

_DRY = "This was a dry run: nothing was stored."


def import_history(settings: Settings, path: Path, agent_name: str, choices: Choices, dry_run: bool) -> None:
    with understand(path, choices, settings, progress) as file:
        contents = file.contents()
        _say([f"Read as {'; '.join(file.formats)}.", _found(contents)])
        tally = ImportTally()

        async def store(services: Services) -> str | None:
            agent = await find_agent(services.database, agent_name, "--agent")
            with progress("Comparing" if dry_run else "Importing", contents.size) as advance:
                await Import(services, agent, file, dry_run, advance, tally).run()
            return services.background_model(agent)

        try:
            model = with_services(settings, store)
        except BaseException:
            if tally.messages + tally.facts and not dry_run:
                _say([f"Stopped after {_stored(tally)}. Run the same command to go on."])
            raise
        _say(file.remarks.listed())
    _say([f"{'Would import' if dry_run else 'Imported'} {_stored(tally)}."])
    if tally.known_messages or tally.known_facts:
        _say([f"Already there: {_counted(message=tally.known_messages, fact=tally.known_facts)}."])
    if tally.sessions or dry_run:
        # The server may have a model that this shell's settings do not name.
        to_model = f"to {model}" if model else "if the server has a model; by rules it takes none"
        _say([f"Extraction takes about {tally.model_calls:,} model calls, {to_model}."])
    if dry_run:
        _say([_DRY])
    elif tally.sessions:
        waits = not settings.neo4j_uri and not folder_of(settings).running()
        _say([f"Facts are extracted in the background{', once `rastro serve` runs' if waits else ''}."])


def _found(found: Contents) -> str:
    sizes = _counted(
        user=found.users, conversation=found.conversations, message=found.messages, fact=found.facts
    )
    dates = f", from {span[0]:%d %B %Y} to {span[1]:%d %B %Y}" if (span := found.span) else ""
    return f"Found {sizes}{dates}."


def import_archive(settings: Settings, path: Path, agent_name: str | None, dry_run: bool) -> None:
    with closing(StagedExport.of(path, progress)) as staged:
        agent = staged.agent
        if agent_name not in (None, agent.id, agent.name):
            raise StartupError(f"This is an export of {agent.id}, and it keeps its ids. Leave out --agent.")
        sizes = {kind: staged.count(kind) for kind in ("user", "session", "turn", "fact")}
        _say([f"Read as an export of the agent {agent.name!r}, {agent.id}.", f"Found {_counted(**sizes)}."])

        async def load(services: Services) -> Loading:
            loading = Loading(services, staged, progress)
            await loading.run(dry_run)
            return loading

        loaded = with_services(settings, load, may_create=True)
    _say(loaded.remarks)
    done = "Would import" if dry_run else "Imported"
    _say([f"{done} {_counted(user=loaded.users, session=loaded.sessions)}, with 0 model calls."])
    _say([_DRY] if dry_run else [])


def _stored(tally: ImportTally) -> str:
    return _counted(session=tally.sessions, message=tally.messages, fact=tally.facts)


def _counted(**counts: int) -> str:
    return ", ".join(f"{n:,} {name}{'' if n == 1 else 's'}" for name, n in counts.items() if n) or "nothing"


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        typer.echo(printable(line))
