import json
import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "investigating.md"


def test_the_walk_through_leads_from_the_complaint_to_the_people_affected(api, agent, model):
    def from_the_policy(request):
        days = re.search(r"given for (\d+) days", json.dumps(request["messages"]))
        return f"You have {days[1]} days." if days else "I do not know."

    find, attribute, replay, fix = re.findall(r"```graphql\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    model.usual["chat"] = from_the_policy
    for text in ("Delivery is free.", "Refunds are given for 90 days.", "We open at nine."):
        agent.add_fact(text)
    for name in ("ben", "ana"):
        agent.user(name).session().chat("How long do I have for a refund?")

    [turn] = api(find, agentId=agent.id)["user"]["turns"]["nodes"]
    [[guilty]] = (each["leftOut"] for each in api(attribute, turnId=turn["id"])["attribution"]["suspects"])
    ids = {"turnId": turn["id"], "factId": guilty["item"]["id"]}
    assert guilty["text"] == "Refunds are given for 90 days."
    assert list(api(replay, **ids).values()) == [
        "You have 90 days.",
        "You have 90 days.",
        "You have 30 days.",
    ]
    affected = api(fix, **ids)["fact"]["impact"]["users"]["nodes"]
    assert [each["user"]["externalId"] for each in affected] == ["ben", "ana"]
