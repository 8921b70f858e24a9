"""A tool's result loses the words that gave a fact, and stays JSON of the same length."""

import pytest

CALL = {"role": "ASSISTANT", "toolCalls": [{"id": "1", "name": "crm", "arguments": "{}"}]}


@pytest.mark.parametrize(
    ("quote", "left"),
    [
        ('"allergy":"peanuts"', '"███████":"███████"'),
        ('"note":"I am allergic to peanuts"', '"████":"████████████████████████"'),
    ],
    ids=["across strings", "in one string"],
)
def test_its_source_is_masked_and_other_quotes_keep_their_places(api, holders, broken_sessions, quote, left):
    user = api.agent(trustedTools=["crm"]).user()
    steps = [CALL, {"role": "TOOL", "toolCallId": "1", "text": f'{{{quote},"plan":"gold"}}'}]
    turn, again = (user.session().say("Look me up.", steps=steps) for _ in range(2))
    allergy, plan = (
        api.do("factPropose", "claim { fact { id } }", input={"turnId": turn["id"], **each})["fact"]
        for each in (
            {"text": "Is allergic to peanuts.", "quote": quote},
            {"text": "Is on the gold plan.", "quote": '"plan":"gold"'},
        )
    )
    api.act("factErase", allergy)

    quotes = [api.node(each["id"], "extractedAt { quote }")["extractedAt"] for each in (allergy, plan)]
    assert quotes == [{"quote": left}, {"quote": '"plan":"gold"'}]
    assert (holders("peanuts"), broken_sessions()) == (set(), [])
    for each in turn, again:
        assert not any(
            m["mayRepeatErased"] for m in api.node(each["id"], "messages { mayRepeatErased }")["messages"]
        )
