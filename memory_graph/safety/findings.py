"""A stretch of text that must stay out of memory."""

from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Finding:
    start: int
    end: int
    """Both in code points of the text that was searched."""
    kind: str
    """A short phrase for a builder to read, such as "API key"."""


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """In order, with overlaps joined. Of two that start together, the one given first names the kind."""
    apart: list[Finding] = []
    for finding in sorted(findings, key=lambda each: each.start):
        if apart and finding.start < apart[-1].end:
            apart[-1] = replace(apart[-1], end=max(apart[-1].end, finding.end))
        else:
            apart.append(finding)
    return apart
