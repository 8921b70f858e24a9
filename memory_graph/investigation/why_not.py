"""Why a turn did or did not receive a memory: from what it recorded and from history, never by ranking again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from memory_graph.memories.listing import read_history
from memory_graph.model.base import Record
from memory_graph.model.conversations import Session, Turn
from memory_graph.model.derived import DERIVED, Derived, Digest
from memory_graph.model.ids import kind_of
from memory_graph.model.injections import injections_of
from memory_graph.model.manifest import Detail, Manifest
from memory_graph.model.memories import Change, Memory
from memory_graph.model.vocabulary import (
    ChangeKind,
    Channel,
    MemoryStatus,
    Omission,
    Reception,
    ReviewState,
    SessionMode,
    Verdict,
)
from memory_graph.prompts.layers import NEAR_MISSES
from memory_graph.store.database import Database
from memory_graph.store.nodes import read_nodes
from memory_graph.traces.injections import StoredContents, contents_among, read_manifests
from memory_graph.traces.reception import Asked, Received, SentText, read_receptions

_TEXTS = {
    "digest": "the digest",
    "portrait": "the portrait",
    "trajectory": "the trajectory",
    "summary": "a session's summary",
    "message": "an excerpt of its source",
}


@dataclass(frozen=True)
class Explanation:
    verdict: Verdict
    detail: str
    score: float | None = None
    score_at_most: float | None = None
    cut_off: float | None = None
    revision: int | None = None
    carried_by: Sequence[Derived] = ()
    reception: Reception = Reception.NOT_SENT
    inside_ids: Sequence[str] = ()


class WhyNotQuestion(NamedTuple):
    turn_id: str
    session_id: str
    memory_id: str

    @classmethod
    def of(cls, turn: Turn, memory_id: str) -> "WhyNotQuestion":
        return cls(turn.id, turn.session_id, memory_id)


async def explain(database: Database, questions: Sequence[WhyNotQuestion]) -> list[Explanation | None]:
    """Answers each question, with None for an id that names no memory, summary, portrait or digest."""
    calls = await read_manifests(database, [each.turn_id for each in questions])
    histories = await read_history(database, [each.memory_id for each in questions])
    sent = [each for manifests in calls for manifest in manifests for each in manifest.detail.injections]
    wanted = {each.item_id for each in sent if kind_of(each.item_id) in DERIVED} | {
        each.part_id for each in sent
    }
    nodes = await read_nodes(database, wanted.union(*((q.session_id, q.memory_id) for q in questions)))
    contents = StoredContents(contents_among(nodes))
    prompts = [
        tuple(SentText.of(each) for manifest in manifests for each in injections_of(manifest, contents))
        for manifests in calls
    ]
    receptions = await read_receptions(database, list(map(Asked, (q.memory_id for q in questions), prompts)))
    return [
        _with_reception(_explained(item, session, manifests, history, nodes), received)
        if isinstance(item := nodes.get(question.memory_id), Memory | Derived)
        and isinstance(session := nodes[question.session_id], Session)
        else None
        for question, manifests, history, received in zip(
            questions, calls, histories, receptions, strict=True
        )
    ]


def _with_reception(found: Explanation, received: Received) -> Explanation:
    detail = found.detail
    if received.reception == Reception.INSIDE:
        texts = " and ".join(dict.fromkeys(_TEXTS[kind_of(each)] for each in received.inside_ids))
        detail = f"It was sent inside {texts}, but not by itself. {detail}"
    elif received.reception == Reception.STOOD_FOR:
        detail = f"A text that was written from it was sent, but does not say it. {detail}"
    return replace(found, detail=detail, reception=received.reception, inside_ids=received.inside_ids)


def _explained(
    item: Memory | Derived,
    session: Session,
    manifests: Sequence[Manifest],
    history: Sequence[Change],
    nodes: dict[str, Record],
) -> Explanation:
    if item.owner_id not in (session.owner_id, session.agent_id):
        return Explanation(Verdict.OUT_OF_SCOPE, "It belongs to another user or agent than this turn's.")
    if not manifests and (at := session.prompts_expired_at):
        return Explanation(Verdict.NO_MANIFEST, f"The record of this turn's prompt expired on {at:%Y-%m-%d}.")
    if not manifests:
        why = (
            "This turn was imported"
            if session.channel == Channel.IMPORT
            else "No prompt was built for this turn"
        )
        return Explanation(Verdict.NO_MANIFEST, f"{why}, so there is no record of what it received.")
    for manifest in manifests:
        for sent in (each for each in manifest.detail.injections if each.item_id == item.id):
            detail = f"It was sent in {sent.layer}, at rank {sent.rank}."
            cut_off = None if sent.score is None or sent.of_agent else manifest.detail.cut_off
            return Explanation(Verdict.INJECTED, detail, sent.score, None, cut_off, sent.revision)
    if session.mode == SessionMode.TRAINING and isinstance(item, Memory) and not item.of_agent:
        return Explanation(Verdict.OUT_OF_SCOPE, "A TRAINING session reads no user's memory.")

    manifest, searched = manifests[-1], session.channel == Channel.SEARCH
    if (
        searched
        and item.owner_id == item.agent_id
        and not any(each.of_agent for each in manifest.detail.injections)
    ):
        return Explanation(Verdict.OUT_OF_SCOPE, "This search returned no agent knowledge.")
    if isinstance(item, Derived):
        return _of_a_derived_text(item, manifest)
    # By counter, not by time: a fact said in turn 5 may be extracted after turn 6.
    read = manifest.agent_counter if item.of_agent else manifest.user_counter
    stood = next((change for change in reversed(history) if change.counter <= read), None)
    if stood is None:
        said = history[0].said_at
        waiting = "It had been said, but not extracted yet. " if said and said <= manifest.at else ""
        return Explanation(Verdict.NOT_LEARNED_YET, f"{waiting}It was recorded {_at(history[0])}.")
    injected = (nodes.get(each.item_id) for each in manifest.detail.injections)
    carriers = [each for each in injected if isinstance(each, Derived) and item.id in each.source_ids]
    found = _not_in_force(stood, manifest) or _left_out(item, manifest.detail, carriers)
    if searched and found.verdict == Verdict.RANKED_LOW and found.score is None:
        found = replace(
            found, detail=f"Either the search's filter left it out, or it ranked low. {found.detail}"
        )
    if stood.essential and not item.of_agent and _had_no_room(item.id, manifest.detail):
        why = (
            "It is essential, but others had filled the budget for essential facts, and it was not recalled."
        )
        found = replace(found, verdict=Verdict.OVER_BUDGET, detail=why)
    return replace(found, revision=stood.revision, carried_by=carriers)


def _had_no_room(item_id: str, detail: Detail) -> bool:
    return any(each.item_id == item_id and each.reason == Omission.OVER_BUDGET for each in detail.exclusions)


def _of_a_derived_text(item: Derived, manifest: Manifest) -> Explanation:
    if recorded := _recorded(item.id, manifest.detail):
        return recorded
    if item.created_at > manifest.at:
        return Explanation(Verdict.NOT_LEARNED_YET, "It had not been written yet.")
    return Explanation(
        Verdict.NOT_IN_USE, "It was not current then, or not among those that this prompt takes."
    )


def _not_in_force(stood: Change, manifest: Manifest) -> Explanation | None:
    if stood.kind == ChangeKind.ERASED:
        return Explanation(Verdict.ERASED, f"It had been erased {_at(stood)}.")
    if stood.replaced_at:
        return Explanation(Verdict.DELETED, "It had left memory with the replaced turn that it came from.")
    if stood.deleted_at:
        return Explanation(Verdict.DELETED, f"It had been deleted on {stood.deleted_at:%Y-%m-%d}.")
    if stood.review_state not in (None, ReviewState.RELEASED):
        return Explanation(Verdict.QUARANTINED, "It was being held back for a builder's review.")
    if stood.status == MemoryStatus.CONTRADICTED:
        return Explanation(Verdict.CONTRADICTED, f"It had been replaced by {stood.superseded_by_id}.")
    if stood.expires_at and stood.expires_at <= manifest.at:
        return Explanation(Verdict.EXPIRED, f"It had expired on {stood.expires_at:%Y-%m-%d}.")
    return None


def _left_out(memory: Memory, detail: Detail, carriers: Sequence[Derived]) -> Explanation:
    if any(isinstance(each, Digest) for each in carriers):
        return Explanation(
            Verdict.IN_DIGEST, "It was too old to be sent whole, so it was left to the digest."
        )
    if recorded := _recorded(memory.id, detail):
        return recorded
    at_most = min((each.score for each in detail.near_misses if each.score is not None), default=None)
    if len(detail.near_misses) < NEAR_MISSES:
        at_most = detail.cut_off
    cut_off = "" if detail.cut_off is None else f", and the cut-off was {detail.cut_off}"
    bound = "" if at_most is None else f" It was at most {at_most}{cut_off}."
    why = f"It was not among the {NEAR_MISSES} nearest misses, so its exact score was not kept.{bound}"
    return Explanation(Verdict.RANKED_LOW, why, None, at_most, detail.cut_off)


def _recorded(item_id: str, detail: Detail) -> Explanation | None:
    """Returns the reason that the manifest recorded for leaving an item out, if it has one.

    A fact that missed Block 0 was ranked afterwards, so a record with a score has the last word.
    """
    records = [each for each in (*detail.exclusions, *detail.near_misses) if each.item_id == item_id]
    withheld = next((each for each in records if each.reason == Omission.WITHHELD), None)
    if withheld:
        why = "It held something that had been taken back, or that the agent may not remember."
        return Explanation(Verdict.WITHHELD, why, withheld.score)
    if not records:
        return None
    if records[-1].reason == Omission.REPEATED:
        return Explanation(
            Verdict.REPEATED,
            "It only quotes what facts or commitments say, which can be sent for themselves.",
        )
    reason, score = records[-1].reason, records[-1].score
    if score is None:
        return Explanation(Verdict.OVER_BUDGET, "Its layer's share of the budget was full.")
    if detail.cut_off is None:
        return Explanation(
            Verdict(reason), f"It scored {score}, and better matches had filled the page.", score
        )
    outcome = "cleared" if reason == Omission.OVER_BUDGET else "was below"
    why = f"Its score of {score} {outcome} the cut-off of {detail.cut_off}"
    why += ", but better matches had filled the budget." if reason == Omission.OVER_BUDGET else "."
    return Explanation(Verdict(reason), why, score, None, detail.cut_off)


def _at(change: Change) -> str:
    return f"at {change.recorded_at:%Y-%m-%d %H:%M:%S} UTC"
