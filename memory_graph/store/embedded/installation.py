"""A Java, Neo4j's jars and a home folder: all it takes to launch the server or its admin tool."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from memory_graph.data_folder import cache_dir
from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress
from memory_graph.store.embedded.jars import ensure_jars, pinned_jars
from memory_graph.store.embedded.java import LOCALE, Java, ensure_java

OPENED_PACKAGES = ["java.nio", "java.io", "sun.nio.ch", "java.util.concurrent"]
JVM_OPTIONS = [
    "-Dfile.encoding=UTF-8",
    "-Djava.awt.headless=true",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dlog4j2.disable.jmx=true",
    "--enable-native-access=ALL-UNNAMED",
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in OPENED_PACKAGES),
]
# Left to inline as it likes, the optimising compiler keeps a core busy for minutes after every start.
MODEST_COMPILER = ["MaxInlineLevel=3", "FreqInlineSize=50", "InlineSmallCode=400", "LoopUnrollLimit=0"]
SERVER_OPTIONS = ["-Xms256m", "-Xmx1g", "-XX:+UseG1GC", *(f"-XX:{option}" for option in MODEST_COMPILER)]


@dataclass(frozen=True)
class Installation:
    java: Java
    lib: Path
    home: Path

    def configure(self, bolt_port: int, overrides: Mapping[str, str] = {}) -> None:
        template = files(__package__).joinpath("neo4j.conf").read_text(encoding="utf-8")
        usual = template.format(bolt_port=bolt_port).splitlines(keepends=True)
        lines = [line for line in usual if line.partition("=")[0] not in overrides]
        lines += [f"{name}={value}\n" for name, value in overrides.items()]
        (self.home / "conf").mkdir(exist_ok=True)
        (self.home / "conf" / "neo4j.conf").write_text("".join(lines), encoding="utf-8")

    def server_command(self, jvm_options: Sequence[str]) -> list[str]:
        return [
            *self._jvm(),
            *SERVER_OPTIONS,
            *jvm_options,
            "org.neo4j.server.Neo4jCommunity",
            home_argument(self.home),
            f"--config-dir={self.home / 'conf'}",
            "--console-mode",
        ]

    def admin(self, *arguments: str) -> None:
        """Run `neo4j-admin` to its end."""
        result = subprocess.run(
            [*self._jvm(), "org.neo4j.cli.AdminTool", *arguments],
            cwd=self.home,
            env=self.environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        if result.returncode != 0:
            raise StartupError(f"`neo4j-admin {' '.join(arguments)}` failed:\n{result.stdout.strip()}")

    def environment(self) -> dict[str, str]:
        # Rastro's keys are none of Neo4j's business, and another Neo4j's settings are not this one's.
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("RASTRO_", "NEO4J_"))
        }
        return inherited | LOCALE | {"NEO4J_HOME": str(self.home), "NEO4J_CONF": str(self.home / "conf")}

    def _jvm(self) -> list[str]:
        # Later Javas warn about sun.misc.Unsafe unless it is allowed; earlier ones refuse the option.
        unsafe = ["--sun-misc-unsafe-memory-access=allow"] if self.java.version >= 23 else []
        return [str(self.java.executable), "-cp", str(self.lib / "*"), *JVM_OPTIONS, *unsafe]


def home_argument(home: Path) -> str:
    """Returns the JVM's argument that names its home, which tells this server from every other process."""
    return f"--home-dir={home}"


def install(home: Path, progress: Progress) -> Installation:
    """Download whatever is missing."""
    cache = cache_dir()
    java = ensure_java(cache, progress)
    lib = ensure_jars(pinned_jars(), cache, progress)
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Installation(java, lib, home)
