"""The review queue, and decisions on its memories and messages."""

from collections.abc import Callable

from memory_graph.memories.draft import Draft
from memory_graph.memories.editing import change_one, check_not_deleted
from memory_graph.memories.flags import resolve_flag
from memory_graph.memories.speakers import of_one_person
from memory_graph.memories.standing import decision
from memory_graph.memories.timeline import contradict
from memory_graph.model.conversations import Message, Reviewable
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ChangeKind, ReviewState
from memory_graph.services import Services
from memory_graph.store.nodes import parse_node, require
from memory_graph.store.paging import Listing

REVIEWS = Listing("memories/list_reviews", (str,), parse_node)


async def review(services: Services, subject_id: str, verdict: ReviewState, author: str) -> Reviewable:
    """Records a builder's verdict on a held text.

    RELEASED lets the text into prompts. KEPT leaves it held back. DISMISSED also deletes a memory.
    """
    subject = await require(services.database, Reviewable, subject_id, "id", "text under review")
    if isinstance(subject, Memory):
        return await change_one(services, subject, author, _decider(verdict))
    _check_held(subject, verdict)
    rows = await services.database.run(
        "memories/review_message", id=subject.id, state=verdict, now=services.now(), author=author
    )
    return Message.model_validate(rows[0]["message"])


def _decider(verdict: ReviewState) -> Callable[[Draft, Memory], Memory]:
    def decide(draft: Draft, memory: Memory) -> Memory:
        if memory.flagged:
            return resolve_flag(draft, memory, verdict)
        _check_held(memory, verdict)
        if memory.review_state == verdict:
            return memory
        if ReviewState.DISMISSED not in (
            verdict,
            memory.review_state,
        ):  # Only a dismissal can be undone here.
            check_not_deleted(memory)
        deleted_at = (memory.deleted_at or draft.now) if verdict == ReviewState.DISMISSED else None
        memory = draft.change(memory, ChangeKind.REVIEWED, deleted_at=deleted_at, **decision(draft, verdict))
        if memory.standing:
            for rival in draft:
                same_topic = memory.topic and rival.topic == memory.topic and rival.value != memory.value
                overruled = rival.id == memory.conflicts_with_id or (
                    same_topic and rival.touched_at < memory.touched_at
                )
                if rival.standing and overruled and of_one_person(memory, rival, draft.working_set):
                    contradict(draft, rival, by=memory)
        return memory

    return decide


def _check_held(subject: Reviewable, verdict: ReviewState) -> None:
    if not subject.quarantined and subject.review_state != verdict:
        raise Refusal(
            ErrorCode.CONFLICT, "This text is not being held back, so there is nothing to decide.", "id"
        )
