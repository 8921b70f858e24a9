"""A client that chats, edits, deletes, erases and revokes, and writes down what was acknowledged.

It has agents and users of its own, and sends one request at a time, so what each should hold is known exactly.
"""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from threading import Event

from benchmarks.faults.callers import Servers, Violation
from benchmarks.faults.ledger import Ledger, Prompt, Turn, User, markers_in, message_with, reply_to

ACTIONS = {
    *("chat", "prepare_and_complete", "end_session", "change_user", "revoke"),
    *("edit", "delete", "erase_fact", "erase_user", "erase_agent"),
}
_FACTS = "query ($id: ID!) { user(id: $id) { facts(last: 200) { nodes { id text } } } }"
_MOST_PAUSES = 5


class Client:
    _session_id: str

    def __init__(self, name: str, servers: Servers, ledger: Ledger, seed: int) -> None:
        self.done = Counter(dict.fromkeys(ACTIONS, 0))
        """It has every key from the start, since another thread reads it."""
        self.latest_learned = 0.0
        """When it first sent the latest turn whose fact it has seen."""
        self._name, self._servers, self._ledger = name, servers, ledger
        self._chance = random.Random(f"{seed}:{name}")
        self._begin_with_an_agent()

    def run(self, stop: Event, pause_seconds: float) -> None:
        """It slows down while extraction is behind, so that a backlog does not pass for a fault."""
        for action in self._actions():
            behind = sum(not turn.fact_id for turn in self._user.turns)
            if stop.wait(pause_seconds * (1 + min(behind, _MOST_PAUSES))):
                return
            self.done[action.__name__] += action()
            self._look_for_facts()

    def _actions(self) -> Iterator[Callable[[], bool]]:
        """Yields shuffled rounds, so that even a short run has every action. Each says whether it had a subject."""
        turns = [self.chat, self.prepare_and_complete] * 8
        corrections = [self.edit, self.delete, self.erase_fact] * 2
        while True:
            for ending in (self.erase_user, self.change_user, self.erase_agent, self.change_user):
                actions = [*turns, *corrections, self.revoke, self.end_session, self.end_session]
                self._chance.shuffle(actions)
                yield from (*actions, ending)

    def chat(self) -> bool:
        marker = self._ledger.new_marker(self._chance, self._user, self._session_id)
        details = {"sessionId": self._session_id, "message": message_with(marker), "idempotencyKey": marker}
        turn = self._servers.mutate("chat", "TurnInput", "turn { id }", key=self._token, **details)["turn"]
        self._user.sessions[self._session_id].append(Turn(turn["id"], [marker]))
        return True

    def prepare_and_complete(self) -> bool:
        say(self._servers, self._ledger, self._chance, self._user, self._session_id)
        return True

    def edit(self) -> bool:
        if turn := self._turn_with_a_fact():
            marker = self._ledger.new_marker(self._chance, self._user, None)
            self._servers.act_on("factEdit", str(turn.fact_id), f'text: "Loves {marker}."')
            self._ledger.take_back(turn.markers)
            turn.markers.append(marker)
        return bool(turn)

    def delete(self) -> bool:
        if turn := self._turn_with_a_fact():
            self._servers.act_on("factDelete", str(turn.fact_id))
            self._ledger.take_back(turn.markers)
            turn.deleted = True
        return bool(turn)

    def erase_fact(self) -> bool:
        if turn := self._turn_with_a_fact():
            self._servers.act_on("factErase", str(turn.fact_id))
            self._ledger.take_back(turn.markers, erased=True)
            turn.erased = True
        return bool(turn)

    def erase_user(self) -> bool:
        self._servers.act_on("userErase", self._user.id)
        self._note_erased([self._user])
        self._begin_with_a_user(self._user.agent_id, self._user.name)
        return True

    def erase_agent(self) -> bool:
        self._servers.act_on("agentErase", self._user.agent_id)
        self._note_erased([user for user in self._ledger.users if user.agent_id == self._user.agent_id])
        self._begin_with_an_agent()
        return True

    def change_user(self) -> bool:
        """Leaves the user and their agent as they are, for the checks."""
        self._begin_with_an_agent()
        return True

    def revoke(self) -> bool:
        """Revokes the key that made the user's token, which must end both on every server at once."""
        self._servers.act_on("apiKeyRevoke", next(iter(self._keys)))
        self._ledger.revoked |= self._keys
        for key_id, secret in self._keys.items():
            if servers := self._servers.accepting(secret):
                raise Violation(f"{servers} took {key_id} right after it was revoked.")
        self._make_keys()
        return True

    def end_session(self) -> bool:
        self._servers.act_on("sessionEnd", self._session_id)
        self._session_id = start_session(self._servers, self._user)
        return True

    def _begin_with_an_agent(self) -> None:
        agent = self._servers.mutate("agentCreate", "AgentCreateInput", "agent { id }", name=self._name)[
            "agent"
        ]
        self._begin_with_a_user(agent["id"], self._name)

    def _begin_with_a_user(self, agent_id: str, name: str) -> None:
        self._user = User(agent_id, name, id="")
        self._session_id = start_session(self._servers, self._user)
        self._ledger.users.append(self._user)
        self._make_keys()

    def _make_keys(self) -> None:
        make, user = ("apiKeyCreate", "ApiKeyCreateInput", "secret apiKey { id }"), self._user
        maker = self._servers.mutate(*make, role="RUNTIME", agentId=user.agent_id)
        token = self._servers.mutate(*make, key=maker["secret"], role="END_USER", userExternalId=user.name)
        self._keys = {each["apiKey"]["id"]: each["secret"] for each in (maker, token)}
        self._token = token["secret"]

    def _note_erased(self, users: list[User]) -> None:
        for user in users:
            self._ledger.take_back([marker for turn in user.turns for marker in turn.markers], erased=True)
            user.erased = True

    def _turn_with_a_fact(self) -> Turn | None:
        turns = [turn for turn in self._user.turns if turn.fact_id and not (turn.deleted or turn.erased)]
        draw = (
            self._chance.random()
        )  # One draw however many there are, so that timing does not shift the rest.
        return turns[int(draw * len(turns))] if turns else None

    def _look_for_facts(self) -> None:
        if not (unseen := {turn.markers[0]: turn for turn in self._user.turns if not turn.fact_id}):
            return
        for fact in self._servers.ask(_FACTS, id=self._user.id)["facts"]["nodes"]:
            for marker in unseen.keys() & markers_in(fact["text"]):
                unseen[marker].fact_id = fact["id"]
                self.latest_learned = max(self.latest_learned, self._ledger.markers[marker].born)


def start_session(servers: Servers, user: User) -> str:
    details = {"agentId": user.agent_id, "userExternalId": user.name, "externalId": str(len(user.sessions))}
    session = servers.mutate("sessionStart", "SessionStartInput", "session { id user { id } }", **details)[
        "session"
    ]
    user.id, user.sessions[session["id"]] = session["user"]["id"], []
    return str(session["id"])


def say(servers: Servers, ledger: Ledger, chance: random.Random, user: User, session_id: str) -> None:
    """Takes a turn with `turnPrepare` and `turnComplete`."""
    marker = ledger.new_marker(chance, user, session_id)
    details = {"sessionId": session_id, "message": message_with(marker), "idempotencyKey": marker}
    turn = servers.mutate("turnPrepare", "TurnInput", "turn { id manifest { messages } }", **details)["turn"]
    ledger.prepared.append(Prompt.of(turn["manifest"]["messages"], for_a_turn=True))
    servers.mutate(
        "turnComplete", "TurnCompleteInput", "turn { id }", turnId=turn["id"], reply=reply_to(marker)
    )
    user.sessions[session_id].append(Turn(turn["id"], [marker]))
