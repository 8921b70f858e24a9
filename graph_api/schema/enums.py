"""The domain's vocabulary, served as GraphQL enums."""

import strawberry

from memory_graph.model import vocabulary as words
from memory_graph.model.errors import ErrorCode
from memory_graph.model.vocabulary import PersonalKind

_DESCRIPTIONS = {
    ErrorCode: "Why a request was refused.",
    words.SessionMode: "LIVE writes a user's memory. TRAINING writes the agent's. TEST reads and writes none.",
    words.KeyRole: (
        "ADMIN: everything. BUILDER: one agent, with its memory and traces. RUNTIME: one agent's backend. "
        "END_USER: one user's own chat."
    ),
    words.Verdict: (
        "Whether a turn received a memory, and if not, why. WITHHELD: it held something taken back or forbidden. "
        "IN_DIGEST: only a digest stood for it. NOT_IN_USE: a summary, portrait or digest that was not the one "
        "for that turn. OUT_OF_SCOPE: the session does not read that memory. NO_MANIFEST: no prompt was recorded."
    ),
    words.Channel: "The way by which a turn came in. An MCP turn is one recall, or one thing to remember.",
    words.Role: "Who a message is from.",
    words.MemoryKind: "The kinds of short-term memory.",
    words.Provenance: "Who or what wrote a text. RULE_EXTRACTED means that no model was configured.",
    words.Confidence: "CONFIRMED was said outright. INFERRED was read between the lines.",
    words.MemoryStatus: "Where a memory is in its life. A CONTRADICTED one is never recalled.",
    words.CommitmentState: "Whether a promise is still owed, was kept, or was dropped.",
    words.Layer: "The part of a prompt that an item was sent in.",
    words.TurnState: (
        "LEARNING is saving what a manager taught. "
        "PREPARED awaits `turnComplete`. CALLING awaits the model. AWAITING_TOOLS awaits `chatContinue`. "
        "FAILED has kept its message, and can be retried."
    ),
    words.Caller: "Who called the model. Only with RASTRO did Rastro see the call itself.",
    words.Omission: "Why an item was left out. WITHHELD means that it repeats something that was taken back.",
    words.ChangeKind: "What happened to a memory.",
    words.ReviewKind: "QUARANTINE: it seems to give the model orders. CONFLICT: it contradicts a builder.",
    words.ReviewState: "OPEN awaits a builder. Only a RELEASED text reaches prompts.",
    words.Delivery: "How a piece of agent knowledge reached a prompt. LEFT_OUT: the digest did not cover it yet.",
    PersonalKind: "A kind of detail that an agent can be told never to remember about its users.",
    words.PortraitStatus: "Only the ACTIVE portrait is sent in prompts.",
    words.Priority: "How pressing an open thread is.",
    words.JobKind: "What a background job does.",
    words.JobState: "Where a background job stands.",
    words.JobOutcome: "What a job that succeeded came to.",
    words.Rejection: "Why a candidate that an extractor proposed was not stored.",
}

for _enum, _description in _DESCRIPTIONS.items():
    strawberry.enum(_enum, description=_description)
