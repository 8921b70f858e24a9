"""From a wrong answer to its cause, and to the people who got it."""

import csv
import json
import re
from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.api import eventually
from tests.support.console import downloaded, path_of, press, row

WRONG, RIGHT = "Refunds are given for 90 days.", "Refunds are given for 30 days."


def from_the_policy(request):
    days = re.search(r"given for (\d+) days", json.dumps(request["messages"]))
    return f"You have {days[1]} days." if days else "I do not know the policy."


def test_a_wrong_answer_is_explained_replayed_and_attributed(console, violations, api, agent, user, model):
    model.usual["chat"] = from_the_policy
    agent.add_fact("We open at nine.")
    session = user.session()
    session.chat("Hello")
    agent.add_fact(WRONG)
    turn = session.chat("How long do I have for a refund?")
    user.add_fact("Rides a tandem.")
    page = console(api, f"{path_of(user)}?sent={turn['id']}")
    popup = page.get_by_role("dialog")
    view = popup.locator(".popup-view:visible")

    popup.get_by_role("radio", name="Difference").click()
    expect(view.locator("section", has_text="Only in this turn").get_by_role("listitem")).to_contain_text(
        [WRONG]
    )

    popup.get_by_role("radio", name="Why not?").click()
    view.get_by_text("Rides a tandem.").click()
    expect(view.locator(".verdict")).to_contain_text("Not learned yet")
    assert violations(page) == []

    popup.get_by_role("radio", name="Attribution").click()
    view.get_by_label("Most calls").fill("6")
    press(view, "Find the cause")
    expect(view.locator(".suspects > li")).to_contain_text([WRONG])
    expect(view.locator(".suspects .answer p")).to_have_text(["I do not know the policy."])
    assert violations(page) == []

    popup.get_by_role("radio", name="Replay").click()
    view.get_by_role("checkbox", name="We open at nine.").uncheck()
    press(row(view, WRONG), "Reword")
    view.get_by_label("New words").fill(RIGHT)
    press(view, "Replay")
    expect(view.locator(".answer p")).to_have_text(
        ["You have 90 days.", "You have 90 days.", "You have 30 days."]
    )
    assert ["at nine" in json.dumps(sent) for sent in model.requests["chat"][-2:]] == [False, True]
    assert violations(page) == []


def test_with_no_model_replay_and_attribution_name_the_setting(console, serve):
    user = serve().agent().user()
    page = console(user.api, f"{path_of(user)}?sent={user.ask('Hello')['id']}")

    for name in ("Replay", "Attribution"):
        page.get_by_role("radio", name=name).click()
        expect(page.locator(".popup-view:visible")).to_contain_text("RASTRO_MODEL")


def test_the_users_who_got_a_revision_are_listed_and_downloaded(console, api, agent):
    fact = agent.add_fact(WRONG)
    agent.user("ana").say("Can I get a refund?")
    api.edit(fact, RIGHT)
    agent.user("bea").say("Can I get a refund?", f"Yes. {RIGHT}")
    eventually(lambda: api.node(fact["id"], "uses { totalCount }")["uses"]["totalCount"])
    page = console(api, f"/agents/{agent.id}/trace/{fact['id']}")
    impact = page.get_by_role("region", name="Impact")

    expect(impact.get_by_role("link")).to_have_text(["ana", "bea"])
    expect(impact.get_by_role("row", name="All revisions").locator(".numeric")).to_have_text(
        ["2", "2", "2", "1"]
    )
    expect(impact).to_contain_text("which is an estimate")
    only_used = impact.get_by_role("checkbox", name="whose replies used it, by estimate")
    only_used.click()
    expect(impact.get_by_role("link")).to_have_text(["bea"])
    _, *using = csv.reader(downloaded(page, "Download CSV").splitlines())
    assert [("ana" in line, "bea" in line) for line in using] == [(False, True)]

    only_used.click()
    expect(impact.get_by_role("link")).to_have_text(["ana", "bea"])
    impact.get_by_role("radio", name="Revision 1").click()
    expect(impact.get_by_role("link")).to_have_text(["ana"])
    _, *affected = csv.reader(downloaded(page, "Download CSV").splitlines())
    assert [("ana" in line, "bea" in line) for line in affected] == [(True, False)]


def test_memory_as_of_a_moment_is_read_only_and_stays_apart_from_todays(console, api, user, clock):
    fact = user.add_fact("Rides a tandem.")
    then = clock().isoformat()
    clock.advance(hours=1)
    api.edit(fact, "Rides a unicycle.")
    drawer = console(api, f"{path_of(user)}?asOf={quote(then)}").get_by_role("complementary")

    expect(drawer.get_by_role("listitem")).to_contain_text(["Rides a tandem."])
    expect(drawer.get_by_role("listitem").get_by_role("button")).to_have_count(0)
    drawer.locator("[type=datetime-local]").fill("2020-01-01T10:00:01")
    expect(drawer.get_by_text("None")).to_have_count(4)
    drawer.get_by_role("radio", name="Now").click()
    expect(drawer.get_by_role("listitem")).to_contain_text(["Rides a unicycle."])
