import asyncio
import hashlib
import json
import math
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import platformdirs
import pytest
from safetensors.numpy import save_file

from memory_graph.embedding.caching import CachingEmbedder, RecentVectors
from memory_graph.embedding.embedders import load_local_embedder
from memory_graph.local_models.bert import build_bert
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.local_models.model_files import GRAPH, TOKENIZER, ensure_model
from memory_graph.model.errors import StartupError
from memory_graph.model.vectors import pack_vectors, unpack_vectors
from memory_graph.progress import silent

LOAD = """
import contextlib, pathlib, sys
from memory_graph.model.errors import StartupError
from memory_graph.embedding.embedders import load_local_embedder

@contextlib.contextmanager
def progress(description, total):
    done = []
    yield done.append
    print(description, sum(done) == total)

try:
    print(load_local_embedder("english", pathlib.Path(sys.argv[1]), progress).name)
except StartupError as error:
    print(error)
"""


@pytest.fixture
def hub():
    """Serves the real English model over the hub's protocol."""
    folder = ensure_model(EMBEDDING_MODELS["english"], platformdirs.user_cache_path("rastro"), silent)

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append((self.command, self.path))
            name = TOKENIZER if self.path.endswith(TOKENIZER) else GRAPH
            refused = "/resolve/" not in self.path or name == server.refuses
            body = b"" if refused else (folder / name).read_bytes()
            self.send_response(403 if refused else 200)
            self.send_header("X-Repo-Commit", EMBEDDING_MODELS["english"].revision)
            self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.refuses = [], None
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def start_loading(hub, cache):
    address = f"http://127.0.0.1:{hub.server_port}"
    env = {**os.environ, "HF_ENDPOINT": address, "HF_HOME": str(cache / "hf"), "no_proxy": "127.0.0.1"}
    return subprocess.Popen([sys.executable, "-c", LOAD, cache], env=env, stdout=subprocess.PIPE, text=True)


def test_two_processes_download_once_and_later_loads_use_no_network(hub, tmp_path):
    loading = [start_loading(hub, tmp_path) for _ in range(2)]
    assert sorted(process.communicate()[0] for process in loading) == [
        "Downloading the english embedding model True\nenglish\n",
        "english\n",
    ]
    fetched = [path.rsplit("/", 1)[1] for method, path in hub.requests if method == "GET"]
    assert fetched == ["tokenizer.json", "model_quantized.onnx"]

    hub.requests.clear()
    assert start_loading(hub, tmp_path).communicate()[0] == "english\n"
    assert hub.requests == []


def test_failed_download_says_what_to_do_and_the_next_start_heals(hub, tmp_path):
    hub.refuses = GRAPH
    said = start_loading(hub, tmp_path).communicate()[0]
    assert said.startswith("Could not download the english embedding model")
    assert "HF_ENDPOINT" in said
    hub.refuses = None
    assert start_loading(hub, tmp_path).communicate()[0].endswith("True\nenglish\n")


def test_damaged_model_names_the_folder_to_delete(tmp_path):
    folder = tmp_path / "embedding" / f"english-{EMBEDDING_MODELS['english'].revision[:12]}"
    folder.mkdir(parents=True)
    for name in GRAPH, TOKENIZER:
        (folder / name).write_text("damaged")
    with pytest.raises(StartupError, match=f"Delete {folder} and start again"):
        load_local_embedder("english", tmp_path, silent)


def test_unknown_model_lists_the_known_ones(tmp_path):
    with pytest.raises(StartupError, match="Use english or multilingual"):
        load_local_embedder("klingon", tmp_path, silent)


@pytest.mark.parametrize("model", EMBEDDING_MODELS)
def test_any_text_gets_a_unit_vector_that_does_not_depend_on_its_batch(local_embedder, model):
    def embed(texts):
        return asyncio.run(local_embedder(model).embed(texts))

    texts = ["I cycle to work.", "", "\0 \ud83d <|endoftext|>", "羽毛球", "long " * 5000] * 2
    vectors = embed(texts)
    assert (vectors.shape, vectors.dtype, embed([]).shape) == ((10, 384), np.float32, (0, 384))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert np.array_equal(vectors, np.concatenate([embed([text]) for text in texts]))


