import pytest


def request(user, messages, **more):
    return {"agentId": user.agent.id, "userExternalId": user.external_id, "messages": messages, **more}


def said(text, role="USER", at="2024-03-10T12:00:00Z", **more):
    return {"role": role, "text": text, "at": at, **more}


def test_an_import_keeps_its_times_and_has_no_manifest(user):
    session = user.imported(
        said("Welcome!", "ASSISTANT", "2024-03-10T11:59:00.123456Z"),
        said("I live in Quito.", name="Ana", externalId="m2", at="2024-03-10T07:00:00-05:00"),
        said("", "ASSISTANT", toolCalls=[{"id": "c1", "name": "note"}]),
        said("I live in Paris.", "TOOL", toolCallId="c1"),
        said("Lovely.", "ASSISTANT"),
    )

    assert session.turns("index at manifest { number } userMessage { name externalId } reply { text }") == [
        {
            "index": 1,
            "at": "2024-03-10T11:59:00.123456+00:00",
            "manifest": None,
            "userMessage": None,
            "reply": {"text": "Welcome!"},
        },
        {
            "index": 2,
            "at": "2024-03-10T12:00:00+00:00",
            "manifest": None,
            "userMessage": {"name": "Ana", "externalId": "m2"},
            "reply": {"text": "Lovely."},
        },
    ]
    assert user.facts("text learnedAt") == [
        {"text": "Lives in Quito.", "learnedAt": "2024-03-10T12:00:00+00:00"}
    ]
    assert session.read("imported verify { intact }") == {"imported": True, "verify": {"intact": True}}


@pytest.mark.parametrize(
    ("at", "day"),
    [
        ("2024-03-10T15:00:00Z", "2024-03-09"),
        ("2024-03-11T03:00:00Z", "2024-03-09"),
        ("2024-03-10T01:00:00", "2024-03-09"),
    ],
)
def test_yesterday_is_counted_from_the_message_in_the_users_zone(agent, at, day):
    user = agent.user(timeZone="America/Guayaquil")
    user.imported("Ayer firmé el alquiler", at=at)

    [fact] = user.facts()
    assert day in fact["text"]
    assert "alquiler" in fact["text"]


def test_importing_again_adds_nothing_and_other_messages_conflict(api, user):
    first = user.imported("I live in Quito.", externalId="ticket-1")

    assert user.imported("I live in Quito.", externalId="ticket-1").id == first.id
    assert (
        api.refusal("transcriptImport", input=request(user, [said("Hi")], externalId="ticket-1"))["code"]
        == "CONFLICT"
    )
    assert user.read("sessionCount") == {"sessionCount": 1}


@pytest.mark.parametrize(
    ("messages", "code", "field"),
    [
        ([], "INVALID", "messages"),
        ([said("Hi"), said(" ")], "INVALID", "messages.1.text"),
        ([said("Hi"), said("x" * 32_001)], "TOO_LARGE", "messages.1.text"),
        ([said("Hi", at="0001-01-01T00:00:00+05:00")], "INVALID", "messages.0.at"),
        ([said("Hi", toolCallId="c1")], "INVALID", "messages.0.toolCallId"),
    ],
)
def test_a_bad_message_is_named_and_nothing_is_imported(api, user, messages, code, field):
    error = api.refusal("transcriptImport", input=request(user, messages))

    assert (error["code"], error["field"]) == (code, field)
    assert user.read("sessionCount") == {"sessionCount": 0}


def test_an_import_never_returns_a_training_session_or_tells_what_it_says(api, agent, user):
    details = {"agentId": agent.id, "userExternalId": user.external_id, "mode": "TRAINING", "externalId": "a"}
    session = api.do("sessionStart", "session { id }", input=details)
    api.do("turnPrepare", "turn { id }", input={"sessionId": session["id"], "message": "Hello"})
    runtime = api.with_key("RUNTIME", agent)

    same, other = (
        runtime.refusal("transcriptImport", input=request(user, [said(text)], externalId="a"))
        for text in ("Hello", "Goodbye")
    )

    assert (same["code"], same) == ("CONFLICT", other)
