"""What a working set holds is either bounded or counted towards the cache's limit."""

from types import SimpleNamespace

from memory_graph.cache.working_set import Changes, WorkingSet


def test_only_the_latest_requests_are_remembered():
    memory, keys = WorkingSet("user"), [f"compaction:{n}" for n in range(5000)]
    for key in keys:
        memory.note_requested([key])
        memory.note_requested([])
        assert memory.has_requested(key)

    assert sum(map(memory.has_requested, keys)) <= 200


def test_each_reference_of_a_session_counts_once():
    def size_with(*locators):
        memory, found = (
            WorkingSet("user"),
            [SimpleNamespace(session_id="s", locator=each) for each in locators],
        )
        memory.apply(Changes(-1, 0, 0, references=found))
        return memory.nbytes

    assert size_with("a") == size_with("a", "a") < size_with("a", "b")
