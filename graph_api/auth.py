"""Finds the key that a caller sent, and checks it."""

import hmac
from collections.abc import Mapping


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
