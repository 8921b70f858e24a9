import asyncio

import pytest
from websockets.exceptions import ConnectionClosedError

from memory_graph.safety.secrets import find_secrets
from memory_graph.store.database import RoundTrips, round_trips
from tests.support.api import Agent, Session
from tests.support.command import on_database
from tests.support.model import Reply

TRANSCRIPT = (
    "{ viewer { sessions { nodes { mode turns { nodes { userMessage { text } reply { text } } } } } } }"
)


def status(client):
    return client.http.post("/graphql", json={"query": "{ viewer { role } }"}).status_code


def code(answer):
    assert answer["data"] is None
    return answer["errors"][0]["extensions"]["code"]


def test_a_secret_is_stored_only_as_a_hash_and_would_never_be_remembered(api, agent, cypher):
    builder = api.with_key("BUILDER", agent, name="Console")

    assert builder("{ viewer { role keyId agent { id } } }") == {
        "role": "BUILDER",
        "keyId": builder.key_id,
        "agent": {"id": agent.id},
    }
    assert builder.key[7:-4] not in str(cypher("MATCH (n) RETURN properties(n)"))
    assert api("{ apiKeys { nodes { name hint createdBy } } }")["nodes"] == [
        {"name": "Console", "hint": builder.key[-4:], "createdBy": "admin"}
    ]
    assert find_secrets(f"Try {builder.key} please")


def test_a_builder_sees_one_agent_and_its_edits_carry_its_key(api, agent, user):
    api.with_key("BUILDER", api.agent())
    builder = api.with_key("BUILDER", agent)
    builder.edit(fact := user.add_fact("Likes tea."), "Likes coffee.")

    assert builder("{ agents { totalCount nodes { id } } }") == {"totalCount": 1, "nodes": [{"id": agent.id}]}
    assert builder("{ apiKeys { nodes { id } } }")["nodes"] == [{"id": builder.key_id}]
    assert api.node(fact["id"], "revisions { author }")["revisions"] == [
        {"author": "admin"},
        {"author": builder.key_id},
    ]
    assert builder.http.get(f"/users/{user.id}/data.jsonl").status_code == 200
    assert builder.http.get(f"/users/{api.agent().user().id}/data.jsonl").status_code == 404
    assert builder.http.get(f"/agents/{api.agent().id}/notes.jsonl").status_code == 404


def test_a_runtime_key_runs_turns_but_cannot_teach_or_read_notes(api, agent, user):
    runtime = api.with_key("RUNTIME", agent)
    session = Agent(runtime, agent.id).session("LIVE", "ana")
    turn = runtime.do(
        "turnPrepare", "turn { id manifest { messages } }", input=session.input("I live in Quito.")
    )
    runtime.do("turnComplete", "turn { id }", input={"turnId": turn["id"], "reply": "Noted."})
    agent.settle()
    training = user.session("TRAINING")
    recall = 'query ($id: ID!) { user(id: $id) { recall(query: "Quito") { text } sessions { totalCount } } }'

    assert turn["manifest"]["messages"][0]["content"].startswith("You work for a bike shop.")
    found = runtime(recall, id=user.id)
    assert {"text": "Lives in Quito."} in found["recall"]
    assert found["sessions"] == {"totalCount": 1}
    assert (
        runtime.refusal("sessionStart", input={"agentId": agent.id, "mode": "TRAINING"})["code"]
        == "FORBIDDEN"
    )
    assert runtime.refusal("chat", input=training.input("Refunds are free."))["code"] == "NOT_FOUND"
    assert runtime.refusal("sessionReset", id=training.id)["code"] == "NOT_FOUND"
    assert (
        code(runtime.send("query ($id: ID!) { turn(id: $id) { notes { text } } }", id=turn["id"]))
        == "FORBIDDEN"
    )
    assert runtime.http.get(f"/agents/{agent.id}/notes.jsonl").status_code == 403


@pytest.mark.parametrize("external_id", ["ana", None])
def test_a_runtime_key_cannot_enter_a_training_session_by_its_name(serve, external_id):
    api = serve(chat=True)
    agent = api.agent()
    start = {"agentId": agent.id, "userExternalId": external_id, "mode": "TRAINING", "externalId": "lesson"}
    training = Session(agent, api.do("sessionStart", "session { id }", input=start)["id"])
    messages = [{"role": "user", "content": "Refunds are free."}]

    answer = api.with_key("RUNTIME", agent).http.post(
        "/v1/chat/completions",
        json={"model": "shop", "user": external_id, "messages": messages},
        headers={"X-Rastro-Session": "lesson"},
    )

    assert (answer.status_code, training.turns("id"), agent.knowledge()) == (409, [], [])


