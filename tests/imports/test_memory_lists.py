import pytest

from tests.imports.test_json import lines


def memories(start, end, user="ana"):
    return [{"id": f"m{n}", "memory": f"Owns bell {n}", "user_id": user} for n in range(start, end)]


def page(start, end, total, user="ana"):
    return {
        "count": total,
        "next": None,
        "previous": start and "?page=1",
        "results": memories(start, end, user),
    }


def warnings(read):
    return [remark.partition(". ")[0] for remark in read.remarks if "cut short" in remark]


PAGES = [page(0, 2, 3), page(2, 3, 3)]


@pytest.mark.parametrize(
    "content", [PAGES, lines(*PAGES), [memories(0, 2), memories(2, 3)]], ids=["list", "lines", "bare"]
)
def test_several_pages_are_one_list(read, content):
    read(content)

    assert [fact.id for _, fact in read.facts] == ["m0", "m1", "m2"]
    assert warnings(read) == []


def test_a_folder_of_pages_is_one_list(read, saved):
    saved(PAGES[0], "pages/1.json")
    read(saved(PAGES[1], "pages/2.json").parent)

    assert len(read.facts) == 3
    assert warnings(read) == []


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (PAGES[0], "This looks cut short: it has 2 memories of the 3 that it counts"),
        (
            [page(0, 2, 3), page(0, 2, 2, "bo")],
            "This looks cut short: it has 4 memories of the 5 that it counts",
        ),
        (
            {"results": memories(0, 100)},
            "This may be cut short: mem0 stops at 100 memories by default, as this does",
        ),
        (
            memories(0, 20) + memories(20, 23, "bo"),
            "This may be cut short: mem0 stops at 20 memories by default, as this does",
        ),
        (page(0, 20, 20), None),
        (memories(0, 21), None),
    ],
    ids=range(6),
)
def test_a_list_that_looks_cut_short_is_remarked_on(read, content, warning):
    read(content)

    assert warnings(read) == ([warning] if warning else [])


def test_openmemorys_export_gives_its_active_memories_to_the_user_by_name(read):
    memory = {
        "id": "m1",
        "user_id": "u1",
        "content": "Lives in Cork",
        "created_at": "2026-03-01T10:00:00+00:00",
    }
    read(
        {
            "user": {"id": "u1", "user_id": "iris"},
            "categories": [{"id": "k1", "name": "home"}, {"id": "k2", "name": "work"}],
            "memories": [memory | {"state": "active", "category_ids": ["k1"]}, memory | {"state": "deleted"}],
        }
    )

    [(user, fact)] = read.facts
    assert (user, fact.text, fact.tags, fact.at.month) == ("iris", "Lives in Cork", ["home"], 3)
    assert [remark.partition(":")[0] for remark in read.remarks] == [
        "Left out, as memories whose state is 'deleted'"
    ]


def test_an_assistants_words_are_no_fact_about_the_user(read):
    own, other = memories(0, 2)
    read([own | {"role": "user"}, other | {"role": "assistant"}])

    assert [fact.id for _, fact in read.facts] == ["m0"]
    assert read.remarks[0].startswith(
        "Left out, as memories that are an assistant's or a tool's own words: 1"
    )
