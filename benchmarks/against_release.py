"""Recall and turns on this checkout, against another checkout of Rastro, side by side.

    git worktree add /tmp/released COMMIT
    python -m benchmarks.against_release PATH/TO/locomo.json /tmp/released

Both run on this environment's packages, each with its own Neo4j. They take turns, so that drift falls on both.
"""

import os
from collections import defaultdict
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from unittest.mock import patch

import typer

from benchmarks.harness import Rastro, machine, running_rastro, spread, timed
from benchmarks.locomo import Conversation, load_conversations

_RECALL = (
    "query ($id: ID!, $text: String!) { user(id: $id) { recall(query: $text, limit: 10) { text score } } }"
)
_QUESTIONS_AT_A_GO = 10


class _Side:
    def __init__(self, rastro: Rastro, conversation: Conversation) -> None:
        admin = rastro.client()
        self._agent_id, self._user = admin.create_agent(), conversation.id
        self._user_id = admin.import_conversation(self._agent_id, conversation)
        admin.settle(self._agent_id)
        self._client = rastro.client(admin.create_key("RUNTIME", self._agent_id))
        self.milliseconds: dict[str, list[float]] = defaultdict(list)

    def ask(self, questions: list[str]) -> None:
        client, times = self._client, self.milliseconds
        session_id = client.start_session(self._agent_id, self._user, "TEST")
        for question in questions:
            times["recall"].append(timed(client, _RECALL, id=self._user_id, text=question)[0])
            took, turn = timed(client.prepare, session_id, question)
            times["turnPrepare"].append(took)
            times["turnComplete"].append(timed(client.complete, turn["id"], "I do remember that.")[0])


def main(
    locomo: Path, other: Path, embedding_model: str = "english", warm_up: int = 500, samples: int = 500
) -> None:
    conversation = load_conversations(locomo)[0]
    questions = (each.text for each in islice(cycle(conversation.questions), warm_up + samples))
    with ExitStack() as stack:
        sides = []
        for checkout in (other.resolve(), Path(__file__).parents[1]):
            with patch.dict(os.environ, PYTHONPATH=str(checkout)):
                rastro = stack.enter_context(running_rastro(embedding_model=embedding_model))
            sides.append(_Side(rastro, conversation))
        while some := list(islice(questions, _QUESTIONS_AT_A_GO)):
            for side in sides:
                side.ask(some)
    print(f"{machine()}; {embedding_model}; {samples} samples")
    for name in sides[0].milliseconds:
        theirs, ours = (side.milliseconds[name][warm_up:] for side in sides)
        print(
            f"{name:13} {median(ours) / median(theirs):.2f} times: here {spread(ours)}; there {spread(theirs)}"
        )


if __name__ == "__main__":
    typer.run(main)
