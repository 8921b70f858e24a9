import pytest

from tests.imports.test_json import AT, BRANCH, CHATGPT, node

ROOT = "00000000-0000-4000-8000-000000000000"


def texts(conversations):
    return [[text for _, text, _ in messages] for _, _, messages in conversations]


def chatgpt(reply, **more):
    mapping = {"a": node(None, "user", "Panniers?"), "b": node("a", "assistant", reply)}
    return {"id": "c2", "title": "Bags", "mapping": mapping, **more}


def marker(*parts):
    return "\ue200" + "\ue202".join(parts) + "\ue201"


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Try " + marker("entity", '["company","Alforja, S.L.",0]') + ".", "Try Alforja, S.L.."),
        (
            "The " + marker("product_entity", '["turn0product1","Roller 40"]') + " fits.",
            "The Roller 40 fits.",
        ),
        ("From " + marker("entity", "Porto") + ".", "From Porto."),
        ("It is dry " + marker("cite", "turn0search2", "turn0search5") + ".", "It is dry."),
        ("\ue203It is dry.\ue204 " + marker("filecite", "turn0file0") + "\ue206", "It is dry."),
        (
            "See " + marker("url", "the shop", "https://shop.example") + ".",
            "See the shop (https://shop.example).",
        ),
        ("See " + marker("url", "the shop", "turn0search1") + ".", "See the shop."),
        (marker("image_group", '{"query":["panniers"]}') + "\nThese.", "These."),
        ("It holds 40 l【12†source】.", "It holds 40 l."),
        ("【重要】 cite entity", "【重要】 cite entity"),
    ],
)
def test_chatgpts_markers_become_plain_text(read, written, plain):
    assert texts(read([chatgpt(written)], user="ana")) == [["Panniers?", plain]]


def test_what_chatgpt_was_told_not_to_remember_is_left_out_unnamed(read):
    assert read([chatgpt("Yes.", is_do_not_remember=True), CHATGPT], user="ana") == [("ana", "c1", BRANCH)]
    assert read.remarks[0] == "Left out, as conversations that ChatGPT was told not to remember: 1 (line 2)"
    assert read([chatgpt("Yes.", is_do_not_remember=True)], user="ana") == []


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    "odd",
    [
        {"title": "Odd", "create_time": 1773480600},
        {"title": "Odd", "mapping": None},
        {
            "title": "Odd",
            "mapping": {"a": node(None, "user", "Hi"), "b": {"parent": "a", "message": {"id": 1}}},
        },
        {"title": "Odd", "mapping": {"a": node(None, "user", "Hi", at="soon")}},
        {"name": "Odd", "chat_messages": [None]},
    ],
)
def test_an_odd_conversation_is_named_and_left_out_whole(read, odd, first):
    assert read([odd, CHATGPT] if first else [CHATGPT, odd], user="ana") == [("ana", "c1", BRANCH)]
    assert any(remark.startswith("Left out, the conversation 'Odd' in line") for remark in read.remarks)


def claude(*messages, **more):
    return {"uuid": "c1", "account": {"uuid": "a1"}, "chat_messages": list(messages), **more}


def said(id, sender, text, parent=None, **more):
    blocks = [{"type": "text", "text": text}]
    link = {"parent_message_uuid": parent} if parent else {}
    return (
        {"uuid": id, "sender": sender, "content": blocks, "created_at": "2026-03-01T10:00:00Z"} | link | more
    )


def test_claudes_export_gives_what_was_said_without_thinking_or_tools(read):
    pasted = {"file_name": "cv.pdf", "extracted_content": "I am someone else."}
    blocks = [
        {"type": "thinking", "thinking": "They may be rich."},
        {"type": "text", "text": " Looking."},
        {"type": "tool_use", "name": "web_search", "input": {}},
        {"type": "text", "text": "Noted."},
    ]
    export = [
        claude(
            said("1", "human", "", content=[], attachments=[pasted], files=[{"file_name": "cv.pdf"}])
            | {"text": "I live in Cork."},
            said("2", "assistant", "", content=blocks) | {"text": "They may be rich. Looking. Noted."},
        ),
        claude(uuid="empty"),
    ]
    at = "2026-03-01T10:00:00+00:00"
    messages = [("USER", "[attachment: file]\nI live in Cork.", at), ("ASSISTANT", "Looking.\nNoted.", at)]

    assert read(export) == [("a1", "c1", messages)]
    assert read(export, user="iris") == [("iris", "c1", messages)]


