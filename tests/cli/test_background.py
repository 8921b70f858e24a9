import subprocess
import sys

FAILING_WHILE_A_MODEL_WORKS = """
from graph_api.cli import main
from graph_api.cli.background import in_background
from memory_graph.data_folder import cache_dir
from memory_graph.local_models.catalogue import EMBEDDING_MODELS
from memory_graph.local_models.inference import LoadedModel
from memory_graph.progress import silent

model = LoadedModel(EMBEDDING_MODELS["english"], cache_dir(), silent)

def keep_busy():
    while True:
        model.run("last_hidden_state", "Rastro")

in_background(keep_busy)
main()
"""


def test_a_command_that_fails_while_a_model_works_ends_with_its_own_error(tmp_path):
    command = [sys.executable, "-c", FAILING_WHILE_A_MODEL_WORKS, "worker"]

    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)

    assert ended.returncode == 1
    assert ended.stderr.splitlines()[-1].startswith("Error: A worker takes its jobs from Redis.")
