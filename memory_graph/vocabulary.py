"""The product's closed sets of words. They are stored, and served, under these very names."""

from enum import StrEnum


class SessionMode(StrEnum):
    LIVE = "LIVE"
    TRAINING = "TRAINING"
    TEST = "TEST"


class Role(StrEnum):
    USER = "USER"
    ASSISTANT = "ASSISTANT"
    TOOL = "TOOL"


class MemoryKind(StrEnum):
    FACT = "FACT"
    COMMITMENT = "COMMITMENT"
    TRAJECTORY = "TRAJECTORY"


class Provenance(StrEnum):
    LLM_GENERATED = "LLM_GENERATED"
    BUILDER_EDITED = "BUILDER_EDITED"
    BUILDER_AUTHORED = "BUILDER_AUTHORED"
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
