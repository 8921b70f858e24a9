"""Tries each thing that Rastro depends on. A check returns what it found, or raises what to fix."""

import json
import tempfile
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from memory_graph.data_folder import cache_dir
from memory_graph.entailment.judging import Entailment
from memory_graph.extraction import by_model
from memory_graph.extraction.citations import NumberedTurn
from memory_graph.extraction.exchange import Exchange
from memory_graph.llm.models import Models
from memory_graph.model.errors import ModelError, StartupError
from memory_graph.model.vocabulary import Role
from memory_graph.owners.agents import AGENTS
from memory_graph.progress import Progress
from memory_graph.queue.asking import reply_in
from memory_graph.rules.candidates import Utterance
from memory_graph.runtime.opening import load_embedder
from memory_graph.settings import RULES, Settings
from memory_graph.store.database import Login, connect
from memory_graph.store.disk import MEGABYTE, free_bytes
from memory_graph.store.migrations import check_installation, stored_format

Check = Callable[[], Awaitable[str]]

_STOCK = {
    "name": "stock",
    "description": "Counts what is in stock.",
    "parameters": {"type": "object", "properties": {"item": {"type": "string"}}, "required": ["item"]},
}
_RULES = {"role": "system", "content": "You work for a bike shop. Be brief."}


async def check_disk(folder: Path, floor_megabytes: int) -> str:
    """Tries the folder or, until it is made, the nearest one above it."""
    existing = next(each for each in (folder, *folder.parents) if each.exists())
    try:
        with tempfile.TemporaryFile(dir=existing) as file:
            file.write(b"Rastro")
    except OSError as error:
        raise StartupError(f"Cannot write to {existing}: {error.strerror}. Choose another folder.") from None
    free = free_bytes(existing) // MEGABYTE
    found = f"{folder} has {free:,} MB free."
    if free < floor_megabytes:
        raise StartupError(f"{found} Make room: RASTRO_MIN_FREE_DISK_MEGABYTES is {floor_megabytes:,}.")
    return found


async def agents_models(settings: Settings, login: Login, trace_key: Callable[[], str]) -> set[str]:
    """Checks, with no migration, that a server could use the database. Returns the models that its agents name."""
    async with connect(login) as database:
        if not await stored_format(database):
            return set()
        await check_installation(database, trace_key().encode(), settings.embedding_model)
        return {agent.model async for agent in AGENTS.every(database, "all") if agent.model}


async def check_embedder(settings: Settings, progress: Progress) -> str:
    [vector] = await load_embedder(settings, progress).embed(["Rastro"])
    return f"{settings.embedding_model} gives vectors of {len(vector):,} numbers."


async def check_entailment(progress: Progress) -> str:
    await Entailment(cache_dir()).load(progress)
    return "The model that checks claims loads."


def model_checks(settings: Settings, of_agents: Iterable[str]) -> Iterator[tuple[str, Check]]:
    """Yields a named check for each model, in each role that it has."""
    models = Models(settings)
    for_chat = dict.fromkeys(filter(None, [settings.model, *sorted(of_agents)]))
    for model in for_chat:
        yield "Chat", partial(_check_chat, models, model)
        yield "Tool call", partial(_check_tool_call, models, model)
    for model in [settings.extraction_model] if settings.extraction_model else for_chat:
        if model != RULES:
            yield "Extraction", partial(_check_extraction, models, model)


async def _check_chat(models: Models, model: str) -> str:
    messages = [_RULES, {"role": "user", "content": "Say hello."}]
    if not (await models.complete(model, messages, {}, on_delta=lambda delta: None)).text.strip():
        raise ModelError(f"The model {model} gave an empty reply. Check that it is a chat model.")
    return f"{model} streams a reply."


async def _check_tool_call(models: Models, model: str) -> str:
    messages = [_RULES, {"role": "user", "content": "Use the stock tool to count the helmets."}]
    completion = await models.complete(model, messages, {"tools": [{"type": "function", "function": _STOCK}]})
    with suppress(ValueError):
        if any(call.name == "stock" and json.loads(call.arguments) for call in completion.tool_calls):
            return f"{model} calls a tool."
    raise ModelError(
        f"The model {model} did not call the tool. If your program has tools, switch on tool calling in the "
        "model's server, or choose another model."
    )


async def _check_extraction(models: Models, model: str) -> str:
    said = Utterance("message", Role.USER, "I live in Quito.", datetime.now(UTC))
    turn = NumberedTurn(Exchange({said.message_id: said}, [], [], None, {said.message_id: []}), [])
    schema = by_model.Reply.model_json_schema()
    completion = await models.complete_as_json(model, by_model.INSTRUCTIONS, turn.data(), schema)
    facts = turn.cited(reply_in(completion, model, by_model.Reply).facts, by_model.FactItem)
    if not any("Quito" in fact.text for fact, *_ in facts):
        raise ModelError(
            f"The model {model} missed the fact in “{said.text}” Set RASTRO_EXTRACTION_MODEL to a more "
            f"capable one, or to `{RULES}`."
        )
    return f"{model} finds a fact."
