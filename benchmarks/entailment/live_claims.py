"""Has a real language model extract from people's messages, and prints each claim with what the check said.

    python -m benchmarks.entailment.live_claims realtalk.json --model openai/NAME --api-base URL

It takes the first turns of each chat in which the user speaks of themselves. Label the lines to score the check.
"""

import argparse
import json
import re
import time
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from benchmarks.harness import running_rastro

_OF_ONESELF = re.compile(r"\b(?:I|[Mm]y)\b")
_CLAIMS = """query ($id: ID!) { node(id: $id) { ... on Turn {
  extraction { state error } claims { text outcome reason source { quote } } } } }"""


def exchanges(chat: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for said, reply in pairwise(chain.from_iterable(chat["sessions"])):
        answered = (said["role"], reply["role"]) == ("USER", "ASSISTANT")
        if answered and 50 <= len(said["text"]) <= 250 and _OF_ONESELF.search(said["text"]):
            yield said["text"], reply["text"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chats", type=Path)
    parser.add_argument("--model", required=True)
    parser.add_argument("--api-base", required=True)
    parser.add_argument("--turns", type=int, default=8, help="from each chat")
    arguments = parser.parse_args()
    model = {"extraction_model": arguments.model, "extraction_api_base": arguments.api_base}
    patience = {
        "model_timeout_seconds": 900,
        "job_output_tokens": 400,
        "job_reasoning_tokens": 0,
        "job_attempts": 1,
        "job_threads": 5,
    }
    with running_rastro(**model, **patience, extraction_api_key="none") as rastro:
        client = rastro.client()
        agent_id, turns = client.create_agent(), {}
        for chat in json.loads(arguments.chats.read_bytes()):
            session_id = client.start_session(agent_id, chat["name"])
            for said, reply in islice(exchanges(chat), arguments.turns):
                turn_id = client.prepare(session_id, said, "id")["id"]
                client.complete(turn_id, reply)
                turns[turn_id] = {"said": said, "reply": reply}
        for turn_id, words in turns.items():
            while (turn := client(_CLAIMS, id=turn_id))["extraction"]["state"] not in ("DONE", "FAILED"):
                time.sleep(3)
            print(json.dumps(words | turn, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
