"""Which failed transactions are run again, and what the caller is told of the others.

The driver's `is_retryable` decides, as it does for its own managed transactions. Those cost a second round trip,
so most of Rastro's statements commit by themselves, and the driver leaves their retries to its caller. Such a
statement is one transaction: if Neo4j answers with an error it was undone, and if no answer comes it may have been
committed.
"""

import logging
import random
import time
from dataclasses import dataclass

from neo4j import exceptions
from neo4j.exceptions import DriverError, Neo4jError

from memory_graph.model.errors import DatabaseUnavailable

log = logging.getLogger(__name__)

FAILURES = (DriverError, Neo4jError, TimeoutError)
RETRY_SECONDS = 30.0
"""As long as the driver goes on, which outlasts a cluster's election."""
_FEWEST_ATTEMPTS = 4
"""One attempt can wait 20 s for a lock, when Neo4j has just started and must plan every statement."""
_FIRST_WAIT_SECONDS = 0.01
_LONGEST_WAIT_SECONDS = 2.0

_NO_LEADER = (
    exceptions.NotALeader,
    exceptions.ForbiddenOnReadOnlyDatabase,
    exceptions.WriteServiceUnavailable,
)
_DOWN = (exceptions.ServiceUnavailable, exceptions.DatabaseUnavailable)
_SILENT = (TimeoutError, exceptions.SessionExpired, exceptions.ConnectionAcquisitionTimeoutError)
_CUT_SHORT = (
    "Neo.DatabaseError.Transaction.",
    "Neo.ClientError.Transaction.Terminated",
    "Neo.ClientError.Transaction.LockClientStopped",
)
"""The codes of a Neo4j that is stopping, or cannot write its log."""


@dataclass
class Retries:
    """The attempts at one transaction."""

    repeatable: bool
    """Whether it may be sent again after its connection was lost: it only reads, or it commits in a step of its own."""
    _attempts: int = 0
    _deadline: float | None = None
    _found_down: bool = False

    def wait_after(self, error: Exception) -> float:
        """Returns the seconds until the next attempt. If there is to be none, it raises what to tell the caller."""
        self._attempts += 1
        self._deadline = self._deadline or time.monotonic() + RETRY_SECONDS
        if not (self._is_safe(error) and self._is_worth_it(error)):
            if (message := _explained(error)) is None:
                raise error
            if isinstance(error, Neo4jError):
                log.warning("A statement was given up at attempt %d: %s", self._attempts, error.code)
            raise DatabaseUnavailable(message) from error
        self._found_down |= isinstance(error, _DOWN)
        return random.uniform(0, min(_FIRST_WAIT_SECONDS * 2 ** (self._attempts - 1), _LONGEST_WAIT_SECONDS))

    def _is_safe(self, error: Exception) -> bool:
        if not isinstance(error, DriverError | Neo4jError) or not error.is_retryable():
            return False
        return self.repeatable or isinstance(error, Neo4jError) or _found_no_leader(error)

    def _is_worth_it(self, error: Exception) -> bool:
        """A server that is down gets one more attempt, since the connection may only have died in the pool."""
        if isinstance(error, _DOWN):
            return not self._found_down
        return self._attempts < _FEWEST_ATTEMPTS or time.monotonic() < (self._deadline or 0)


def _found_no_leader(error: Exception) -> bool:
    """Says whether the server refused as a follower, or the driver knew of no leader to send to."""
    return isinstance(error, _NO_LEADER) or isinstance(error.__cause__, _NO_LEADER)


def _explained(error: Exception) -> str | None:
    """Returns what to tell the caller, or None if the statement itself is at fault."""
    if _found_no_leader(error):
        return (
            "Neo4j takes no writes: it has no leader, or is read-only. Send the request again. "
            "For a cluster, RASTRO_NEO4J_URI must begin with neo4j, not bolt."
        )
    cut_short = isinstance(error, Neo4jError) and (error.code or "").startswith(_CUT_SHORT)
    if cut_short or isinstance(error, _DOWN + _SILENT):
        return "Neo4j is not answering. Check that it is running, then send the request again."
    return (
        "Neo4j is too busy. Send the request again." if isinstance(error, exceptions.TransientError) else None
    )
