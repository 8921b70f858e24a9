"""Which tests are quick, and which share a worker. Both follow from the fixtures that a test uses."""

import os
from collections import Counter

import pytest

SHARED_NEO4J = "login"
OWN_NEO4J = "own_neo4j"
SERVERS = {SHARED_NEO4J, OWN_NEO4J, "rastro", "browser"}
MOST_WORKERS = 5
LONGEST_FOLDERS = ("faults", "demo", "order", "providers", "safety", "entailment", "recall", "fuzz")
"""They start first among their like, so that a run does not end with one worker still busy."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Run only the tests that need no server.")


def pytest_xdist_auto_num_workers(config):
    """One for each core, and one more when there are servers to wait for."""
    return min((os.cpu_count() or 1) + (not config.getoption("quick")), MOST_WORKERS)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if _needs_a_server(item)])
        items[:] = [item for item in items if not _needs_a_server(item)]
    if hasattr(config, "workerinput"):
        _group(items, config.workerinput["workercount"])


def _needs_a_server(item):
    return not SERVERS.isdisjoint(item.fixturenames)


def _group(items, workers):
    """Marks the tests that one worker runs in a row, and puts the longest groups first.

    A new Neo4j takes a minute to plan Rastro's statements. So the files that use the shared one are dealt
    into a few long groups, and one worker is left for the folders that start their own.
    """
    shared_groups = 1 if os.environ.get("TEST_NEO4J_URI") else max(1, workers - 1)
    sizes = Counter(dict.fromkeys((f"neo4j-{n}" for n in range(shared_groups)), 0))
    group_of_file = {}
    for path, size in Counter(item.path for item in items if SHARED_NEO4J in item.fixturenames).most_common():
        group_of_file[path] = min(sizes, key=sizes.get)
        sizes[group_of_file[path]] += size

    def place(item):
        folder = item.path.parent.name
        rank = (*LONGEST_FOLDERS, folder).index(folder)
        if SHARED_NEO4J in item.fixturenames:
            return 0, 0, group_of_file[item.path]
        if OWN_NEO4J in item.fixturenames:
            return 1, rank, folder
        return 2 if _needs_a_server(item) else 3, rank, f"{folder}.{item.path.stem}"

    items.sort(key=place)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(place(item)[-1]))