@pytest.mark.parametrize(("leaf", "kept"), [(None, ["Quito", "Quito!"]), ("2", ["Lima", "Lima!"])])
def test_claudes_export_gives_one_branch(read, leaf, kept):
    messages = [
        said("1", "human", "Lima", ROOT),
        said("2", "assistant", "Lima!", "1"),
        said("3", "human", "Quito", ROOT),
        said("4", "assistant", "Quito!", "3"),
    ]

    assert texts(read([claude(*messages, current_leaf_message_uuid=leaf)])) == [kept]


def test_a_missing_parent_loses_no_message(read):
    messages = [said("1", "human", "Lima", ROOT), said("3", "human", "Hello?", "gone")]

    assert texts(read([claude(*messages)])) == [["Lima", "Hello?"]]


def libre(id, parent, text, *children, **more):
    fields = {"messageId": id, "parentMessageId": parent, "sender": "Marta the mechanic", "text": text}
    return fields | {"isCreatedByUser": id.startswith("u"), "children": list(children)} | more


PARTS = [{"type": "think", "think": "Hm."}, {"type": "text", "text": {"value": "Second try."}}]
FIRST, SECOND = libre("a1", "u1", "First try."), libre("a2", "u1", "", content=PARTS)


@pytest.mark.parametrize(
    "layout",
    [
        {"messagesTree": [libre("u1", ROOT, "Hi", FIRST, SECOND)]},
        {"messages": [libre("u0", ROOT, "Hu"), libre("u1", ROOT, "Hi"), FIRST, SECOND]},
        {
            "messages": [
                libre("u1", None, "Hi"),
                libre("a0", None, "429", error=True),
                SECOND | {"parentMessageId": None},
            ]
        },
    ],
    ids=["tree", "branches in a list", "no parents"],
)
def test_librechats_export_gives_the_last_branch(read, layout):
    assert read({"conversationId": "c1", **layout}, user="ana") == [
        ("ana", "c1", [("USER", "Hi", None), ("ASSISTANT", "Second try.", None)])
    ]


@pytest.mark.parametrize(
    "written",
    [
        "It is dry.\ue202turn0search0\ue202turn0news1 Go.",
        r"It is dry. \ue202turn0search0 Go.",
        r"\ue203It is dry.\ue204 \ue200\ue202turn0search0\ue202turn1ref2\ue201 Go.",
        ":::thinking\nThey may be rich.\n:::\nIt is dry. Go.",
    ],
)
def test_librechats_citations_and_thinking_are_dropped_from_replies_only(read, written):
    typed = r"What is \ue202turn0search0?"
    export = {"messages": [libre("u1", ROOT, typed), libre("a1", "u1", written)]}

    assert texts(read(export, user="ana")) == [[typed, "It is dry. Go."]]


def test_chatgpts_instructions_and_documents_are_left_out_and_said_to_be(read):
    document = {"attachments": [{"name": "cv.pdf", "mime_type": "application/pdf"}]}
    mapping = {
        "a": node(None, "user", "Answer briefly.", metadata={"is_user_system_message": True}),
        "b": node("a", "user", "Read this.", at=0, metadata=document),
    }

    assert read([{"id": "c", "create_time": AT, "mapping": mapping}], user="ana") == [
        ("ana", "c", [("USER", "Read this.", AT)])
    ]
    assert read.remarks == [
        "Left out, as ChatGPT's hidden messages, reasoning and tool use: 1 (line 2)",
        "Left out, as files attached to ChatGPT's messages: 1 (line 2)",
    ]
