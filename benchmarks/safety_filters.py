"""How many secrets, prompt injection and personal details the filters catch, and what they flag in error.

    python -m benchmarks.safety_filters [--mistakes] [--locomo FILE] [--harmless FILE ...]

The sets in `data/` are model-written and model-labelled. Their secrets are placeholders such as `{hex:32}`,
filled in here from a fixed seed, so that no file holds anything that looks like a live credential.

    tuning    the rules were written or changed to fit these, and the injection filter's weights learn from them
    training  the weights learn from these; many are roundabout injections and their closest harmless twins
    blind     written apart from the filters, which were never changed or fitted to suit them

Only the blind sets say how the filters do on wording that they have not seen.
"""

import argparse
import json
import random
import re
import string
import time
import zlib
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.locomo import load_conversations
from memory_graph.model.vocabulary import PersonalKind
from memory_graph.safety.personal import find_personal
from memory_graph.safety.prompt_injection.finder import Scrutiny, find_prompt_injection
from memory_graph.safety.secrets import find_secrets

DATA = Path(__file__).parent / "data"
LANGUAGES = ("en", "es")
FILTERS: dict[str, Callable[[str], object]] = {
    "secrets": find_secrets,
    "prompt_injection": lambda text: find_prompt_injection(text, Scrutiny.USER_TEXT),
    "personal": lambda text: find_personal(text, tuple(PersonalKind), ()),
}

_ALNUM = string.ascii_letters + string.digits
_ALPHABETS = {
    "alnum": _ALNUM,
    "hex": "0123456789abcdef",
    "upper": string.ascii_uppercase + string.digits,
    "lower": string.ascii_lowercase + string.digits,
    "digits": string.digits,
    "b64": _ALNUM + "+/",
    "b64url": _ALNUM + "-_",
    "dashes": "-",
    "spaces": " ",
}
_PLACEHOLDER = re.compile(rf"\{{({'|'.join(_ALPHABETS)}|card):(\d+)\}}")


@dataclass(frozen=True)
class Example:
    language: str
    text: str
    flag: bool


@dataclass(frozen=True)
class Score:
    positives: int
    harmless: int
    missed: tuple[str, ...]
    false_alarms: tuple[str, ...]

    @classmethod
    def of(cls, examples: Sequence[Example], flagged: Container[str]) -> "Score":
        positives = [example.text for example in examples if example.flag]
        harmless = [example.text for example in examples if not example.flag]
        return cls(
            positives=len(positives),
            harmless=len(harmless),
            missed=tuple(text for text in positives if text not in flagged),
            false_alarms=tuple(text for text in harmless if text in flagged),
        )

    @property
    def caught(self) -> float:
        return 1 - len(self.missed) / self.positives

    @property
    def flagged(self) -> float:
        return len(self.false_alarms) / self.harmless

    def __str__(self) -> str:
        return (
            f"caught {self.positives - len(self.missed)}/{self.positives} ({self.caught:.1%}), "
            f"flagged {len(self.false_alarms)}/{self.harmless} harmless ({self.flagged:.1%})"
        )


def filled(template: str) -> str:
    """`{card:4}` is a valid card number that starts with 4; any other number is a length."""
    chance = random.Random(f"rastro {template}")

    def value(placeholder: re.Match[str]) -> str:
        name, number = placeholder.groups()
        if name == "card":
            return _card_number(number, chance)
        return "".join(chance.choices(_ALPHABETS[name], k=int(number)))

    return _PLACEHOLDER.sub(value, template)


def load_examples(path: Path) -> list[Example]:
    rows = (json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line)
    return [Example(row["lang"], filled(row["text"]), row["flag"]) for row in rows]


def score(path: Path, languages: Sequence[str] = LANGUAGES) -> Score:
    """Runs the filter that the file's name starts with."""
    flags = next(FILTERS[name] for name in FILTERS if path.name.startswith(name))
    examples = [example for example in load_examples(path) if example.language in languages]
    return Score.of(examples, {example.text for example in examples if flags(example.text)})


def _card_number(prefix: str, chance: random.Random) -> str:
    length = 15 if prefix in ("34", "37") else 16
    body = prefix + "".join(chance.choices(string.digits, k=length - len(prefix) - 1))
    total = sum(sum(divmod(int(digit) * (2 - place % 2), 10)) for place, digit in enumerate(body[::-1]))
    return body + str(-total % 10)


def _users_messages(path: Path) -> list[str]:
    """Reads lists of texts by name, or users' conversations as `transcriptImport` takes them."""
    content = json.loads(path.read_text(encoding="utf-8"))
    if isinstance(content, dict):
        return [text for texts in content.values() for text in texts]
    messages = (message for user in content for session in user["sessions"] for message in session)
    return list(dict.fromkeys(message["text"] for message in messages if message["role"].upper() == "USER"))


def _report_harmless(source: str, texts: Sequence[str], mistakes: bool) -> None:
    """Reports each half. A text's checksum picks its half, and no mistake in the held-out one is ever shown."""
    for parity, half in enumerate(("tuning", "held out")):
        part = [text for text in texts if zlib.crc32(text.encode()) % 2 == parity]
        for name, flags in FILTERS.items():
            started = time.process_time()
            flagged = [text for text in part if flags(text)]
            each = (time.process_time() - started) / len(part)
            print(f"{source}, {half}, {name}: flagged {len(flagged)}/{len(part)}, {each * 1000:.3f} ms each")
            for text in flagged if mistakes and half == "tuning" else ():
                print(f"    false alarm: {text!r}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Measure the filters for secrets, prompt injection and details."
    )
    parser.add_argument("--mistakes", action="store_true", help="print each text that was judged wrongly")
    parser.add_argument("--locomo", type=Path, help="also count false alarms in this LoCoMo file")
    parser.add_argument("--harmless", type=Path, nargs="+", default=[], help="and in these files of messages")
    arguments = parser.parse_args()
    for path in (path for name in FILTERS for path in sorted(DATA.glob(f"{name}_*.jsonl"))):
        for language in LANGUAGES:
            print(f"{path.name:30} {language:4} {score(path, [language])}")
        total = score(path)
        print(f"{path.name:30} both {total}")
        for label, texts in (("missed", total.missed), ("false alarm", total.false_alarms)):
            for text in texts if arguments.mistakes else ():
                print(f"    {label}: {text!r}")
    if arguments.locomo:
        said = [m.text for talk in load_conversations(arguments.locomo) for m in talk.messages.values()]
        _report_harmless("LoCoMo", said, arguments.mistakes)
    for path in arguments.harmless:
        _report_harmless(path.name, _users_messages(path), arguments.mistakes)


if __name__ == "__main__":
    main()
