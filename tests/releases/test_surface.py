"""A program written against a release keeps working: nothing that it could call has gone or narrowed."""

import json

import pytest

from graph_api.root import schema
from scripts.releases.surface import surface
from tests.releases.breaks import schema_breaks, surface_breaks
from tests.releases.recorded import FIXTURES, RELEASES, each_release


@each_release
def test_the_schema_has_no_breaking_change(release):
    assert schema_breaks((release / "schema.graphql").read_text("utf-8"), str(schema)) == []


@each_release
def test_no_route_command_setting_tool_or_part_of_the_graph_is_lost(release):
    assert surface_breaks(json.loads((release / "surface.json").read_text("utf-8")), surface()) == []


def test_every_recorded_release_is_checked():
    assert {folder.name for folder in FIXTURES.glob("*/")} == set(RELEASES)


SCHEMA = """
  type Query { facts(first: Int! = 50, filter: Filter): [String!]! status: Status }
  input Filter { deleted: Boolean! = false }
  enum Status { ACTIVE STALE }"""


@pytest.mark.parametrize(
    ("old", "new", "breaks"),
    [
        (" status: Status", "", True),
        (" STALE", "", True),
        ("[String!]!", "[String!]", True),
        ("filter: Filter", "filter: Filter!", True),
        ("= 50", "= 20", True),
        ("= false", "= true", True),
        (" = false", "", True),
        ("STALE", "STALE ARCHIVED", False),
        ("filter: Filter", "filter: Filter, tag: String", False),
    ],
)
def test_a_schema_may_only_grow(old, new, breaks):
    assert bool(schema_breaks(SCHEMA, SCHEMA.replace(old, new))) == breaks


LIMIT = {"accepts": ["any integer"], "default": 20, "minimum": 1, "maximum": 200}


@pytest.mark.parametrize(
    ("members", "breaks"),
    [
        ({}, ["--limit is gone"]),
        ({"--limit": LIMIT | {"accepts": ["few", "all"]}}, ["--limit no longer accepts any integer"]),
        ({"--limit": LIMIT | {"default": 10}}, ["--limit has another default"]),
        ({"--limit": LIMIT | {"minimum": 2}}, ["--limit has a higher minimum"]),
        ({"--limit": LIMIT | {"maximum": 100}}, ["--limit has a lower maximum"]),
        ({"--limit": LIMIT | {"required": True}}, ["--limit is now required"]),
        ({"--limit": LIMIT, "--agent": {"required": True}}, ["--agent is now required"]),
        ({"--limit": LIMIT | {"maximum": 500}, "--agent": {}}, []),
    ],
)
def test_a_command_may_only_accept_more(members, breaks):
    found = surface_breaks({"rastro trace": {"--limit": LIMIT}}, {"rastro trace": members})

    assert found == [f"rastro trace: {each}" for each in breaks]


def test_a_renamed_route_is_a_lost_one():
    assert surface_breaks({"GET /health": {}}, {"GET /healthz": {}}) == ["GET /health is gone"]
