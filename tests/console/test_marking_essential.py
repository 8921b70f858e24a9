from playwright.sync_api import expect

from tests.support.console import path_of, press, row


def test_a_fact_is_marked_and_unmarked_in_its_row(console, api, user, violations):
    user.say("I love jazz.")
    page = console(api, path_of(user))
    jazz = row(page, "Loves jazz.").filter(has=page.get_by_role("button", name="essential")).first

    press(jazz, "Mark essential: first in line for every prompt")
    expect(jazz.get_by_text("Essential", exact=True)).to_be_visible()
    assert user.facts("essential") == [{"essential": True}]
    assert violations(page) == []

    press(jazz, "Unmark essential")
    expect(jazz.get_by_text("Essential", exact=True)).to_have_count(0)
    assert user.facts("essential") == [{"essential": False}]
