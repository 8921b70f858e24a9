"""What a process that serves for weeks asks of Python and of the allocator."""

import asyncio
import ctypes
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_TRIM_SECONDS = 10


@asynccontextmanager
async def tuned() -> AsyncIterator[None]:
    gc.freeze()  # Otherwise every full collection walks all the objects that imports made.
    # A turn makes thousands of objects, and nearly all are freed without the collector. Its passes over old
    # ones must still come every few minutes, or dropped working sets pile up.
    gc.set_threshold(20_000, 3, 2)
    sys.setswitchinterval(0.0001)  # By default the thread that embeds may wait 5 ms for its turn to start.
    trimming = asyncio.create_task(_return_freed_memory())
    try:
        yield
    finally:
        trimming.cancel()


async def _return_freed_memory() -> None:
    """Asks glibc now and then to give back the holes that large reads leave in its heap."""
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
    while trim:
        await asyncio.to_thread(trim, 0)
        await asyncio.sleep(_TRIM_SECONDS)
