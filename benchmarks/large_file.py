"""The memory that `rastro import` takes for a file of 50 MB and one of 500, in each format.

    python -m benchmarks.large_file PATH/TO/locomo.json

A dry run reads, checks and orders the whole file, and compares it with the database. Storing 500 MB would take hours
of embedding, so the real import is stopped after it has stored for `--seconds`.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import IO

import psutil
import typer

from benchmarks.harness import Rastro, machine, running_rastro
from benchmarks.locomo import load_conversations

Talk = Sequence[str]

_ROLES = ("user", "assistant")
_START = 1_700_000_000


def as_csv(file: IO[str], talks: Iterator[Talk]) -> None:
    table = csv.writer(file)
    table.writerow(["ticket", "time", "role", "text"])
    for n, talk in enumerate(talks):
        table.writerows([n, _START + 600 * n + i, _ROLES[i % 2], text] for i, text in enumerate(talk))


def as_chatgpt(file: IO[str], talks: Iterator[Talk]) -> None:
    """One array on one line, as ChatGPT writes it."""
    for n, talk in enumerate(talks):
        nodes = {
            str(i): {
                "parent": str(i - 1),
                "message": {
                    "author": {"role": _ROLES[i % 2]},
                    "content": {"content_type": "text", "parts": [text]},
                    "create_time": _START + 600 * n + i,
                },
            }
            for i, text in enumerate(talk)
        }
        file.write(
            ("," if n else "[") + json.dumps({"id": n, "current_node": str(len(talk) - 1), "mapping": nodes})
        )
    file.write("]")


def write(
    path: Path, layout: Callable[[IO[str], Iterator[Talk]], None], texts: Sequence[str], megabytes: int
) -> None:
    said = cycle(texts)
    with path.open("w", encoding="utf-8", newline="") as file:

        def talks() -> Iterator[Talk]:
            while file.tell() < megabytes * 1e6:
                yield [" ".join(islice(said, 4)) for _ in range(40)]

        layout(file, talks())


def measure(rastro: Rastro, arguments: Sequence[object], seconds: float | None = None) -> str:
    environment = os.environ | {
        "RASTRO_DATA_DIR": str(rastro.folder.path),
        "RASTRO_EMBEDDING_MODEL": "english",
    }
    command = [sys.executable, "-m", "graph_api", "import", *map(str, arguments), "--user", "ana"]
    started, peak, storing_since = time.monotonic(), 0, None
    with tempfile.NamedTemporaryFile("w+") as log:
        process = psutil.Popen(command, env=environment, stdout=log, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
            if seconds and "Importing..." in Path(log.name).read_text():
                storing_since = storing_since or time.monotonic()
                if time.monotonic() - storing_since > seconds:
                    process.terminate()
            time.sleep(0.1)
        output = Path(log.name).read_text()
    if process.returncode and not storing_since:
        raise RuntimeError(output)
    found = next(line for line in output.splitlines() if line.startswith("Found"))
    return f"at most {peak / 1e6:.0f} MB, {time.monotonic() - started:.0f} s. {found}"


def main(path: Path, megabytes: int = 500, seconds: float = 60) -> None:
    texts = [message.text for talk in load_conversations(path) for message in talk.messages.values()]
    with running_rastro(embedding_model="english") as rastro, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "history")
        arguments = [file, "--agent", rastro.client().create_agent()]
        print(machine())
        for layout in (as_csv, as_chatgpt):
            for size in (megabytes // 10, megabytes):
                write(file, layout, texts, size)
                print(
                    f"{layout.__name__}, {size} MB, dry run: {measure(rastro, [*arguments, '--dry-run'])}",
                    flush=True,
                )
        print(f"The last, stored for {seconds:.0f} s: {measure(rastro, arguments, seconds)}")


if __name__ == "__main__":
    typer.run(main)
