"""Every label and text property of the graph is reached by erasure and by export, or is accounted for here.

They are read from a real graph. One that is added later fails these tests until erasure and export reach it, or
until it is listed below with the reason why they need not.
"""

import json
import re
from enum import StrEnum
from pathlib import Path
from typing import get_args

import pytest

from memory_graph.archive.format import CHILDREN, KINDS
from memory_graph.archive.writing import Export
from memory_graph.model import vocabulary
from memory_graph.model.erasures import ERASED
from memory_graph.model.ids import kind_of
from memory_graph.model.jobs import Queue
from memory_graph.model.keys import ApiKey
from memory_graph.model.summary_content import SummaryContent
from memory_graph.progress import silent
from tests.support.everything import use_everything
from tests.support.store import everything

OUTLIVES_AN_ERASURE = {
    "Seals and salted hashes, which keep traces verifiable": """
        session.head session.head_seal message.digest message.seal message.erasure_seal part.digest
        part.erasure_seal manifest.seal erasure.seal installation.trace_key_check
    """,
    "Ids, scores and token counts": "manifest.packed",
    "The name of a model or of the rules": """
        message.embedding_model memory.embedding_model memory.extractor memory.extractor_version derived.writer
        manifest.model usage.model installation.embedding_model claim.extractor claim.extractor_version
    """,
    "The name of the method that looked for uses": "turn.uses_method",
    "Rastro's own words, which never quote a provider's": "turn.error",
    "Made of ids and counts": "job.key installation.id",
}
NOT_IN_AN_EXPORT = {
    "Keys belong to their installation": "key",
    "So do these": "installation webhook event",
    "The search index is made again wherever the export goes": "entry update",
    "Finished jobs are left behind, and no job here is open": "job",
}
NOT_IN_A_USERS_DATA = {
    "A lock and some counts": "counter",
    "It would help to forge their token": "key.secret_hash",
}
NEVER_AT_REST_HERE = {
    "Ids of other nodes": """
        agent.erasure_id session.inherited_ids session.forks memory.merged_into_id memory.contradicted_ids
        memory.forgotten_in_id change.reason_message_id
    """,
    "Hashes that only an expiry writes, which tests/retention follows": """
        session.kept_digest session.expiry_seal session.expired_fingerprints
    """,
    "Kept only while an erasure is unfinished, which test_unfinished.py follows": "erasure.also_redact",
    "Of a job that is waiting or has failed, which an erasure deletes": "job.place job.error",
}

_GRAPH_PAGE = (Path(__file__).parents[2] / "docs" / "graph.md").read_text(encoding="utf-8")
_ID = re.compile(r"(?:counter_|entry_|update_)?[a-z]+_[0-9a-v]{20,22}")
_ENUMS = [each for each in vars(vocabulary).values() if isinstance(each, type) and issubclass(each, StrEnum)]
_WORDLESS = {"", "admin", ERASED, SummaryContent(prose=ERASED).model_dump_json()}.union(*_ENUMS, Queue)
_FAMILIES = dict.fromkeys(("fact", "commitment", "trajectory"), "memory") | dict.fromkeys(
    ("summary", "portrait", "digest"), "derived"
)


def listed(table):
    return {name for names in table.values() for name in names.split()}


def family_of(kind):
    return _FAMILIES.get(kind, kind)


def name_of(row):
    """Names a node by the kind of its id, and a relationship by its type."""
    return family_of(kind_of(row["own"]["id"])) if "id" in row["own"] else row["kinds"][0]


def holds_text(value):
    if isinstance(value, list):
        return any(map(holds_text, value))
    if isinstance(value, bytes):
        return any(value)
    return isinstance(value, str) and value not in _WORDLESS and not _ID.fullmatch(value)


def texts_in(rows):
    return {
        f"{name_of(row)}.{name}" for row in rows for name, value in row["own"].items() if holds_text(value)
    }


def properties_of(rows):
    return {f"{name_of(row)}.{name}" for row in rows for name in row["own"]}


