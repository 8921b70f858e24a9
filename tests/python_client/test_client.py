import asyncio
import inspect
from datetime import UTC, datetime
from types import MappingProxyType, SimpleNamespace
from uuid import UUID

import httpx
import pytest
from rastro_client import AsyncRastro, Rastro, RastroError, documents
from rastro_client.messages import message_inputs

from tests.support.model import Reply
from tests.support.ports import spare_port


class Awaiting:
    """The asynchronous client, called as the blocking one is."""

    def __init__(self, runner, client):
        self._runner, self._client = runner, client

    def __getattr__(self, name):
        return lambda *arguments, **options: self._runner.run(
            getattr(self._client, name)(*arguments, **options)
        )


@pytest.fixture(params=["blocking", "asynchronous"])
def connect(request):
    """Makes a client. Its `on_response` sees each of the server's answers first, and can lose or change it."""
    with asyncio.Runner() as runner:
        made = []

        def client(url, key, on_response=lambda response: None, **options):
            async def heard(response):
                on_response(response)

            if request.param == "blocking":
                http = httpx.Client(timeout=120, verify=False, event_hooks={"response": [on_response]})
                made.append(Rastro(url, key, http=http, **options))
            else:
                http = httpx.AsyncClient(timeout=120, verify=False, event_hooks={"response": [heard]})
                made.append(Awaiting(runner, AsyncRastro(url, key, http=http, **options)))
            return made[-1]

        yield client
        for each in made:
            each.close()


@pytest.fixture
def key(api, agent):
    return api.with_key("BUILDER", agent).key


def error_of(call, *arguments, **options):
    with pytest.raises(RastroError) as raised:
        call(*arguments, **options)
    return raised.value


def test_a_fact_from_add_to_delete(connect, api, key):
    memory = connect(api.url, key)
    said = [
        {"role": "system", "content": "I am a penguin."},
        {
            "role": "user",
            "content": [{"type": "text", "text": "I have a cat."}],
            "at": datetime(2024, 3, 1, tzinfo=UTC),
        },
        {"role": "assistant", "content": None, "tool_calls": []},
    ]
    [fact] = memory.add(said, user_id="ana", metadata={"app": "pets"}).facts
    assert (fact.text, fact.metadata, fact.learned_at.year) == ("Has a cat.", {"app": "pets"}, 2024)
    assert memory.get_all(user_id="ana") == [memory.get(fact.id)] == [fact]
    assert memory.get_all(user_id="nobody") == memory.search("Pets?", user_id="nobody", record=False) == []

    for record in True, False:
        [found] = memory.search(
            "My pet?", user_id="ana", metadata={"app": "pets"}, excerpts=False, record=record
        )
        assert (found.id, found.kind, found.text, found.metadata) == (
            fact.id,
            "Fact",
            fact.text,
            fact.metadata,
        )

    changed = memory.update(fact.id, "Has two cats.", metadata={}, tags=["pets"])
    assert (changed.text, changed.revision, changed.metadata, changed.tags) == (
        "Has two cats.",
        2,
        None,
        ["pets"],
    )
    memory.delete(fact.id)
    assert (memory.get_all(user_id="ana"), error_of(memory.get, fact.id).code) == ([], "NOT_FOUND")
    assert [(each.kind, each.text) for each in memory.history(fact.id)] == [
        ("LEARNED", "Has a cat."),
        *((kind, "Has two cats.") for kind in ("EDITED", "UPDATED", "DELETED")),
    ]
    trace = memory.trace(fact.id)
    assert ([each.quote for each in trace.sources], [each.text for each in trace.injections]) == (
        ["I have a cat"],
        ["Has a cat."],
    )


def test_it_pages_by_itself(api, user, key, monkeypatch):
    monkeypatch.setattr(documents, "FACTS", documents.FACTS.replace("first: 200", "first: 2"))
    ids = [user.add_fact(f"Has a {pet}.")["id"] for pet in ("cat", "dog", "pony")]

    with Rastro(api.url, key) as memory:
        assert [each.id for each in memory.get_all(user_id="ana")] == ids


def test_a_turn_with_the_callers_own_model_is_traced(api, agent, user, key):
    fact, reply = user.add_fact("Rides a green Brompton."), "Your green Brompton takes small tyres."
    backend = api.with_key("RUNTIME", agent).key
    with Rastro(api.url, backend) as memory, memory.turn("Which tyres?", user_id="ana") as first:
        assert fact["text"] in first.messages[0]["content"]
        first.reply = reply

    async def follow_up(user_id, answer):
        async with (
            AsyncRastro(api.url, backend) as memory,
            memory.turn("Thanks!", user_id=user_id, session_id=first.session_id) as turn,
        ):
            turn.reply = answer
        return turn

    assert {"role": "assistant", "content": reply} in asyncio.run(follow_up("ana", "Bye.")).messages
    assert error_of(asyncio.run, follow_up("ben", "Bye.")).field == "session_id"
    assert error_of(asyncio.run, follow_up("ana", None)).field == "reply"
    agent.settle()
    with Rastro(api.url, key) as memory:
        assert [(each.turn_id, each.quote) for each in memory.trace(fact["id"]).uses] == [(first.id, reply)]


def test_a_lost_answer_is_retried_and_stores_nothing_twice(connect, api, user, key):
    sent = set()

    def lose_each_first_answer(response):
        if response.request.content not in sent:
            sent.add(response.request.content)
            raise httpx.ReadError("Lost.", request=response.request)

    memory = connect(api.url, key, lose_each_first_answer)
    assert [each.text for each in memory.add("I have a cat.", user_id="ana").facts] == ["Has a cat."]
    assert memory.search("Do I have a cat?", user_id="ana")[0].text == "Has a cat."
    assert user.read("turnCount") == {"turnCount": 2}

    start = "mutation ($input: SessionStartInput!) { sessionStart(input: $input) { session { id } } }"
    details = {"input": {"agentId": user.agent.id, "userExternalId": "ana"}}
    assert error_of(memory.graphql, start, details).code == "UNREACHABLE"
    assert user.read("sessionCount") == {"sessionCount": 3}


