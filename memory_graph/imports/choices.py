"""Checks the choices of an import, which the command takes as flags and the route as parameters."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from memory_graph.imports.names import FIELDS, ROLE_CHOICES
from memory_graph.imports.reading import Choices, as_name, as_speaker
from memory_graph.model.checks import checked_label
from memory_graph.model.errors import StartupError
from memory_graph.model.vocabulary import DateOrder


def checked_choices(
    agent: str,
    user: str | None,
    order: DateOrder | None,
    zone: str | None,
    encoding: str | None,
    roles: Sequence[str] | None,
    columns: Sequence[str] | None,
) -> Choices:
    speakers = {
        as_speaker(name): as_name(role) for name, _, role in (each.rpartition("=") for each in roles or ())
    }
    if not set(speakers.values()) <= set(ROLE_CHOICES):
        raise StartupError(f"Write --role as SPEAKER=ROLE, where ROLE is one of {', '.join(ROLE_CHOICES)}.")
    headers = {as_name(field): header for field, _, header in (each.partition("=") for each in columns or ())}
    if not headers.keys() <= FIELDS.keys():
        raise StartupError(f"Write --column as FIELD=HEADER, where FIELD is one of {', '.join(FIELDS)}.")
    try:
        time_zone = ZoneInfo(zone) if zone else None
    except (LookupError, ValueError, OSError):
        raise StartupError("--time-zone is not an IANA time zone, such as America/Guayaquil.") from None
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise StartupError("--encoding is not one that Python knows, such as utf-8 or cp1252.") from None
    user = None if user is None else checked_label(user, "--user")
    return Choices(user, order, time_zone, encoding, speakers, headers, agent)
