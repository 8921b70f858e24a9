import pytest


@pytest.mark.parametrize(("role", "hidden"), [("RUNTIME", "TRAINING"), ("END_USER", "TEST")])
def test_a_key_is_not_told_the_mode_of_a_session_that_has_the_name(api, agent, user, role, hidden):
    start = {"agentId": agent.id, "userExternalId": user.external_id, "externalId": "monday"}
    api.do("sessionStart", "session { id }", input=start | {"mode": hidden})
    caller = api.with_key(role, agent, user if role == "END_USER" else None)

    refusal = caller.refusal("sessionStart", input=start | {"mode": "LIVE"})

    assert refusal["code"] == "CONFLICT"
    assert hidden not in refusal["message"].upper()
