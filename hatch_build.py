"""Builds console/ into graph_api/static/ whenever a wheel or an editable install is made."""

import asyncio
import hashlib
import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLE = Path("graph_api", "static")
STAMP = "sources.sha256"
CONDA_NODE = "nodejs 24.*"
BUILD_ENVIRONMENT = {
    "NODE_ENV": "production",
    "npm_config_audit": "false",
    "npm_config_fund": "false",
    "npm_config_update_notifier": "false",
}


class BuildError(Exception):
    """Says why the pages could not be built, and what to do."""


class ConsoleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        try:
            build_if_stale(Path(self.root))
        except BuildError as error:
            self.app.abort(f"Rastro could not build its web pages (console/).\n{error}")


def build_if_stale(root: Path) -> None:
    sources = read_sources(root / "console")
    digest = hashlib.sha256(repr(sorted(sources.items())).encode()).hexdigest()
    bundle = root / BUNDLE
    stamp = bundle / STAMP
    if stamp.is_file() and stamp.read_text() == digest:
        return
    # Building in a copy leaves no node_modules behind, and a failure keeps the bundle that was there.
    with TemporaryDirectory(prefix="rastro-console-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        console = scratch / "console"
        for name, content in sources.items():
            (console / name).parent.mkdir(parents=True, exist_ok=True)
            (console / name).write_bytes(content)
        search_path = os.environ.get("PATH", os.defpath)
        if not has_usable_node():
            search_path = f"{download_node(scratch / 'node')}{os.pathsep}{search_path}"
        run_npm(["ci", "--omit=dev", "--ignore-scripts"], console, search_path)
        run_npm(["run", "build"], console, search_path)
        shutil.rmtree(bundle, ignore_errors=True)
        shutil.copytree(scratch / BUNDLE, bundle)
    stamp.write_text(digest)


def read_sources(console: Path) -> dict[str, bytes]:
    if not (console / "package-lock.json").is_file():
        raise BuildError(
            f"{console / 'package-lock.json'} is missing. Build from a complete copy of the source."
        )
    sources = {}
    for folder, subfolders, names in os.walk(console):
        subfolders[:] = [name for name in subfolders if name != "node_modules"]
        for name in names:
            file = Path(folder, name)
            sources[file.relative_to(console).as_posix()] = file.read_bytes()
    return sources


def has_usable_node() -> bool:
    """Whether PATH has npm, and a Node.js that meets `engines` in console/package.json."""
    node = shutil.which("node")
    if node is None or shutil.which("npm") is None:
        return False
    try:
        answer = subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout
    except OSError:
        return False
    found = re.match(r"v(\d+)\.(\d+)", answer)
    version = (int(found[1]), int(found[2])) if found else (0, 0)
    return (20, 19) <= version < (21, 0) or version >= (22, 12)


def download_node(prefix: Path) -> Path:
    """Install conda-forge's Node.js under `prefix`, and return the folder of its programs."""
    from rattler import VirtualPackage, install, solve

    async def download() -> None:
        records = await solve(["conda-forge"], [CONDA_NODE], virtual_packages=VirtualPackage.detect())
        await install(records, target_prefix=prefix, show_progress=False)

    print("No recent Node.js on PATH: downloading conda-forge's, for this build only.", flush=True)
    try:
        asyncio.run(download())
    except Exception as error:  # rattler's errors share no narrower base class
        raise BuildError(
            f"Node.js could not be downloaded from conda-forge: {error}\n"
            "Check the network, or install Node.js 22.12 or later with npm, and try again."
        ) from error
    return prefix if os.name == "nt" else prefix / "bin"


def run_npm(arguments: list[str], console: Path, search_path: str) -> None:
    done = subprocess.run(
        [shutil.which("npm", path=search_path) or "npm", *arguments],
        cwd=console,
        env=os.environ | BUILD_ENVIRONMENT | {"PATH": search_path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode != 0:
        raise BuildError(
            f"{done.stdout.strip()}\n`npm {' '.join(arguments)}` failed, as shown above. If it could not "
            "download a package, check that this machine reaches the npm registry, and try again."
        )
