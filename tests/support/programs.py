"""Programs that some tests need. One that the machine lacks is fetched, without root, when a test first asks."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import pytest

from hatch_build import CONDA_NODE, has_usable_node
from memory_graph.data_folder import cache_dir
from memory_graph.progress import silent
from memory_graph.store.embedded.downloads import install_from_conda_forge, is_installed, sole_downloader

CONSOLE = Path(__file__).parents[2] / "console"
FETCHED = cache_dir() / "test-programs"
FETCH_SECONDS = 600


def missing(what, why, remedy):
    """Skips the test on a user's machine, and fails it in CI."""
    reason = f"{what} is missing and could not be fetched ({why}). {remedy}"
    return pytest.fail(reason, pytrace=False) if os.environ.get("CI") == "true" else pytest.skip(reason)


def redis_server():
    """Returns the path of the machine's own, or else of conda-forge's."""
    if path := shutil.which("redis-server"):
        return path
    if failure := _fetch_from_conda_forge("redis-server", "redis"):
        missing("Redis", failure, "Install it: `apt install redis-server` or `brew install redis`.")
    return FETCHED / "redis" / "bin" / "redis-server"


def npm_file(package, name):
    """Returns the path of a file in one of the console's npm packages."""
    path = CONSOLE / "node_modules" / package / name
    # Another worker's `npm ci` may be half done.
    with sole_downloader(FETCHED / "npm", package, silent):
        if not path.is_file() and (failure := _fetch_npm_packages(path_with_node())):
            missing(f"The npm package {package}", failure, "Run `npm ci` in console/.")
    return path


def typescript(*arguments, cwd):
    """Runs the console's TypeScript compiler."""
    command = [npm_file("typescript", "bin/tsc"), *arguments]
    subprocess.run(command, cwd=cwd, env=os.environ | {"PATH": path_with_node()}, check=True)


@cache
def fetch_chromium():
    """Downloads Playwright's own build. Like each fetcher, it is tried once, and returns why it failed or None."""
    return _failure_of([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"])


def path_with_node():
    if has_usable_node():
        return os.environ["PATH"]
    if failure := _fetch_from_conda_forge(CONDA_NODE, "node"):
        missing("Node.js", failure, "Install Node.js 22.12 or later, with npm.")
    return f"{FETCHED / 'node' / 'bin'}{os.pathsep}{os.environ['PATH']}"


@cache
def _fetch_from_conda_forge(package, folder):
    prefix = FETCHED / folder
    try:
        # On a thread, since Playwright may have an event loop running on this one.
        with sole_downloader(prefix, package, silent), ThreadPoolExecutor(1) as thread:
            if not is_installed(prefix):
                thread.submit(install_from_conda_forge, package, prefix).result()
    except Exception as error:  # rattler's exceptions have no base of their own
        return f"conda-forge: {str(error).splitlines()[0]}"
    return None


@cache
def _fetch_npm_packages(search_path):
    command = ["npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    environment = os.environ | {"PATH": search_path, "npm_config_update_notifier": "false"}
    return _failure_of(command, cwd=CONSOLE, env=environment)


def _failure_of(command, **options):
    try:
        subprocess.run(command, capture_output=True, text=True, timeout=FETCH_SECONDS, check=True, **options)
    except subprocess.TimeoutExpired:
        return f"no answer in {FETCH_SECONDS} seconds"
    except subprocess.CalledProcessError as error:
        complaints = re.findall(r"(?im)^(?:npm )?error\b.*", error.stdout + error.stderr)
        return complaints[-1] if complaints else f"exit code {error.returncode}"
    return None
