"""The embedding models that run on this machine, and how their files get into the cache."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from memory_graph.model.errors import StartupError
from memory_graph.progress import Advance, Progress

GRAPH = "model.onnx"
TOKENIZER = "tokenizer.json"
_SAFETENSORS = "model.safetensors"
_CONFIG = "config.json"


@dataclass(frozen=True)
class LocalModel:
    repository: str
    revision: str
    """Pinned, because stored vectors are only comparable with those of the same weights."""
    weights: str
    sizes: Mapping[str, int]
    """The bytes of each file to download."""
    dimensions: int
    max_tokens: int


LOCAL_MODELS: Mapping[str, LocalModel] = {
    "english": LocalModel(
        repository="Xenova/all-MiniLM-L6-v2",
        revision="751bff37182d3f1213fa05d7196b954e230abad9",
        weights="onnx/model_quantized.onnx",
        sizes={TOKENIZER: 711_661, "onnx/model_quantized.onnx": 22_972_370},
        dimensions=384,
        max_tokens=256,
    ),
    "multilingual": LocalModel(
        repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        weights=_SAFETENSORS,
        sizes={_CONFIG: 645, TOKENIZER: 9_081_518, _SAFETENSORS: 470_641_600},
        dimensions=384,
        max_tokens=128,
    ),
}


def ensure_model(name: str, cache: Path, progress: Progress) -> Path:
    """Returns the folder with the model's graph and tokenizer, fetched if need be. It is whole or absent."""
    model = LOCAL_MODELS[name]
    folder = cache / "embedding" / f"{name}-{model.revision[:12]}"
    if _is_whole(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not _is_whole(folder):
                _install(name, folder, progress)
    except OSError as error:
        raise StartupError(
            f"Could not write the {name} embedding model to {folder.parent}: {error}. "
            "Check that the folder is writable and that its disk has 1 GB free."
        ) from error
    return folder


def _is_whole(folder: Path) -> bool:
    return (folder / GRAPH).is_file() and (folder / TOKENIZER).is_file()


def _install(name: str, folder: Path, progress: Progress) -> None:
    model = LOCAL_MODELS[name]
    # Downloads outlive a failure, so that the next attempt keeps the files that had arrived.
    downloads, staged = folder.with_suffix(".downloads"), folder.with_suffix(".staged")
    with progress(f"Downloading the {name} embedding model", sum(model.sizes.values())) as advance:
        for file in model.sizes:
            _download(name, file, downloads, advance)

    staged.mkdir(exist_ok=True)
    shutil.copyfile(downloads / TOKENIZER, staged / TOKENIZER)
    if model.weights == _SAFETENSORS:
        from memory_graph.embedding.bert_onnx import build_bert

        with progress(f"Building the {name} embedding model", None):
            build_bert(downloads / _SAFETENSORS, downloads / _CONFIG, staged / GRAPH)
    else:
        shutil.copyfile(downloads / model.weights, staged / GRAPH)
    shutil.rmtree(folder, ignore_errors=True)
    staged.rename(folder)
    shutil.rmtree(downloads, ignore_errors=True)


def _download(name: str, file: str, into: Path, advance: Advance) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Read when the library is imported.
    from huggingface_hub import constants, hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    constants.HF_HUB_DISABLE_TELEMETRY = True  # In case another library imported it first.
    model = LOCAL_MODELS[name]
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
            f"Could not download the {name} embedding model ({model.repository}) from Hugging Face: {error}\n"
            "It is needed only once. Check the network and the free disk space, and start again; or set "
            "HF_ENDPOINT to a mirror, or RASTRO_EMBEDDING_MODEL to a LiteLLM embedding model."
        ) from error
    advance(unreported)
