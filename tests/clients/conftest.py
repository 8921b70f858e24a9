"""Installs the newest release of each client, apart from Rastro's own dependencies."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.support.programs import FETCHED, path_with_node

PROGRAMS = Path(__file__).parent / "programs"
VENV = FETCHED / "clients"
NO_TELEMETRY = {
    "OPENAI_AGENTS_DISABLE_TRACING": "1",
    "LANGSMITH_TRACING": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "OTEL_SDK_DISABLED": "true",
}


@cache
def _python():
    uv, python = [sys.executable, "-m", "uv", "--quiet"], VENV / "bin" / "python"
    subprocess.run([*uv, "venv", "--allow-existing", "--python", sys.executable, VENV], check=True)
    install = ["pip", "install", "--upgrade", "--python", python, "-r", "requirements.txt"]
    subprocess.run([*uv, *install], cwd=PROGRAMS, check=True)
    return python


@cache
def _node():
    environment = os.environ | {"PATH": path_with_node(), "npm_config_update_notifier": "false"}
    update = ["npm", "update", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run(update, cwd=PROGRAMS, env=environment, check=True)
    return "node"


@pytest.fixture
def converse(api, agent):
    """Runs a program for one conversation, and returns what it printed. All that it knows is a URL and a key."""
    key = api.with_key("RUNTIME", agent).key

    def run(program, *arguments):
        python = program.endswith(".py")
        command = [_python() if python else _node(), program, *arguments]
        environment = NO_TELEMETRY | {"OPENAI_BASE_URL": f"{api.url}/v1", "OPENAI_API_KEY": key}
        environment["PATH"] = os.environ["PATH"] if python else path_with_node()
        done = subprocess.run(
            command, cwd=PROGRAMS, env=environment, capture_output=True, text=True, timeout=180
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run