def unaccounted(names, table):
    return {name for name in names if listed(table).isdisjoint((name, name.partition(".")[0]))}


def can_hold_text(annotation):
    return annotation in (str, bytes) or any(map(can_hold_text, get_args(annotation)))


@pytest.fixture
def ana(serve, model, tmp_path):
    return use_everything(serve, model, tmp_path)


def rows_of(user, cypher):
    """The nodes that name the user, or hang on one that does, and the relationships that lead to them."""
    theirs = """MATCH (n) WHERE NOT n:Erasure AND any(name IN keys(n) WHERE n[name] = $id)
        MATCH (n) ((a)-[r]->(b) WHERE type(r) STARTS WITH 'HAS_'){0,3} (node) WITH DISTINCT node"""
    return cypher(
        f"{theirs} RETURN labels(node) AS kinds, properties(node) AS own "
        f"UNION ALL {theirs} MATCH (node)<-[r]-() RETURN [type(r)] AS kinds, properties(r) AS own",
        id=user.id,
    )


def check_that_everything_was_used(rows):
    records = {kind: record for kind, (record, _) in KINDS.items()} | CHILDREN | {"key": ApiKey}
    storable = {
        f"{family_of(kind)}.{name}"
        for kind, record in records.items()
        for name, field in record.model_fields.items()
        if name not in record.joined and can_hold_text(field.annotation)
    }
    assert storable - properties_of(rows) == listed(NEVER_AT_REST_HERE)
    documented = set(re.findall(r"^\| `(\w+)` \|", _GRAPH_PAGE, re.M))
    assert {kind for row in rows for kind in row["kinds"]} == documented


def check_the_agents_export(agent, rows):
    lines = []
    agent.api.server.call(lambda services: Export(services, agent.id, None, lines.append).run(silent))
    nodes = [node for node in map(json.loads, lines) if "properties" in node]
    exported = [{"own": own} for node in nodes for own in (node["properties"], *node["children"])]
    edges = [{"kinds": [kind], "own": own} for node in nodes for kind, _, own in node["edges"]]
    assert unaccounted(properties_of(rows) - properties_of(exported + edges), NOT_IN_AN_EXPORT) == set()


def check_the_users_data(user, rows):
    lines = map(json.loads, user.api.http.get(f"/users/{user.id}/data.jsonl").text.splitlines())
    exported = [{"kinds": [line.get("relationship")], "own": line["properties"]} for line in lines]
    assert unaccounted(properties_of(rows) - properties_of(exported), NOT_IN_A_USERS_DATA) == set()


def test_erasure_and_export_reach_every_label_and_text_property(ana, cypher):
    api, agent = ana.api, ana.agent
    check_that_everything_was_used(everything(cypher))
    check_the_agents_export(agent, everything(cypher))
    check_the_users_data(ana, rows_of(ana, cypher))

    api.do("userErase", "user { id }", id=ana.id)
    assert unaccounted(texts_in(rows_of(ana, cypher)), OUTLIVES_AN_ERASURE) == set()
    api.do("agentErase", "agent { id }", id=agent.id)
    assert texts_in(everything(cypher)) == listed(OUTLIVES_AN_ERASURE)


def test_a_label_or_a_property_that_nobody_has_accounted_for_is_noticed(api, user, cypher):
    user.say("Hello")
    cypher(
        "MATCH (m:Message) SET m.mood = 'glum' CREATE (m)-[:HAS_DRAFT]->(:Draft {id: 'draft_1', text: 'Hi'})"
    )
    with pytest.raises(AssertionError, match=r"draft\.text"):
        check_the_users_data(user, rows_of(user, cypher))
    with pytest.raises(AssertionError, match=r"draft\.text"):
        check_the_agents_export(user.agent, everything(cypher))
    api.do("userErase", "user { id }", id=user.id)

    assert unaccounted(texts_in(rows_of(user, cypher)), OUTLIVES_AN_ERASURE) == {
        "message.mood",
        "draft.id",
        "draft.text",
    }
