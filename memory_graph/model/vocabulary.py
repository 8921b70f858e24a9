"""The product's closed sets of words. They are stored, and served, under these very names."""

from enum import StrEnum


class SessionMode(StrEnum):
    LIVE = "LIVE"
    TRAINING = "TRAINING"
    TEST = "TEST"


class Channel(StrEnum):
    """The way by which a turn, or the start of a session, came in."""

    GRAPHQL = "GRAPHQL"
    OPENAI = "OPENAI"
    MCP = "MCP"
    IMPORT = "IMPORT"
    ADD = "ADD"
    SEARCH = "SEARCH"

    @property
    def only_records(self) -> bool:
        """Whether its turns are a program's queries and requests, which are no conversation and teach nothing."""
        return self in (Channel.MCP, Channel.SEARCH)


class Role(StrEnum):
    USER = "USER"
    ASSISTANT = "ASSISTANT"
    TOOL = "TOOL"


class UsagePurpose(StrEnum):
    CHAT = "CHAT"
    BACKGROUND = "BACKGROUND"


class SearchKind(StrEnum):
    MESSAGE = "MESSAGE"
    MEMORY = "MEMORY"


class MemoryKind(StrEnum):
    FACT = "FACT"
    COMMITMENT = "COMMITMENT"
    TRAJECTORY = "TRAJECTORY"


class Provenance(StrEnum):
    LLM_GENERATED = "LLM_GENERATED"
    BUILDER_EDITED = "BUILDER_EDITED"
    BUILDER_AUTHORED = "BUILDER_AUTHORED"
    USER_EDITED = "USER_EDITED"
    RULE_EXTRACTED = "RULE_EXTRACTED"
    IMPORTED = "IMPORTED"


class Confidence(StrEnum):
    CONFIRMED = "CONFIRMED"
    INFERRED = "INFERRED"


class MemoryStatus(StrEnum):
    ACTIVE = "ACTIVE"
    STALE = "STALE"
    RESOLVED = "RESOLVED"
    CONTRADICTED = "CONTRADICTED"
    ARCHIVED = "ARCHIVED"


class CommitmentState(StrEnum):
    OPEN = "OPEN"
    DONE = "DONE"
    ABANDONED = "ABANDONED"


class Layer(StrEnum):
    AGENT_KNOWLEDGE = "AGENT_KNOWLEDGE"
    BLOCK_0 = "BLOCK_0"
    SESSION_SUMMARY = "SESSION_SUMMARY"
    COMPACTION = "COMPACTION"
    REFERENCE = "REFERENCE"
    RECALLED = "RECALLED"


class TurnState(StrEnum):
    LEARNING = "LEARNING"
    PREPARED = "PREPARED"
    CALLING = "CALLING"
    AWAITING_TOOLS = "AWAITING_TOOLS"
    COMPLETED = "COMPLETED"
    FAILED = "FAILED"


class Rating(StrEnum):
    UP = "UP"
    DOWN = "DOWN"


class DoubtKind(StrEnum):
    RATED_DOWN = "RATED_DOWN"
    NOTED = "NOTED"
    CORRECTED = "CORRECTED"
    GONE_AGAINST = "GONE_AGAINST"
    CONFLICT = "CONFLICT"
    WEAK_CLAIM = "WEAK_CLAIM"


class Caller(StrEnum):
    """Who called the model with a prompt."""

    RASTRO = "RASTRO"
    CLIENT = "CLIENT"


class Omission(StrEnum):
    """Why something that was considered for a prompt was left out."""

    RANKED_LOW = "RANKED_LOW"
    OVER_BUDGET = "OVER_BUDGET"
    WITHHELD = "WITHHELD"
    REPEATED = "REPEATED"


class ChangeKind(StrEnum):
    LEARNED = "LEARNED"
    REPEATED = "REPEATED"
    CONTRADICTED = "CONTRADICTED"
    CLOSED = "CLOSED"
    ADDED = "ADDED"
    EDITED = "EDITED"
    UPDATED = "UPDATED"
    DELETED = "DELETED"
    REPLACED = "REPLACED"
    RESTORED = "RESTORED"
    REINSTATED = "REINSTATED"
    FLAGGED = "FLAGGED"
    REVIEWED = "REVIEWED"
    DOUBT_DISMISSED = "DOUBT_DISMISSED"
    DOUBT_RESTORED = "DOUBT_RESTORED"
    AGED = "AGED"
    HARVESTED = "HARVESTED"
    REWRITTEN = "REWRITTEN"
    ERASED = "ERASED"


class PortraitStatus(StrEnum):
    ACTIVE = "ACTIVE"
    SUPERSEDED = "SUPERSEDED"


class Priority(StrEnum):
    HIGH = "HIGH"
    MEDIUM = "MEDIUM"
    LOW = "LOW"


class ReviewKind(StrEnum):
    QUARANTINE = "QUARANTINE"
    CONFLICT = "CONFLICT"
    CLAIM = "CLAIM"
    DOUBT = "DOUBT"
    POSSIBLE_CONFLICT = "POSSIBLE_CONFLICT"


class ReviewState(StrEnum):
    OPEN = "OPEN"
    RELEASED = "RELEASED"
    KEPT = "KEPT"
    DISMISSED = "DISMISSED"


