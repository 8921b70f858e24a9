"""Loads the sample through the same functions as the API. Every step can be repeated, so a run can resume."""

import asyncio
import json
from datetime import datetime, timedelta

from graph_api.demo.sample import Customer, Exchange, PastSession, RecentSession, Shop, read_sample
from memory_graph.conversations.importing import import_transcript
from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.conversations.notes import add_note, read_notes
from memory_graph.conversations.over_mcp import recall_as_a_turn
from memory_graph.conversations.ratings import rate_turn
from memory_graph.conversations.sessions import end_session, start_session
from memory_graph.conversations.turns import TurnRequest, complete_turn, prepare_turn
from memory_graph.erasure.erasing import erase_memory
from memory_graph.extraction.proposing import propose_fact
from memory_graph.memories.editing import add_fact, edit_memory
from memory_graph.memories.wording import Writing
from memory_graph.model.claims import Claim
from memory_graph.model.conversations import Agent, Session, ToolCall, Turn, User
from memory_graph.model.errors import StartupError
from memory_graph.model.vocabulary import Channel, MemoryKind, Rating, Role, SessionMode
from memory_graph.owners.agents import create_agent
from memory_graph.owners.users import ensure_user, find_users, update_user
from memory_graph.progress import Progress
from memory_graph.queue.lanes import add_jobs
from memory_graph.queue.reports import count_jobs
from memory_graph.services import Services
from memory_graph.store.nodes import read_node, require
from memory_graph.tiers.harvest import harvest_job
from memory_graph.traces.sources import read_extracted

AGENT_ID = "agent_0000demo"
"""The demo agent's id. Fixed, so that a second run finds it; and low, so that it is listed first."""
_BUILDER = "demo"


async def load_sample(services: Services, progress: Progress) -> None:
    sample = read_sample()
    agent = await read_node(services.database, AGENT_ID)
    if isinstance(agent, Agent) and agent.erasure_id:
        raise StartupError(
            "The demo's agent has been erased. For a new one, name another folder with --data-dir."
        )
    if agent is None:
        details = {
            "name": sample.agent.name,
            "instructions": sample.agent.instructions,
            "type_label": "sales",
            "retention": {"test_session_days": 30},  # The sample has none, so all of it stays.
        }
        await create_agent(services, details, AGENT_ID)
    await _teach(services, sample.agent)
    with progress("Importing past conversations", len(sample.users)) as advance:
        for customer in sample.users:
            user = await _user(services, customer)
            for number, past in enumerate(customer.past_sessions, start=1):
                said = _transcript(past, user, services.now())
                await import_transcript(services, AGENT_ID, user.external_id, f"past-{number}", said)
            advance(1)
    with progress("Extracting facts and harvesting the oldest", None):
        await _wait_for_jobs(services)
        await add_jobs(services.database, [job := harvest_job(services, AGENT_ID, "harvest:demo")])
        services.wake(job)
        await _wait_for_jobs(services)
    with progress("Running recent conversations", len(sample.users)) as advance:
        for customer in sample.users:
            for number, recent in enumerate(customer.recent_sessions, start=1):
                await _converse(services, customer, f"recent-{number}", recent)
            await _erase(services, customer)
            await _recall(services, customer)
            advance(1)
        await _wait_for_jobs(services)


async def propose_claims(services: Services, progress: Progress) -> list[Claim]:
    """Sends what the shop's own extractor found through the check, and returns the claims."""
    await services.entailment.load(progress)
    claims = []
    for customer in read_sample().users:
        memory = await services.working_sets.of_user(await _user(services, customer))
        turn_ids = {message.text: message.turn_id for message in memory.messages.values()}
        for said in (turn for session in customer.recent_sessions for turn in session.turns):
            if said.proposed and said.user in turn_ids:
                claims.append(await propose_fact(services, turn_ids[said.user], said.proposed, said.user))
    return claims


async def showcase_fact(services: Services) -> str | None:
    """Returns the id of the first customer's allergy, or else of their oldest fact."""
    [user] = await find_users(services.database, [(AGENT_ID, read_sample().users[0].external_id)])
    memories = (await services.working_sets.of_user(user)).by_priority() if user else []
    facts = (memory for memory in memories if memory.kind == MemoryKind.FACT)
    best = min(facts, key=lambda fact: ("allerg" not in fact.text, fact.learned_at), default=None)
    return best.id if best else None


