"""How well a user's correction of the agent is told from other answers, on model-labelled exchanges.

python -m benchmarks.corrections heldout
"""

import asyncio
import json
import re
from pathlib import Path

import typer

from memory_graph.data_folder import cache_dir
from memory_graph.entailment.corrections import find_dissent
from memory_graph.entailment.judging import Entailment

_DENIAL = re.compile(r"\b(no|not|never|wrong|actually|nunca|mal)\b|n't\b", re.IGNORECASE)


async def _judge(rows: list[dict[str, str]]) -> list[bool]:
    model = Entailment(cache_dir())
    return [any(await find_dissent(model, row["answer"], [row["memory"]])) for row in rows]


def main(part: str = typer.Argument(help="tuning or heldout")) -> None:
    lines = (
        (Path(__file__).parent / "data" / f"corrections_{part}.jsonl")
        .read_text(encoding="utf-8")
        .splitlines()
    )
    rows = [json.loads(line) for line in lines]
    methods = {
        "Words of denial": [bool(_DENIAL.search(row["answer"])) for row in rows],
        "Rastro": asyncio.run(_judge(rows)),
    }
    for name, verdicts in methods.items():
        real, other = (
            [found for row, found in zip(rows, verdicts, strict=True) if row["corrects"] == wanted]
            for wanted in (True, False)
        )
        print(
            f"{name}: {sum(real)} of {len(real)} corrections found, {sum(other)} of {len(other)} other answers mistaken"
        )


if __name__ == "__main__":
    typer.run(main)
