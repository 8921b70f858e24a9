"""docs/graph.md against a real database, and against the records, for what the demo happens not to store."""

import re
from pathlib import Path

from memory_graph.store.nodes import _RECORDS

PAGE = (Path(__file__).parents[2] / "docs" / "graph.md").read_text(encoding="utf-8")
DOCUMENTED = {
    name: set(re.findall(r"`(\w+)`", last))
    for name, last in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", PAGE, re.M)
}


def lacking(labels, properties):
    known = {"id", "agent_id"}.union(*(DOCUMENTED.get(label, ()) for label in labels))
    return [label for label in labels if label not in DOCUMENTED] + [
        (labels, p) for p in set(properties) - known
    ]


def test_the_page_has_every_label_relationship_and_property_of_the_database(demo):
    rows = demo.cypher(
        "MATCH (n) RETURN DISTINCT labels(n) AS labels, keys(n) AS names "
        "UNION MATCH ()-[r]->() RETURN DISTINCT [type(r)] AS labels, keys(r) AS names"
    )

    assert len(rows) > 30
    assert [each for row in rows for each in lacking(row["labels"], row["names"])] == []


def test_the_page_has_every_property_that_a_record_can_store():
    for record in set(_RECORDS.values()):
        labels = [record.__name__, "Item", *(["Derived"] if "writer" in record.model_fields else [])]
        labels += ["Commitment", "Trajectory"] if record.__name__ == "Memory" else []

        assert lacking(labels, record.model_fields.keys() - record.joined) == []
