"""Finds the key that a caller sent, and checks it."""

import hmac
from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

_NO_KEY = (
    'Send "Authorization: Bearer <key>" with a valid key. The admin key is RASTRO_ADMIN_KEY, '
    "or else the one in the link that `rastro serve` prints."
)


def turn_away(request: Request, admin_key: str) -> Response | None:
    """The answer to a request that lacks the key. None if it has it."""
    if is_admin_key(key_in_header(request.headers.get("authorization")), admin_key):
        return None
    refusal = {"errors": [{"message": _NO_KEY, "extensions": {"code": "UNAUTHENTICATED"}}]}
    return JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})


def key_in_header(value: str | None) -> str:
    scheme, _, key = (value or "").strip().partition(" ")
    return key.strip() if scheme.lower() == "bearer" else ""


def key_in_payload(payload: object) -> str:
    """Clients disagree on where in `connection_init` a key goes, so each usual place is tried."""
    if not isinstance(payload, Mapping):
        return ""
    fields = {str(name).lower(): value for name, value in payload.items()}
    if isinstance(header := fields.get("authorization"), str):
        return key_in_header(header) or header
    named = (fields.get(name) for name in ("key", "token", "apikey"))
    return next((value for value in named if isinstance(value, str)), None) or key_in_payload(
        fields.get("headers")
    )


def is_admin_key(sent: str, admin_key: str) -> bool:
    return hmac.compare_digest(sent.encode(), admin_key.encode())
