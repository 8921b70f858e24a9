"""A local model, loaded into ONNX Runtime."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memory_graph.local_models.model_files import GRAPH, TOKENIZER, LocalModel, ensure_model
from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress

_LONGEST_TEXT = 8_000  # Far more than a model reads; it only spares the tokenizer.
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class LoadedModel:
    """Runs each input alone, on the calling thread.

    An int8 model scales its activations over the whole batch, so in a batch a text's result would depend on
    its company. On a processor, batching would save little anyway.
    """

    def __init__(self, model: LocalModel, cache: Path, progress: Progress) -> None:
        """Blocks. Only the first call for a cache folder uses the network."""
        folder = ensure_model(model, cache, progress)
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read when the library is imported.
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1  # No pool, so nothing spins.
        options.log_severity_level = 3
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
        except Exception as error:  # Neither library has a narrower base class.
            raise StartupError(
                f"Could not load {model}: {error}\nDelete {folder} and start again to download it afresh."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(model.max_tokens)
        self._inputs = [declared.name for declared in self._session.get_inputs()]

    def tokenise(self, text: str, second: str | None = None, *, bare: bool = False) -> list[int]:
        """Returns the tokens of a text or a pair, with the model's marks around them unless they are to be bare."""
        texts = _readable(text), second and _readable(second)
        return list(self._tokenizer.encode(*texts, add_special_tokens=not bare).ids)

    def run(self, output: str, text: str) -> NDArray[np.float32]:
        """Returns the model's output for one text."""
        ids = np.array([self.tokenise(text)], np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
        return self.infer(output, {name: feed[name] for name in self._inputs})

    def infer(self, output: str, inputs: Mapping[str, NDArray[Any]]) -> NDArray[np.float32]:
        [batch] = self._session.run([output], inputs)
        return np.asarray(batch[0])


def _readable(text: str) -> str:
    return _HALF_CHARACTER.sub("\ufffd", text[:_LONGEST_TEXT])
