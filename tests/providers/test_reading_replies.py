import json

import pytest

from memory_graph.extraction import by_model
from memory_graph.model.calls import Completion
from memory_graph.model.errors import ModelError
from memory_graph.model.summary_content import KeyEvent, OpenThread, SummaryContent
from memory_graph.queue.asking import parse_reply, reply_in

ITEM = {"text": "Lives in Quito.", "sentences": [1]}
ANSWER = json.dumps({"facts": [ITEM]})
EMPTY = '{"facts": []}'


@pytest.mark.parametrize(
    "text",
    [
        f"Here: {ANSWER} Done.",
        f"With nothing to keep I would write {EMPTY}. Here it is:\n```json\n{ANSWER}\n```",
        f"{ANSWER}\nOtherwise it would be {EMPTY}, or [].",
        f"Hm :{{ let me see.\n{ANSWER}",
        f"<thinking>\n{EMPTY}\n</thinking>\n{ANSWER}",
        f"[THINK]\n{EMPTY}\n[/THINK]{ANSWER}",
        f'Perhaps {{"facts": [ and so on.</think>{ANSWER}',
        f"<think>They wrote </think> and\n{EMPTY}\n</think>{ANSWER}",
        f"{ANSWER}\n{ANSWER}",
        f'{{"reply": {ANSWER}}}',
        f"[{ANSWER}]",
        json.dumps([ITEM]),
        ANSWER.replace("]}", "],}"),
        ANSWER.replace('"', "'"),
        "{facts: [{text: 'Lives in Quito.', sentences: [1]}]}",
        json.dumps({"facts": [ITEM | {"confirmed": None, "repeats": None}, None], "closed": None}),
    ],
)
def test_the_answer_is_found(text):
    assert parse_reply(text, by_model.Reply) == by_model.Reply(facts=[ITEM])


@pytest.mark.parametrize("said", ["Types </think> a lot.", "Types <think>.", "Likes :-{ and [.", EMPTY])
@pytest.mark.parametrize("ending", ["}", ",}"])
def test_what_a_user_said_is_only_text(said, ending):
    assert parse_reply(f'{{"prose": {json.dumps(said)}{ending}', SummaryContent).prose == said


def test_an_unescaped_quote_is_repaired():
    prose = parse_reply('{"prose": "Has a 27" screen."}', SummaryContent).prose

    assert prose.removesuffix('"') == 'Has a 27" screen.'  # json_repair keeps the closing quote too.


@pytest.mark.parametrize("text", ["{}", "[]", "```json\n[]\n```", '{"facts": null}'])
def test_an_empty_answer_is_nothing_to_remember_but_no_summary(text):
    assert parse_reply(text, by_model.Reply) == by_model.Reply()
    assert parse_reply(text, SummaryContent) is None


def test_a_bare_list_of_commitments_is_not_taken_for_facts():
    promised = [{"text": "Will call.", "sentences": [2], "due_on": "2027-01-05"}]

    assert parse_reply(json.dumps(promised), by_model.Reply) == by_model.Reply(commitments=promised)


@pytest.mark.parametrize(
    ("text", "finish_reason", "fault"),
    [
        (f"<think>Maybe\n{EMPTY}\nbut", "length", "RASTRO_JOB_REASONING_TOKENS"),
        (f"Maybe\n{EMPTY}\nbut", "length", "RASTRO_JOB_OUTPUT_TOKENS"),
        (f"<think>{ANSWER}</think>", "stop", "not the JSON"),
        (f"Not {EMPTY} but {ANSWER[:-2]}", "stop", "not the JSON"),
        (f"{EMPTY}\n{ANSWER}", "stop", "not the JSON"),
        (json.dumps({"hechos": [ITEM], "commitments": []}), "stop", "not the JSON"),
        ("I will not fill in {} or [].", "stop", "not the JSON"),
        ('{"facts":' * 5000 + "1" + "}" * 5000, "stop", "not the JSON"),
        (ANSWER[:-2], "content_filter", "filter"),
        (" ", "stop", "was empty"),
    ],
    ids=lambda value: value[:30],
)
def test_what_may_not_be_the_answer_is_an_error(text, finish_reason, fault):
    with pytest.raises(ModelError, match=fault):
        reply_in(Completion(text, finish_reason=finish_reason), "m", by_model.Reply)


def test_a_whole_answer_counts_though_the_model_ran_on():
    completion = Completion(ANSWER + "\n" * 500, finish_reason="length")

    assert reply_in(completion, "m", by_model.Reply).facts == [ITEM]


def test_a_malformed_part_of_a_summary_is_counted_and_costs_nothing_else():
    rejections = []
    written = {
        "prose": "Tents.",
        "open_threads": [{}, {"description": "Send prices.", "blocked_by": False}],
        "user_profile": "unknown",
        "facts": [{"a": 1}, "Camps.", ["b"]],
        "key_events": [{}, {"turn": "1-2", "summary": "Hello."}, {"turn": "3", "summary": "Asked."}],
    }

    assert parse_reply(json.dumps(written), SummaryContent, rejections) == SummaryContent(
        prose="Tents.",
        open_threads=[OpenThread(description="Send prices.")],
        facts=["Camps."],
        key_events=[KeyEvent(turn=3, summary="Asked.")],
    )
    assert (
        rejections == ["MALFORMED"] * 8
    )  # The event with the bad turn counts for the field, then for itself.
