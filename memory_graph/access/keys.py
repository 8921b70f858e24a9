"""Making and revoking keys. No key can make or revoke a stronger one."""

import asyncio
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from memory_graph.cache.keyring import TRUST_SECONDS
from memory_graph.model.checks import invalid, optional_label
from memory_graph.model.conversations import Agent
from memory_graph.model.errors import ErrorCode, Refusal, erased
from memory_graph.model.ids import new_id
from memory_graph.model.keys import NO_AGENT, SECRET_PREFIX, ApiKey, hashed
from memory_graph.model.vocabulary import KeyRole
from memory_graph.owners.users import ensure_user
from memory_graph.services import Services
from memory_graph.store.disk import using_the_reserve
from memory_graph.store.nodes import require
from memory_graph.store.paging import Listing

KEYS = Listing("access/list_keys", (str,), ApiKey.model_validate)
EVERY_AGENT = "all"

_HINT = 4


@dataclass(frozen=True)
class KeyRequest:
    role: KeyRole
    agent_id: str | None = None
    user_external_id: str | None = None
    name: str | None = None
    expires_at: datetime | None = None


@dataclass(frozen=True)
class NewKey:
    key: ApiKey
    secret: str


async def create_key(services: Services, by: ApiKey, request: KeyRequest) -> NewKey:
    _check_manages(by, request.role, "role")
    name, expires_at = optional_label(request.name, "name"), _expiry(services, by, request)
    agent_id, user_id = await _scope(services, by, request)
    secret = SECRET_PREFIX + secrets.token_hex(32)
    key = ApiKey(
        id=new_id("key"),
        agent_id=agent_id,
        role=request.role,
        user_id=user_id,
        name=name,
        hint=secret[-_HINT:],
        created_at=services.now(),
        created_by=by.id,
        expires_at=expires_at,
    )
    [row] = await services.database.run("access/create_key", key=key.properties(), secret_hash=hashed(secret))
    if row["erased"]:
        raise erased("user" if user_id else "agent", "agentId")
    if row["revoked"]:
        raise Refusal(ErrorCode.FORBIDDEN, "Your key has just been revoked, so it can make no other.")
    return NewKey(key, secret)


@using_the_reserve()
async def revoke_key(services: Services, by: ApiKey, key_id: str) -> ApiKey:
    """Revokes a key and the END_USER tokens that it made. Once this returns, no server accepts any of them."""
    key = await require(services.database, ApiKey, key_id, "id", "key")
    _check_manages(by, key.role, "id")
    [row] = await services.database.run("access/revoke_key", id=key.id, now=services.now(), by=by.id)
    await asyncio.sleep(TRUST_SECONDS)
    return ApiKey.model_validate(row["key"])


def _check_manages(by: ApiKey, role: KeyRole, field: str) -> None:
    if not (by.role.covers(role) if by.role.covers(KeyRole.BUILDER) else role == KeyRole.END_USER):
        raise Refusal(ErrorCode.FORBIDDEN, f"A {by.role} key cannot make or revoke {role} keys.", field)


def _expiry(services: Services, by: ApiKey, request: KeyRequest) -> datetime | None:
    """Returns when the new key expires: never after its maker, or it would be the stronger of the two."""
    now, wanted = services.now(), request.expires_at
    if wanted:
        wanted = wanted.replace(tzinfo=wanted.tzinfo or UTC)
        if not now < wanted < datetime(9000, 1, 1, tzinfo=UTC):
            raise invalid("expiresAt", "`expiresAt` must lie in the future, and before the year 9000.")
    elif request.role == KeyRole.END_USER:
        wanted = now + timedelta(hours=services.settings.end_user_token_hours)
    return min(filter(None, (wanted, by.expires_at)), default=None)


async def _scope(services: Services, by: ApiKey, request: KeyRequest) -> tuple[str, str | None]:
    """Returns the ids of the agent and the user that the new key is held to."""
    if (request.user_external_id is not None) != (request.role == KeyRole.END_USER):
        raise invalid(
            "userExternalId", "An END_USER token needs `userExternalId`, and no other key takes it."
        )
    if request.role == KeyRole.ADMIN:
        if request.agent_id is not None:
            raise invalid("agentId", "An ADMIN key reaches every agent. Leave `agentId` out, or use BUILDER.")
        return NO_AGENT, None
    agent_id = request.agent_id if request.agent_id is not None else by.agent_id or None
    if agent_id is None:
        raise invalid("agentId", f"A {request.role} key belongs to one agent. Give `agentId`.")
    if request.user_external_id is None:
        return (await require(services.database, Agent, agent_id, "agentId")).id, None
    return agent_id, (await ensure_user(services, agent_id, request.user_external_id)).id
