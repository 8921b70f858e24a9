"""Mixed turns, edits, erasures and traces from many clients. Exits with 1 on any error, broken seal or leak.

    python -m benchmarks.soak PATH/TO/locomo.json

Two clients share each user, so that an erasure meets the other's turns. A refusal that such a race should
give is counted, and any other is an error. The cache may grow with the users' histories, up to its setting. The
rest of the server's memory must be level: at the end of the run, within 2% of what it was half way.
"""

import json
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import typer

from benchmarks.harness import Client, Refused, machine, running_rastro, timed
from benchmarks.locomo import load_conversations

_MIX = {"turn": 70, "trace": 14, "edit": 7, "delete": 3, "erase_fact": 3, "end": 2.5, "erase_user": 0.5}
_SAMPLES = 100
_LEVEL = 0.02
_CITIES = ("Quito", "Lima", "Leeds", "Porto", "Osaka", "Accra")
_PASTIMES = ("chess", "rowing", "jazz", "pottery", "fencing", "origami", "surfing", "opera")
_USER = """query ($agent: ID!, $user: String!) { agent(id: $agent) { user(externalId: $user) {
  id facts(last: 10) { nodes { id } } } } }"""
_TRACE = """query ($id: ID!) { fact(id: $id) { text extractedAt { quote turn { index session { number } } }
  injections(last: 20) { totalCount nodes { text rank turn { index at reply { text } } } } } }"""
_CHANGE = "mutation ($id: ID!) { %s(id: $id%s) { userErrors { code message } } }"


@dataclass
class Visitor:
    client: Client
    agent_id: str
    user: str
    texts: Sequence[str]
    chance: random.Random
    session_id: str | None = None

    def run(self, until: float, pause: float) -> Counter[str]:
        done: Counter[str] = Counter()
        while time.monotonic() < until:
            time.sleep(pause)
            [action] = self.chance.choices(list(_MIX), list(_MIX.values()))
            try:
                done[action if self._do(action) else "found nothing to act on"] += 1
            except Refused as refusal:
                if not any(word in str(refusal) for word in ("erased", "is deleted")):
                    raise
                done["refused after an erasure or deletion"] += 1
                self.session_id = None
        return done

    def _do(self, action: str) -> bool:
        """Whether there was anything to do it to."""
        client, chance = self.client, self.chance
        if action == "turn":
            self.session_id = self.session_id or client.start_session(self.agent_id, self.user)
            facts = f"I live in {chance.choice(_CITIES)}.", f"I love {chance.choice(_PASTIMES)}."
            turn = client.prepare(self.session_id, chance.choice((*facts, *chance.choices(self.texts, k=4))))
            client.complete(turn["id"], chance.choice(self.texts))
            return True
        if action == "end":
            ending, self.session_id = self.session_id, None
            return bool(ending and client(_CHANGE % ("sessionEnd", ""), id=ending))
        user = client(_USER, agent=self.agent_id, user=self.user)["user"]
        if not (subjects := user and ([user] if action == "erase_user" else user["facts"]["nodes"])):
            return False
        operation = {
            "trace": _TRACE,
            "edit": _CHANGE % ("factEdit", f', text: "Likes {chance.choice(_PASTIMES)} best."'),
            "delete": _CHANGE % ("factDelete", ""),
            "erase_fact": _CHANGE % ("factErase", ""),
            "erase_user": _CHANGE % ("userErase", ""),
        }[action]
        return bool(client(operation, id=chance.choice(subjects)["id"]))


def growth(memory: Sequence[tuple[float, float]]) -> float:
    """Returns how much it grew over the second half, from that half's first fifth to its last."""
    rest, tenth = [held - cache for held, cache in memory[len(memory) // 2 :]], len(memory) // 10
    return median(rest[-tenth:]) / median(rest[:tenth]) - 1


def main(
    path: Path,
    minutes: float = 60,
    clients: int = 32,
    pause: float = 0,
    uses: bool = True,
    user_cache_megabytes: float = 128,
) -> None:
    texts = [message.text for talk in load_conversations(path) for message in talk.messages.values()]
    with (
        running_rastro(user_cache_megabytes=user_cache_megabytes) as rastro,
        ThreadPoolExecutor(clients) as pool,
    ):
        agent_id = rastro.client().create_agent(uses)
        rastro.client().add_fact(agent_id, None, "Returns are free for 30 days.")
        key, until = rastro.client().create_key("BUILDER", agent_id), time.monotonic() + minutes * 60
        visitors = [
            Visitor(rastro.client(key), agent_id, f"user-{n // 2}", texts, random.Random(n))
            for n in range(clients)
        ]
        running, memory = [pool.submit(visitor.run, until, pause) for visitor in visitors], []
        while wait(running, minutes * 60 / _SAMPLES).not_done:
            memory.append((rastro.megabytes, rastro.cache_megabytes))
        failures = [repr(each.exception()) for each in running if each.exception()]
        done = sum((each.result() for each in running if not each.exception()), Counter[str]())
        behind, _ = timed(rastro.client().settle, agent_id)

        failed = rastro.client()("query ($id: ID!) { agent(id: $id) { failedJobCount } }", id=agent_id)[
            "failedJobCount"
        ]
        lines = [json.loads(line) for line in rastro.log.read_text().splitlines() if line.startswith("{")]
        errors = [line for line in lines if line["level"] != "info" or line.get("status", 200) >= 500]
        errors += failures
        print(f"{machine()}; {clients} clients for {minutes:g} minutes\n{dict(done.most_common())}")
        tenths = (f"{held:.0f} ({cache:.0f})" for held, cache in memory[_SAMPLES // 20 :: _SAMPLES // 10])
        print(f"The server's MB in each tenth of the run, and its cache's: {', '.join(tenths)}")
        print(f"Its jobs ended {behind / 1000:.0f} s after its clients")
        print(f"Its cache aside, it grew by {growth(memory):.1%} over the second half")
        print(
            f"{len(errors)} warnings and errors, and {failed} failed jobs",
            *errors[:5],
            sep="\n",
            flush=True,
        )
        verified = subprocess.run(
            [sys.executable, "-m", "graph_api", "verify", "--data-dir", rastro.folder.path]
        )
    raise typer.Exit(1 if errors or failed or verified.returncode or growth(memory) > _LEVEL else 0)


if __name__ == "__main__":
    typer.run(main)
