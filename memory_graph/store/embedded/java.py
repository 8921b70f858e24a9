"""Finding a Java that can run Neo4j, or else installing one in the cache folder."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress
from memory_graph.store.embedded.downloads import install_from_conda_forge, is_installed, sole_downloader

OLDEST_VERSION = 21
DOWNLOADED_VERSION = 25

# Java decodes paths by the locale, and under "C" cannot open a folder with an accent in its name.
LOCALE = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}
OPTION_VARIABLES = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}

EXECUTABLE = "java.exe" if os.name == "nt" else "java"
USUAL_HOMES = [
    ("/usr/lib/jvm", "*"),
    ("/usr/lib64/jvm", "*"),
    ("/opt/java", "*"),
    ("/opt/homebrew/opt", "openjdk*"),
    ("/usr/local/opt", "openjdk*"),
    ("/Library/Java/JavaVirtualMachines", "*/Contents/Home"),
]


@dataclass(frozen=True)
class Java:
    executable: Path
    version: int


def ensure_java(cache: Path, progress: Progress) -> Java:
    return first_suitable(machine_javas()) or downloaded_java(cache, progress)


def machine_javas() -> Iterator[Path]:
    if java_home := os.environ.get("JAVA_HOME"):
        yield Path(java_home, "bin", EXECUTABLE)
    if on_path := shutil.which("java"):
        yield Path(on_path)
    for folder, homes in USUAL_HOMES:
        yield from sorted(Path(folder).glob(f"{homes}/bin/{EXECUTABLE}"), reverse=True)


def first_suitable(executables: Iterable[Path]) -> Java | None:
    for executable in executables:
        version = _version_of(executable)
        if version >= OLDEST_VERSION:
            return Java(executable.absolute(), version)
    return None


def _version_of(executable: Path) -> int:
    """The major version, or 0 for something that does not run."""
    # A mistake in these would make every Java look broken. Neo4j's own start reports it instead.
    environment = {name: value for name, value in os.environ.items() if name not in OPTION_VARIABLES}
    try:
        answer = subprocess.run(
            [executable, "-version"], env=environment | LOCALE, capture_output=True, timeout=30, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return 0
    found = re.search(rb'version "(\d+)', answer.stderr)
    return int(found[1]) if found else 0


def downloaded_java(cache: Path, progress: Progress) -> Java:
    prefix = cache / "java" / f"openjdk-{DOWNLOADED_VERSION}"
    executables = [prefix / home / "bin" / EXECUTABLE for home in ("lib/jvm", "Library/lib/jvm")]

    def installed() -> Java | None:
        return first_suitable(executables) if is_installed(prefix) else None

    if java := installed():
        return java
    with sole_downloader(prefix, "Java", progress):
        if not installed():
            _install(prefix, progress)
    if java := installed():
        return java
    raise _no_java(f"the one installed in {prefix} does not run on this machine")


def _install(prefix: Path, progress: Progress) -> None:
    try:
        with progress("Downloading Java", None):
            install_from_conda_forge(f"openjdk={DOWNLOADED_VERSION}", prefix)
    except Exception as error:  # rattler's exceptions have no base of their own
        raise _no_java(f"downloading one from conda-forge failed: {error}") from error


def _no_java(reason: str) -> StartupError:
    return StartupError(
        f"The embedded Neo4j needs Java {OLDEST_VERSION} or later. None was found, and {reason}\n"
        "Install Java and set JAVA_HOME, or set RASTRO_NEO4J_URI to use a Neo4j of your own."
    )
