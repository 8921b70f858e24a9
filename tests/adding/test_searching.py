import pytest

from tests.support.adding import add, search, texts

RECALL = """query ($id: ID!, $query: String!, $limit: Int!, $filter: RecallFilter) {
  user(id: $id) { recall(query: $query, limit: $limit, filter: $filter) { text metadata } } }"""


def recalled(user, query, limit=10, **filter):
    return user.api(RECALL, id=user.id, query=query, limit=limit, filter=filter)["recall"]


def searched(user, query, limit=10, **filter):
    return search(user, query, limit=limit, filter=filter)["results"]


@pytest.fixture(params=[recalled, searched])
def find(request):
    return request.param


def test_a_narrow_filter_fills_its_page_however_much_else_ranks_higher(user, find):
    add(user, *({"role": "ASSISTANT", "text": f"Strong coffee {n}."} for n in range(210)))
    wanted = {"Grinds beans by hand.", "Owns a moka pot.", "Rides a tandem."}
    for text in wanted:
        user.add_fact(text, metadata={"project": "b", "n": len(text)})

    assert set(texts(find(user, "strong coffee", 3, metadata={"project": "b"}))) == wanted
    assert "Rides a tandem." not in texts(find(user, "strong coffee", 2, metadata={"project": "b"}))
    assert find(user, "strong coffee", metadata={"project": "c"}) == []


def test_a_fact_said_again_is_found_under_both_until_its_metadata_is_replaced(api, user, find):
    [fact] = add(user, "I live in Quito.", metadata={"app": "a", "paid": True})["facts"]
    assert add(user, "I live in Quito.", metadata={"app": "b"})["facts"] == [
        fact | {"metadata": {"app": "b"}}
    ]

    def under(**metadata):
        return [
            each["metadata"] for each in find(user, "Where do I live?", metadata=metadata, excerpts=False)
        ]

    assert (under(app="a"), under(app="b")) == ([{"app": "a", "paid": True}], [{"app": "b"}])
    assert under(app="b", paid=True) == under(paid=1) == []

    api.do("factUpdate", "fact { id }", id=fact["id"], input={"metadata": {"app": "c"}})
    add(user, "I live in Quito.", metadata={"app": "d"})
    assert [len(under(app=app)) for app in "abcd"] == [0, 0, 1, 1]
    assert api.node(fact["id"], "allMetadata") == {"allMetadata": [{"app": "c"}, {"app": "d"}]}
    assert [len(user.facts("id", f'metadata: {{app: "{app}"}}')) for app in "ad"] == [0, 1]
    assert api.do("factUpdate", "fact { metadata }", id=fact["id"], input={"metadata": None}) == {
        "metadata": None
    }


def test_a_fact_that_a_builder_adds_again_is_found_under_both(api, agent):
    fact, _ = (agent.add_fact("Opens at nine.", metadata={"shop": shop}) for shop in "ab")

    assert api.node(fact["id"], "allMetadata") == {"allMetadata": [{"shop": "a"}, {"shop": "b"}]}
    assert agent.read('knowledge(metadata: {shop: "a"}) { totalCount }') == {"knowledge": {"totalCount": 1}}


def test_tags_and_dates_filter_too(agent, find):
    user = agent.user("ben", timeZone="America/Guayaquil")
    add(user, {"role": "USER", "text": "I have a cat.", "at": "2024-03-10T23:00:00"})
    add(user, {"role": "USER", "text": "The vet was closed again.", "at": "2024-06-01T12:00:00"})
    user.add_fact("Has a parrot.", tags=["pets", "birds"])
    user.add_fact("Has a pony.", tags=["pets"])

    assert texts(find(user, "pets", tags=["Pets", "birds"])) == ["Has a parrot."]
    assert texts(find(user, "pets", until="2024-03-10T23:00:00", excerpts=False)) == ["Has a cat."]
    assert find(user, "pets", until="2024-03-10T23:00:00Z") == []
    assert texts(find(user, "pets", since="2024-04-01T00:00:00Z", until="2024-07-01T00:00:00Z")) == [
        "The vet was closed again."
    ]


def test_a_filter_brings_back_nothing_that_was_deleted(api, user, find):
    [fact] = add(user, "I have a ferret.", metadata={"app": "a"})["facts"]
    api.act("factDelete", fact)

    assert find(user, "ferret", metadata={"app": "a"}) == []


def test_a_search_is_a_turn_that_teaches_nothing_and_a_recall_is_none(api, agent, user):
    fact = user.add_fact("Rides a tandem.")
    recalled(user, "Which bike do I ride?")
    assert user.read("turnCount") == {"turnCount": 0}

    backend, query = api.with_key("RUNTIME", agent), "I live in Quito. Which bike do I ride?"
    found = search(user, query, backend, idempotencyKey="k")
    assert search(user, query, backend, idempotencyKey="k") == found
    assert texts(found["results"]) == ["Rides a tandem."]
    assert api.node(fact["id"], "injections { nodes { turn { id channel } } }")["injections"]["nodes"] == [
        {"turn": {"id": found["turn"]["id"], "channel": "SEARCH"}}
    ]
    other = {"agentId": agent.id, "userExternalId": "ana", "query": "Tents?", "idempotencyKey": "k"}
    assert api.refusal("memorySearch", input=other)["code"] == "CONFLICT"

    api.do("agentReextract", "agent { id }", agentId=agent.id)
    agent.settle()
    assert (list(user.statuses()), user.recall("Quito")) == (["Rides a tandem."], [])
    assert api.with_key("END_USER", agent, user)("{ viewer { sessions { totalCount } } }") == {
        "sessions": {"totalCount": 0}
    }


def test_a_search_returns_essential_facts_and_if_asked_the_agents_knowledge(api, agent, user):
    policy = agent.add_fact("Opens at nine.")
    user.add_fact("Is allergic to nuts.", essential=True)
    user.add_fact("Rides a tandem.", tags=["bikes"])
    query = "Which bike do I ride?"

    def layers(**more):
        return [each["layer"] for each in search(user, query, **more)["results"]]

    assert layers() == ["BLOCK_0", "RECALLED"]
    assert layers(knowledge=True, limit=0) == ["AGENT_KNOWLEDGE", "BLOCK_0"]
    assert layers(essential=False) == layers(filter={"tags": ["bikes"]}) == ["RECALLED"]
    why = api.node(search(user, query)["turn"]["id"], f'whyNot(memoryId: "{policy["id"]}") {{ verdict }}')
    assert why == {"whyNot": {"verdict": "OUT_OF_SCOPE"}}
