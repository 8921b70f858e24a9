"""The fields that a screen of memory needs: searching, counting, opening a list in its middle, and watching."""

from tests.support.model import Reply

PLACES = "totalCount nodes { index session { number } } pageInfo { hasPreviousPage hasNextPage startCursor endCursor }"


def places(page):
    return [(turn["session"]["number"], turn["index"]) for turn in page["nodes"]]


def test_users_are_found_by_name_email_or_id_in_any_case_and_accents(api, agent):
    agent.user("u-1", name="Inés Muñoz")
    agent.user("u-2", email="INES@example.com")
    agent.user("a.*b")
    api.agent().user("ines")

    def found(search):
        query = (
            "query ($id: ID!, $s: String) { agent(id: $id) { users(search: $s) { nodes { externalId } } } }"
        )
        return [user["externalId"] for user in api(query, id=agent.id, s=search)["users"]["nodes"]]

    assert found("ines") == found(" ÍNES ") == ["u-1", "u-2"]
    assert found("s munoz") == ["u-1"]
    assert found(".*") == ["a.*b"]
    assert found("") == ["u-1", "u-2", "a.*b"]

    inigo = agent.user("u-3", name="Íñigo Luis Peña")
    assert found("inigo pena") == found("Peña, Íñigo") == found("luis u-3") == found(inigo.id) == ["u-3"]
    assert found("inigo munoz") == found("user_") == found(",") == []
    for name, typed in {
        "Łukasz Strauß": "strauss lukasz",
        "김민수": "민수",
        "किरण": "किरण",
        "ゴロウ": "ゴロ",
    }.items():
        agent.user(name)
        assert found(typed) == found(name) == [name]


def test_a_users_turns_page_across_sessions_in_time_order_and_open_around_one(api, agent, user):
    user.imported(*["Hello", "Hi"] * 3, at="2024-05-01T10:00:00Z")
    older = user.imported(*["Hello", "Hi"] * 2, at="2024-01-01T10:00:00Z")
    api.do("sessionDelete", "session { id }", id=user.imported("Hello", "Hi").id)
    user.session()
    user.say("Hello")
    agent.session("TEST").say("Hello")

    def page(arguments):
        return user.read(f"turns({arguments}) {{ {PLACES} }}")["turns"]

    middle = page(f'first: 3, around: "{older.turns("id")[1]["id"]}"')
    rest = page(f'first: 2, after: "{middle["pageInfo"]["endCursor"]}"')
    earlier = page(f'last: 2, before: "{rest["pageInfo"]["startCursor"]}"')

    assert places(page("first: 50")) == [(2, 1), (2, 2), (1, 1), (1, 2), (1, 3), (5, 1)]
    assert places(page("last: 2")) == [(1, 3), (5, 1)]
    assert places(middle) == [(2, 1), (2, 2), (1, 1)]
    assert (middle["pageInfo"]["hasPreviousPage"], middle["pageInfo"]["hasNextPage"]) == (False, True)
    assert (places(rest), places(earlier)) == ([(1, 2), (1, 3)], [(2, 2), (1, 1)])
    assert middle["totalCount"] == user.read("turnCount")["turnCount"] == 6
    assert agent.read("turnCount") == {"turnCount": 7}


def test_a_session_opens_around_its_own_turns_only(api, user):
    session = user.imported(*["Hello", "Hi"] * 5)
    query = "query ($id: ID!, $turn: ID) { session(id: $id) { turns(first: 2, around: $turn) { nodes { index } } } }"

    page = api(query, id=session.id, turn=session.turns("id")[3]["id"])["turns"]
    [error] = api.send(query, id=session.id, turn=user.say("Hello")["id"])["errors"]

    assert page["nodes"] == [{"index": 3}, {"index": 4}]
    assert error["extensions"] == {"code": "NOT_FOUND", "field": "around"}
    assert session.read("a: turn(index: 5) { index } b: turn(index: 0) { index }") == {
        "a": {"index": 5},
        "b": None,
    }


def test_injections_are_grouped_by_session_and_listed_for_one(api, user):
    fact = user.add_fact("Rides a tandem.")
    first = user.session()
    first.say("Hello")
    api.edit(fact, "Rides a red tandem.")
    first.say("Hello again")
    user.say("Good morning")

    groups = api.node(fact["id"], "receivingSessions { nodes { session { number } turnCount revisions } }")
    sent = api.node(fact["id"], f'injections(sessionId: "{first.id}") {{ totalCount nodes {{ text }} }}')

    assert groups["receivingSessions"]["nodes"] == [
        {"session": {"number": 1}, "turnCount": 2, "revisions": [1, 2]},
        {"session": {"number": 2}, "turnCount": 1, "revisions": [2]},
    ]
    assert sent["injections"] == {
        "totalCount": 2,
        "nodes": [{"text": "Rides a tandem."}, {"text": "Rides a red tandem."}],
    }


def test_an_agent_says_which_model_chats_and_how_its_knowledge_is_sent(serve):
    api = serve(knowledge_tokens=200)
    agent = api.agent()
    for n in range(30):
        agent.add_fact(f"Aisle {n} holds the spare parts of brand number {n}.")
    agent.settle()
    selection = "{ delivery fact { id } }"

    turn = agent.session("TEST").prepare("Hello")
    sent = api.node(turn["id"], f"manifest {{ knowledge {selection} }}")["manifest"]["knowledge"]

    assert agent.read(f"chatModel deliveries {selection}") == {"chatModel": None, "deliveries": sent}
    assert {each["delivery"] for each in sent} >= {"WHOLE", "DIGEST"}
    assert api.agent(model="openai/own").read("chatModel") == {"chatModel": "openai/own"}


def test_a_failed_job_is_announced(modelled_user, model):
    model.usual["extractor"] = Reply(status=400)
    watching = "subscription ($id: ID!) { jobsChanged(agentId: $id) { failedJobCount } }"

    with modelled_user.api.subscription(watching, id=modelled_user.agent.id) as events:
        assert next(events) == {"failedJobCount": 0}
        modelled_user.say("I live in Quito.")
        assert {"failedJobCount": 1} in events
