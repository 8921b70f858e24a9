"""Takes a few turns before the server says that it is ready, so that no user's is the first that Neo4j must plan."""

import logging
from dataclasses import replace
from typing import Any

from graph_api.context import Context
from graph_api.limits import RateLimiter
from graph_api.root import schema
from memory_graph.model.errors import for_the_log
from memory_graph.model.keys import ROOT, SECRET_PREFIX
from memory_graph.model.vocabulary import KeyRole
from memory_graph.owners.agents import create_agent
from memory_graph.services import Services

log = logging.getLogger(__name__)

_START = """mutation ($id: ID!) {
  sessionStart(input: {agentId: $id, userExternalId: "someone"}) { result: session { id user { id } } } }"""
_PREPARE = """mutation ($id: ID!, $text: String!) {
  turnPrepare(input: {sessionId: $id, message: $text}) { result: turn { id manifest { messages } } } }"""
_COMPLETE = (
    'mutation ($id: ID!) { turnComplete(input: {turnId: $id, reply: "Noted."}) { result: turn { id } } }'
)
_RECALL = 'query ($id: ID!) { user(id: $id) { result: recall(query: "Where did I go?") { text } } }'
_SAID = ("I went to Porto last week, and I loved it.", "Where did I go last week?")


async def rehearse(services: Services) -> None:
    """Nothing is stored, counted or sent. A failure costs only the first turn's speed, so it stops no start."""
    try:
        async with services.database.rehearsal() as database:
            await _take_turns(replace(services, database=database, wake=lambda job: None, spans=None))
    except Exception as error:
        log.warning("The first turns will be slow, since none could be rehearsed: %s", for_the_log(error))


async def _take_turns(services: Services) -> None:
    agent = await create_agent(services, {"name": "Rehearsal"})
    key = ROOT.model_copy(update={"role": KeyRole.RUNTIME, "agent_id": agent.id})
    await services.keyring.find(SECRET_PREFIX)

    async def send(query: str, **variables: str) -> Any:
        answer = await schema.execute(
            query, variables, Context(services, RateLimiter(services.settings), key)
        )
        return next(iter((answer.data or {}).values()))["result"]

    for text in _SAID:
        session = await send(_START, id=agent.id)
        turn = await send(_PREPARE, id=session["id"], text=text)
        await send(_COMPLETE, id=turn["id"])
    await send(_RECALL, id=session["user"]["id"])
