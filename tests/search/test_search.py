from datetime import UTC, datetime, timedelta

from memory_graph.search import finding, indexing
from tests.support.api import eventually
from tests.support.searching import Searcher

REPLY = "Good news: you have 90 days for a refund, receipt or not."
ENTRIES = "MATCH (entry:SearchEntry) RETURN entry.item_id AS id, size(split(entry.words, ' ')) AS words"


def said(text, at, role="USER"):
    return {"role": role, "text": text, "at": at}


def test_a_sentence_of_a_reply_finds_its_turn_whoever_got_it(api, agent, search):
    agent.user("ana").say("Can I return it?", "A refund takes ten days.")
    turn = agent.user("ben").say("And my helmet?", REPLY)
    api.agent().user("ana").say("Hello", REPLY)

    found = agent.read(
        """search(query: "you have 90 days for a refund") { approximate indexing nodes {
          start end snippet { text matches } item { ... on Message { turn { id session { user { externalId } } } } }
        } }"""
    )["search"]

    [hit] = found.pop("nodes")
    assert found == {"approximate": False, "indexing": False}
    assert hit["item"]["turn"] == {"id": turn["id"], "session": {"user": {"externalId": "ben"}}}
    assert REPLY[hit["start"] : hit["end"]] == "you have 90 days for a refund"
    assert [(part["text"], part["matches"]) for part in hit["snippet"]] == [
        ("Good news: ", False),
        ("you have 90 days for a refund", True),
        (", receipt or not.", False),
    ]
    assert search("refunds") == [REPLY, "A refund takes ten days."]

    misquoted = search.page("Your bot swore I had 90 days to get refunded!")
    assert misquoted["approximate"]
    assert [each["item"]["text"] for each in misquoted["nodes"]] == [REPLY]
    assert search.page("my purple submarine")["nodes"] == []


def test_a_query_is_plain_text_and_a_bad_one_is_refused(user, search):
    odd, long = 'Is C++ AND (and/or "words:*) fine?', " ".join(f"w{n}" for n in range(2000))
    user.imported(odd, "我每周二打羽毛球", "El camión llegó", long, "half \ud83d and a \0 NUL")

    assert search('C++ AND (and/or "') == search("words:*") == [odd]
    assert search("羽毛球") == ["我每周二打羽毛球"]
    assert search("camion") == ["El camión llegó"]
    assert search(long) == [long]
    assert search(f"{long} z") == search("camion OR fine") == search("*") == search("cam*") == []
    assert len(search("\ud83d \0 nul")) == 1
    backwards = {"since": "2025-01-02T00:00:00Z", "until": "2025-01-01T00:00:00Z"}
    for query, variables, code in [
        ("x" * 100_001, {}, "TOO_LARGE"),
        ("x", {"first": 201}, "TOO_LARGE"),
        ("x", {"after": "nonsense"}, "INVALID"),
        ("x", {"filter": backwards}, "INVALID"),
    ]:
        assert [each["extensions"]["code"] for each in search.send(query, **variables)["errors"]] == [code]
    assert search("camion", since="0001-01-01T00:00:00+14:00", until="9999-12-31T23:59:59-12:00") != []


def test_a_compound_is_found_and_marked_however_it_is_typed(user, search):
    reply, typed = "We can’t e-mail you about ORD-4521 before 5pm.", "i cant find the email for ord4521"
    user.imported(typed, reply)

    assert search("can't email ORD4521") == search("cant e-mail 4521") == [reply, typed]
    for query, marked in ("ord4521 5 pm", ["ORD-4521", "5pm"]), ("Why no email at 5pm?", ["e-mail", "5pm"]):
        hit = search.page(query)["nodes"][0]
        assert [part["text"] for part in hit["snippet"] if part["matches"]] == marked
        assert "".join(part["text"] for part in hit["snippet"]) == reply
    assert search(" ".join(f"part{n}-x{n}" for n in range(600))) == []


def test_filters_narrow_by_date_role_and_kind(user, search):
    user.imported(
        said("A tandem?", "2024-03-10T12:00:00.5Z"),
        said("One tandem.", "2024-03-10T12:00:00.7Z", "ASSISTANT"),
        said("That tandem!", "2025-01-01T00:00:00Z"),
    )
    user.agent.add_fact("Tandems cost more.")

    assert search("tandem") == ["Tandems cost more.", "That tandem!", "One tandem.", "A tandem?"]
    assert search("tandem", kind="MEMORY") == ["Tandems cost more."]
    assert search("tandem", role="ASSISTANT") == search("", role="ASSISTANT") == ["One tandem."]
    assert search("tandem", since="2024-03-10T12:00:00.7Z", until="2025-01-01T00:00:00") == ["One tandem."]
    assert search("", until="2024-03-10T07:00:00.6-05:00") == ["A tandem?"]
    assert search("tandem", until="2020-01-01T00:00:00Z") == []


def test_a_message_that_only_calls_a_tool_is_no_hit(user, search):
    call = {"role": "ASSISTANT", "text": "", "toolCalls": [{"id": "c1", "name": "stock", "arguments": "{}"}]}
    result = {"role": "TOOL", "text": "1", "toolCallId": "c1"}
    user.session().say("A tandem?", "One tandem.", steps=[call, result])

    assert search("", role="ASSISTANT") == ["One tandem."]


