"""Memory ends the same in whatever order turns are extracted from. This is the logic alone, with no database."""

import asyncio
import random
import zlib
from dataclasses import replace
from datetime import timedelta
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from memory_graph.cache.working_set import Changes, WorkingSet
from memory_graph.data_folder import cache_dir
from memory_graph.entailment.judging import Entailment
from memory_graph.extraction import settling
from memory_graph.extraction.claims import judge_all
from memory_graph.extraction.exchange import Exchange
from memory_graph.extraction.reading import Reading
from memory_graph.extraction.revisiting import turns_about
from memory_graph.memories.commitments import unsettled
from memory_graph.memories.draft import Draft
from memory_graph.memories.timeline import first_said
from memory_graph.model.conversations import Message, Session
from memory_graph.model.memories import Memory
from memory_graph.model.vectors import pack_vectors
from memory_graph.model.vocabulary import Role, SessionMode
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import OpenCommitment
from memory_graph.rules.fact_topics import topic_of
from memory_graph.settings import RULES
from memory_graph.text.terms import words
from tests.support.stories import BEGINNING, FACTS, story

NOW = BEGINNING - timedelta(days=1)  # Nothing has expired, so a model is shown everything.
ONE_WORDING_EACH = [each for each in FACTS if not {"moved", "wife", "love"} & set(words(each))]
HOMES = FACTS[:5]
COMPARED = (
    "text status state learned_at last_seen_at expires_at due_at tags session_id closings quarantined".split()
)
SEEDS = (*range(100, 120), 146)  # The last merges two promises that were closed and reopened.
rules = cache(extract_by_rules)
topic = cache(lambda text: topic_of(text, NOW))


def by_rules(exchange):
    promised = (OpenCommitment(row.id, row.text, row.promised_by) for row in exchange.known if row.state)
    return rules(tuple(exchange.utterances.values()), tuple(promised))


def like_a_model(exchange):
    """Gives no topics, and names only those conflicts that it is shown."""

    def restated(found):
        subject = [row for row in exchange.known if found.topic and topic(row.text)[0] == found.topic]
        rivals = tuple(row.id for row in subject if row.text != found.text)
        return replace(found, topic=None, value=None, replaces=rivals)

    proposal = by_rules(exchange)
    return replace(proposal, candidates=tuple(map(restated, proposal.candidates)))


def with_expiries(exchange):
    """Has each fact hold for a while that depends on the day it is said."""
    proposal, at = by_rules(exchange), next(iter(exchange.utterances.values())).at
    end = at + timedelta(days=1 + at.day * 7 % 5)
    lasting = (each if each.promised_by else replace(each, expires_at=end) for each in proposal.candidates)
    return replace(proposal, candidates=tuple(lasting))


def embed(text):
    vector = np.bincount([zlib.crc32(word.encode()) % 64 for word in words(text)], minlength=64)
    return (vector / np.linalg.norm(vector)).astype(np.float32)[None]


def builders_fact(text, days):
    whose = {"id": "fact", "agent_id": "agent", "owner_id": "user", "corrected": True}
    times = dict.fromkeys(("learned_at", "last_seen_at", "revised_at"), BEGINNING + timedelta(days))
    about = dict(zip(("topic", "value"), topic(text), strict=True))
    vector = {"vector": pack_vectors(embed(text)), "embedding_model": ""}
    return Memory(kind="FACT", text=text, provenance="BUILDER_AUTHORED", **whose, **times, **about, **vector)


class Embedder:
    name = ""

    async def embed(self, texts):
        return [embed(text) for text in texts]


class RememberingEntailment(Entailment):
    """The real model, which is asked about each pair once."""

    def __init__(self):
        super().__init__(cache_dir())
        self._judged = {}

    async def judge_one(self, *pair):
        if pair not in self._judged:
            self._judged[pair] = await super().judge_one(*pair)
        return self._judged[pair]


