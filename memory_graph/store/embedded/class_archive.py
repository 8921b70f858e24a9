"""An archive of Neo4j's parsed classes (AppCDS), which takes a third off every start after the first.

The JVM writes it as it exits. -XX:+AutoCreateSharedArchive would write in place, where a kill could
leave half a file for the next JVM to map, so this has it write a draft.
"""

import hashlib
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from memory_graph.store.embedded.installation import Installation


@dataclass(frozen=True)
class ClassArchive:
    file: Path
    draft: Path
    to_be_written: bool

    def jvm_options(self) -> list[str]:
        if self.to_be_written:
            return ["-Xlog:cds*=off", f"-XX:ArchiveClassesAtExit={self.draft}"]
        return ["-Xlog:cds*=off", f"-XX:SharedArchiveFile={self.file}"] if self.file.exists() else []

    def keep_draft(self) -> None:
        """Replace the archives of earlier Javas and jars. Without one Neo4j only starts more slowly."""
        with suppress(OSError):
            self.draft.replace(self.file)
            for outdated in set(self.file.parent.glob("*.jsa")) - {self.file}:
                outdated.unlink()

    def discard_draft(self) -> None:
        with suppress(OSError):
            self.draft.unlink()


def class_archive(installation: Installation) -> ClassArchive:
    # The JVM ignores an archive once Java or a jar has changed, so either change gives a new name.
    java, lib = installation.java, installation.lib
    built_from = _digest(java, java.executable.stat().st_mtime_ns, lib, lib.stat().st_mtime_ns)
    file = lib.with_name(f"classes-{built_from}.jsa")
    draft = lib.with_name(f"classes-{_digest(installation.home)}.partial")
    return ClassArchive(file, draft, to_be_written=not file.exists() and os.access(file.parent, os.W_OK))


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
