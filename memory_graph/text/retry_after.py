"""Reads HTTP's Retry-After header."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime


def retry_after(headers: Mapping[str, str], now: datetime) -> float | None:
    """Returns how many seconds an answer asks to be left alone for, whether it gives a number or a date."""
    value = headers.get("retry-after", "")
    with suppress(ValueError):
        return float(value)
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(value) - now).total_seconds()
    return None
