"""A key, as it is stored: with a hash of its secret, never the secret."""

import hashlib
from datetime import UTC, datetime

from memory_graph.model.base import Moment, Record
from memory_graph.model.vocabulary import Channel, KeyRole, SessionMode

SECRET_PREFIX = "rastro_"
NO_AGENT = ""

_MODES = {
    KeyRole.RUNTIME: (SessionMode.LIVE, SessionMode.TEST),
    KeyRole.END_USER: (SessionMode.LIVE,),
}


def hashed(secret: str) -> str:
    """Returns a secret's hash. A secret is 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


class ApiKey(Record):
    role: KeyRole
    user_id: str | None = None
    name: str | None = None
    hint: str = ""
    """The end of its secret, to tell it by."""
    created_at: Moment
    created_by: str | None = None
    expires_at: Moment | None = None
    revoked_at: Moment | None = None
    revoked_by: str | None = None

    @property
    def channels(self) -> tuple[Channel, ...]:
        """The channels whose sessions it may see. A program's queries are not its user's to read."""
        return tuple(each for each in Channel if not each.only_records or self.role != KeyRole.END_USER)

    @property
    def modes(self) -> tuple[SessionMode, ...]:
        """The modes of the sessions that it may start and see."""
        return _MODES.get(self.role, tuple(SessionMode))

    def valid_at(self, now: datetime) -> bool:
        return self.revoked_at is None and (self.expires_at is None or now < self.expires_at)


ROOT = ApiKey(
    id="admin",
    agent_id=NO_AGENT,
    role=KeyRole.ADMIN,
    name="RASTRO_ADMIN_KEY",
    created_at=datetime.fromtimestamp(0, UTC),
)
"""Stands for RASTRO_ADMIN_KEY and for the command line. It is not in the database."""
