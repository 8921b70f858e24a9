"""Failures that are told to a person, each with what to do about it."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class ErrorCode(StrEnum):
    NOT_FOUND = "NOT_FOUND"
    INVALID = "INVALID"
    TOO_LARGE = "TOO_LARGE"
    CONFLICT = "CONFLICT"
    FORBIDDEN = "FORBIDDEN"
    SECRET_DETECTED = "SECRET_DETECTED"
    MODEL_NOT_CONFIGURED = "MODEL_NOT_CONFIGURED"
    MODEL_FAILED = "MODEL_FAILED"
    TIMED_OUT = "TIMED_OUT"


class Refusal(Exception):
    """A request that cannot be carried out as it stands. `field` names the input at fault."""

    kept: object = None
    """What was stored all the same. Nearly every refusal stores nothing."""

    def __init__(self, code: ErrorCode, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


class StartupError(Exception):
    """Rastro cannot start. The command line prints the message, with no traceback."""


class DatabaseUnavailable(Exception):
    """Neo4j cannot do it now. The same request may succeed later."""

    code = "DATABASE_UNAVAILABLE"


class DiskFull(DatabaseUnavailable):
    """A write was refused, because the database's disk is nearly full."""

    code = "DISK_FULL"


def not_found(kind: str, field: str) -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, f"No {kind} has this id. Check `{field}`.", field)


def no_model() -> Refusal:
    return Refusal(
        ErrorCode.MODEL_NOT_CONFIGURED,
        "No model is configured. Set RASTRO_MODEL (for example openai/gpt-4o-mini) and its "
        "RASTRO_MODEL_API_KEY, or call your own model between `turnPrepare` and `turnComplete`.",
    )


def erased(kind: str, field: str) -> Refusal:
    return Refusal(ErrorCode.CONFLICT, f"This {kind} has been erased, which cannot be undone.", field)


def expired(field: str) -> Refusal:
    return Refusal(ErrorCode.CONFLICT, "This session has expired, under its agent's retention.", field)


def for_the_log(error: BaseException) -> str:
    """An unexpected error's kind and place. Its message is left out, since it may quote what a user said."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


class ModelError(Exception):
    """A call that gave no usable answer. The message never holds the prompt or a key."""

    def __init__(
        self,
        message: str,
        *,
        retryable: bool = True,
        retry_after: float | None = None,
        status: int | None = None,
        code: str | None = None,
        reason: str = "",
    ) -> None:
        """`status`, `code` and `reason` are the provider's own."""
        super().__init__(message)
        self.status, self.code, self.reason = status, code, reason
        self.retryable = retryable
        self.retry_after = retry_after


class EntailmentUnavailable(ModelError):
    """The entailment model cannot be loaded. What needs it waits."""


class PromptTooLong(ModelError):
    """The prompt is past the model's own window."""


class RateLimited(ModelError):
    """The provider asks for a pause."""


class QuotaExhausted(ModelError):
    """The account is out of credit or quota, which no pause brings back."""


class AttachmentRefused(ModelError):
    """The model takes no attachment of some kind. The next prompt that is built for it has placeholders."""


@dataclass(frozen=True)
class Question:
    """What a file leaves open, for a form to ask where the command line names a flag."""

    about: Literal[
        "user", "severalUsers", "agent", "role", "dateOrder", "timeZone", "time", "columns", "encoding"
    ]
    found: str = ""
    """The speaker, user, date, zone or header that raised it."""
    options: Sequence[str] = ()
    """The speakers or headers to choose from."""


class FileError(StartupError):
    """The file cannot be read, or can be read in more than one way."""

    def __init__(self, line: int | None, cause: str, question: Question | None = None) -> None:
        super().__init__(f"Line {line:,}: {cause}" if line else cause)
        self.line, self.cause, self.question = line, cause, question


def stale(revision: int) -> Refusal:
    message = f"It has changed since you read it, and is now at revision {revision}. Read it again."
    return Refusal(ErrorCode.CONFLICT, message, "expectedRevision")
