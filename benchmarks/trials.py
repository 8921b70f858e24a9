"""A conversation indexed in this process, so that many rankings of it can be tried with no server."""

import asyncio
import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice, takewhile
from pathlib import Path

import numpy as np

from benchmarks.customers import Found
from benchmarks.locomo import Conversation, Observation
from memory_graph.embedding.embedders import Embedder
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.model.vectors import Vectors, pack_vectors, unpack_vectors
from memory_graph.ranking.index import IndexedMemory, IndexedMessage, RecallIndex
from memory_graph.ranking.ranking import Query, rank
from memory_graph.ranking.weights import Weights
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Utterance
from memory_graph.text.passages import Span, split_passages

_HITS = 50


@dataclass(frozen=True)
class CachedEmbedder:
    embedder: Embedder
    folder: Path

    def __call__(self, texts: Sequence[str]) -> Vectors:
        key = hashlib.sha256(repr((EMBEDDING_MODELS[self.embedder.name], list(texts))).encode()).hexdigest()
        if not (self.folder / key).exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / key).write_bytes(pack_vectors(asyncio.run(self.embedder.embed(texts))))
        return unpack_vectors((self.folder / key).read_bytes(), len(texts))


class Trial:
    """It leaves out one thing that a server does: withholding the words that a replaced fact came from."""

    def __init__(
        self, conversation: Conversation, facts: Sequence[Observation], embed: CachedEmbedder
    ) -> None:
        self.conversation = conversation
        self.index = RecallIndex()
        self.rows: dict[tuple[str, Span | None], Found] = {}
        """In the order of the index's."""
        self._embed = embed
        self._put_messages()
        for number, (fact, vector) in enumerate(
            zip(facts, embed([each.text for each in facts]), strict=True)
        ):
            id_, at = f"fact {number}", conversation.messages[fact.sources[0]].at
            self.index.put_memory(IndexedMemory(id_, fact.text, vector, at, at, False, True, fact.sources))
            self.rows[id_, None] = Found(fact.text, fact.sources, is_memory=True)

    def queries(self, turns: Sequence[Sequence[str]], now: datetime) -> Iterator[Query]:
        """Each of `turns` is a question, after any messages that lead up to it."""
        vectors = iter(self._embed([text for texts in turns for text in texts]))
        for *before, text in turns:
            context = np.array(list(islice(vectors, len(before))))
            yield Query(text, next(vectors)[None], now, context if before else None, " ".join(before))

    def recall(self, query: Query, weights: Weights) -> list[Found]:
        ranking = rank(self.index, query, weights=weights)
        hits = takewhile(lambda hit: hit.score >= ranking.cut_off, islice(ranking, _HITS))
        return [self.rows[hit.item_id, hit.span] for hit in hits]

    def _put_messages(self) -> None:
        spans = {said.id: split_passages(said.text) for said in self.conversation.messages.values()}
        for said in self.conversation.messages.values():
            self.rows |= {
                (said.id, (a, b)): Found(said.text[a:b], [said.id], False) for a, b in spans[said.id]
            }
        vectors = iter(self._embed([found.text for found in self.rows.values()]))
        for session in self.conversation.sessions:
            for position, said in enumerate(session.messages):
                place = (said.id, str(session.number), position)
                passages = spans[said.id], np.array(list(islice(vectors, len(spans[said.id]))))
                self.index.put_message(
                    IndexedMessage(*place, said.role, said.speaker, said.text, said.at, *passages)
                )


def extracted_facts(conversation: Conversation) -> list[Observation]:
    """The rule engine's, with only the last on each topic."""
    facts = {}
    for said in conversation.messages.values():
        for candidate in extract_by_rules([Utterance(said.id, said.role, said.text, said.at)], []).candidates:
            facts[candidate.topic or candidate.text] = Observation(candidate.text, (said.id,))
    return list(facts.values())


def observed_facts(conversation: Conversation) -> list[Observation]:
    """LoCoMo's model-written ones, with no subject, like Rastro's: "Paints", not "Melanie paints"."""
    facts = []
    for observation in conversation.observations:
        speaker = conversation.messages[observation.sources[0]].speaker
        text = re.sub(rf"^{re.escape(speaker)}('s)? ", "", observation.text)
        facts.append(Observation(text[:1].upper() + text[1:], observation.sources))
    return facts
