"""The models that Rastro can run itself. `onnx` is slow to import, so only a build imports it."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path

from memory_graph.local_models.model_files import CONFIG, SAFETENSORS, TOKENIZER, LocalModel

ADAPTER = Path(__file__).with_name("entailment_adapter.safetensors")
"""Small changes to the entailment model's weights, fitted by benchmarks/entailment/fit.py."""

USES_ADAPTER = ADAPTER.with_name("uses_adapter.safetensors")
"""Further changes, which apply only while uses are judged. benchmarks/entailment/fit_for_uses.py fits them."""

_QUANTISED = "onnx/model_quantized.onnx"


def _copy(downloads: Path, graph: Path) -> None:
    shutil.copyfile(downloads / _QUANTISED, graph)


def _bert(downloads: Path, graph: Path) -> None:
    from memory_graph.local_models.bert import build_bert

    build_bert(downloads / SAFETENSORS, downloads / CONFIG, graph)


def _deberta(downloads: Path, graph: Path) -> None:
    from safetensors.numpy import load_file

    from memory_graph.local_models.deberta import build_deberta

    build_deberta(downloads / SAFETENSORS, downloads / CONFIG, load_file(ADAPTER), graph)


EMBEDDING_DIMENSIONS = 384
EMBEDDING_MODELS: Mapping[str, LocalModel] = {
    "english": LocalModel(
        name="english",
        purpose="embedding",
        repository="Xenova/all-MiniLM-L6-v2",
        revision="751bff37182d3f1213fa05d7196b954e230abad9",
        sizes={TOKENIZER: 711_661, _QUANTISED: 22_972_370},
        build=_copy,
        max_tokens=256,
    ),
    "multilingual": LocalModel(
        name="multilingual",
        purpose="embedding",
        repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        sizes={CONFIG: 645, TOKENIZER: 9_081_518, SAFETENSORS: 470_641_600},
        build=_bert,
        max_tokens=128,
    ),
}

ENTAILMENT_MODEL = LocalModel(
    name=f"packed-{hashlib.sha256(ADAPTER.read_bytes()).hexdigest()[:6]}",
    purpose="entailment",
    repository="MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision="b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    sizes={CONFIG: 1_093, TOKENIZER: 16_316_151, SAFETENSORS: 557_652_046},
    build=_deberta,
    max_tokens=512,
)
