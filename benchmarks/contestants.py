"""Rastro and its peers behind one face, so that a benchmark can give them turns."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Protocol

from benchmarks.floors import Floors
from benchmarks.harness import TEN_HITS, Rastro, timed
from benchmarks.locomo import TOP, Conversation
from benchmarks.peer_processes import Call

_DEPTH = 50
_TURNS_IN_A_SESSION = 10
# The peers extract nothing, so Rastro's extraction waits until its import has been timed.
_HOLD_JOBS = """
MATCH (counter:Counter {owner_id: $id}) SET counter.busy_until = datetime() + duration({hours: $hours})
"""
_SOURCES = (
    "query ($id: ID!, $text: String!) { user(id: $id) { recall(query: $text) { messages { externalId } } } }"
)


class Contestant(Protocol):
    """Times are in milliseconds, and questions are about the conversation that was added last."""

    def add(self, conversation: Conversation) -> float: ...

    def find(self, question: str) -> Iterable[str]:
        """The ids of messages, best first."""

    def search(self, question: str) -> float: ...

    def turns(self, questions: Sequence[str]) -> list[float]: ...


class Peer:
    def __init__(self, call: Call) -> None:
        self._call = call

    def add(self, conversation: Conversation) -> float:
        other = {conversation.user: conversation.assistant, conversation.assistant: conversation.user}
        messages = [
            {
                "id": m.id,
                "line": m.line,
                "at": m.at.isoformat(),
                "speaker": m.speaker,
                "listener": other[m.speaker],
            }
            for m in conversation.messages.values()
        ]
        self._call("empty")
        return self._call("add", messages)[0]

    def find(self, question: str) -> Iterable[str]:
        return list(self._call("search", question, _DEPTH)[1])

    def search(self, question: str) -> float:
        return self._call("search", question, TOP)[0]

    def turns(self, questions: Sequence[str]) -> list[float]:
        return []


class OverHttp:
    def __init__(self, rastro: Rastro, embedding_model: str) -> None:
        self._bolt, self._agent_id = rastro.bolt, rastro.client().create_agent()
        self._client = rastro.client(rastro.client().create_key("RUNTIME", self._agent_id))
        self.floors = Floors(rastro, self._client, embedding_model)
        self._names = (f"user-{number}" for number in count())
        self._user = self._user_id = ""

    def add(self, conversation: Conversation) -> float:
        """Its messages can be recalled once the calls return."""
        client, self._user = self._client, next(self._names)
        details = {"agentId": self._agent_id, "externalId": self._user}
        self._user_id = client.mutate("userCreate", "UserCreateInput", "user { id }", **details)["id"]
        self._bolt.execute_query(_HOLD_JOBS, id=self._user_id, hours=1)
        milliseconds, _ = timed(client.import_conversation, self._agent_id, conversation, self._user)
        self._bolt.execute_query(_HOLD_JOBS, id=self._user_id, hours=0)
        client.settle(self._agent_id)
        return milliseconds

    def find(self, question: str) -> Iterable[str]:
        hits = self._client(_SOURCES, id=self._user_id, text=question)["recall"]
        return (message["externalId"] for hit in hits for message in hit["messages"])

    def search(self, question: str) -> float:
        return timed(self._client, TEN_HITS, id=self._user_id, text=question)[0]

    def turns(self, questions: Sequence[str]) -> list[float]:
        """TEST sessions take the same path, and keep the user's history from growing as it is measured."""
        times, taken = [], []
        for number, question in enumerate(questions):
            if number % _TURNS_IN_A_SESSION == 0:
                session_id = self._client.start_session(self._agent_id, self._user, "TEST")
            milliseconds, turn = timed(self._client.prepare, session_id, question)
            self._client.complete(turn["id"], "I do remember that.")
            times.append(milliseconds)
            taken.append(turn["id"])
        self.floors.sample(taken)
        return times