@pytest.mark.parametrize(
    ("status", "repeatable", "requests"), [(429, False, 3), (503, True, 3), (503, False, 1)]
)
def test_a_busy_server_is_tried_again_where_that_is_safe(api, key, status, repeatable, requests):
    seen = []

    def busy(response):
        seen.append(response)
        response.status_code, response.headers["Retry-After"] = status, "0"

    http = httpx.Client(timeout=120, event_hooks={"response": [busy]})
    with Rastro(api.url, key, retries=2, http=http) as memory:
        error_of(memory.graphql, "{ nothing }", repeatable=repeatable)
    assert len(seen) == requests


def test_errors_have_the_servers_codes(connect, api, agent, key):
    memory, backend = connect(api.url, key), connect(api.url, api.with_key("RUNTIME", agent).key)
    refused = 'mutation { factDelete(id: "fact_0") { userErrors { code message } } }'

    assert error_of(connect(api.url, "wrong").get_all, user_id="ana").code == "UNAUTHENTICATED"
    assert (
        error_of(backend.get_all, user_id="ana").code
        == error_of(backend.delete, "fact_0").code
        == "FORBIDDEN"
    )
    assert error_of(memory.history, "fact_0").code == error_of(memory.graphql, refused).code == "NOT_FOUND"
    too_large = error_of(memory.add, "Hi \ud83d", user_id="ana", metadata={"a": "x" * 9000})
    assert (too_large.code, too_large.field) == ("TOO_LARGE", "metadata")
    assert error_of(memory.add, [{"role": "user", "text": "Hi"}], user_id="ana").field == "messages.0"
    for url in f"http://127.0.0.1:{spare_port()}", f"{api.url}/elsewhere":
        assert error_of(connect(url, key, retries=0).get, "fact_0").code == "UNREACHABLE"


def test_an_error_names_the_argument_at_fault(api, user, key):
    said = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "x" * 40_000}]
    with Rastro(api.url, key) as memory:
        too_long = error_of(memory.add, said, user_id="ana")
        unrecorded = [
            error_of(memory.search, "Pets?", user_id="ana", record=False, **options).field
            for options in ({"limit": -1}, {"knowledge": True})
        ]

    assert (too_long.field, too_long.message.split()[0]) == ("messages.1.text", "`messages.1.text`")
    assert unrecorded == ["limit", "knowledge"]


def test_dates_and_uuids_go_as_text_and_other_objects_are_refused(api, key):
    ana, at = UUID(int=1), datetime(2024, 3, 1, tzinfo=UTC)
    metadata = MappingProxyType({"by": ana, "at": at})
    with Rastro(api.url, key) as memory:
        [fact] = memory.add("I have a cat.", user_id=ana, metadata=metadata).facts
        found = memory.search("Pets?", user_id=str(ana), metadata=metadata, since=at, excerpts=False)
        refused = error_of(memory.add, "Hi", user_id=ana, metadata={"seen": {1}})

    assert fact.metadata == {"by": str(ana), "at": "2024-03-01T00:00:00+00:00"}
    assert [each.id for each in found] == [fact.id]
    assert str(refused) == "INVALID: An argument cannot be sent as JSON: it holds a set."


def test_a_tools_result_is_sent_under_the_name_in_its_call():
    calls = (
        {"id": "1", "type": "function", "function": {"name": "crm", "arguments": "{}"}},
        SimpleNamespace(id="1", function=SimpleNamespace(name="billing")),
    )
    result = {"role": "tool", "tool_call_id": "1", "content": "Gold"}
    said = [each for call in calls for each in ({"role": "assistant", "tool_calls": [call]}, result)]

    assert {n: each["name"] for n, each in message_inputs(said).items()} == {1: "crm", 3: "billing"}


def test_no_text_in_a_messages_content_is_dropped_unnoticed():
    parts = ["I have a cat.", {"type": "image_url", "image_url": {}}, {"type": "text", "text": "And a dog."}]

    assert message_inputs({"role": "user", "content": parts})[0]["text"] == "I have a cat.\nAnd a dog."
    assert error_of(message_inputs, {"role": "tool", "content": {"plan": "Gold"}}).field == "messages.0"


def test_a_failed_extraction_raises_and_says_what_was_kept(modelled_user, model):
    model.usual["extractor"] = Reply(status=400)
    with Rastro(modelled_user.api.url, modelled_user.api.key) as memory:
        error = error_of(memory.add, "I have a cat.", user_id="ana")

    assert error.code == "MODEL_FAILED"
    assert modelled_user.api.node(error.kept.session_id, "turnCount") == {"turnCount": 1}


def test_an_admin_key_names_one_of_several_agents(api, agent, user):
    api.agent(name="Other")
    user.add_fact("Has a cat.")

    assert error_of(Rastro(api.url, api.key).get_all, user_id="ana").field == "agent"
    assert [
        len(Rastro(api.url, api.key, agent=name).get_all(user_id="ana"))
        for name in (agent.id, "Shop", "Other")
    ] == [1, 1, 0]


def test_both_clients_have_the_same_methods():
    def methods(client):
        return {
            name: list(inspect.signature(each).parameters)
            for name, each in vars(client).items()
            if name[0] != "_"
        }

    assert methods(Rastro) == methods(AsyncRastro)
