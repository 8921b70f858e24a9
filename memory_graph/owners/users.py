"""End users, each known to an agent by the caller's own id."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from memory_graph.model.checks import checked_label, invalid, optional_label
from memory_graph.model.conversations import User
from memory_graph.model.errors import ErrorCode, Refusal, not_found
from memory_graph.model.ids import lookup_key, new_id
from memory_graph.services import Services
from memory_graph.store.database import Database
from memory_graph.store.paging import Listing

USERS = Listing("owners/list_users", (str,), User.model_validate)
MATCHING_USERS = Listing("owners/list_matching_users", (str,), User.model_validate)

_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")
_CURRENCY = re.compile("[A-Za-z]{3}")


async def create_user(
    services: Services, agent_id: str, external_id: str, details: Mapping[str, Any]
) -> User:
    user, created = await _merge(
        services, agent_id, checked_label(external_id, "externalId"), _checked(details)
    )
    if not created:
        message = f"This agent already has a user with this id: {user.id}. Use `userUpdate`."
        raise Refusal(ErrorCode.CONFLICT, message, "externalId")
    return user


async def ensure_user(services: Services, agent_id: str, external_id: str) -> User:
    user, _ = await _merge(services, agent_id, checked_label(external_id, "userExternalId"), {})
    return user


async def update_user(services: Services, user_id: str, details: Mapping[str, Any]) -> User:
    """Changes the details that are given. None clears one."""
    rows = await services.database.run("owners/update_user", id=user_id, changes=_checked(details))
    if not rows:
        raise not_found("user", "id")
    return User.model_validate(rows[0]["user"])


async def find_users(database: Database, wanted: Sequence[tuple[str, str]]) -> list[User | None]:
    """Finds users, each by agent id and external id."""
    rows = await database.read("owners/find_users", keys=[lookup_key(*pair) for pair in wanted])
    return [row["user"] and User.model_validate(row["user"]) for row in rows]


async def _merge(
    services: Services, agent_id: str, external_id: str, details: dict[str, Any]
) -> tuple[User, bool]:
    user = User(
        id=new_id("user"), agent_id=agent_id, external_id=external_id, created_at=services.now(), **details
    )
    key = lookup_key(agent_id, external_id)
    rows = await services.database.run("owners/merge_user", key=key, user=user.properties())
    if not rows:
        raise not_found("agent", "agentId")
    found = User.model_validate(rows[0]["user"])
    return found, found.id == user.id


def _checked(details: Mapping[str, Any]) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    for name, value in details.items():
        match name:
            case "name":
                checked[name] = optional_label(value, "name")
            case "email":
                checked[name] = email = optional_label(value and value.strip(), "email")
                if email and not _EMAIL.fullmatch(email):
                    raise invalid("email", "`email` is not an email address, such as ana@example.com.")
            case "time_zone":
                checked[name] = zone = optional_label(value, "timeZone")
                if zone and zone not in _time_zones():
                    raise invalid(
                        "timeZone", "`timeZone` is not an IANA time zone, such as America/Guayaquil."
                    )
            case "revenue":
                checked["revenue_amount"], checked["revenue_currency"] = (
                    _money(*value) if value else (None, None)
                )
            case _:
                raise TypeError(f"A user has no detail called {name}.")
    return checked


def _money(amount: float, currency: str) -> tuple[float, str]:
    if not math.isfinite(amount):
        raise invalid("revenue.amount", "`amount` is not a finite number.")
    if not _CURRENCY.fullmatch(currency):
        raise invalid("revenue.currency", "`currency` is not a three-letter code, such as EUR.")
    return float(amount), currency.upper()


_time_zones = cache(available_timezones)
