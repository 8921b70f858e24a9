"""The first start, in which Neo4j creates its store and cannot survive being interrupted."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from memory_graph.data_folder import DataFolder
from memory_graph.store.embedded.installation import Installation
from memory_graph.store.embedded.password import set_initial_password


@contextmanager
def creating_store_if_new(installation: Installation, folder: DataFolder, password: str) -> Iterator[None]:
    """Prepares a new store, if there is none, around a start up to its first answer.

    Neo4j refuses a half-made store for ever after. A mark stays in a new store until the block succeeds, so a
    marked store was never handed to anyone, holds nothing, and can be made again.
    """
    data = installation.home / "data"
    unfinished = data / "unfinished"
    if unfinished.exists():
        shutil.rmtree(data)
    if not (data / "databases").exists():
        data.mkdir(exist_ok=True)
        unfinished.touch()
    if not (data / "databases" / "system").exists():
        set_initial_password(installation, folder, password)
    yield
    unfinished.unlink(missing_ok=True)