class Delivery(StrEnum):
    """How a piece of agent knowledge reached a prompt."""

    WHOLE = "WHOLE"
    DIGEST = "DIGEST"
    LEFT_OUT = "LEFT_OUT"


class UseRelation(StrEnum):
    """What some words of a reply do with an item of its prompt."""

    DRAWS_ON = "DRAWS_ON"
    CONTRADICTS = "CONTRADICTS"


class LearningOutcome(StrEnum):
    """What came of a turn's saying something."""

    SAVED = "SAVED"
    ALREADY_KNOWN = "ALREADY_KNOWN"
    HELD = "HELD"
    KEPT_OUT = "KEPT_OUT"


class Reception(StrEnum):
    """How a memory reached a prompt, the most direct way first."""

    ITSELF = "ITSELF"
    INSIDE = "INSIDE"
    STOOD_FOR = "STOOD_FOR"
    NOT_SENT = "NOT_SENT"

    @property
    def distance(self) -> int:
        return list(Reception).index(self)


class JobKind(StrEnum):
    EXTRACTION = "EXTRACTION"
    DIGEST = "DIGEST"
    COMPACTION = "COMPACTION"
    POST_PROCESSING = "POST_PROCESSING"
    TRAJECTORY = "TRAJECTORY"
    PORTRAIT = "PORTRAIT"
    HARVEST = "HARVEST"
    AGENT_HARVEST = "AGENT_HARVEST"
    REEXTRACTION = "REEXTRACTION"
    USES = "USES"
    PAST_USES = "PAST_USES"
    RETENTION = "RETENTION"
    EXPIRY = "EXPIRY"


class JobState(StrEnum):
    QUEUED = "QUEUED"
    RUNNING = "RUNNING"
    RETRYING = "RETRYING"
    DONE = "DONE"
    FAILED = "FAILED"


class JobOutcome(StrEnum):
    REMEMBERED = "REMEMBERED"
    NOTHING_TO_REMEMBER = "NOTHING_TO_REMEMBER"
    QUEUED_MORE = "QUEUED_MORE"
    USES_FOUND = "USES_FOUND"
    NO_USES_FOUND = "NO_USES_FOUND"
    EXPIRED = "EXPIRED"


class EventKind(StrEnum):
    MEMORY_LEARNED = "MEMORY_LEARNED"
    MEMORY_CHANGED = "MEMORY_CHANGED"
    MEMORY_ERASED = "MEMORY_ERASED"
    USER_ERASED = "USER_ERASED"
    REVIEW_OPENED = "REVIEW_OPENED"
    COMMITMENT_DUE = "COMMITMENT_DUE"
    JOB_FAILED = "JOB_FAILED"


class Rejection(StrEnum):
    """Why a candidate that an extractor proposed was not stored."""

    NO_EVIDENCE = "NO_EVIDENCE"
    NOT_THE_SPEAKERS_WORDS = "NOT_THE_SPEAKERS_WORDS"
    UNSUPPORTED = "UNSUPPORTED"
    TRANSLATED = "TRANSLATED"  # Only in jobs that release 17293ca ran.
    MALFORMED = "MALFORMED"
    SECRET = "SECRET"
    NEVER_REMEMBER = "NEVER_REMEMBER"
    OFF_RECORD = "OFF_RECORD"


class ClaimKind(StrEnum):
    FACT = "FACT"
    COMMITMENT = "COMMITMENT"
    CLOSING = "CLOSING"


class ClaimOutcome(StrEnum):
    """What became of a claim."""

    KEPT = "KEPT"
    HELD = "HELD"
    REJECTED = "REJECTED"


class KeyRole(StrEnum):
    """What a key may do. Each role can do all that the later ones can."""

    ADMIN = "ADMIN"
    BUILDER = "BUILDER"
    RUNTIME = "RUNTIME"
    END_USER = "END_USER"

    def covers(self, other: "KeyRole") -> bool:
        return _ROLES.index(self) <= _ROLES.index(other)


_ROLES = list(KeyRole)


class Verdict(StrEnum):
    """Whether a turn received a memory, and if not, why."""

    INJECTED = "INJECTED"
    NOT_LEARNED_YET = "NOT_LEARNED_YET"
    DELETED = "DELETED"
    CONTRADICTED = "CONTRADICTED"
    EXPIRED = "EXPIRED"
    QUARANTINED = "QUARANTINED"
    OVER_BUDGET = "OVER_BUDGET"
    RANKED_LOW = "RANKED_LOW"
    ERASED = "ERASED"
    WITHHELD = "WITHHELD"
    REPEATED = "REPEATED"
    IN_DIGEST = "IN_DIGEST"
    NOT_IN_USE = "NOT_IN_USE"
    OUT_OF_SCOPE = "OUT_OF_SCOPE"
    NO_MANIFEST = "NO_MANIFEST"


class DateOrder(StrEnum):
    """How a file writes dates such as 03/04/2026."""

    DMY = "dmy"
    MDY = "mdy"


class PersonalKind(StrEnum):
    PHONE = "PHONE"
    EMAIL = "EMAIL"
    ADDRESS = "ADDRESS"
