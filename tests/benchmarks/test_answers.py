"""The answers benchmark, whole, on a scripted model that knows only what its prompt says."""

import json
import re

import pytest

from benchmarks import answers
from benchmarks.judging import Usage
from tests.support.model import Reply, data_of, fact

SAID = [["I keep my bike in the cellar."], ["My helmet is green."], ["I ride on Sundays."]]
ASKED = ["Where do I keep my bike?", "What colour is my helmet?", "When do I ride?"]


@pytest.fixture
def beam(tmp_path):
    sessions = [
        [{"role": "USER", "externalId": str(n), "text": text, "at": f"2026-01-0{n + 1}T12:00:00+00:00"}]
        for n, [text] in enumerate(SAID)
    ]
    questions = [{"text": text, "kind": f"kind {n}", "evidence": [str(n)]} for n, text in enumerate(ASKED)]
    questions.append({"text": "Is my bike indoors?", "kind": "kind 0", "evidence": ["0"]})
    path = tmp_path / "beam.json"
    path.write_text(json.dumps([{"name": "ana", "sessions": sessions, "questions": questions}]))
    return str(path)


def test_it_extracts_answers_and_judges_within_its_limits(own_neo4j, model, beam, tmp_path, capsys):
    def extract(request):
        return (
            fact("Keeps their bike in the cellar.")
            if "cellar" in str(data_of(request)["sentences"])
            else {"facts": []}
        )

    def answer(request):
        knows = "Keeps their bike in the cellar." in str(request["messages"])
        return (
            "In the cellar."
            if knows and "my bike" in request["messages"][-1]["content"][-30:]
            else "No idea."
        )

    def judge(request):
        data = data_of(request)
        if "indoors" in data["question"]:
            return Reply("I would rather not say.")
        return {"correct": data["answer"].split()[-1] in data["evidence"][0]["text"]}

    model.usual |= {"extractor": extract, "chat": answer, "judge": judge}
    out = tmp_path / "answers.jsonl"
    models = ["--model", "openai/chat", "--extractor", "openai/extractor", "--judge", "openai/judge"]
    limits = ["--beam", beam, "--sets", "beam", "--sessions", "2"]
    answers.main([*models, "--api-base", model.url, *limits, "--out", str(out)])
    report = capsys.readouterr().out

    results = [json.loads(line) for line in out.read_text().splitlines()]
    assert [(each["answer"], each["correct"]) for each in results] == [
        ("In the cellar.", True),
        ("No idea.", False),
        ("In the cellar.", None),
    ]
    assert re.search(r"BEAM +all +1 of 3 +33.3% .* 1 with no verdict", report)
    assert "Sundays" not in str(model.requests)
    calls = {"extractor": len(model.requests["extractor"] + model.requests["writer"]), "chat": 3, "judge": 3}
    for name, count in calls.items():
        assert f"openai/{name}, {count * 30} tokens read, {count * 12} written, no listed price" in report


def test_limits_that_leave_no_question_are_refused_before_anything_starts(capsys):
    with pytest.raises(SystemExit):
        answers.main(["--model", "openai/chat", "--sets", "beam"])

    assert "No question is left" in capsys.readouterr().err


def test_cost_is_at_the_listed_prices_for_reading_and_writing():
    assert Usage("openai/gpt-4o-mini", 1_000_000, 100_000).dollars == pytest.approx(0.15 + 0.06)
