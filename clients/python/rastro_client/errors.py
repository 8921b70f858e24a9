from typing import Any


class RastroError(Exception):
    """A request that failed. `code` is the server's, such as NOT_FOUND, or UNREACHABLE if no server answered."""

    def __init__(self, code: str, message: str, field: str | None = None, kept: Any = None) -> None:
        super().__init__(code, message, field, kept)
        self.code, self.message = code, message
        self.field = field
        """The input at fault, if one is."""
        self.kept = kept
        """What was stored all the same: an `Added`, when `add` gave up waiting."""

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"
