import json

import pytest

from memory_graph.model.errors import FileError
from tests.imports.conftest import zipped
from tests.support.model import tool_call

MESSAGES = [{"role": "user", "content": "Vivo en Logroño."}, {"role": "assistant", "content": "Anotado."}]
SAID = [("USER", "Vivo en Logroño.", None), ("ASSISTANT", "Anotado.", None)]
TEXT = json.dumps(MESSAGES, ensure_ascii=False, indent=1)


def lines(*records):
    return "".join(f"{json.dumps(each)}\n" for each in records)


def node(parent, role, *parts, at=1773480600, **more):
    message = {
        "author": {"role": role},
        "content": {"content_type": "text", "parts": parts},
        "create_time": at,
    }
    return {"parent": parent, "message": message | more}


CHATGPT = {
    "id": "c1",
    "title": "Moving",
    "current_node": "kept",
    "mapping": {
        "root": {"parent": None, "message": None},
        "hidden": node("root", "system", ""),
        "first": node("hidden", "user", "I live in Lima."),
        "old": node("first", "assistant", "Lima!", at=1773489999),
        "edited": node("hidden", "user", {"content_type": "image_asset_pointer"}, "I live in Quito."),
        "search": node("edited", "assistant", "search('Quito')", recipient="browser"),
        "kept": node("search", "assistant", "Quito!", at=None),
    },
}
AT = "2026-03-14T09:30:00+00:00"
BRANCH = [("USER", "[attachment: image]\nI live in Quito.", AT), ("ASSISTANT", "Quito!", AT)]


LAYOUTS = {
    "messages": MESSAGES,
    "a request": {"model": "gpt-4o", "messages": [{"role": "system", "content": "Be kind."}, *MESSAGES]},
    "conversations": [{"messages": MESSAGES}],
    "lists": [MESSAGES],
    "wrapped": {"conversations": [{"messages": MESSAGES}]},
    "a message a line": lines(*MESSAGES),
    "a conversation a line": "\n" + lines({"messages": MESSAGES}) + "\n",
    "parts": [{"role": m["role"], "content": [{"type": "text", "text": m["content"]}]} for m in MESSAGES],
    "letter case": [{"Role": m["role"].upper(), "Content": m["content"]} for m in MESSAGES],
    "byte order mark and crlf": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "windows-1252": TEXT.encode("cp1252"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_openai_style_messages_in_any_layout(read, layout):
    assert read(LAYOUTS[layout], user="ana") == [("ana", None, SAID)]


def test_each_conversation_has_its_own_user_and_name(read):
    records = lines(
        {"id": "a", "user": "ana", "messages": MESSAGES}, {"metadata": {"user_id": 7}, "messages": MESSAGES}
    )

    assert read(records) == [("ana", "a", SAID), ("7", None, SAID)]


def test_tool_steps_and_half_an_emoji_are_kept(read):
    steps = [
        {"role": "user", "content": "Bells? \ud83d"},
        {"role": "assistant", "content": None, "tool_calls": [tool_call("c", "stock")]},
        {"role": "tool", "tool_call_id": "c", "content": "3"},
    ]

    assert read(steps, user="ana")[0][2] == [
        ("USER", "Bells? \ufffd", None),
        ("ASSISTANT", "", None),
        ("TOOL", "3", None),
    ]


def test_records_that_straddle_every_chunk_are_read_whole(read, monkeypatch):
    monkeypatch.setattr("memory_graph.imports.json_stream._CHUNK", 7)
    monkeypatch.setattr("memory_graph.imports.json_stream._LARGEST_KEPT_WHOLE", 40)

    assert read({"count": 1234567890, "id": "a", "messages": MESSAGES * 50}, user="ana") == [
        ("ana", "a", SAID * 50)
    ]


@pytest.mark.parametrize(
    "content",
    [[CHATGPT], zipped({"user.json": {}, "export/conversations.json": [CHATGPT]})],
    ids=["json", "zip"],
)
def test_chatgpts_export_gives_only_the_active_branch(read, content):
    assert read(content, user="ana") == [("ana", "c1", BRANCH)]
    assert [remark.partition(" (")[0] for remark in read.remarks[:2]] == [
        "Left out, as messages that were edited away or regenerated: 2",
        "Left out, as ChatGPT's hidden messages, reasoning and tool use: 2",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lines(*MESSAGES) + '{"role": "user", "content": "Cut', "Line 3: This is not valid JSON"),
        (TEXT.replace('"Anotado."', "Anotado"), "Line 8: This is not valid JSON"),
        (TEXT[:-2], "The file ends in the middle"),
        (lines(MESSAGES[0], {"colour": "red"}), "Line 2: This record has no `messages`"),
        (lines(MESSAGES[0], {"role": "user", "content": {"a": 1}}), "Line 2: .* must be text"),
        ([{"messages": ["Hi"]}], "Line 2: 'Hi' stands where a message should"),
        ("[" * 100_000, "nested too deeply"),
        ([{"title": "Odd", "mapping": {"a": {"message": 3}}}], "the conversation 'Odd' in line 2"),
        (zipped({"conversations.json": [CHATGPT]})[:-30], "damaged or cut short"),
        (zipped({"xl/workbook.xml": ""}), "Save its sheet as CSV"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_what_cannot_be_read_says_where_and_why(read, content, message):
    with pytest.raises(FileError, match=message):
        read(content, user="ana")


def share_gpt(*turns):
    return [{"from": speaker, "value": text} for speaker, text in turns]


SHARE_GPT = share_gpt(("human", "Vivo en Logroño."), ("gpt", "Anotado."))


def test_a_conversations_id_and_user_may_follow_its_messages(read):
    records = lines(*({"conversations": SHARE_GPT, "id": id, "user": user} for id, user in ("1a", "2b")))

    assert read(records) == [("a", "1", SAID), ("b", "2", SAID)]


def test_an_empty_list_hides_no_messages_and_is_no_fault(read):
    assert read(lines({"messages": MESSAGES, "memories": []}, {"data": []}), user="ana") == [
        ("ana", None, SAID)
    ]


def test_a_list_too_long_to_wait_for_its_end_is_read_whole(read, monkeypatch):
    monkeypatch.setattr("memory_graph.imports.json_stream._LARGEST_KEPT_WHOLE", 200)

    assert read({"id": "a", "conversations": SHARE_GPT * 50}, user="ana") == [("ana", "a", SAID * 50)]


@pytest.mark.parametrize(
    "steps",
    [
        share_gpt(("function_call", '{"name": "stock"}')),
        [{"type": "reasoning"}, {"type": "function_call"}, {"type": "function_call_output", "output": "3"}],
        [
            {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm."}, {"type": "tool_use"}]},
            {"role": "user", "content": [{"type": "tool_result", "content": "3"}]},
        ],
    ],
    ids=["sharegpt", "responses", "blocks"],
)
def test_reasoning_and_tool_use_are_nobodys_words(read, steps):
    assert read([MESSAGES[0], *steps, MESSAGES[1]], user="ana") == [("ana", None, SAID)]
    assert read.remarks[0].startswith("Left out, as a model's reasoning and tool use")


def test_sharegpts_observation_is_a_tools(read):
    assert read(share_gpt(("observation", "3")), user="ana") == [("ana", None, [("TOOL", "3", None)])]
