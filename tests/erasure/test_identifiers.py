"""A number, address or code goes from every memory and text of its user's."""

import re

import pytest

from tests.support.api import prompt_text
from tests.support.store import everything, readable


def squeezed_holders(cypher, core):
    """The labels of whatever has these letters and digits in a property, with anything else between them."""
    return {
        kind
        for row in everything(cypher)
        for kind in row["kinds"]
        if any(core in re.sub(r"[\W_]", "", readable(value)) for value in row["own"].values())
    }


def test_a_promise_to_ring_loses_the_number_and_is_still_owed(api, user, holders):
    user.say("My phone number is 612 345 678.", "I'll ring you on 612 345 678 tomorrow.")
    [phone] = user.facts()
    assert "open commitment" in prompt_text(user.ask("Hello"))
    listed = api.do("factErase", "fact { erasure { possibleParaphrases { __typename } } }", id=phone["id"])

    assert holders("345 678") == set()
    assert {"__typename": "Commitment"} in listed["erasure"]["possibleParaphrases"]
    assert re.search("open commitment.* ring .* on █+ ", prompt_text(user.ask("Hello")))


@pytest.mark.parametrize(
    ("fact", "spelled", "core"),
    [
        ("Their phone is +34 612 345 678.", "612-34.56.78", "612345678"),
        ("Writes from ana.ruiz@zorb.example.", "ana.ruiz @ zorb.example", "anaruizzorb"),
        ("Lives at 42 Zorb Street, Apt 3.", "42, zorb st", "42zorb"),
        ("Their membership is ZB-90817.", "zb 908 17", "zb90817"),
    ],
)
def test_it_goes_from_every_kind_of_text(api, agent, user, cypher, broken_sessions, fact, spelled, core):
    erased = user.add_fact(fact)
    user.imported({"role": "USER", "name": spelled, "text": "I love sailing."}, f"Is {spelled} right?")
    other = user.add_fact(f"Their sister once used {spelled} too.", tags=[spelled, "family"])
    api.edit(other, f"Their sister uses {spelled} too.")
    api.do("harvestRun", "agent { id }", agentId=agent.id)
    session = user.session()
    steps = [
        {
            "role": "ASSISTANT",
            "toolCalls": [{"id": "1", "name": "find", "arguments": f'{{"q": "{spelled}"}}'}],
        },
        {"role": "TOOL", "toolCallId": "1", "text": f'{{"found": "at\\n{spelled}"}}'},
    ]
    turn = session.prepare("Did I say that I love sailing?", tools=[{"type": "function", "for": spelled}])
    found = [{"name": spelled, "kind": "contact", "locator": f"/find?q={spelled.replace(' ', '%20')}"}]
    session.complete(turn, f"I'll send you the map at {spelled} tomorrow.", steps=steps, references=found)
    api.do("noteAdd", "note { id }", turnId=turn["id"], text=f"Not {spelled}", betterReply=spelled)
    session.end()
    api.do("trajectoryEdit", "trajectory { id }", userId=user.id, text=f"Use {spelled} first. Is keen.")
    user.ask("Hello")
    assert squeezed_holders(cypher, core) >= {
        *("Fact", "Commitment", "Trajectory", "Revision", "Change", "Message", "Part", "Note", "Reference"),
        "SessionSummary",
    }
    api.act("factErase", erased)
    agent.settle()

    assert (squeezed_holders(cypher, core), broken_sessions()) == (set(), [])
    assert core not in re.sub(r"\W|%20", "", str(cypher("MATCH (r:Reference) RETURN r.locator")))
    kept = api.node(other["id"], "text tags")
    assert (kept["text"].replace("█", ""), kept["tags"]) == ("Their sister uses  too.", ["family"])


def test_it_goes_from_the_speaker_of_a_fact_that_stays(api, user, cypher):
    number = "+34 612 345 678"
    said = ("Ana", "I live in Seville."), (number, "I live in Porto."), (number, "I love jazz.")
    user.imported(*({"role": "USER", "name": name, "text": text} for name, text in said))
    api.act("factErase", next(each for each in user.facts() if "Porto" in each["text"]))
    user.agent.settle()

    assert squeezed_holders(cypher, "612345678") == set()
    assert [each["speaker"] for each in user.facts("speaker")] == ["Ana", "+" + "█" * 14]


def test_another_users_same_number_stays(api, agent, user):
    ben = agent.user("ben")
    ben.add_fact("Their phone is 612 345 678.")
    api.act("factErase", user.add_fact("Their phone is 612 345 678."))

    assert list(ben.statuses()) == ["Their phone is 612 345 678."]
