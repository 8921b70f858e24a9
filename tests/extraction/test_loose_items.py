import pytest

from memory_graph.extraction.by_model import ClosedItem, FactItem, ForgetItem


@pytest.mark.parametrize(
    ("shape", "written", "read"),
    [
        (FactItem, {"text": "Likes tea.", "repeats": [2]}, {"repeats": 2}),
        (FactItem, {"text": "Likes tea.", "repeats": []}, {"repeats": None}),
        (ClosedItem, {"commitment": 1, "state": "done"}, {"state": "DONE"}),
        (ForgetItem, {"covers": "Previous"}, {"covers": "previous"}),
    ],
)
def test_a_value_in_another_case_or_in_a_list_is_read(shape, written, read):
    assert shape.model_validate({"sentences": [1], **written}).model_dump(include=set(read)) == read
