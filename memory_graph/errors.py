"""Failures that are told to a person, each with what to do about it."""

from enum import StrEnum


class ErrorCode(StrEnum):
    NOT_FOUND = "NOT_FOUND"
    INVALID = "INVALID"
    TOO_LARGE = "TOO_LARGE"
    CONFLICT = "CONFLICT"
    FORBIDDEN = "FORBIDDEN"
    SECRET_DETECTED = "SECRET_DETECTED"
    MODEL_NOT_CONFIGURED = "MODEL_NOT_CONFIGURED"
    MODEL_FAILED = "MODEL_FAILED"


class Refusal(Exception):
    """A request that cannot be carried out as it stands. `field` names the input at fault."""

    def __init__(self, code: ErrorCode, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


class StartupError(Exception):
    """Rastro cannot start. The command line prints the message, with no traceback."""


class DatabaseUnavailable(Exception):
    """Neo4j did not answer."""


def not_found(kind: str, field: str) -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, f"No {kind} has this id. Check `{field}`.", field)
