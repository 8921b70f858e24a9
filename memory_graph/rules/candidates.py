"""What an extractor is given, and what it proposes. Nothing here has been checked or stored yet."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

from memory_graph.model.vocabulary import CommitmentState, Confidence, MemoryKind, Role
from memory_graph.text.pasted import filled


@dataclass(frozen=True, slots=True)
class Utterance:
    """One message of a turn. `at` is in the user's time zone, so `at.date()` is their today."""

    message_id: str
    role: Role
    text: str
    at: datetime
    speaker: str | None = None
    """Its speaker's name, only where several people speak as the user."""
    pasted: tuple[tuple[int, int], ...] = ()
    """The stretches that its speaker pasted or quoted, and did not say."""
    tool: str | None = None
    """The trusted tool whose result it is."""
    off_record: tuple[tuple[int, int], ...] = ()
    """The stretches that are not to be remembered."""

    def is_pasted(self, start: int, end: int) -> bool:
        return any(left < end and start < right for left, right in self.pasted)

    def own_words(self) -> "Utterance":
        """Returns it with line breaks in place of what was pasted, so that its spans stay the same."""
        return replace(self, text=filled(self.text, self.pasted, "\n"), pasted=())


@dataclass(frozen=True, slots=True)
class Span:
    """`text[start:end]` of one message, in code points."""

    message_id: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Candidate:
    """A fact or commitment that a turn seems to state.

    `topic` names a question with one answer at a time ("residence", "taste:jazz") and `value` is this
    statement's answer. Under one topic, equal values say the same and different values contradict.
    """

    kind: MemoryKind
    text: str
    evidence: Span
    confidence: Confidence = Confidence.CONFIRMED
    tags: tuple[str, ...] = ()
    topic: str | None = None
    value: str | None = None
    expires_at: datetime | None = None
    promised_by: Role | None = None
    due_at: datetime | None = None
    # What its extractor says. With None, its text decides.
    essential: bool | None = None
    # Ids of known memories, from an extractor that was shown them.
    repeats: str | None = None
    replaces: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class OpenCommitment:
    id: str
    text: str
    promised_by: Role


@dataclass(frozen=True, slots=True)
class Closure:
    """Words that show an open commitment was kept or dropped."""

    commitment_id: str
    state: CommitmentState
    evidence: Span
    promised_in: Span | None = None
    """The commitment's words, in place of its id, while it is not stored yet."""


class Reach(Enum):
    """What a request to forget covers: a subject that it names, a message, or all that its speaker has said."""

    SUBJECT = auto()
    THIS = auto()
    PREVIOUS = auto()
    NEXT = auto()
    EVERYTHING = auto()


@dataclass(frozen=True, slots=True)
class ForgetRequest:
    """A user's words that ask for something not to be remembered.

    The rules give its `subject`, as a statement ("I have a dog") or a name ("my dog"). A model gives `memory_ids`.
    """

    evidence: Span
    reach: Reach
    subject: str = ""
    is_statement: bool = False
    memory_ids: tuple[str, ...] = ()
    spared: str = ""
    """What it makes an exception of."""


@dataclass(frozen=True, slots=True)
class Proposal:
    candidates: tuple[Candidate, ...] = ()
    closures: tuple[Closure, ...] = ()
    forget_requests: tuple[ForgetRequest, ...] = ()
