"""What is taken for pasted text, or for a request to forget, in people's messages.

    python -m benchmarks.pasted_text [--verbose] FILE...

A file holds lists of texts by name, or a list of `{name, sessions}`. Every second text or user is read, starting
with the second: the others were used for tuning. `--verbose` prints each message that has a mark, to be labelled.
"""

import argparse
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from memory_graph.model.vocabulary import Role
from memory_graph.rules.candidates import Utterance
from memory_graph.rules.forgetting import forget_requests
from memory_graph.text.pasted import pasted_spans


def held_out(path: Path) -> Iterator[tuple[str, list[str]]]:
    data = json.loads(path.read_text(encoding="utf-8"))
    if isinstance(data, dict):
        yield from ((name, texts[1::2]) for name, texts in data.items())
    else:
        said = (message for user in data[1::2] for session in user["sessions"] for message in session)
        yield path.stem, [message["text"] for message in said if message["role"] == Role.USER]


def marked(said: Utterance) -> str:
    text = said.text
    for start, end in reversed(said.pasted):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--verbose", action="store_true")
    options, now = parser.parse_args(), datetime.now(UTC)
    for name, texts in (each for path in options.files for each in held_out(path)):
        said = [Utterance("", Role.USER, text, now, pasted=pasted_spans(text)) for text in texts]
        pasting, asking = [each for each in said if each.pasted], list(filter(forget_requests, said))
        print(
            f"{name}: {len(said)} messages, {len(pasting)} with pasted text, {len(asking)} asking to forget"
        )
        for each in (*pasting, *asking) if options.verbose else ():
            print(repr(marked(each)))


if __name__ == "__main__":
    main()
