"""How long an agent keeps what grows with its turns."""

from datetime import datetime, timedelta

from memory_graph.model.base import Value

EXPIRED = "[expired]"
"""Stands for a text that retention removed, in a node that something still leads to."""
RETENTION_EVERY = timedelta(days=1)


class Retention(Value):
    """Each is a number of days, and None keeps for ever."""

    test_session_days: int | None = None
    prompt_days: int | None = None
    transcript_days: int | None = None
    inactive_user_days: int | None = None

    @property
    def expires_anything(self) -> bool:
        return any(getattr(self, name) for name in Retention.model_fields)

    def cutoffs(self, now: datetime) -> dict[str, datetime | None]:
        """Returns the time before which each kind of thing is too old. A Test session is a transcript too."""

        def before(*days: int | None) -> datetime | None:
            return now - timedelta(days=min(filter(None, days))) if any(days) else None

        return {
            "tests_before": before(self.test_session_days, self.transcript_days),
            "prompts_before": before(self.prompt_days),
            "transcripts_before": before(self.transcript_days),
            "active_before": before(self.inactive_user_days),
        }
