import re
from types import SimpleNamespace

import pytest

from graph_api.admission import admit
from graph_api.root import schema
from memory_graph.model.keys import ROOT
from memory_graph.model.vocabulary import KeyRole
from memory_graph.settings import Settings
from memory_graph.store.paging import LARGEST_PAGE
from tests.support.console import console_operations


def test_every_operation_is_valid_and_admitted_for_a_builder_within_the_default_limits():
    """A page size that the console passes as a variable is tried at the largest that the API serves."""
    builder = SimpleNamespace(
        key=ROOT.model_copy(update={"role": KeyRole.BUILDER}),
        services=SimpleNamespace(settings=Settings(_env_file=None)),
    )
    operations = console_operations()

    assert {"Transcript", "Trace", "Attribute"} <= operations.keys()
    for name, text in operations.items():
        sizes = dict.fromkeys(re.findall(r"\$(\w+): Int\b", text), LARGEST_PAGE)
        try:
            admit(schema._schema, builder, text, sizes, name)
        except Exception as refusal:
            pytest.fail(f"{name} was refused: {vars(refusal)}")
