"""Rewrite the list of jars that make up the embedded Neo4j.

    python scripts/pin_neo4j_jars.py 2026.08.1

Needs Maven, the only resolver that picks the versions Neo4j was built with.
"""

import argparse
import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

JAR_LIST = Path(__file__).parent.parent / "memory_graph" / "store" / "embedded" / "jars.txt"
HEADER = "# group:artifact:version[:classifier], bytes, SHA-256. Written by scripts/pin_neo4j_jars.py.\n"

POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>rastro</groupId><artifactId>embedded-neo4j</artifactId><version>0</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version></dependency>
  </dependencies>
</project>
"""

DEPENDENCY = re.compile(
    r"^\s*(?P<group>[^:\s]+):(?P<artifact>[^:]+):jar:(?:(?P<classifier>[^:]+):)?(?P<version>[^:]+)"
    r":(?:compile|runtime):(?P<file>.+?\.jar)",
    re.MULTILINE,
)


def list_dependencies(version: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        (project / "pom.xml").write_text(POM.format(version=version))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", "-DoutputFile=list.txt"]
        maven = ["mvn", "--batch-mode", "--quiet", "--strict-checksums"]
        subprocess.run([*maven, "dependency:list", *options], cwd=project, check=True)
        return (project / "list.txt").read_text()


def pin(dependency: re.Match[str]) -> str:
    coordinates = ":".join(filter(None, dependency.group("group", "artifact", "version", "classifier")))
    content = Path(dependency["file"]).read_bytes()
    return f"{coordinates} {len(content)} {hashlib.sha256(content).hexdigest()}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Pin the jars of a Neo4j Community release.")
    parser.add_argument("version", help="such as 2026.08.1")
    version = parser.parse_args().version
    pins = sorted(pin(dependency) for dependency in DEPENDENCY.finditer(list_dependencies(version)))
    if not pins:
        raise SystemExit("Maven listed no jars. Has the format of `mvn dependency:list` changed?")
    JAR_LIST.write_text(HEADER + "".join(pins))
    print(f"Pinned {len(pins)} jars in {JAR_LIST}")


if __name__ == "__main__":
    main()
