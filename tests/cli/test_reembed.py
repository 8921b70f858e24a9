import asyncio

import numpy as np
import pytest

from memory_graph.model.errors import ModelError, RateLimited, StartupError
from memory_graph.progress import silent
from memory_graph.runtime import reembedding
from memory_graph.store.database import connect
from tests.support.api import Agent, User
from tests.support.command import finished, on_database
from tests.support.everything import use_everything
from tests.support.retention import age, keep, run

VECTORS = """MATCH (item:Item) WHERE coalesce(item.vectors, item.vector) IS NOT NULL
  RETURN item.text AS text, item.embedding_model AS model, coalesce(item.vectors, item.vector) AS vectors
  ORDER BY item.id"""


class Wider:
    """Another model, with vectors twice as long. It fails after so many calls."""

    name = "openai/wider"

    def __init__(self, embedder, calls=1000):
        self.embedder, self.calls, self.texts = embedder, calls, []

    async def embed(self, texts):
        if (calls := self.calls) == 0:
            raise ModelError("The provider is down.")
        self.calls, self.texts = calls - 1, [*self.texts, *texts]
        return np.tile(await self.embedder.embed(texts), 2) / np.sqrt(2)


@pytest.fixture
def reembed(login, cypher, api, monkeypatch):
    monkeypatch.setattr(reembedding, "_ITEMS_AT_ONCE", 2)

    async def change_to(embedder):
        async with connect(login) as database:
            return await reembedding.reembed(database, embedder, silent)

    yield lambda embedder: asyncio.run(change_to(embedder))
    cypher("MATCH (store:Installation) SET store.embedding_model = 'english', store.reembedding_with = null")


def test_it_can_be_stopped_and_resumed_and_nothing_runs_on_mixed_vectors(
    serve, api, user, embedder, cypher, reembed
):
    for said in ("I live in Quito.", "I'm allergic to peanuts.", "My sister keeps bees on her roof."):
        user.say(said)
    api.act("factErase", next(each for each in user.facts() if "peanuts" in each["text"]))
    user.agent.settle()
    before, recalled = cypher(VECTORS), user.recall("Who has hives?")
    api.server.stop()

    with pytest.raises(StartupError, match="nothing was changed"):
        reembed(Wider(embedder, calls=0))
    with pytest.raises(StartupError, match="go on from here"):
        reembed(Wider(embedder, calls=3))
    for either in (embedder, Wider(embedder)):
        with pytest.raises(StartupError, match="rastro reembed openai/wider"):
            serve(embedder=either)
    assert reembed(Wider(embedder)) == len(before) - 4

    assert [(each["model"], len(each["vectors"]), any(each["vectors"])) for each in cypher(VECTORS)] == [
        ("openai/wider", 2 * len(each["vectors"]), any(each["vectors"])) for each in before
    ]
    assert not all(any(each["vectors"]) for each in before)
    with pytest.raises(StartupError, match="rastro reembed english"):
        serve()
    again = User(Agent(serve(embedder=Wider(embedder)), user.agent.id), user.id, user.external_id)
    assert again.recall("Who has hives?")[0] == recalled[0]
    assert {
        each["verify"]["intact"]
        for each in again.read("sessions { nodes { verify { intact } } }")["sessions"]["nodes"]
    } == {True}


def test_the_command_waits_for_servers_to_stop_and_can_go_back(
    api, user, embedder, cypher, reembed, rastro, login
):
    user.say("I live in Quito.")
    before = cypher(VECTORS)
    assert "Stop it" in finished(rastro("reembed", "english", **on_database(login)), 1)
    api.server.stop()
    with pytest.raises(StartupError):
        reembed(Wider(embedder, calls=2))

    assert "embedded: 2. Every vector is now from `english`" in finished(
        rastro("reembed", "english", **on_database(login))
    )
    assert cypher(VECTORS) == before


def test_it_waits_out_a_rate_limit_but_not_for_ever(api, user, embedder, cypher, reembed):
    class Limited(Wider):
        def __init__(self, refusals):
            super().__init__(embedder)
            self.refusals = refusals

        async def embed(self, texts):
            if self.texts and self.refusals:
                self.refusals -= 1
                raise RateLimited("Too many requests.", retry_after=0.01)
            return await super().embed(texts)

    user.say("I live in Quito.")
    api.server.stop()

    with pytest.raises(StartupError, match=r"Too many requests\. Run the same command"):
        reembed(Limited(refusals=11))
    assert reembed(Limited(refusals=10)) == len(cypher(VECTORS))


def test_what_was_erased_or_has_expired_gets_no_vector_back(
    serve, api, model, embedder, cypher, reembed, tmp_path
):
    api.server.stop()
    ana = use_everything(serve, model, tmp_path)
    age(ana.agent, cypher, 10)
    keep(ana.agent, transcriptDays=7)
    run(ana.agent)
    (gone := ana.agent.user("gone")).say("I live in Zorblatt.")
    ana.api.do("userErase", "user { id }", id=gone.id)
    ana.say("I keep bees.")
    ana.agent.settle()
    ana.api.server.stop()
    before = cypher(VECTORS)

    assert reembed(Wider(embedder)) == len(before)
    assert [(each["text"], len(each["vectors"]), any(each["vectors"])) for each in cypher(VECTORS)] == [
        (each["text"], 2 * len(each["vectors"]), any(each["vectors"])) for each in before
    ]
