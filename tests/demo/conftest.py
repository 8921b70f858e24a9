"""The demo as a newcomer runs it: its own embedded Neo4j, the default embedding model, and no settings."""

import re
from functools import partial
from types import SimpleNamespace
from urllib.parse import unquote

import neo4j
import pytest

from tests.support.api import Api
from tests.support.command import Command
from tests.support.ports import spare_port


@pytest.fixture(scope="session")
def demo(own_neo4j, tmp_path_factory):
    """Run once with --no-serve, and then again, serving."""
    folder = tmp_path_factory.mktemp("demo")
    first = Command(folder, "demo", "--no-serve", new_interpreter=True, bolt_port=spare_port())
    assert first.wait() == 0, first.output
    second = Command(folder, "demo", new_interpreter=True, bolt_port=spare_port())
    try:
        link = second.printed(r"(http://\S+)/graphql#key=(\S+)\s")
        bolt = Command(folder, "bolt")
        assert bolt.wait() == 0, bolt.output
        login = dict(re.findall(r"export NEO4J_(\w+)=(\S+)", bolt.output))
        options = {"auth": (login["USERNAME"], login["PASSWORD"]), "notifications_min_severity": "OFF"}
        with neo4j.GraphDatabase.driver(login["URI"], telemetry_disabled=True, **options) as driver:
            yield SimpleNamespace(
                first=first,
                second=second,
                link=link[0].strip(),
                api=Api(link[1], unquote(link[2])),
                rastro=partial(Command, folder),
                bolt=driver,
                cypher=lambda text, **values: [
                    row.data() for row in driver.execute_query(text, values).records
                ],
            )
    finally:
        second.stop()
