import pytest

from tests.support.api import prompt_text

USER = "user { externalId name email timeZone revenue { amount currency } }"


def test_new_instructions_reach_the_next_prompt_and_leave_the_last(api, agent, user):
    before = user.ask("Hello")
    api.do("agentUpdate", "agent { id }", id=agent.id, input={"instructions": "You sell tents."})

    assert prompt_text(user.ask("Hello")).startswith("You sell tents.\n")
    assert (
        api.node(before["id"], "manifest { messages }")["manifest"]["messages"]
        == before["manifest"]["messages"]
    )
    assert agent.read("name") == {"name": "Shop"}


def test_user_details_are_set_kept_and_cleared(api, agent):
    user = agent.user("shop-eu:2", email="ana@example.com", timeZone="America/Guayaquil", name="Ana")
    changes = {"revenue": {"amount": 412.5, "currency": "eur"}, "email": None}

    assert api.do("userUpdate", USER, id=user.id, input=changes) == {
        "externalId": "shop-eu:2",
        "name": "Ana",
        "email": None,
        "timeZone": "America/Guayaquil",
        "revenue": {"amount": 412.5, "currency": "EUR"},
    }


def test_external_ids_match_literally_and_within_one_agent(api, agent):
    odd = ["shop-eu:2", "shop-eu", "SHOP-EU:2", "' OR 1=1 //", "用户\x00", "x" * 512]
    ids = {name: agent.user(name).id for name in odd}
    find = "query ($id: ID!, $name: String!) { agent(id: $id) { user(externalId: $name) { id } } }"

    assert {name: api(find, id=agent.id, name=name)["user"]["id"] for name in odd} == ids
    assert len(set(ids.values())) == len(odd)
    assert api(find, id=api.agent().id, name="shop-eu:2") == {"user": None}


@pytest.mark.parametrize(
    ("details", "code", "field"),
    [
        ({"email": "ana"}, "INVALID", "email"),
        ({"timeZone": "Mars/Olympus"}, "INVALID", "timeZone"),
        ({"timeZone": "../etc/passwd"}, "INVALID", "timeZone"),
        ({"revenue": {"amount": 1, "currency": "euros"}}, "INVALID", "revenue.currency"),
        ({"name": "n" * 9000}, "TOO_LARGE", "name"),
    ],
)
def test_bad_user_details_change_nothing(api, user, details, code, field):
    error = api.refusal("userUpdate", id=user.id, input={"name": "Ana", **details})

    assert (error["code"], error["field"]) == (code, field)
    assert user.read("name") == {"name": None}


def test_a_user_cannot_be_created_twice(api, agent, user):
    error = api.refusal("userCreate", input={"agentId": agent.id, "externalId": user.external_id})

    assert error["code"] == "CONFLICT"
    assert agent.read("users { totalCount }") == {"users": {"totalCount": 1}}


def test_unknown_ids_and_ids_of_another_kind_are_not_found(api, agent, user):
    message = {"role": "USER", "text": "Hi", "at": "2024-01-01T00:00:00Z"}
    for id in ("", "agent_nobody", "x" * 20_000, user.say("Hi")["id"].replace("turn", "job")):
        refusals = [
            api.refusal("agentUpdate", id=id, input={}),
            api.refusal("userUpdate", id=id, input={}),
            api.refusal("userCreate", input={"agentId": id, "externalId": "ana"}),
            api.refusal("sessionStart", input={"agentId": id, "userExternalId": "ana"}),
            api.refusal("sessionStart", input={"agentId": id, "mode": "TEST"}),
            api.refusal("sessionEnd", id=id),
            api.refusal("turnPrepare", input={"sessionId": id, "message": "Hi"}),
            api.refusal("turnComplete", input={"turnId": id, "reply": "Hi"}),
            api.refusal(
                "transcriptImport", input={"agentId": id, "userExternalId": "a", "messages": [message]}
            ),
        ]
        assert {error["code"] for error in refusals} == {"NOT_FOUND"}
        assert api("query ($id: ID!) { node(id: $id) { id } }", id=id) is None
    assert api.refusal("sessionEnd", id=agent.id)["code"] == "NOT_FOUND"
    assert api("query ($id: ID!) { fact(id: $id) { id } }", id=user.id) is None


def test_an_agent_needs_a_name(api):
    assert api.refusal("agentCreate", input={"name": "  "})["field"] == "name"