def test_the_filter_for_ratings_follows_each_change_of_mind(api, user, search):
    turn = user.say("A tandem?", "One tandem.")
    user.say("Another tandem?")
    assert search("tandem", rating="DOWN") == []

    api.do("turnRate", "turn { id }", id=turn["id"], rating="DOWN")
    assert search("tandem", rating="DOWN") == ["One tandem.", "A tandem?"]
    api.do("turnRate", "turn { id }", id=turn["id"], rating="UP")
    assert search("", rating="DOWN") == []
    assert search("", rating="UP", role="ASSISTANT") == ["One tandem."]


def test_the_filter_for_a_memory_takes_in_uses_that_are_found_after_indexing(api, agent, user, search):
    bike, other = user.add_fact("Rides a green Brompton folding bike."), user.add_fact("Has a daughter.")
    reply = "Your green Brompton folding bike takes small tyres."
    api.do("agentUpdate", "agent { id }", id=agent.id, input={"findsUses": False})
    user.say("Which tyres?", reply)
    user.say("Do you sell tyres?", "Yes.")
    assert search("tyres", usedMemoryId=bike["id"]) == []

    api.do("agentUpdate", "agent { id }", id=agent.id, input={"findsUses": True})
    api.do("agentFindUses", "agent { id }", agentId=agent.id)
    agent.settle()

    assert search("tyres", usedMemoryId=bike["id"]) == [reply, "Which tyres?"]
    assert search("", usedMemoryId=other["id"]) == search("", usedMemoryId="fact_unknown") == []


def test_pages_give_every_match_once_however_the_times_are_spread(user, search, monkeypatch):
    monkeypatch.setattr(finding, "_CROWDED", 4)
    start = datetime(1969, 12, 31, 23, 59, 50, tzinfo=UTC)
    seconds = [*range(12), *[40] * 9, *(9**n for n in range(2, 10))]
    user.imported(
        *(said(f"bell {n}", (start + timedelta(seconds=s)).isoformat()) for n, s in enumerate(seconds))
    )

    texts, page = [], {"pageInfo": {"hasNextPage": True, "endCursor": None}}
    while page["pageInfo"]["hasNextPage"]:
        page = search.page("bell", first=4, after=page["pageInfo"]["endCursor"])
        texts += [hit["item"]["text"] for hit in page["nodes"]]

    assert texts == [f"bell {n}" for n in reversed(range(len(seconds)))]


def test_search_follows_edits_and_deletions_before_they_are_indexed_too(api, user, search, monkeypatch):
    session = user.imported("A gravel bike, please.")
    fact, other = user.add_fact("Rides gravel."), user.add_fact("Sells gravel.")
    assert len(search("gravel")) == 3

    api.edit(fact, "Rides tarmac.")
    api.act("factDelete", other)
    api.do("sessionDelete", "session { id }", id=session.id)
    with monkeypatch.context() as behind:
        behind.setattr(indexing, "_BATCHES_AT_ONCE", 0)
        page = search.page("gravel")
    assert (page["nodes"], page["indexing"]) == ([], True)

    assert search("") == search("tarmac") == ["Rides tarmac."]
    api.act("factRestore", other)
    assert search("gravel") == ["Sells gravel."]


def test_an_erasure_takes_the_entries_with_it_and_what_is_left_is_found_again(api, agent, search, cypher):
    ana, ben = agent.user("ana"), agent.user("ben")
    ana.say("I am allergic to zorblatt. Any helmets?")
    ben.say("Any helmets for me?")
    [fact] = ana.facts()
    hits = {hit["item"]["id"] for hit in search.page("zorblatt")["nodes"]}
    assert len(hits) == 2

    api.act("factErase", fact)
    assert hits.isdisjoint(row["id"] for row in cypher(ENTRIES))
    assert search.page("zorblatt")["nodes"] == search.page("erased")["nodes"] == []
    assert len(search("helmets")) == 2

    api.do("userErase", "user { id }", id=ana.id)
    assert sorted(row["words"] for row in cypher(ENTRIES)) == [1, 4]
    assert search("") == ["Noted.", "Any helmets for me?"]
    api.do("agentErase", "agent { id }", id=agent.id)
    assert cypher(ENTRIES) == search("") == []


def test_the_index_is_never_given_a_word(api, user, search, cypher):
    other = api.agent()
    for each in (user, other.user()):
        each.imported("zorblatt")
        assert Searcher(each.agent)("zorblatt") == ["zorblatt"]

    first, second = cypher("MATCH (entry:SearchEntry) RETURN properties(entry) AS entry")

    assert "zorblat" not in str([first, second])
    assert first["entry"]["words"] != second["entry"]["words"]


def test_only_the_agents_builders_may_search(api, agent, user, search):
    user.say("Hello")

    for role, details in (("RUNTIME", ()), ("END_USER", (user,))):
        refused = search.send("hello", api.with_key(role, agent, *details))
        assert refused["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert search.send("hello", api.with_key("BUILDER", api.agent())) == {"data": {"agent": None}}
    assert len(search.send("hello", api.with_key("BUILDER", agent))["data"]["agent"]["search"]["nodes"]) == 1


def test_a_turn_leaves_its_indexing_to_the_sweeper(serve, user, cypher):
    user.say("Hello there")
    assert cypher(ENTRIES) == []

    serve(search_index_seconds=0.05)

    eventually(lambda: sorted(row["words"] for row in cypher(ENTRIES)) == [1, 2])
