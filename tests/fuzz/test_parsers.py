"""Seeded, so that a failure repeats. `python -m benchmarks.parsers` checks that their time is linear."""

import json
import random
from base64 import urlsafe_b64encode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.parsers import NOW, PARSERS, PIECES
from memory_graph.extraction import by_model, teaching
from memory_graph.model.errors import Refusal
from memory_graph.model.summary_content import SummaryContent
from memory_graph.model.vocabulary import Role
from memory_graph.queue.asking import parse_reply
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Utterance
from memory_graph.safety.secrets import find_secrets
from memory_graph.traces.injections import INJECTIONS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

EDGES = (
    "February 30",
    "el 31 de febrero de 0000",
    "in 99999999999 years",
    "hace 9999 años",
    "13/13/13",
    "9999-12-31",
)
EDGES += (
    "in 9999 weeks",
    "9" * 5000,
    "İ",
    "ß",
    "ﬁ",
    "\x00",
    "\u202e",
    "\u0301",
    "😀",
    "٣",
    "²",
    "I moved to ",
    "My budget is ",
)
texts = st.lists(st.sampled_from(PIECES + EDGES) | st.text(max_size=8), max_size=12).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)
NAMES = [
    "facts",
    "commitments",
    "closed",
    "notes",
    "prose",
    "text",
    "sentences",
    "tags",
    "turn",
    "key_events",
    "due",
]
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=4),
    max_leaves=12,
)


@pytest.mark.parametrize("name", PARSERS)
def test_no_text_crashes_a_parser(name):
    @seeded
    @given(texts)
    def parse(text):
        PARSERS[name](text)

    parse()
    chance = random.Random(name)
    PARSERS[name]("".join(chance.choices(PIECES + EDGES[:7], k=20_000))[:100_000])


@seeded
@given(texts)
def test_what_is_found_lies_within_the_text(text):
    proposal = extract_by_rules([Utterance("message_1", Role.USER, text, NOW)], [])
    spans = [*(each.evidence for each in proposal.candidates), *find_secrets(text)]

    assert [span for span in spans if not 0 <= span.start < span.end <= len(text)] == []


@seeded
@given(values, texts, st.integers(0, 200))
def test_a_models_reply_is_read_as_its_shape_or_not_at_all(value, chatter, cut):
    whole = json.dumps(value)
    for shape in (by_model.Reply, teaching.Reply, SummaryContent):
        for reply in (whole, f"{chatter}{whole}{chatter}", whole[:cut], whole.replace('"', "'")):
            assert isinstance(parse_reply(reply, shape), shape | None)


@seeded
@given(st.lists(values, max_size=3))
def test_a_forged_cursor_is_refused_or_holds_only_what_the_database_takes(key):
    cursor = urlsafe_b64encode(json.dumps(["injections", *key]).encode()).decode()
    try:
        turn_id, revision = INJECTIONS.key(cursor, "after")
    except Refusal:
        return
    assert (turn_id.isascii(), abs(revision) < 2**63) == (True, True)


def test_any_id_is_simply_unknown(api):
    @settings(seeded, max_examples=40)
    @given(st.sampled_from(["", "fact_", "key_", "part_", "_"]), texts | st.just("x" * 100_000))
    def check(kind, rest):
        assert api("query ($id: ID!) { node(id: $id) { id } }", id=kind + rest) is None
        assert builder.refusal("factDelete", id=kind + rest)["code"] == "NOT_FOUND"

    builder = api.with_key("BUILDER", api.agent())
    check()
