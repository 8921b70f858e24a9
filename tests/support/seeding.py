"""Many facts at once, where saying each would take minutes. They go through the product's own write path."""

from memory_graph.memories.draft import change_memories
from memory_graph.model.ids import new_id
from memory_graph.model.memories import Memory
from memory_graph.model.vectors import pack_vectors
from memory_graph.model.vocabulary import ChangeKind


def seed_facts(owner, texts):
    """For a user or an agent."""

    async def seed(services):
        now, vectors = services.now(), await services.embedder.embed(texts)
        shared = {
            "agent_id": getattr(owner, "agent", owner).id,
            "owner_id": owner.id,
            "kind": "FACT",
            "provenance": "IMPORTED",
        }
        shared |= {"learned_at": now, "last_seen_at": now, "embedding_model": services.embedder.name}
        facts = [
            Memory(id=new_id("fact"), text=text, vector=pack_vectors(vector), **shared)
            for text, vector in zip(texts, vectors, strict=True)
        ]
        await change_memories(
            services, owner.id, lambda draft: [draft.add(f, ChangeKind.LEARNED) for f in facts]
        )
        return [fact.id for fact in facts]

    return owner.api.server.call(seed)
