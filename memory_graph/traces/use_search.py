"""Searches one stored turn for uses. It reads what the prompt held then, whatever has been edited since."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from memory_graph.data_folder import cache_dir
from memory_graph.embedding.caching import CachingEmbedder
from memory_graph.embedding.embedders import Embedder, load_local_embedder
from memory_graph.model.assembly import as_client_message
from memory_graph.model.conversations import Message, reply_of
from memory_graph.model.errors import ModelError, StartupError
from memory_graph.model.manifest import Contents, Detail, Injected, Manifest, rounded
from memory_graph.model.parts import FROM_CLIENT, Part
from memory_graph.model.uses import Use
from memory_graph.model.vectors import unpack_vectors
from memory_graph.model.vocabulary import Role
from memory_graph.progress import silent
from memory_graph.services import Services
from memory_graph.store.database import Runner
from memory_graph.traces.injections import read_contents
from memory_graph.traces.use_estimates import estimate_uses
from memory_graph.uses.exchange import FoundUse, Said, TracedExchange
from memory_graph.uses.scoring import WEIGHTS


@dataclass(frozen=True)
class FoundUses:
    turn_id: str
    uses: list[Use]
    method: str
    erasures: int
    """The owner's count of them when the turn was read."""

    async def save(self, runner: Runner) -> bool:
        """Replaces the turn's uses, unless an erasure came meanwhile. Returns whether it did."""
        # Turns lock items in this order too.
        edges = [vars(use) for use in sorted(self.uses, key=lambda use: use.item_id)]
        rows = await runner.run(
            "traces/save_uses", id=self.turn_id, erasures=self.erasures, method=self.method, uses=edges
        )
        return bool(rows)


async def search_turn(services: Services, turn_id: str) -> FoundUses | None:
    """Returns None if the turn has no traced reply, or its agent finds no uses."""
    database = services.database
    # Most of a prompt's sentences were in its user's last prompt too.
    embedder = CachingEmbedder(await _local_embedder(services), services.recent_vectors)
    rows = await database.read("traces/read_turn_for_uses", id=turn_id, embedding_model=embedder.name)
    if not rows or not rows[0]["manifests"]:
        return None
    [row] = rows
    messages = [Message.model_validate(each) for each in row["messages"]]
    if not (reply := reply_of(messages)):
        return None
    manifest = Manifest.model_validate(row["manifests"][-1])
    detail = manifest.detail
    # A caller who runs the tool loop reports its steps with the reply, so no recorded prompt has them.
    later_steps = (each for each in messages[:-1] if each.position > manifest.position)
    contents = await read_contents(database, detail.content_ids())
    sent = [each for each in detail.injections if not contents[each.part_id].erasure_id]

    exchange = TracedExchange(
        reply="" if reply.may_repeat_erased else reply.remembered_text,
        memories=[contents[each.part_id].text for each in sent],
        conversation=[*_conversation(detail, contents), *map(_said, later_steps)],
    )
    stored = {text: unpack_vectors(vector, 1)[0] for text, vector in row["vectors"]}
    estimate = await estimate_uses(exchange, stored, embedder, services.entailment)

    best: dict[str, Use] = {}  # Two passages of one message are one item.
    for found in sorted(estimate.findings, key=FoundUse.precedence):
        if not reply.is_erased(*found.span):
            injected: Injected = sent[found.memory]
            best[injected.item_id] = Use(
                item_id=injected.item_id,
                turn_id=turn_id,
                part_id=injected.part_id,
                revision=injected.revision,
                relation=found.relation,
                start=found.span[0],
                end=found.span[1],
                score=rounded(found.score),
                method=estimate.method,
            )
    return FoundUses(turn_id, list(best.values()), estimate.method, row["erasures"])


def _conversation(detail: Detail, contents: Contents) -> Iterator[Said]:
    """Yields the messages that the model was sent: the transcript, the user's message, and any tool steps."""
    for content in (contents[each] for each in detail.content_ids()):
        if not isinstance(content, Part):
            yield _said(content)
        elif content.prefix.startswith(FROM_CLIENT):
            sent = as_client_message(content.line)
            yield Said(Role(sent["role"].upper()), sent["content"])


def _said(message: Message) -> Said:
    return Said(message.role, "" if message.may_repeat_erased else message.text)


async def _local_embedder(services: Services) -> Embedder:
    """The weights hold only for the local models, and a provider would charge for every clause."""
    if services.embedder.name in WEIGHTS:
        return services.embedder
    try:
        return await asyncio.to_thread(_multilingual)
    except StartupError as error:
        raise ModelError(str(error)) from error


@cache
def _multilingual() -> Embedder:
    return load_local_embedder("multilingual", cache_dir(), silent)
