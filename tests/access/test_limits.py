import json
from types import SimpleNamespace

import httpx
import pytest
from graphql import get_introspection_query
from websockets.exceptions import ConnectionClosedError

from tests.support.api import eventually

NESTED = "agents(first: %s) { nodes { users(first: %s) { nodes { sessions(last: %s) { edges { node { id } } } } } } }"
DOUBLING = " ".join(f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(60))
PAST_A_LIMIT = [
    ("{ viewer { user { " + 'agent { user(externalId: "a") { ' * 10 + "id" + " } }" * 10 + " } } }", "DEPTH"),
    ("{ " + "a { " * 1000 + "}" * 1001, "DEPTH"),
    ("{ " + " ".join(f"a{n}: __typename" for n in range(201)) + " }", "ALIASES"),
    ("{ " + "__typename " * 1000 + "}", "ALIASES"),
    (f"{{ ...F0 }} {DOUBLING} fragment F60 on Query {{ __typename }}", "ALIASES"),
    ("{ __typename } fragment Unused on Query { " + "__typename " * 1000 + "}", "ALIASES"),
    ("{ " + NESTED % (200, 200, 200) + " }", "COST"),
    ("query ($n: Int!) { " + NESTED % ("$n", "$n", "$n") + " }", "COST"),
    ("query ($ n: Int!) { " + NESTED % ("$ n", "$ n", "$ n") + " }", "COST"),
    ("query ($z: Int = 1) { " + NESTED % ("200, last: $z", "200, last: $z", 200) + " }", "COST"),
    ("query ($m: Int! = 200) { ...F } fragment F on Query { " + NESTED % ("$m", "$m", "$m") + " }", "COST"),
    ("{ " + " ".join(f"a{n}: __typename" for n in range(3000)) + " }", "TOKENS"),
    ("{ __typename }" + " " * 100_000, "CHARS"),
]


def test_a_query_past_a_limit_is_refused_by_the_settings_name(api):
    for query, limit in PAST_A_LIMIT:
        [error] = api.send(query, n=200.0, z=None)["errors"]

        assert (error["extensions"], f"RASTRO_MAX_QUERY_{limit}." in error["message"]) == (
            {"code": "TOO_LARGE"},
            True,
        ), error


def test_the_same_query_passes_with_small_pages_and_so_does_introspection(api, agent, user):
    query = "query ($n: Int!) { " + NESTED % ("$n", "$n", "$n") + " }"
    everything = get_introspection_query(True, True, True, True, True)

    assert "errors" not in api.send(query, n=20)
    assert "errors" in api.send(query, n=200)
    assert "errors" not in api.with_key("END_USER", agent, user).send(everything)


def test_a_fragment_that_spreads_itself_is_invalid(api):
    assert "within itself" in api.send("{ ...F } fragment F on Query { ...F }")["errors"][0]["message"]


@pytest.mark.parametrize("body", [b" " * 2001, iter([b" " * 1500] * 2)], ids=["declared", "chunked"])
def test_a_body_past_the_limit_is_refused(serve, body):
    api = serve(max_body_bytes=2000)
    response = api.http.post("/graphql", content=body)

    assert (response.status_code, "RASTRO_MAX_BODY_BYTES" in response.text) == (413, True)
    assert api("{ __typename }") == "Query"


def test_a_socket_message_past_the_limit_closes_it(serve):
    with serve(max_socket_message_bytes=2000).socket() as socket:
        socket.send(" " * 2001)
        with pytest.raises(ConnectionClosedError, match="RASTRO_MAX_SOCKET_MESSAGE_BYTES"):
            socket.recv(30)


def test_a_users_tokens_share_one_rate_and_others_are_not_held_up(serve, monkeypatch):
    monkeypatch.setattr("graph_api.limits.time", SimpleNamespace(monotonic=lambda: 0))  # No debt is paid off.
    api = serve(end_user_requests_per_minute=2)
    user = api.agent().user()
    first, second = (api.with_key("END_USER", user.agent, user) for _ in range(2))
    assert first("{ __typename }") == second("{ __typename }") == "Query"
    refused = first.http.post("/graphql", json={"query": "{ __typename }"})

    assert (refused.status_code, "RASTRO_END_USER_REQUESTS_PER_MINUTE" in refused.text) == (429, True)
    assert 0 < int(refused.headers["Retry-After"]) <= 30
    with second.socket() as socket:
        assert second.first_answer(socket, "{ __typename }")["payload"][0]["extensions"] == {
            "code": "RATE_LIMITED"
        }
    assert api.with_key("END_USER", user.agent, user.agent.user("ben"))("{ __typename }") == "Query"


