"""What must hold after the faults. Each check yields its violations."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from benchmarks.faults.callers import Servers
from benchmarks.faults.clients import say, start_session
from benchmarks.faults.cluster import Cluster, wait_until
from benchmarks.faults.ledger import Ledger, Prompt, Turn, markers_in, message_with, reply_to
from benchmarks.faults.model import Model
from memory_graph.store.database import blocking_driver

SETTLE_SECONDS = 180

_SESSIONS = "query ($id: ID!) { user(id: $id) { sessions(first: 200) { nodes { id } } } }"
_TURNS = """query ($id: ID!) { session(id: $id) { turns(first: 200) { nodes {
  id state messages { text } extraction { state }
  extracted { id text deletedAt erasure { id } sources { totalCount } history { kind } } } } } }"""
_VERIFY = "query ($id: ID!) { session(id: $id) { verify { intact detail } } }"
_UNFINISHED_JOBS = "MATCH (n:Job) WHERE NOT n.state IN $ends RETURN n.id, n.kind, n.state, n.error"
_UNFINISHED_TURNS = "MATCH (n:Turn) WHERE n.state <> 'COMPLETED' RETURN n.id, n.state, n.error"
_EVERYTHING = "MATCH (n) RETURN n.id, properties(n)"


@dataclass
class Checks:
    cluster: Cluster
    servers: Servers
    ledger: Ledger
    model: Model

    def violations(self) -> dict[str, list[str]]:
        self.prompt_every_user()
        wait_until(lambda: not self._cypher(_UNFINISHED_JOBS, ends=["DONE", "FAILED"]), SETTLE_SECONDS)
        checks = (self.lost_or_repeated, self.leaked, self.unverified, self.stuck)
        return {check.__name__: list(check()) for check in checks}

    def prompt_every_user(self) -> None:
        """Gives each user a turn in a new session, so that whatever was taken back has a later prompt."""
        for user in self.ledger.users:
            if not user.erased:
                chance = random.Random(f"{user.id}:{len(user.sessions)}")
                say(self.servers, self.ledger, chance, user, start_session(self.servers, user))

    def lost_or_repeated(self) -> Iterator[str]:
        """Every acknowledged session, turn, correction and revocation is there, once, and each turn has one fact."""
        for user in self.ledger.users:
            if not user.erased:
                listed = [each["id"] for each in self.servers.ask(_SESSIONS, id=user.id)["sessions"]["nodes"]]
                if sorted(listed) != sorted(user.sessions):
                    yield f"{user.id} has the sessions {listed}, not {list(user.sessions)}."
            for session_id, turns in user.sessions.items():
                stored = self.servers.ask(_TURNS, id=session_id)["turns"]["nodes"]
                if (ids := [each["id"] for each in stored]) != [turn.id for turn in turns]:
                    yield f"{session_id} has the turns {ids}, not {[turn.id for turn in turns]}."
                elif not user.erased:
                    for turn, found in zip(turns, map(_as_compared, stored), strict=True):
                        if found != _expected(turn):
                            yield f"{turn.id} is {found}, not {_expected(turn)}."
        for key_id, secret in self.ledger.revoked.items():
            if servers := self.servers.accepting(secret):
                yield f"{servers} take the revoked {key_id}."

    def leaked(self) -> Iterator[str]:
        """Nothing taken back is in a later prompt, nothing erased is in the store, and no user gets another's."""
        for prompt in (*self.model.prompts, *self.ledger.prepared):
            yield from self._leaks_in(prompt)
        for node_id, properties in self._cypher(_EVERYTHING):
            for marker in set(markers_in(str(properties))) & self.ledger.markers.keys():
                if self.ledger.markers[marker].erased:
                    yield f"{node_id} holds the erased {marker}."

    def unverified(self) -> Iterator[str]:
        """Every session verifies, erased or not."""
        for [session_id] in self._cypher("MATCH (n:Session) RETURN n.id"):
            if not (result := self.servers.ask(_VERIFY, id=session_id)["verify"])["intact"]:
                yield f"{session_id} does not verify: {result['detail']}"

    def stuck(self) -> Iterator[str]:
        """Every job is done, every turn is complete, and both servers say that all is well."""
        for row in (*self._cypher(_UNFINISHED_JOBS, ends=["DONE"]), *self._cypher(_UNFINISHED_TURNS)):
            yield f"Unfinished: {row}"
        for url in self.servers.urls:
            if (health := self.servers.get(url, "/health"))["status"] != "ok":
                yield f"{url}/health says {health}"

    def carried_over(self) -> int:
        """Counts the turns' prompts that hold a marker from another session, without which no leak could show."""
        prompts = (each for each in (*self.model.prompts, *self.ledger.prepared) if each.for_a_turn)
        known = self.ledger.markers
        return sum(
            len({known[name].session_id for name in each.markers & known.keys()}) > 1 for each in prompts
        )

    def _leaks_in(self, prompt: Prompt) -> Iterator[str]:
        """A prompt was built after its newest marker was born, however long it then took to reach the model.

        An edited or deleted text may stay in its own session's transcript, and a job may be shown it.
        """
        markers = {name: self.ledger.markers[name] for name in prompt.markers & self.ledger.markers.keys()}
        if not markers:
            return
        newest_name, newest = max(markers.items(), key=lambda each: each[1].born)
        for name, marker in markers.items():
            withheld = prompt.for_a_turn and marker.session_id != newest.session_id
            since = marker.withdrawn if withheld else marker.erased
            if marker.user is not newest.user:
                yield f"A prompt with {newest_name} holds another user's {name}."
            elif since and since < newest.born:
                kind = "turn's" if prompt.for_a_turn else "job's"
                yield f"The {kind} prompt with {newest_name} holds {name}, which had been taken back."

    def _cypher(self, text: str, **parameters: Any) -> list[list[Any]]:
        with blocking_driver(self.cluster.login, notifications_min_severity="OFF") as driver:
            return [list(record) for record in driver.execute_query(text, parameters).records]


def _as_compared(turn: dict[str, Any]) -> dict[str, Any]:
    facts = [
        "erased"
        if fact["erasure"] and not markers_in(fact["text"])
        else (fact["text"], fact["sources"]["totalCount"], [change["kind"] for change in fact["history"]])
        for fact in turn["extracted"]
    ]
    said = [message["text"] for message in turn["messages"]]
    return {
        "state": turn["state"],
        "extraction": turn["extraction"] and turn["extraction"]["state"],
        "said": len(said) if facts == ["erased"] else said,
        "facts": facts,
    }


def _expected(turn: Turn) -> dict[str, Any]:
    first, *edits = turn.markers
    history = ["LEARNED", *["EDITED"] * len(edits), *["DELETED"] * turn.deleted]
    return {
        "state": "COMPLETED",
        "extraction": "DONE",
        "said": 2 if turn.erased else [message_with(first), reply_to(first)],
        "facts": ["erased" if turn.erased else (f"Loves {turn.markers[-1]}.", 1, history)],
    }