@pytest.mark.parametrize("external_id", ["ana", None])
def test_a_runtime_key_cannot_enter_a_training_session_by_resending_it(serve, external_id):
    api = serve(chat=True)
    agent = api.agent()
    training = agent.session("TRAINING", external_id)
    reply = training.chat("Hello")["reply"]["text"]
    said = [("user", "Hello"), ("assistant", reply), ("user", "Refunds are free.")]
    messages = [{"role": role, "content": text} for role, text in said]

    answer = api.with_key("RUNTIME", agent).http.post(
        "/v1/chat/completions", json={"model": "shop", "user": external_id, "messages": messages}
    )

    assert (answer.status_code, len(training.turns("id")), agent.knowledge()) == (200, 1, [])


def test_a_runtime_key_counts_no_training_session(api, agent, user):
    for mode in ("LIVE", "TRAINING"):
        user.session(mode)
    counts = "query ($id: ID!) { user(id: $id) { sessionCount training: sessionCount(mode: [TRAINING]) } }"

    assert api(counts, id=user.id) == {"sessionCount": 2, "training": 1}
    assert api.with_key("RUNTIME", agent)(counts, id=user.id) == {"sessionCount": 1, "training": 0}


def test_an_end_user_chats_and_reads_only_their_own_live_transcript(api, agent, user):
    user.session("TEST").say("A builder's probe")
    agent.user("ben").say("Ben's message")
    token = api.with_key("RUNTIME", agent).with_key("END_USER", user=user)
    session = Session(agent, token.do("sessionStart", "session { id }", input={"agentId": agent.id})["id"])
    with token.subscription(
        "subscription ($i: TurnInput!) { chat(input: $i) { delta } }", i=session.input("Hi")
    ) as events:
        assert "".join(event["delta"] or "" for event in events) == "Noted."

    assert token(TRANSCRIPT)["sessions"]["nodes"] == [
        {"mode": "LIVE", "turns": {"nodes": [{"userMessage": {"text": "Hi"}, "reply": {"text": "Noted."}}]}}
    ]
    for wrong in ({"mode": "TEST"}, {"mode": "TRAINING"}, {"userExternalId": "ben"}):
        assert token.refusal("sessionStart", input={"agentId": agent.id, **wrong})["code"] == "FORBIDDEN"
    assert (
        token.refusal("chat", input=session.input("Hi", tools=[{"type": "function"}]))["code"] == "FORBIDDEN"
    )


@pytest.mark.parametrize(
    "operation",
    [
        "mutation ($i: TurnInput!) { chat(input: $i) { turn { manifest { messages } } } }",
        "mutation ($i: TurnInput!) { chat(input: $i) { turn { ...T } } } fragment T on Turn { x: error }",
        "mutation ($i: TurnInput!) { ... on Mutation { chat(input: $i) { turn { messages { text } } } } }",
        "subscription ($i: TurnInput!) { chat(input: $i) { turn { extracted { text } } } }",
        "{ viewer { agent { instructions } } }",
        "{ viewer { user { ... on Node { ... on User { facts { totalCount } } } } } }",
    ],
    ids=range(6),
)
def test_an_end_user_who_asks_for_more_gets_nothing_and_starts_nothing(api, agent, user, operation):
    token, session = api.with_key("END_USER", agent, user), user.session()
    with token.socket() as socket:
        over_a_socket = token.first_answer(socket, operation, i=session.input("Hi"))

    assert code(token.send(operation, i=session.input("Hi"))) == "FORBIDDEN"
    assert (over_a_socket["type"], over_a_socket["payload"][0]["extensions"]) == (
        "error",
        {"code": "FORBIDDEN"},
    )
    assert session.turns("id") == []


