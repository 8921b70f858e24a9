"""Neo4j's jars: the pinned list, and fetching those that the cache lacks."""

import hashlib
import shutil
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress
from memory_graph.store.embedded.downloads import sole_downloader

PARALLEL_DOWNLOADS = 8
ATTEMPTS = 3
SILENCE_SECONDS = 30


@dataclass(frozen=True)
class Jar:
    size: int
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def file_name(self) -> str:
        # The group is part of the name because two groups may publish the same artifact name.
        return "-".join(filter(None, [self.group, self.artifact, self.version, self.classifier])) + ".jar"


def pinned_jars() -> list[Jar]:
    listing = files(__package__).joinpath("jars.txt").read_text(encoding="utf-8")
    rows = (line.split() for line in listing.splitlines() if not line.startswith("#"))
    return [Jar(int(size), sha256, *coordinates.split(":")) for coordinates, size, sha256 in rows]


def ensure_jars(
    jars: Sequence[Jar], cache: Path, progress: Progress, repositories: Mapping[str, str] | None = None
) -> Path:
    """Returns the folder that holds exactly these jars. They come from Maven Central unless told otherwise."""
    # A folder per list keeps the jars of two releases off one class path.
    fingerprint = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()[:12]
    lib = cache / "neo4j" / fingerprint
    if _missing(jars, lib):
        with sole_downloader(lib, "Neo4j", progress):
            if missing := _missing(jars, lib):
                _download_all(missing, lib, progress, repositories)
    return lib


def _missing(jars: Sequence[Jar], lib: Path) -> list[Jar]:
    # A jar enters `lib` only once its hash is checked, so its size is test enough on later starts.
    def is_present(jar: Jar) -> bool:
        try:
            return (lib / jar.file_name).stat().st_size == jar.size
        except OSError:
            return False

    return [jar for jar in jars if not is_present(jar)]


def _download_all(
    jars: Sequence[Jar], lib: Path, progress: Progress, repositories: Mapping[str, str] | None
) -> None:
    from jgo.maven import MavenContext

    staging = lib.with_name(f"{lib.name}.partial")
    lib.mkdir(exist_ok=True)
    maven = MavenContext(
        repo_cache=staging, remote_repos=dict(repositories) if repositories else None, timeout=SILENCE_SECONDS
    )

    def download(jar: Jar) -> None:
        release = maven.project(jar.group, jar.artifact).at_version(jar.version)
        artifact = release.artifact(classifier=jar.classifier)
        for _ in range(ATTEMPTS):
            # jgo trusts whatever file it finds, even half of one.
            if artifact.cached_path:
                artifact.cached_path.unlink(missing_ok=True)
            try:
                file = artifact.resolve()
            except (OSError, RuntimeError) as error:
                problem = str(error)
                continue
            if hashlib.sha256(file.read_bytes()).hexdigest() == jar.sha256:
                file.replace(lib / jar.file_name)
                return
            problem = "its SHA-256 is not the pinned one"
        raise StartupError(
            f"Could not download Neo4j's {jar.file_name}: {problem}\n"
            "Check the connection to Maven Central and start again; the download resumes where it stopped. "
            "Or set RASTRO_NEO4J_URI to use a Neo4j of your own."
        )

    pool = ThreadPoolExecutor(PARALLEL_DOWNLOADS)
    try:
        with progress("Downloading Neo4j", sum(jar.size for jar in jars)) as advance:
            largest_first = sorted(jars, key=lambda jar: -jar.size)
            downloads = {pool.submit(download, jar): jar for jar in largest_first}
            for finished in as_completed(downloads):
                finished.result()
                advance(downloads[finished].size)
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(staging, ignore_errors=True)
