"""What may not be remembered about one user: secrets, and whatever their agent is told never to keep."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from memory_graph.model.conversations import Agent, Message
from memory_graph.model.vocabulary import PersonalKind
from memory_graph.safety.findings import Finding, merged
from memory_graph.safety.personal import find_personal
from memory_graph.safety.secrets import find_secrets, is_doubtful

HIDDEN = "[hidden]"
_NO_COINCIDENCE = 12


@dataclass(frozen=True)
class Policy:
    kinds: tuple[PersonalKind, ...] = ()
    patterns: tuple[str, ...] = ()
    known_secrets: frozenset[str] = frozenset()
    """Found in the user's messages, beyond doubt. Out of its sentence, a password looks like any other word."""

    @classmethod
    def of(cls, agent: Agent, known_secrets: frozenset[str] = frozenset()) -> "Policy":
        return cls(agent.never_remember, agent.never_remember_patterns, known_secrets)

    def within(self, turn: Iterable[Message]) -> "Policy":
        """Returns the policy for a turn, in which even its doubtful secrets are hidden wherever they are repeated."""
        doubtful = {secret for message in turn for secret in secrets_of(message) if is_doubtful(secret)}
        return replace(self, known_secrets=self.known_secrets | doubtful) if doubtful else self

    def secrets_in(self, text: str) -> list[Finding]:
        return merged([*find_secrets(text), *self._echoes_in(text)])

    def personal_in(self, text: str) -> list[Finding]:
        return find_personal(text, self.kinds, self.patterns) if self.kinds or self.patterns else []

    def findings_in(self, text: str, *, searched: bool = False) -> list[Finding]:
        """Returns all that must be hidden in a text.

        A text that was `searched` for secrets when it was stored is not searched again.
        """
        secrets = self._echoes_in(text) if searched else self.secrets_in(text)
        return merged([*secrets, *self.personal_in(text)])

    def redact(self, text: str) -> str:
        return redacted(text, self.findings_in(text), 0, len(text))

    def _echoes_in(self, text: str) -> list[Finding]:
        found = self._echo.finditer(text) if self.known_secrets else ()
        return [Finding(each.start(), each.end(), "secret") for each in found]

    @cached_property
    def _echo(self) -> re.Pattern[str]:
        """Matches any known secret. A short one, such as a PIN, counts only as a word of its own."""
        values = sorted(self.known_secrets, key=len, reverse=True)
        forms = (
            re.escape(v) if len(v) >= _NO_COINCIDENCE else rf"(?<!\w){re.escape(v)}(?!\w)" for v in values
        )
        return re.compile("|".join(forms))


def secrets_of(message: Message) -> list[str]:
    return [message.text[start:end] for start, end in message.secret_spans]


def clean_stretches(findings: list[Finding], start: int, end: int) -> list[tuple[int, int]]:
    """What lies before, between and after the findings within a span. Some may be empty."""
    stretches = []
    for found in findings:
        if found.start < end and start < found.end:
            stretches.append((start, max(start, found.start)))
            start = min(found.end, end)
    return [*stretches, (start, end)]


def redacted(text: str, findings: list[Finding], start: int, end: int) -> str:
    return HIDDEN.join(text[left:right] for left, right in clean_stretches(findings, start, end))
