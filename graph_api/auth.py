"""Finds the key that a caller sent, and checks it."""

import hmac
from collections.abc import Mapping
from typing import TypeVar

from starlette.requests import Request

from graph_api.context import Context
from graph_api.limits import RateLimiter
from graph_api.logs import add_log_fields
from graph_api.request_errors import RequestError
from memory_graph.model.base import Record
from memory_graph.model.errors import not_found
from memory_graph.model.keys import ROOT, ApiKey
from memory_graph.model.vocabulary import KeyRole
from memory_graph.services import Services
from memory_graph.store.nodes import require

R = TypeVar("R", bound=Record)

_NO_KEY = (
    'Send "Authorization: Bearer <key>" with a key that has not expired or been revoked. The admin key is '
    "RASTRO_ADMIN_KEY, or else the one in the link that `rastro serve` prints."
)


class Authenticator:
    """Checks a caller's key, rate and role. Every route that holds data goes through it."""

    def __init__(self, services: Services, admin_key: str) -> None:
        self.services = services
        self.rate_limiter = RateLimiter(services.settings)
        self._admin_key = admin_key.encode()

    async def key_of(self, secret: str) -> ApiKey | None:
        """Returns the key that has this secret, or None if it is unknown, expired or revoked."""
        if hmac.compare_digest(secret.encode(), self._admin_key):
            return ROOT
        key = await self.services.keyring.find(secret)
        return key if key and key.valid_at(self.services.now()) else None

    async def admit(self, request: Request, role: KeyRole = KeyRole.END_USER) -> ApiKey:
        key = await self.key_of(key_in_header(request.headers.get("authorization")))
        if key is None:
            raise RequestError(401, "UNAUTHENTICATED", _NO_KEY, {"WWW-Authenticate": "Bearer"})
        add_log_fields(key_id=key.id)
        self.rate_limiter.take_request(key)
        if not key.role.covers(role):
            raise forbidden("This", role, key.role)
        return key

    async def subject(self, request: Request, record: type[R], node_id: str) -> R:
        """Returns what a builder's route is about. One that the key may not reach is not found."""
        key = await self.admit(request, KeyRole.BUILDER)
        if await self.services.scopes.out_of_reach(key, [node_id]):
            raise not_found(record.__name__.lower(), "id")
        return await require(self.services.database, record, node_id, "id")

    def context_for(self, key: ApiKey | None) -> Context:
        return Context(self.services, self.rate_limiter, key)


def forbidden(what: str, needed: KeyRole, held: KeyRole) -> RequestError:
    return RequestError(
        403, "FORBIDDEN", f"{what} needs a key of the role {needed}, and this one's is {held}."
    )


def key_in_header(value: str | None) -> str:
    scheme, _, key = (value or "").strip().partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def key_in_payload(payload: object) -> str:
    """Returns the key in a `connection_init` payload, or "".

    Clients disagree on where it goes, so each usual place is tried.
    """
    if not isinstance(payload, Mapping):
        return ""
    fields = {str(name).lower(): value for name, value in payload.items()}
    if isinstance(header := fields.get("authorization"), str):
        return key_in_header(header) or header
    named = (fields.get(name) for name in ("key", "token", "apikey"))
    return next((value for value in named if isinstance(value, str)), None) or key_in_payload(
        fields.get("headers")
    )
