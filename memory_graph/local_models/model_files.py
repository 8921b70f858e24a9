"""How a model's files get from Hugging Face into the cache."""

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from memory_graph.model.errors import StartupError
from memory_graph.progress import Advance, Progress

GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"
SAFETENSORS = "model.safetensors"
CONFIG = "config.json"


@dataclass(frozen=True)
class LocalModel:
    name: str
    purpose: str
    repository: str
    revision: str
    """Pinned, because stored vectors and chosen thresholds hold only for the same weights."""
    sizes: Mapping[str, int]
    """The bytes of each file to download."""
    build: Callable[[Path, Path], object]
    """Writes the graph, given the folder of downloads and the graph's path."""
    max_tokens: int

    def __str__(self) -> str:
        return f"the {self.name} {self.purpose} model"


def ensure_model(model: LocalModel, cache: Path, progress: Progress) -> Path:
    """Returns the folder with the model's graph and tokenizer, fetched if need be. It is whole or absent."""
    folder = cache / model.purpose / f"{model.name}-{model.revision[:12]}"
    if _is_whole(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not _is_whole(folder):
                _install(model, folder, progress)
    except OSError as error:
        raise StartupError(
            f"Could not write {model} to {folder.parent}: {error}. "
            "Check that the folder is writable and that its disk has 1 GB free."
        ) from error
    return folder


def _is_whole(folder: Path) -> bool:
    return (folder / GRAPH).is_file() and (folder / TOKENIZER).is_file()


def _install(model: LocalModel, folder: Path, progress: Progress) -> None:
    # Downloads outlive a failure, so that the next attempt keeps the files that had arrived.
    downloads, staged = folder.with_suffix(".downloads"), folder.with_suffix(".staged")
    with progress(f"Downloading {model}", sum(model.sizes.values())) as advance:
        for file in model.sizes:
            _download(model, file, downloads, advance)

    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir()
    shutil.copyfile(downloads / TOKENIZER, staged / TOKENIZER)
    with progress(f"Building {model}", None) if SAFETENSORS in model.sizes else nullcontext():
        model.build(downloads, staged / GRAPH)
    shutil.rmtree(folder, ignore_errors=True)
    staged.rename(folder)
    shutil.rmtree(downloads, ignore_errors=True)


def _download(model: LocalModel, file: str, into: Path, advance: Advance) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Read when the library is imported.
    from huggingface_hub import constants, hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    constants.HF_HUB_DISABLE_TELEMETRY = True  # In case another library imported it first.
    unreported = model.sizes[file]

    class Bar(tqdm):
        """Draws nothing, and passes the bytes on."""

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            nonlocal unreported
            arrived = max(0, min(int(n or 0), unreported))
            unreported -= arrived
            advance(arrived)

    try:
        hf_hub_download(
            model.repository, file, revision=model.revision, local_dir=into, token=False, tqdm_class=Bar
        )
    except Exception as error:  # The hub lets the errors of whichever HTTP library it uses through.
        raise StartupError(
            f"Could not download {model} ({model.repository}) from Hugging Face: {error}\n"
            "It is needed only once. Check the network and the free disk space, or set HF_ENDPOINT to a mirror."
        ) from error
    advance(unreported)