async def wrong_answer(services: Services) -> tuple[Exchange, Turn] | None:
    """Returns the last customer's first recent turn, which a mistaken fact led astray, unless it is gone."""
    customer = read_sample().users[-1]
    exchange = customer.recent_sessions[0].turns[0]
    memory = await services.working_sets.of_user(await _user(services, customer))
    for message in memory.messages.values():
        if message.text == exchange.reply:
            return exchange, await require(services.database, Turn, message.turn_id, "id")
    return None


async def _teach(services: Services, shop: Shop) -> None:
    """Gives the agent its knowledge: a builder types in the first policies, and Training teaches the rest."""
    session = await start_session(services, AGENT_ID, None, SessionMode.TRAINING, "induction")
    if session.ended_at:
        return
    known = {fact.text for fact in (await services.working_sets.current(AGENT_ID)).memories.values()}
    for text in shop.knowledge:
        if text not in known:
            await add_fact(services, AGENT_ID, None, Writing(text, _BUILDER))
    await _play(services, session, shop.training)


async def _annotate_and_edit(services: Services, exchange: Exchange, turn: Turn) -> None:
    """Adds the rating and the note, and makes the edit, that the sample gives for this turn."""
    if exchange.complaint:
        await rate_turn(services, turn.id, Rating.DOWN, exchange.complaint)
    if exchange.note and not (await read_notes(services.database, [turn.id]))[0]:
        await add_note(services, turn.id, exchange.note.text, exchange.note.better_reply, _BUILDER)
    for fact in (await read_extracted(services.database, [turn.id]))[0] if exchange.edit else ():
        if exchange.edit and fact.kind == MemoryKind.FACT and exchange.edit.about in fact.text:
            await edit_memory(services, fact.kind, fact.id, Writing(exchange.edit.text, _BUILDER), None)


async def _erase(services: Services, customer: Customer) -> None:
    if customer.erases:
        known = (await services.working_sets.of_user(await _user(services, customer))).by_priority()
        for fact in [each for each in known if each.kind == MemoryKind.FACT and customer.erases in each.text]:
            await erase_memory(services, fact.kind, fact.id, (), _BUILDER)


async def _recall(services: Services, customer: Customer) -> None:
    if query := customer.recalled_over_mcp:
        memory = await services.working_sets.of_user(await _user(services, customer))
        if all(session.channel != Channel.MCP for session in memory.sessions.values()):
            agent = await require(services.database, Agent, AGENT_ID, "id")
            await recall_as_a_turn(services, agent, customer.external_id, query)


async def _user(services: Services, customer: Customer) -> User:
    user = await ensure_user(services, AGENT_ID, customer.external_id)
    if user.email:
        return user
    details = customer.model_dump(include={"name", "email", "time_zone"})
    revenue = customer.revenue.amount, customer.revenue.currency
    return await update_user(services, user.id, details | {"revenue": revenue})


def _transcript(session: PastSession, user: User, now: datetime) -> list[IncomingMessage]:
    start = datetime.combine(now.date() - timedelta(session.days_ago), session.time, user.zone)
    lines = [
        line for turn in session.turns for line in ((Role.USER, turn.user), (Role.ASSISTANT, turn.reply))
    ]
    return [
        IncomingMessage(role, text, at=start + timedelta(seconds=40 * i))
        for i, (role, text) in enumerate(lines)
    ]


async def _converse(services: Services, customer: Customer, name: str, recent: RecentSession) -> None:
    session = await start_session(services, AGENT_ID, customer.external_id, SessionMode.LIVE, name)
    if not session.ended_at:
        await _play(services, session, recent)


async def _play(services: Services, session: Session, script: RecentSession) -> None:
    for number, exchange in enumerate(script.turns, start=1):
        turn = await prepare_turn(services, TurnRequest(session.id, exchange.user, str(number)))
        await complete_turn(services, turn.id, exchange.reply, _steps(exchange))
        await _wait_for_jobs(services)
        await _annotate_and_edit(services, exchange, turn)
    await end_session(services, session.id)


def _steps(exchange: Exchange) -> list[IncomingMessage]:
    if exchange.tool is None:
        return []
    call = ToolCall("call_1", exchange.tool.name, json.dumps(exchange.tool.arguments))
    return [
        IncomingMessage(Role.ASSISTANT, "", tool_calls=(call,)),
        IncomingMessage(Role.TOOL, exchange.tool.result, name=call.name, tool_call_id=call.id),
    ]


async def _wait_for_jobs(services: Services) -> None:
    """Waits until the agent has no pending job.

    People type slowly enough for the last turn's facts to be there for the next. A script has to wait.
    """
    while (await count_jobs(services.database, [AGENT_ID]))[0].pending:  # noqa: ASYNC110
        await asyncio.sleep(0.03)
