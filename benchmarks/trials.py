"""A conversation indexed in this process, so that many rankings of it can be tried with no server."""

import asyncio
import hashlib
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import islice, takewhile
from pathlib import Path

import numpy as np

from benchmarks.customers import Found
from benchmarks.locomo import Conversation, Observation
from benchmarks.sets import Question
from memory_graph.embedding.embedders import Embedder
from memory_graph.model.vectors import Vectors
from memory_graph.ranking.index import IndexedMemory, IndexedMessage, RecallIndex
from memory_graph.ranking.ranking import Query, rank
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Utterance
from memory_graph.rules.essential import is_essential
from memory_graph.text.passages import Span, split_passages

_HITS = 100


@dataclass(frozen=True)
class CachedEmbedder:
    """Embeds each text once, and keeps its vector in a file for the model."""

    embedder: Embedder
    folder: Path

    def __call__(self, texts: Sequence[str]) -> Vectors:
        self.folder.mkdir(parents=True, exist_ok=True)
        keys = {text: hashlib.sha256(text.encode()).digest() for text in texts}
        with closing(sqlite3.connect(self.folder / f"{self.embedder.name}.sqlite", timeout=60)) as db, db:
            db.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")

            def stored(text: str) -> bytes:
                row = db.execute("SELECT vector FROM vectors WHERE key = ?", [keys[text]]).fetchone()
                return row[0] if row else b""

            if new := [text for text in keys if not stored(text)]:
                vectors = map(np.ndarray.tobytes, asyncio.run(self.embedder.embed(new)))
                rows = zip(map(keys.get, new), vectors, strict=True)
                db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
            return np.array([np.frombuffer(stored(text), np.float32) for text in texts])


class Trial:
    """Unlike a server, it withholds nothing, and has no other layer of the prompt."""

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
            self.index.put_memories(
                [IndexedMemory(id_, fact.text, vector, at, at, False, True, fact.sources)]
            )
            self.rows[id_, None] = Found(fact.text, fact.sources, is_memory=True)

    def essential_facts(self) -> list[Found]:
        """A prompt has these whatever its message."""
        return [found for found in self.rows.values() if found.is_memory and is_essential(found.text)]

    def query(self, question: Question, now: datetime) -> Query:
        vectors = self._embed([question.text[start:end] for start, end in split_passages(question.text)])
        context = self._embed(question.before) if question.before else None
        return Query(
            question.text, vectors, now, self._embed.embedder.name, context, " ".join(question.before)
        )

    def recall(self, query: Query) -> list[Found]:
        ranking = rank(self.index, query)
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
                self.index.put_messages(
                    [IndexedMessage(*place, said.role, said.speaker, said.text, said.at, *passages)]
                )


def extracted_facts(conversation: Conversation) -> list[Observation]:
    """The rule engine's, with only the last on each topic."""
    facts = {}
    for said in conversation.messages.values():
        for candidate in extract_by_rules([Utterance(said.id, said.role, said.text, said.at)], []).candidates:
            facts[candidate.topic or candidate.text] = Observation(candidate.text, (said.id,))
    return list(facts.values())