class Lane:
    """One user's memory and claims, and the jobs that are owed on them. It stands in for the database."""

    settings, embedder, entailment = SimpleNamespace(max_fact_chars=500), Embedder(), RememberingEntailment()

    def __init__(self, told, propose, written=()):
        self.memory, self.propose = WorkingSet("user"), propose
        self.turns = {f"turn{n:02}": self._messages(n, *turn) for n, turn in enumerate(told)}
        whose = {"agent_id": "agent", "owner_id": "user", "mode": SessionMode.LIVE}
        sessions = [
            Session.model_construct(id=said.session_id, started_at=said.at, **whose)
            for said, _ in self.turns.values()
        ]
        self.memory.apply(Changes(-1, 0, 0, sessions=sessions, memories=written))
        self.claims = {id: {} for id in self.turns}
        self.owed, self.runs = dict.fromkeys(self.turns, False), 0

    def now(self):
        return NOW

    def _messages(self, n, at, *texts):
        place = {"session_id": f"session{n}", "turn_id": f"turn{n:02}", "turn_index": 1}
        return [
            Message.model_construct(id=f"message{n:02}{i}", role=role, text=text, at=at, **place)
            for i, (role, text) in enumerate(zip((Role.USER, Role.ASSISTANT), texts, strict=True))
        ]

    def run(self, pick):
        asyncio.run(self._run(pick))
        return self

    async def _run(self, pick):
        while self.owed:
            self.runs += 1
            turn_id, self.draft = pick(list(self.owed)), Draft(self.memory, NOW)
            await self._extract(self.turns[turn_id], revisits=self.owed.pop(turn_id))
            counter = self.memory.counter
            self.memory.apply(Changes(counter, counter + 1, 0, memories=self.draft.changed))
            later = {
                id: " ".join(message.text for message in said)
                for id, said in self.turns.items()
                if id > turn_id and id not in self.owed
            }
            wanted = self.draft.revisited_turn_ids | turns_about(unsettled(self.draft), later)
            self.owed |= {id: True for id in later if id in wanted}

    async def _extract(self, messages, revisits):
        session = self.memory.sessions[messages[0].session_id]
        agent = SimpleNamespace(id="agent", type_label=None)
        position = SimpleNamespace(session=session, agent=agent, messages=messages)
        exchange = Exchange.of(messages, self.memory, self.memory, None, NOW)
        extractor = "model" if self.propose is like_a_model else RULES
        reading = Reading(self, position, exchange, extractor, revisits=revisits)
        await settling.settle(reading, await judge_all(reading, self.propose(exchange)))

    async def change_memories(self, owner_id, decide, *, author, first, and_then):
        transaction = SimpleNamespace(run=self._statement)
        await first(transaction)
        decide(self.draft)
        await and_then(transaction, self.draft)

    async def _statement(self, name, id=None, turn_id=None, claims=(), events=()):
        if name == "extraction/save_claims":
            return self.claims[turn_id].update({claim["id"]: claim for claim in claims})
        assert name == "extraction/lock_claims"
        messages = [(message.id, None, None) for message in self.turns[id]]
        return [{"withdrawn": False, "messages": messages, "claims": self.claims[id].values()}]

    def ending(self):
        """Each row, with other rows named by their first words, since ids differ from run to run."""
        rows = self.memory.memories
        return [
            {name: getattr(row, name) for name in COMPARED}
            | {"sources": sorted(source.order for source in row.sources)}
            | {"superseded_by": row.superseded_by_id and first_said(rows[row.superseded_by_id])}
            for row in sorted((row for row in rows.values() if not row.deleted_at), key=first_said)
        ]


@pytest.mark.parametrize(
    ("propose", "facts", "written"),
    [
        (by_rules, FACTS, []),
        (by_rules, HOMES, [builders_fact("Lives in Cusco.", days=-0.5)]),
        (by_rules, HOMES, [builders_fact("Lives in Oslo.", days=5.5)]),
        (like_a_model, ONE_WORDING_EACH, []),
        (with_expiries, FACTS, []),
    ],
    ids=["rules", "after a builder's fact", "around a builder's fact", "model", "expiries"],
)
def test_memory_ends_the_same_in_any_order(propose, facts, written, monkeypatch):
    monkeypatch.setattr(settling, "change_memories", Lane.change_memories)
    seen = set()
    for seed in SEEDS:
        told, chance = story(seed, 14, facts), random.Random(seed)
        in_order = Lane(told, propose, written).run(min)
        assert in_order.runs == len(told)
        seen |= {"HELD" if r["quarantined"] else r["state"] or r["status"] for r in in_order.ending()}

        for pick in (max, *[chance.choice] * 2):
            assert Lane(told, propose, written).run(pick).ending() == in_order.ending(), (seed, told)

    assert seen >= {"ACTIVE", "HELD" if written else "CONTRADICTED", "OPEN", "DONE", "ABANDONED"}