def test_subscriptions_are_limited_over_all_of_a_keys_sockets(serve):
    api = serve(max_subscriptions=1)
    watch = f'subscription {{ memoryChanged(id: "{api.agent().id}") {{ id }} }}'
    with api.socket() as second:
        with api.socket() as first:
            assert api.first_answer(first, watch)["type"] == "next"
            assert "RASTRO_MAX_SUBSCRIPTIONS" in json.dumps(api.first_answer(second, watch))
        ids = map(str, range(2, 10_000))
        eventually(lambda: api.first_answer(second, watch, next(ids))["type"] == "next")


def test_one_socket_can_hold_as_many_subscriptions_as_the_setting_allows(serve, monkeypatch):
    # Only first answers are read, and a hundred watchers polling Neo4j would hold them up.
    monkeypatch.setattr("memory_graph.memories.watching._POLL_SECONDS", 600)
    api = serve(max_subscriptions=102)
    watch = f'subscription {{ memoryChanged(id: "{api.agent().id}") {{ id }} }}'
    with api.socket() as socket:
        *allowed, refused = [api.first_answer(socket, watch, str(number)) for number in range(103)]

    assert {answer["type"] for answer in allowed} == {"next"}
    assert "RASTRO_MAX_SUBSCRIPTIONS" in json.dumps(refused)


def test_a_list_past_the_limit_is_refused_before_its_items_are_looked_at(api, agent):
    details = {"agentId": agent.id, "userExternalId": "ana", "messages": [{"not": "a message"}] * 10_001}

    refusal = api.refusal("transcriptImport", input=details)

    assert (refusal["code"], refusal["field"]) == ("TOO_LARGE", "messages")
    assert "10,001 items" in refusal["message"]
    assert "RASTRO_MAX_IMPORT_MESSAGES" in refusal["message"]
    assert agent.read("users { totalCount }") == {"users": {"totalCount": 0}}


def test_a_list_inside_a_list_is_limited_too(api, agent):
    message = {
        "role": "ASSISTANT",
        "text": "",
        "at": "2026-01-05T10:00:00Z",
        "toolCalls": [{"not": "a call"}] * 10_001,
    }
    details = {"agentId": agent.id, "userExternalId": "ana", "messages": [message]}

    refusal = api.refusal("transcriptImport", input=details)

    assert (refusal["code"], refusal["field"]) == ("TOO_LARGE", "toolCalls")


def test_a_list_past_the_limit_is_refused_on_a_socket_and_the_next_mutation_is_not(api, agent):
    add = "mutation ($i: FactAddInput!) { factAdd(input: $i) { fact { text } userErrors { message } } }"
    details = {"agentId": agent.id, "text": "Returns are free."}
    with api.socket() as socket:
        refused = api.first_answer(socket, add, "1", i=details | {"tags": [7] * 10_001})
        assert json.loads(socket.recv(60))["type"] == "complete"
        added = api.first_answer(socket, add, "2", i=details)

    assert "10,001 items" in refused["payload"]["data"]["factAdd"]["userErrors"][0]["message"]
    assert added["payload"]["data"]["factAdd"] == {"fact": {"text": "Returns are free."}, "userErrors": []}


def test_a_mutation_with_a_list_past_the_limit_is_not_run_without_it(api, user):
    session = user.session()
    turn = session.prepare("Hello")
    found = [{"name": "Tent", "kind": "product", "locator": "sku-1"}] * 10_001

    refusal = api.refusal("turnComplete", input={"turnId": turn["id"], "reply": "Here.", "references": found})

    assert refusal["code"] == "TOO_LARGE"
    assert session.turns("state") == [{"state": "PREPARED"}]


@pytest.mark.parametrize(
    ("origins", "allowed"), [(None, False), ("https://a.example, https://shop.example/", True)]
)
def test_other_sites_may_call_only_if_they_are_named(serve, origins, allowed):
    url = serve(cors_origins=origins).url + "/graphql"

    def allows(origin):
        asking = {
            "Origin": origin,
            "Access-Control-Request-Method": "POST",
            "Access-Control-Request-Headers": "authorization",
        }
        answers = (
            httpx.options(url, headers=asking, timeout=120),
            httpx.post(url, headers={"Origin": origin}, timeout=120),
        )
        return {each.headers.get("access-control-allow-origin") for each in answers} == {origin}

    assert (allows("https://shop.example"), allows("https://other.example")) == (allowed, False)
