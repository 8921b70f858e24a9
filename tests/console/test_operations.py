from graphql import parse, validate

from graph_api.root import schema
from tests.support.console import console_operations


def test_every_operation_of_the_console_is_valid():
    faults = {name: validate(schema._schema, parse(text)) for name, text in console_operations().items()}

    assert "Transcript" in faults
    assert {name: errors for name, errors in faults.items() if errors} == {}
