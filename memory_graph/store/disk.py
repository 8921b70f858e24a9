"""Stops writing before the database's disk is full, since a write that runs out of room can tear Neo4j's log."""

import logging
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from memory_graph.model.errors import DiskFull

log = logging.getLogger(__name__)

MEGABYTE = 1_000_000
LAST_BYTES = 16 * MEGABYTE
"""Nothing at all is written with less than this free."""

_may_use_reserve = ContextVar("may_use_reserve", default=False)


@asynccontextmanager
async def using_the_reserve() -> AsyncIterator[None]:
    """Lets a block, or a decorated function, write in the room that the floor keeps free.

    That room is for taking things back, and for finishing work that has begun.
    """
    token = _may_use_reserve.set(True)
    try:
        yield
    finally:
        _may_use_reserve.reset(token)


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


@dataclass
class Disk:
    """The disk that holds `folder`, and the floor: how much of it to keep free."""

    folder: Path
    floor_bytes: int
    _was_full: bool = False

    @property
    def free_bytes(self) -> int:
        """A folder that has vanished has no room."""
        try:
            return free_bytes(self.folder)
        except OSError:
            return 0

    @property
    def is_full(self) -> bool:
        return self.free_bytes < self.floor_bytes

    def check_room(self) -> None:
        """Raises DiskFull unless the caller may write."""
        free = self.free_bytes
        self._log_change(free < self.floor_bytes)
        if free >= self.floor_bytes or (free >= LAST_BYTES and _may_use_reserve.get()):
            return
        still = (
            "Reading, deleting, erasing and revoking still work"
            if free >= LAST_BYTES
            else "Only reading works"
        )
        raise DiskFull(
            f"The database's disk is nearly full, so this was not stored. It has {free // MEGABYTE:,} MB free, and "
            f"RASTRO_MIN_FREE_DISK_MEGABYTES is {self.floor_bytes // MEGABYTE:,}. {still}. Make room, then try again."
        )

    def _log_change(self, full: bool) -> None:
        if full and not self._was_full:
            log.error("The disk of %s is nearly full. Writes are refused, and jobs wait.", self.folder)
        elif self._was_full and not full:
            log.warning("The disk of %s has room again.", self.folder)
        self._was_full = full
