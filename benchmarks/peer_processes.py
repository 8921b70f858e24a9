"""Installs the peers in an environment of their own, and runs each as a process with its telemetry off."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from memory_graph.data_folder import DataFolder, cache_dir
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.local_models.model_files import ensure_model
from memory_graph.progress import silent
from memory_graph.store.embedded import embedded_neo4j
from memory_graph.store.embedded.ports import free_port
from memory_graph.text.terms import STOP_WORDS

Call = Callable[..., tuple[float, Any]]
"""Calls a peer's method by name, and returns the milliseconds that it took there, and its result."""

_ROOT = Path(__file__).parent.parent
_QUIET = {
    "MEM0_TELEMETRY": "False",
    "GRAPHITI_TELEMETRY_ENABLED": "false",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "OPENAI_API_KEY": "never used",
}


@cache
def peers_python() -> Path:
    folder = cache_dir() / "peers"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    wanted = _ROOT / "benchmarks" / "peers" / "requirements.txt"
    install = ["uv", "pip", "install", "--quiet", "--native-tls", "--python", str(folder), "-r", str(wanted)]
    subprocess.run([sys.executable, "-m", *install], check=True)
    return folder / "bin" / "python"


@contextmanager
def mem0() -> Iterator[Call]:
    with tempfile.TemporaryDirectory() as scratch:
        details = {"scratch": scratch, "stop_words": sorted(STOP_WORDS)}
        with _process("with_mem0", Path(scratch), details) as call:
            yield call


@contextmanager
def graphiti() -> Iterator[Call]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = DataFolder(Path(scratch) / "data")
        neo4j = embedded_neo4j(folder, password=None, bolt_port=free_port(), progress=silent)
        with folder.claim(), neo4j as login, _process("with_graphiti", Path(scratch), vars(login)) as call:
            yield call


def draw_chart(panels: dict[str, dict[str, float]], path: Path) -> None:
    command = [str(peers_python()), "-m", "benchmarks.peers.chart", str(path.resolve())]
    subprocess.run(command, cwd=_ROOT, input=json.dumps(panels), text=True, check=True)


@contextmanager
def _process(module: str, scratch: Path, details: dict[str, Any]) -> Iterator[Call]:
    model = shutil.copytree(ensure_model(EMBEDDING_MODELS["english"], cache_dir(), silent), scratch / "model")
    with subprocess.Popen(
        [peers_python(), "-m", f"benchmarks.peers.{module}"],
        cwd=_ROOT,
        env=os.environ | _QUIET | {"MEM0_DIR": str(scratch)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def call(*request: Any) -> tuple[float, Any]:
            assert process.stdout
            print(json.dumps(request), file=process.stdin, flush=True)
            milliseconds, result = json.loads(process.stdout.readline())
            return milliseconds, result

        print(json.dumps({**details, "model_folder": str(model)}), file=process.stdin, flush=True)
        yield call
