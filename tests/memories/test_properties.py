"""Any mix of turns, extraction, edits, deletions and restores keeps the product's promises."""

import json
import re
from itertools import count

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support.api import memory_in
from tests.support.model import data_of, fact

MARKER = re.compile(r"zq\d+x")
pick = st.integers(0, 100)


def echoes_its_memory(request):
    """The worst case for side doors: a model that repeats every marker it is shown."""
    return " ".join(["About hobbies:", *sorted(set(MARKER.findall(json.dumps(request["messages"]))))])


def extracts(request):
    said = data_of(request)["sentences"][0]["text"]
    return fact(f"Collects {MARKER.search(said)[0]}.") if said.startswith("I collect") else {"facts": []}


def machine(api, model, cypher):
    markers = (f"zq{n}x" for n in count())

    class Memory(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.user = api.agent(findsUses=False).user()
            self.facts = {}  # By id: its current marker.
            self.deleted, self.replaced, self.sent = set(), set(), {}
            self.start()

        @property
        def gone(self):
            return self.replaced | {self.facts[id] for id in self.deleted}

        def one_of(self, ids, n):
            return sorted(ids)[n % len(ids)]

        def chat(self, session, message, forbidden):
            turn = session.chat(message)
            self.sent[turn["id"]] = model.requests["chat"][-1]["messages"]
            assert not forbidden & set(MARKER.findall(json.dumps(self.sent[turn["id"]])))
            self.user.agent.settle()
            return turn

        def start(self):
            self.session, self.gone_before_it = self.user.session(), self.gone

        @rule(end=st.booleans())
        def start_a_session(self, end):
            if end:
                self.session.end()
            self.start()

        @rule()
        def state_a_fact(self):
            marker = next(markers)
            turn = self.chat(self.session, f"I collect {marker}.", self.gone_before_it)
            [learned] = api.node(turn["id"], "extracted { id }")["extracted"]
            self.facts[learned["id"]] = marker

        @rule()
        def ask(self):
            turn = self.chat(self.session, "What about my hobbies? What do I collect?", self.gone_before_it)
            system = memory_in(self.sent[turn["id"]])
            assert set(MARKER.findall(system)) == set(self.facts.values()) - self.gone

        @rule(of_agent=st.booleans())
        def add(self, of_agent):
            marker = next(markers)
            self.facts[(self.user.agent if of_agent else self.user).add_fact(f"Stocks {marker}.")["id"]] = (
                marker
            )

        @precondition(lambda self: self.facts.keys() - self.deleted)
        @rule(n=pick)
        def edit(self, n):
            id, marker = self.one_of(self.facts.keys() - self.deleted, n), next(markers)
            api.edit({"id": id}, f"Restores {marker}.")
            self.replaced.add(self.facts[id])
            self.facts[id] = marker

        @precondition(lambda self: self.facts)
        @rule(n=pick)
        def delete(self, n):
            self.deleted.add(api.act("factDelete", {"id": self.one_of(self.facts, n)})["id"])

        @precondition(lambda self: self.deleted)
        @rule(n=pick)
        def restore(self, n):
            self.deleted.remove(api.act("factRestore", {"id": self.one_of(self.deleted, n)})["id"])
            self.gone_before_it &= self.gone

        @rule()
        def reprocess(self):
            self.session.reprocess()

        @precondition(lambda self: self.sent)
        @rule(n=pick)
        def note(self, n):
            api.do(
                "noteAdd", "note { id }", turnId=self.one_of(self.sent, n), text="NOTED", betterReply="NOTED"
            )

        @rule()
        def try_it_in_test(self):
            state = "MATCH (n:Memory|Change|Derived {agent_id: $id}) RETURN properties(n) ORDER BY n.id"
            session, marker = self.user.session("TEST"), next(markers)
            self.chat(
                session, "What do I collect?", self.gone
            )  # It may ask for a withheld text to be rebuilt.
            before = cypher(state, id=self.user.agent.id)
            self.chat(session, f"I collect {marker}.", self.gone)
            session.end()
            assert cypher(state, id=self.user.agent.id) == before
            self.replaced.add(marker)

        @invariant()
        def no_note_reaches_a_model(self):
            assert "NOTED" not in json.dumps(model.requests)

        def teardown(self):
            self.chat(self.user.session(), "What about my hobbies? What do I collect?", self.gone)
            for id, prompt in self.sent.items():
                turn = api.node(
                    id,
                    "manifest { messages injections { item { id } revision } } session { verify { intact } }",
                )
                assert json.dumps(turn["manifest"]["messages"]) == json.dumps(prompt)
                assert turn["session"]["verify"]["intact"]
                edges = cypher(
                    "MATCH (i)-[e:INJECTED_IN]->(:Turn {id: $id}) RETURN i.id AS id, e.revision AS n", id=id
                )
                listed = {(each["item"]["id"], each["revision"]) for each in turn["manifest"]["injections"]}
                assert sorted((edge["id"], edge["n"]) for edge in edges) == sorted(listed)
            model.requests.clear()

    return Memory


def test_promises_hold_under_any_mix_of_turns_and_interventions(serve, model, cypher):
    model.usual |= {"chat": echoes_its_memory, "extractor": extracts}
    api = serve(chat=True, extractor=True, core_tokens=5000, core_fact_tokens=5000)
    effort = settings(
        max_examples=8,
        stateful_step_count=25,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )

    run_state_machine_as_test(seed(2024)(machine(api, model, cypher)), settings=effort)