def test_multilingual_model_joins_translations(new_history):
    dog, perro, other = new_history("multilingual").embed(
        ["I have a dog.", "Tengo un perro.", "Llueve mucho."]
    )
    assert dog @ perro > 0.9
    assert dog @ other < 0.3


def test_live_query_overtakes_imports(local_embedder):
    async def race(embedder):
        imports = [asyncio.create_task(embedder.embed(["An old message."] * 2000)) for _ in range(20)]
        await asyncio.sleep(0)
        await embedder.embed(["Where do I live?"])
        return [task.cancel() for task in imports]

    assert asyncio.run(race(local_embedder("english"))) == [True] * 20


def test_vectors_are_stored_in_two_bytes_a_number(history):
    vectors = history.embed(["One.", "Two."])
    packed = pack_vectors(vectors)
    assert len(packed) == 2 * 384 * 2
    assert unpack_vectors(packed, 2).dtype == np.float32
    assert unpack_vectors(packed, 2) == pytest.approx(vectors, abs=2e-4)
    assert len(unpack_vectors(b"", 0)) == 0


def reference_bert(weights, ids, layers, heads):
    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    places = {"word": ids, "position": np.arange(len(ids)), "token_type": 0}
    x = norm(sum(weights[f"embeddings.{k}_embeddings.weight"][at] for k, at in places.items()), "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(layers)):
        query, key, value = (
            dense(x, f"{layer}.attention.self.{part}").reshape(len(ids), heads, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = np.exp(query @ key.swapaxes(1, 2) / math.sqrt(key.shape[-1]))
        attended = (attention / attention.sum(-1, keepdims=True) @ value).swapaxes(0, 1).reshape(x.shape)
        x = norm(x + dense(attended, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = dense(x, f"{layer}.intermediate.dense")
        wide = wide * (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
        x = norm(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    return x


def test_built_graph_computes_what_bert_does(tmp_path, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    import onnxruntime

    layer = {
        f"attention.{name}": (32, 32) for name in ("self.query", "self.key", "self.value", "output.dense")
    }
    layer |= {"intermediate.dense": (64, 32), "output.dense": (32, 64)}
    layer |= {"attention.output.LayerNorm": (32,), "output.LayerNorm": (32,)}
    shapes = {f"encoder.layer.{n}.{name}": shape for n in range(2) for name, shape in layer.items()}
    shapes |= {f"embeddings.{name}_embeddings": (20_000, 32) for name in ("word", "position", "token_type")}
    shapes["embeddings.LayerNorm"] = (32,)
    random, weights = np.random.default_rng(0), {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = np.float32(random.normal(len(shape) == 1, 0.2, shape))
        weights[f"{name}.bias"] = np.float32(random.normal(0, 0.2, shape[0]))
    save_file(weights, tmp_path / "weights")
    config = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "layer_norm_eps": 1e-12}
    (tmp_path / "config").write_text(json.dumps(config))

    build_bert(tmp_path / "weights", tmp_path / "config", tmp_path / "graph")

    ids = np.array([3, 19_999, 16_384, 7, 3], np.int64)
    [states] = onnxruntime.InferenceSession(tmp_path / "graph").run(None, {"input_ids": ids[None]})
    assert states[0] == pytest.approx(reference_bert(weights, ids, layers=2, heads=4), abs=0.15)


def test_a_caching_embedder_gives_the_same_vectors_and_embeds_each_text_once(embedder):
    asked = []
    counting = SimpleNamespace(
        name="english", embed=lambda texts: asked.extend(texts) or embedder.embed(texts)
    )
    caching = CachingEmbedder(counting, RecentVectors())

    asyncio.run(caching.embed(["A tent", "A map"]))
    vectors = asyncio.run(caching.embed(["A map", "A stove", "A tent"]))

    assert asked == ["A tent", "A map", "A stove"]
    assert np.array_equal(vectors, asyncio.run(embedder.embed(["A map", "A stove", "A tent"])))
