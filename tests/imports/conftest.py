import io
import json
import zipfile
from pathlib import Path

import pytest

from memory_graph.imports.files import understand
from memory_graph.imports.reading import Choices
from memory_graph.imports.storing import Import, ImportTally
from memory_graph.owners.agents import find_agent
from memory_graph.progress import silent
from memory_graph.settings import Settings


def as_bytes(content):
    """Bytes and text are saved as they are, and anything else as JSON."""
    text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
    return text.encode() if isinstance(text, str) else text


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


@pytest.fixture
def saved(tmp_path):
    def save(content, name="history"):
        if isinstance(content, Path):
            return content
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(as_bytes(content))
        return tmp_path / name

    return save


@pytest.fixture
def read(saved):
    """Each conversation as (user, name, messages). `read.remarks` and `read.facts` are the last file's."""

    def understood(content, settings=None, **choices):
        with understand(
            saved(content), Choices(**choices), settings or Settings(_env_file=None), silent
        ) as file:
            understood.remarks, understood.facts = file.remarks.listed(), list(file.spool.facts())
            return [
                (
                    each.user,
                    each.name,
                    [
                        (m.role, m.text, m.at and m.at.isoformat())
                        for m in file.spool.messages(each, 0, each.size)
                    ],
                )
                for each in file.spool.conversations()
            ]

    return understood


def imported(agent, path, advance=lambda count: None, **choices):
    """Imports as the command does, on the agent's server. Returns the tally, and what was said about the file."""

    async def store(services):
        tally, record = ImportTally(), await find_agent(services.database, agent.id, "--agent")
        with understand(path, Choices(**choices), services.settings, silent) as file:
            await Import(services, record, file, False, advance, tally).run()
            return tally, file.remarks.listed()

    result = agent.api.server.call(store)
    agent.settle()
    return result


@pytest.fixture
def bring(saved, agent):
    """`bring.remarks` is what was said about the last file."""

    def run(content, *arguments, **choices):
        tally, run.remarks = imported(agent, saved(content), *arguments, **choices)
        return tally

    return run


@pytest.fixture
def bring_to(saved):
    return lambda user, content: imported(user.agent, saved(content), user=user.external_id)[0]
