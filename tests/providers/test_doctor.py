import asyncio
import re

import pytest

from memory_graph.model.errors import StartupError
from memory_graph.runtime.checkup import check_disk
from tests.support.command import finished, on_database
from tests.support.model import Reply, fact, tool_call
from tests.support.ports import spare_port

CALL = Reply(tool_calls=[tool_call("c1", "stock", '{"item": "helmet"}')])


def verdicts(output):
    return re.findall(r"^(ok|FAIL) +(\w+(?: call)?)", output, re.MULTILINE)


def test_it_tries_everything_with_each_agents_own_model_too(rastro, login, api, model):
    api.agent(model="openai/own")
    for name in ("chat", "own"):
        model.script(name, "Hello.", CALL, fact("Lives in Quito."))

    output = finished(rastro("doctor", **on_database(login), model="openai/chat", model_api_base=model.url))

    names = ["Disk", "Database", "Embedder", "Entailment", *["Chat", "Tool call"] * 2, *["Extraction"] * 2]
    assert verdicts(output) == [("ok", name) for name in names]
    assert [len(model.requests[name]) for name in ("chat", "own")] == [3, 3]


def test_it_goes_on_past_each_fault_and_says_what_to_fix(rastro, login, model):
    model.script("chat", Reply("Incorrect API key.", status=401), "I have no tools.")
    settings = on_database(login) | {"neo4j_uri": f"bolt://127.0.0.1:{spare_port()}"}
    models = {"model": "openai/chat", "extraction_model": "openai/extractor", "model_api_base": model.url}

    output = finished(rastro("doctor", **settings, **models), status=1)

    failed = [name for verdict, name in verdicts(output) if verdict == "FAIL"]
    assert failed == ["Database", "Chat", "Tool call", "Extraction"]
    for advice in ("RASTRO_NEO4J_URI", "RASTRO_MODEL_API_KEY", "switch on tool", "RASTRO_EXTRACTION_MODEL"):
        assert advice in output


def test_it_finds_an_embedder_that_the_database_was_not_made_with(rastro, login, api, model):
    model.usual["vectors"] = {"data": [{"index": 0, "embedding": [0.6, 0.8]}]}
    settings = on_database(login) | {"embedding_model": "openai/vectors", "embedding_api_base": model.url}

    output = finished(rastro("doctor", **settings), status=1)

    assert verdicts(output) == [
        ("ok", "Disk"),
        ("FAIL", "Database"),
        ("ok", "Embedder"),
        ("ok", "Entailment"),
    ]
    assert "RASTRO_EMBEDDING_MODEL=english" in output


def test_before_the_first_start_it_makes_nothing(rastro, tmp_path):
    output = finished(rastro("doctor", embedding_model="english"))

    assert ("none yet" in output, "No model is configured" in output) == (True, True)
    assert not (tmp_path / "here" / "data").exists()


def test_a_folder_that_cannot_be_written_and_a_full_disk(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StartupError, match="Cannot write"):
        asyncio.run(check_disk(tmp_path / "file" / "data", 0))

    with pytest.raises(StartupError, match="Make room"):
        asyncio.run(check_disk(tmp_path, floor_megabytes=10**12))
