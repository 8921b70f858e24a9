"""Embeds a reply that was stored while the embedding model was failing, so that it can be recalled."""

from collections.abc import Sequence
from itertools import chain

from memory_graph.embedding.passages import embed_passages
from memory_graph.model.conversations import Message
from memory_graph.model.vectors import pack_vectors
from memory_graph.model.vocabulary import Role
from memory_graph.services import Services


async def embed_missed(services: Services, messages: Sequence[Message]) -> None:
    """Gives vectors to those of a turn's replies that have none. A ModelError has the job tried again."""
    missed = [m for m in messages if m.role == Role.ASSISTANT and m.text.strip() and not m.vectors]
    embedded = await embed_passages(services.embedder.embed, [message.text for message in missed])
    for message, (spans, vectors) in zip(missed, embedded, strict=True):
        properties = {
            "passages": list(chain.from_iterable(spans)),
            "vectors": pack_vectors(vectors),
            "embedding_model": services.embedder.name,
        }
        await services.database.run(
            "extraction/add_vectors", id=message.id, text=message.text, properties=properties
        )
