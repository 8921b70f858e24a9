"""The changes that an erasure makes to one owner's nodes: decided in Python, then written in one statement."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from memory_graph.erasure.owner_texts import OwnedRevision, OwnerTexts
from memory_graph.memories.upkeep import rewrite_job
from memory_graph.model.base import Record
from memory_graph.model.claims import Claim
from memory_graph.model.conversations import Reference, Session, Turn
from memory_graph.model.derived import Derived, Portrait, SessionSummary
from memory_graph.model.erasures import ERASED, MOST_LISTED, Erasure, Tally
from memory_graph.model.events import Event, new_event
from memory_graph.model.ids import kind_of
from memory_graph.model.jobs import Job, Lane
from memory_graph.model.memories import NO_FLAG, Change, Memory, Note, quarantine
from memory_graph.model.seals import Sealed, resealed
from memory_graph.model.summary_content import SummaryContent
from memory_graph.model.vocabulary import ChangeKind, ClaimOutcome, EventKind, PortraitStatus
from memory_graph.queue.lanes import add_jobs
from memory_graph.search.indexing import drop_entries
from memory_graph.store.database import Runner
from memory_graph.text.terms import fold


class Plan:
    def __init__(self, texts: OwnerTexts, erasure: Erasure, trace_key: bytes) -> None:
        self.texts = texts
        self.erasure = erasure
        self._trace_key = trace_key
        self.also_erased_ids: list[str] = []
        self.paraphrase_ids: list[str] = []
        self.jobs: list[Job] = []
        self._edits: dict[str, list[dict[str, Any]]] = {
            "items": [],
            "parts": [],
            "notes": [],
            "turns": [],
            "claims": [],
            "revisions": [],
        }
        self._changes: list[Change] = []
        self._events: list[Event] = []
        self._deleted_note_ids: list[str] = []
        self._dropped_tags: Sequence[str] = ()
        self._closes_owner = False
        self._counts: Counter[str] = Counter()

    @property
    def tally(self) -> Tally:
        lists = {"also_erased_ids": self.also_erased_ids, "paraphrase_ids": self.paraphrase_ids}
        return Tally.model_validate({f"{kind}_count": n for kind, n in self._counts.items()} | lists)

    def rewrite(self, content: Sealed, **new: Any) -> None:
        """Changes a message or a part, and seals its new text in place of the old."""
        new["erasure_id"] = self.erasure.id
        after = resealed(self._trace_key, content, content.model_copy(update=new))
        self._counts[kind := kind_of(content.id)] += 1
        self._edit(
            "parts" if kind == "part" else "items", content, salt=None, erasure_seal=after.erasure_seal, **new
        )

    def change(self, item: Record, **new: Any) -> None:
        """Changes properties of an item that no seal covers."""
        self._edit("items", item, **new)

    def blank_memory(self, memory: Memory) -> None:
        """Blanks a memory, but not its revisions, since a trajectory's may not all have to go."""
        at = self.erasure.at
        new = {
            "text": ERASED,
            "tags": (),
            "vector": bytes(len(memory.vector)),
            "deleted_at": memory.deleted_at or at,
            "withdrawn_at": at,
            "withdrawn_counter": self.texts.counter + 1,
            "erasure_id": self.erasure.id,
            **dict.fromkeys(("topic", "value", "due_at", "announce_at", "speaker", "metadata_jsons")),
            **quarantine(None),
            **NO_FLAG,
        }
        self.change(memory, folded_text=fold(ERASED), **new)
        self._changes.append(
            Change.of(memory.model_copy(update=new), ChangeKind.ERASED, at, self.erasure.author)
        )
        self._announce(EventKind.MEMORY_ERASED, memory.id)
        self._counts["memory"] += 1

    def mask_memory(self, memory: Memory, text: str) -> None:
        """Gives a memory that stays what is left of its text, and lists it."""
        blank = {"vector": bytes(len(memory.vector)), "topic": None, "value": None}
        self.change(memory, text=text, folded_text=fold(text), **blank, **NO_FLAG)
        self._announce(EventKind.MEMORY_CHANGED, memory.id, ChangeKind.ERASED)
        self._counts["memory"] += 1
        if memory.id not in self.paraphrase_ids:
            self.paraphrase_ids.append(memory.id)

    def drop_tags(self, tags: Sequence[str]) -> None:
        """Takes tags off every memory of the owner's, and out of their histories."""
        self._dropped_tags = tags

    def rewrite_revision(self, revision: OwnedRevision, text: str) -> None:
        self._edits["revisions"].append({"id": revision.id, "memory_id": revision.memory_id, "text": text})

    def blank_derived(self, derived: Derived) -> None:
        new: dict[str, Any] = {"text": ERASED, "current": False, "erasure_id": self.erasure.id}
        new["replaced_at"] = derived.replaced_at or self.erasure.at
        if isinstance(derived, SessionSummary):
            new |= {"preview": ERASED, "content_json": SummaryContent(prose=ERASED).model_dump_json()}
        if isinstance(derived, Portrait):
            new |= {"tags": (), "status": PortraitStatus.SUPERSEDED}
        self.change(derived, **new)
        self._counts["derived"] += 1

    def blank_claim(self, claim: Claim) -> None:
        """Blanks a claim. One that was held can no longer be accepted."""
        outcome = ClaimOutcome.REJECTED if claim.outcome == ClaimOutcome.HELD else claim.outcome
        blank = {"text": ERASED, "reason": ERASED, "held_json": None, **quarantine(None)}
        self._edit("claims", claim, outcome=outcome, erasure_id=self.erasure.id, **blank)

    def write_again(self, item: Derived | Memory) -> None:
        self.jobs.append(rewrite_job(item, self.erasure.at))

    def close_session(self, session: Session) -> None:
        at = self.erasure.at
        ending = {"ended_at": session.ended_at or at, "deleted_at": session.deleted_at or at}
        cleared = dict.fromkeys(("external_id", "key", "running", "metadata_json", "expired_fingerprints"))
        self.change(session, erasure_id=self.erasure.id, **cleared, **ending)
        self._counts["session"] += 1

    def rewrite_reference(self, reference: Reference, **new: str) -> None:
        self.change(reference, **new)
        self._counts["reference"] += 1

    def rewrite_note(self, note: Note, **new: str | None) -> None:
        self._edit("notes", note, **new)
        self._counts["note"] += 1

    def delete_note(self, note: Note) -> None:
        self._deleted_note_ids.append(note.id)
        self._counts["note"] += 1

    def delete_rating_comment(self, turn: Turn) -> None:
        self._edit("turns", turn, rating_comment=None)
        self._counts["note"] += 1

    def close_owner(self) -> None:
        self._closes_owner = True
        if kind_of(self.texts.owner_id) == "user":
            self._announce(EventKind.USER_ERASED, self.texts.owner_id)

    async def apply(self, transaction: Runner, due_at: datetime | None) -> None:
        """Writes the changes, and calls off the owner's running jobs and model calls, which have read the text.

        `due_at` extends the erasure's lease. With none, the erasure is finished.
        """
        await transaction.run(
            "erasure/apply_plan",
            owner_id=self.texts.owner_id,
            erasure_id=self.erasure.id,
            due_at=due_at,
            tally=vars(self.tally),
            most_listed=MOST_LISTED,
            history=[change.properties() for change in self._changes],
            events=[event.properties() for event in self._events],
            dropped_tags=self._dropped_tags,
            deleted_note_ids=self._deleted_note_ids,
            running_session_ids=[each.id for each in self.texts.sessions.values() if not each.ended_at],
            **self._edits,
        )
        await add_jobs(transaction, self.jobs)
        texts = {each["id"]: each["new"]["text"] for each in self._edits["items"] if "text" in each["new"]}
        left_ids = [item_id for item_id, text in texts.items() if text != ERASED]
        await drop_entries(transaction, self.erasure.agent_id, list(texts), left_ids)
        if self._closes_owner:
            owner_id = self.texts.owner_id
            await transaction.run(
                "erasure/close_owner", id=owner_id, erasure_id=self.erasure.id, erased=ERASED
            )

    def _announce(self, kind: EventKind, subject_id: str, change: ChangeKind | None = None) -> None:
        whose = Lane(self.erasure.agent_id, self.texts.owner_id)
        self._events.append(new_event(kind, subject_id, whose, self.erasure.at, change))

    def _edit(self, group: str, node: Record, **new: Any) -> None:
        self._edits[group].append({"id": node.id, "new": new})