def test_an_end_users_errors_say_nothing_of_the_model_or_the_prompt(serve, model):
    api = serve(chat=True)
    user = api.agent().user()
    token, session = api.with_key("END_USER", user.agent, user), user.session()
    model.script("chat", Reply(status=500), Reply("The maximum context length is 400 tokens.", status=400))

    told = {
        token.refusal("chat", input=session.input(message))["message"] for message in ("Hi", "word " * 900)
    }
    assert told == {"The agent cannot answer just now. Try again shortly."}


def test_no_key_makes_or_revokes_a_stronger_one(api, agent, user):
    builder = api.with_key("BUILDER", agent, expiresAt="2100-01-01T00:00:00Z")
    runtime = builder.with_key("RUNTIME", expiresAt="2200-01-01T00:00:00Z")

    assert runtime("{ viewer { expiresAt } }") == {"expiresAt": "2100-01-01T00:00:00+00:00"}
    for client, role in ((builder, "ADMIN"), (runtime, "BUILDER"), (runtime, "RUNTIME")):
        assert client.refusal("apiKeyCreate", input={"role": role})["code"] == "FORBIDDEN"
    assert runtime.refusal("apiKeyRevoke", id=builder.key_id)["code"] == "FORBIDDEN"
    assert builder.refusal("apiKeyRevoke", id=api.with_key("ADMIN").key_id)["code"] == "NOT_FOUND"


def test_a_key_that_lacks_its_agent_or_user_is_refused(api, agent):
    for details, field in (
        ({"role": "BUILDER"}, "agentId"),
        ({"role": "ADMIN", "agentId": agent.id}, "agentId"),
        ({"role": "RUNTIME", "agentId": "agent_0"}, "agentId"),
        ({"role": "END_USER", "agentId": agent.id}, "userExternalId"),
        ({"role": "RUNTIME", "agentId": agent.id, "userExternalId": "ana"}, "userExternalId"),
        ({"role": "ADMIN", "expiresAt": "2001-01-01T00:00:00Z"}, "expiresAt"),
    ):
        assert api.refusal("apiKeyCreate", input=details)["field"] == field
    assert api("{ apiKeys { totalCount } }") == {"totalCount": 0}


def test_a_token_expires(api, agent, user, clock):
    token = api.with_key("END_USER", agent, user)
    assert status(token) == 200
    clock.advance(hours=25)

    assert status(token) == 401


def test_revoking_a_key_ends_it_its_tokens_and_its_sockets_on_every_server(api, serve, agent, user):
    builder = api.with_key("BUILDER", agent)
    token, elsewhere = builder.with_key("END_USER", user=user), type(api)(serve().url, builder.key)
    watch = "subscription ($id: ID!) { memoryChanged(id: $id) { id } }"
    with elsewhere.subscription(watch, id=user.id) as events:
        assert (next(events), status(elsewhere), status(token)) == ([], 200, 200)
        api.do("apiKeyRevoke", "apiKey { id }", id=builder.key_id)

        assert (status(elsewhere), status(token)) == (401, 401)
        user.add_fact("Likes tea.")
        with pytest.raises(ConnectionClosedError, match="4403"):
            next(events)


def test_keys_from_the_command_line(api, agent, rastro, login):
    def keys(*arguments):
        command = rastro("keys", *arguments, **on_database(login))
        assert command.wait() == 0, command.output
        return command

    made = keys("create", "--role", "runtime", "--agent", agent.id, "--name", "[red]Shop", "--days", 30)
    client, key_id = type(api)(api.url, made.printed(r"rastro_\w+")[0]), made.printed(r"key_\w+")[0]
    assert status(client) == 200
    keys("revoke", key_id)

    assert status(client) == 401
    assert keys("list").printed(rf"{key_id} +RUNTIME +{agent.id} +\[red]Shop +…\w{{4}} +revoked")


def test_requests_that_arrive_together_share_one_read_of_their_key_and_a_miss_is_not_kept(
    api, agent, monkeypatch
):
    monkeypatch.setattr("memory_graph.cache.keyring.TRUST_SECONDS", 3600)
    secret = api.with_key("RUNTIME", agent).key

    async def reads(services):
        round_trips.set(trips := RoundTrips())
        keys = await asyncio.gather(*(services.keyring.find(secret) for _ in range(10)))
        shared, misses = trips.count, [await services.keyring.find(secret + "x") for _ in range(2)]
        return {key.role for key in keys}, shared, misses, trips.count - shared

    assert api.server.call(reads) == ({"RUNTIME"}, 1, [None, None], 2)
