import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from memory_graph.conversations.turns import TurnRequest, prepare_turn
from memory_graph.model.errors import ModelError
from memory_graph.model.vocabulary import TurnState
from tests.support.api import eventually
from tests.support.model import Reply


def abandon_a_call(session, key=None):
    """Leaves a turn as a server does that dies once the manifest is committed."""
    return session.api.server.call(prepare_turn, TurnRequest(session.id, "Hello", key), TurnState.CALLING)


@pytest.mark.parametrize("key", [None, "again"])
def test_a_retry_takes_over_a_dead_servers_call_when_its_lease_ends(serve, clock, key):
    session = serve(chat=True, sweep_seconds=3600, model_timeout_seconds=3600).agent().user().session()
    abandoned = abandon_a_call(session, key)
    clock.advance(seconds=21)

    retried = session.chat("Hello", idempotencyKey=key)

    assert (retried["id"], retried["state"]) == (abandoned.id, "COMPLETED")


def test_a_dead_servers_call_fails_by_itself(user, clock):
    session = user.session()
    abandon_a_call(session)
    clock.advance(seconds=21)

    eventually(lambda: session.turns("state") == [{"state": "FAILED"}])
    assert session.turns("error") == [{"error": "The server stopped or failed during the call."}]


def test_a_living_server_renews_its_lease(serve, model, cypher):
    api = serve(chat=True, job_lease_seconds=4, sweep_seconds=3600)  # No sweep fails a call that renews late.
    session, gate = api.agent().user().session(), threading.Event()
    model.script("chat", Reply("Slow.", gate=gate))

    def lease():
        return cypher(
            "MATCH (turn:Turn {session_id: $id}) RETURN turn.calling_until AS until", id=session.id
        )[0]["until"]

    with ThreadPoolExecutor(1) as pool:
        turn = pool.submit(session.chat, "Hello")
        eventually(lambda: model.requests["chat"])
        first = lease()
        eventually(lambda: lease() > first)
        gate.set()

    assert turn.result()["reply"] == {"text": "Slow."}


def test_a_reply_whose_embedding_failed_is_stored_and_recalled_later(serve, embedder, model):
    reply, failures = "The Ridge tent sleeps four.", [ModelError("Down.")] * 2

    class Flaky:
        name = embedder.name

        async def embed(self, texts):
            if reply in texts and failures:
                raise failures.pop()
            return await embedder.embed(texts)

    user = serve(chat=True, embedder=Flaky()).agent().user()
    model.script("chat", reply)
    session = user.session()

    assert session.chat("Hello")["reply"] == {"text": reply}
    user.agent.settle()
    assert (failures, user.recall("How many does the Ridge tent sleep?")[0]) == ([], reply)
    assert session.read("verify { intact }") == {"verify": {"intact": True}}
