"""A transaction log that Neo4j cannot read to its end, as a full disk or a failing one can leave it."""

from collections.abc import Iterator
from contextlib import contextmanager

from memory_graph.data_folder import DataFolder
from memory_graph.model.errors import StartupError

CUT_SETTING = "internal.dbms.tx_log.fail_on_corrupted_log_files"
"""When it is false, recovery cuts the log at the damage. Neo4j names it in the errors that this would get past."""


class TornLog(StartupError):
    """Starting again will not help."""


@contextmanager
def noticing_torn_log(folder: DataFolder) -> Iterator[None]:
    """Turns a failed start into TornLog, if that is what Neo4j wrote to its debug log meanwhile."""
    debug_log = folder.neo4j_home / "logs" / "debug.log"
    before = debug_log.stat().st_size if debug_log.exists() else 0
    try:
        yield
    except StartupError as error:
        written = debug_log.read_bytes() if debug_log.exists() else b""
        # A log that is now shorter has been rotated.
        if f"'{CUT_SETTING}=false'".encode() in written[before if len(written) >= before else 0 :]:
            raise TornLog(
                f"Neo4j's transaction log in {folder.neo4j_data / 'transactions'} is torn, which a full or failing "
                "disk can cause. Nothing has been discarded. Make room on the disk, then run `rastro repair`. It "
                "keeps a copy of the log and cuts it at the damage, which loses any write that came after that. "
                f"Or go back to a backup with `rastro restore`. There is more in {debug_log}."
            ) from error
        raise
