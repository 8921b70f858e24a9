"""The demo as a newcomer runs it: its own embedded Neo4j, the default embedding model, and no settings."""

from types import SimpleNamespace
from urllib.parse import unquote

import pytest

from memory_graph.store.embedded.ports import free_port
from tests.support.api import Api
from tests.support.command import Command


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """Run once with --no-serve, and then again, serving."""
    folder = tmp_path_factory.mktemp("demo")
    first = Command(folder, "demo", "--no-serve", bolt_port=free_port())
    assert first.wait() == 0, first.output
    second = Command(folder, "demo", bolt_port=free_port())
    try:
        link = second.printed(r"(http://\S+)/graphql#key=(\S+)\s")
        yield SimpleNamespace(
            first=first, second=second, link=link[0].strip(), api=Api(link[1], unquote(link[2]))
        )
    finally:
        second.stop()
