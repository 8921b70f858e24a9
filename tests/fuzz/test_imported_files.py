"""Seeded damage to a file of each format. It is read or refused in plain words, and never crashes the reader."""

import json
import random

import pytest

from memory_graph.imports.files import understand
from memory_graph.imports.reading import Choices
from memory_graph.model.errors import FileError
from memory_graph.progress import silent
from memory_graph.settings import Settings

CALL = {"id": "c", "function": {"name": "stock", "arguments": "{}"}}
SAID = {
    "id": "m",
    "author": {"role": "user"},
    "create_time": 1773480600.5,
    "content": {"parts": ["Hi", {"text": "x"}]},
}
RECORDS = {
    "openai": [
        {
            "id": "a",
            "metadata": {"user": "ana"},
            "created": "2026-03-14",
            "messages": [
                {
                    "role": "user",
                    "name": "Ana",
                    "content": [{"type": "text", "text": "Hi"}],
                    "time": "14/03/2026",
                },
                {"role": "assistant", "tool_calls": [CALL]},
                {"role": "tool", "tool_call_id": "c", "content": "3"},
            ],
        }
    ],
    "chatgpt": [{"id": "c", "current_node": "a", "mapping": {"a": {"parent": None, "message": SAID}}}],
    "mem0": {
        "results": [
            {"id": "m", "memory": "Hi", "categories": ["a"], "created_at": "2026-03-14", "user_id": "ana"}
        ]
    },
}
TABLE = 'ticket;date;time;role;text\n1;14/03/2026;9:30 pm EST;user;"A; b"\n2;14 marzo 2026;10:00+02:00;agent;Adiós\n'
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    1e308,
    float("nan"),
    10**30,
    "",
    " ",
    "\0",
    "\ud83d",
    "9" * 400,
    "é" * 3000,
    [],
    [[]],
    [7],
    {},
    {"a": {}},
]
ODD_BYTES = [
    b"",
    b"\0",
    b"\xff",
    b'"',
    b"\n",
    b"\r",
    b";",
    b"{",
    b"]",
    b"99",
    b"-",
    b":",
    b"/",
    b"\\",
    b"+99",
    "٣²".encode(),
]


def with_one_value_replaced(value):
    yield from ODD_VALUES
    places = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for place in places:
        for other in with_one_value_replaced(value[place]):
            changed = value.copy()
            changed[place] = other
            yield changed


@pytest.fixture
def is_read(tmp_path):
    settings = Settings(_env_file=None)

    def attempt(content):
        (tmp_path / "file").write_bytes(content)
        try:
            with understand(tmp_path / "file", Choices(user="ana"), settings, silent) as file:
                said = [file.spool.messages(each, 0, each.size) for each in file.spool.conversations()]
                return bool(said or list(file.spool.facts()))
        except FileError:
            return False

    return attempt


@pytest.mark.parametrize("name", RECORDS)
def test_any_value_in_any_place(is_read, name):
    outcomes = {is_read(json.dumps(each).encode()) for each in with_one_value_replaced(RECORDS[name])}

    assert outcomes == {True, False}


@pytest.mark.parametrize("text", [TABLE, json.dumps(RECORDS["openai"])], ids=["csv", "json"])
def test_any_bytes_in_any_place(is_read, text):
    chance, outcomes = random.Random(0), set()
    for _ in range(1000):
        content = bytearray(text.encode())
        for place in chance.sample(range(len(content)), chance.randint(1, 3)):
            content[place : place + chance.randint(0, 2)] = chance.choice(ODD_BYTES)
        outcomes.add(is_read(bytes(content)))

    assert outcomes == {True, False}
