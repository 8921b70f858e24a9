import random
from dataclasses import replace

import numpy as np
import pytest

from memory_graph.ranking.index import IndexedMemory, RecallIndex
from memory_graph.ranking.ranking import rank

QUESTION = "Where did I leave the red bicycle?"
LINES = ["Where is your bicycle?", "At the station.", "The red one?", "Yes, I left it there.", "It may rain."]


@pytest.fixture
def items(history):
    messages = [history.message(f"m{n}", f"{LINES[n % 5]} {n}", f"s{n // 7}") for n in range(100)]
    facts = [history.fact(f"f{n}", f"Owns {n} bicycles.", sources=(f"m{n * 9}",)) for n in range(10)]
    return messages + facts


def put(index, items):
    for item in items:
        (index.put_memories if isinstance(item, IndexedMemory) else index.put_messages)([item])
    return index


def scores(index, history):
    return {(hit.item_id, hit.span): hit.score for hit in rank(index, history.query(QUESTION))}


def test_order_of_arrival_does_not_matter(history, items):
    random.Random(1).shuffle(items)
    assert scores(put(RecallIndex(), items), history) == pytest.approx(scores(history.index, history))


def test_items_put_together_rank_as_those_put_one_by_one(history, items):
    index, messages = RecallIndex(), random.Random(3).sample(items[:100], 100)
    index.put_memories(items[100:] * 2)
    for some in messages[:40] * 2, messages[30:]:
        index.put_messages(some)
    assert scores(index, history) == pytest.approx(scores(history.index, history))


@pytest.mark.parametrize("removed", [1, 30, 105, 110])
def test_removed_items_leave_no_mark(history, items, removed):
    random.Random(2).shuffle(items)
    for item in items[:removed]:
        history.index.remove(item.id)
    history.index.remove("never there")
    assert scores(history.index, history) == pytest.approx(
        scores(put(RecallIndex(), items[removed:]), history)
    )


def test_putting_again_replaces_and_does_not_grow_the_index(history, items):
    expected, size = scores(history.index, history), history.index.nbytes
    for _ in range(20):
        put(history.index, items)
    assert scores(history.index, history) == pytest.approx(expected)
    assert 110 * 384 * 4 < history.index.nbytes < 3 * size


def test_edited_fact_is_found_only_by_its_new_text(history):
    history.fact("fact", "Plays the oboe.")
    history.fact("fact", "Collects stamps.")
    assert (history.recalled("oboe"), history.recalled("stamps")) == ([], ["fact"])


def test_ranking_gives_every_item_in_order_and_outlives_changes(history, items):
    ranking = rank(history.index, history.query(QUESTION))
    hits = list(ranking)
    for item in items:
        history.index.remove(item.id)
    history.fact("new", "Has a red bicycle.")
    assert list(ranking) == hits
    assert sorted(hit.item_id for hit in hits) == sorted(item.id for item in items)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_near_identical_facts_are_all_recalled(history):
    fact = history.fact("0", "Cycles to work.")
    put(history.index, [replace(fact, id=str(number)) for number in range(5000)])
    assert len(set(history.recalled("How do I get to work?"))) == 5000


def test_blank_message_has_nothing_to_recall(history):
    history.message("blank", " ")
    assert history.hits("oboe") == []
    history.message("said", "I play the oboe.")
    assert history.recalled("oboe") == ["said"]


def test_vector_of_another_size_is_refused_and_nothing_is_lost(history):
    fact = history.fact("fact", "Plays the oboe.")
    with pytest.raises(ValueError, match="3 dimensions for an index of 384"):
        history.index.put_memories([replace(fact, vector=np.float32([1, 0, 0]))])
    assert history.recalled("oboe") == ["fact"]
