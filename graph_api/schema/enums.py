"""The domain's vocabulary, served as GraphQL enums."""

import strawberry

from memory_graph.model import vocabulary
from memory_graph.model.errors import ErrorCode

_DESCRIPTIONS = {
    ErrorCode: "Why a request was refused.",
    vocabulary.SessionMode: "LIVE writes a user's memory. TRAINING writes the agent's. TEST reads and writes none.",
    vocabulary.KeyRole: (
        "ADMIN: everything. BUILDER: one agent, with its memory and traces. RUNTIME: one agent's backend. "
        "END_USER: one user's own chat."
    ),
    vocabulary.Verdict: (
        "Whether a turn received a memory itself, and if not, why. WITHHELD: it held something taken back or "
        "forbidden. REPEATED: it says only what facts or commitments say. "
        "IN_DIGEST: it was left to a digest, which may not say it. NOT_IN_USE: a summary, portrait or digest that "
        "was not the one for that turn. OUT_OF_SCOPE: the session does not read that memory. "
        "NO_MANIFEST: no prompt was recorded, or its record has expired."
    ),
    vocabulary.Channel: (
        "The way by which a turn came in. An MCP turn is one recall, or one thing to remember. "
        "ADD is `memoryAdd`, and SEARCH is `memorySearch`."
    ),
    vocabulary.Role: "Who a message is from.",
    vocabulary.SearchKind: "What a search finds. A MEMORY is a fact, a commitment or a trajectory.",
    vocabulary.MemoryKind: "The kinds of short-term memory.",
    vocabulary.Provenance: "Who or what wrote a text. RULE_EXTRACTED means that no model was configured.",
    vocabulary.Confidence: "CONFIRMED was said outright. INFERRED was read between the lines.",
    vocabulary.MemoryStatus: "Where a memory is in its life. A CONTRADICTED one is never recalled.",
    vocabulary.CommitmentState: "Whether a promise is still owed, was kept, or was dropped.",
    vocabulary.Layer: "The part of a prompt that an item was sent in.",
    vocabulary.TurnState: (
        "LEARNING is saving what a manager taught. "
        "PREPARED awaits `turnComplete`. CALLING awaits the model. AWAITING_TOOLS awaits `chatContinue`. "
        "FAILED has kept its message, and can be retried."
    ),
    vocabulary.Rating: "A thumbs up or down on a reply.",
    vocabulary.DoubtKind: (
        "Why a memory is doubted. A reply that drew on it was RATED_DOWN, NOTED by a builder, or CORRECTED by the "
        "user's next message. GONE_AGAINST: two replies or more said otherwise, and drew no complaint. CONFLICT: an "
        "open review sets it against another fact. WEAK_CLAIM: its quotes barely bear it out."
    ),
    vocabulary.Caller: "Who called the model. Only with RASTRO did Rastro see the call itself.",
    vocabulary.Omission: (
        "Why an item was left out. WITHHELD: it repeats something that was taken back. REPEATED: it says only what "
        "facts or commitments say."
    ),
    vocabulary.ChangeKind: "What happened to a memory.",
    vocabulary.ReviewKind: (
        "Held back from prompts: QUARANTINE seems to give the model orders, CONFLICT contradicts a builder, and "
        "a CLAIM may not be borne out by its quote. Flagged, and still in force: a DOUBT is a fact that its quote "
        "may not bear out, and a POSSIBLE_CONFLICT is one that may have replaced another."
    ),
    vocabulary.ClaimKind: "What a claim would put into memory. A CLOSING says that a commitment was kept or dropped.",
    vocabulary.ClaimOutcome: (
        "KEPT: it became a memory, or a source of one. HELD: its quote may not bear it out, so it waits for a "
        "builder and reaches no prompt. REJECTED: its quote says otherwise, or it is not to be remembered."
    ),
    vocabulary.ReviewState: "OPEN awaits a builder. A text that was held back reaches prompts only once RELEASED.",
    vocabulary.Delivery: "How a piece of agent knowledge reached a prompt. LEFT_OUT: the digest did not cover it yet.",
    vocabulary.LearningOutcome: (
        "ALREADY_KNOWN: the turn only repeated it. HELD: it awaits review, and reaches no prompt meanwhile. "
        "KEPT_OUT: it was reviewed, and not released."
    ),
    vocabulary.Reception: (
        "The most direct way in which a memory reached a prompt. INSIDE: a digest, portrait, summary, trajectory or "
        "excerpt of its source said it. STOOD_FOR: it was not sent, though a text written from it was. Where a model "
        "wrote the text, those two are told apart by an estimate."
    ),
    vocabulary.PersonalKind: "A kind of detail that an agent can be told never to remember about its users.",
    vocabulary.PortraitStatus: "Only the ACTIVE portrait is sent in prompts.",
    vocabulary.Priority: "How pressing an open thread is.",
    vocabulary.UseRelation: "Whether some words of a reply rest on an item of its prompt, or go against it.",
    vocabulary.EventKind: (
        "What an event tells of. A memory is LEARNED however it came, and CHANGED when it is edited, deleted, "
        "contradicted, closed, aged or restored. A job has FAILED when it has given up."
    ),
    vocabulary.JobKind: "What a background job does.",
    vocabulary.JobState: "Where a background job stands.",
    vocabulary.JobOutcome: "What a job that succeeded came to.",
    vocabulary.Rejection: "Why a candidate that an extractor proposed was not stored.",
}

for _enum, _description in _DESCRIPTIONS.items():
    strawberry.enum(_enum, description=_description)
