"""An agent's memories to doubt, ranked by how much counts against each for every time that it was used."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from memory_graph.model.vocabulary import DoubtKind
from memory_graph.store.database import Database, Row
from memory_graph.store.paging import Cursors, Page, Window

MOST_USES = 1000
"""Only so many of a memory's latest uses are read."""
FIRM_SCORE = 0.5
"""A claim that was kept with less has barely passed."""

_WEIGHTS = {
    DoubtKind.RATED_DOWN: 1.0,
    DoubtKind.NOTED: 1.0,
    DoubtKind.CORRECTED: 1.0,
    DoubtKind.GONE_AGAINST: 0.5,
    DoubtKind.CONFLICT: 1.0,
    DoubtKind.WEAK_CLAIM: 0.5,
}
_OF_THE_MEMORY = frozenset({DoubtKind.CONFLICT, DoubtKind.WEAK_CLAIM})
"""These need no use."""
_IMAGINED_USES = 10
"""Each memory starts with so many of the usual kind, or one bad reply in one would outrank nine in ten."""

_DOUBTS = Cursors("doubts", (int, str))
_EVIDENCE = Cursors("evidence", (str, str))


class DoubtEvidence(NamedTuple):
    kind: DoubtKind
    memory_id: str
    turn_id: str | None
    claim_id: str | None = None
    rival_id: str | None = None


class Reason(NamedTuple):
    kind: DoubtKind
    evidence: list[DoubtEvidence]

    def page(self, window: Window) -> Page[DoubtEvidence]:
        return _EVIDENCE.page(
            [([each.turn_id or "", each.rival_id or ""], each) for each in self.evidence], window
        )


@dataclass
class Doubt:
    memory_id: str
    use_count: int
    evidence: list[DoubtEvidence] = field(default_factory=list)
    score: float = 0

    @property
    def reasons(self) -> list[Reason]:
        """The weightiest first. A single reply that went against it is not yet a reason."""
        counts = Counter(each.kind for each in self.evidence)
        kinds = [kind for kind in DoubtKind if counts[kind] > (kind == DoubtKind.GONE_AGAINST)]
        kinds.sort(key=lambda kind: -counts[kind] * _WEIGHTS[kind])
        return [Reason(kind, [each for each in self.evidence if each.kind == kind]) for kind in kinds]

    def weight(self, *, of_uses_only: bool = False) -> float:
        counted = (each for each in self.reasons if not (of_uses_only and each.kind in _OF_THE_MEMORY))
        return sum(_WEIGHTS[each.kind] * len(each.evidence) for each in counted)


def rank_doubts(candidates: Sequence[Doubt], all_uses: int) -> list[Doubt]:
    """Scores the candidates, and returns those that fare worse than the agent's usual use, the worst first."""
    usual = sum(each.weight(of_uses_only=True) for each in candidates) / (all_uses + _IMAGINED_USES)
    doubts = []
    for each in candidates:
        weight = each.weight()
        each.score = round((weight + usual * _IMAGINED_USES) / (each.use_count + _IMAGINED_USES), 6)
        if weight > usual * each.use_count or weight > each.weight(of_uses_only=True):
            doubts.append(each)
    return sorted(doubts, key=_key)


async def read_doubts(database: Database, wanted: Sequence[tuple[str, datetime]]) -> list[list[Doubt]]:
    """Reads the doubts for each pair of an agent's id and the time."""
    rows = await database.read(
        "doubts/read_evidence", wanted=wanted, most_uses=MOST_USES, firm_score=FIRM_SCORE
    )
    return [rank_doubts(list(_candidates(row)), row["all_uses"]) for row in rows]


def page_of_doubts(doubts: Sequence[Doubt], window: Window) -> Page[Doubt]:
    return _DOUBTS.page([(list(_key(each)), each) for each in doubts], window)


def _key(doubt: Doubt) -> tuple[int, str]:
    return -round(doubt.score * 1e6), doubt.memory_id


def _candidates(row: Row) -> Iterator[Doubt]:
    found: dict[str, Doubt] = {}
    for id, use_count, turns, weak_claims in row["doubted"]:
        evidence = [DoubtEvidence(DoubtKind(kind), id, turn_id) for turn_id, kinds in turns for kind in kinds]
        evidence += [
            DoubtEvidence(DoubtKind.WEAK_CLAIM, id, turn_id, claim_id) for turn_id, claim_id in weak_claims
        ]
        found[id] = Doubt(id, use_count, evidence)
    for id, use_count, rival_id, turn_id in row["conflicts"]:
        doubt = found.setdefault(id, Doubt(id, min(use_count, MOST_USES)))
        doubt.evidence.append(DoubtEvidence(DoubtKind.CONFLICT, id, turn_id, rival_id=rival_id))
    yield from found.values()
