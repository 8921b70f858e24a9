import pytest
from graphql import GraphQLInputObjectType, GraphQLInterfaceType, GraphQLObjectType

from graph_api.root import schema
from scripts.write_snapshots import snapshots


@pytest.mark.parametrize("path", snapshots(), ids=lambda path: path.name)
def test_generated_references_are_current(path):
    assert path.read_text(encoding="utf-8") == snapshots()[path], "Run `make snapshots`."


def test_every_type_and_field_has_a_description():
    types = [each for name, each in schema._schema.type_map.items() if not name.startswith("__")]
    with_fields = [
        t for t in types if isinstance(t, GraphQLObjectType | GraphQLInterfaceType | GraphQLInputObjectType)
    ]

    assert [each.name for each in types if not each.description] == []
    assert [
        f"{t.name}.{name}" for t in with_fields for name, field in t.fields.items() if not field.description
    ] == []
