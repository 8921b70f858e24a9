import re

from playwright.sync_api import expect

from tests.support.console import row

MOST_STOPS = 80
SHOWS_FOCUS = """(element) => [element, element.parentElement, element.closest('tr, .stop')].some(
  (each) => each && ['', '::after'].some((part) => getComputedStyle(each, part).outlineStyle !== 'none')
)"""


def tab_to(target):
    expect(target).to_be_visible()
    for _ in range(MOST_STOPS):
        if target.evaluate("(element) => element === document.activeElement"):
            break
        target.page.keyboard.press("Tab")
    expect(target).to_be_focused()


def enter(target):
    tab_to(target)
    assert target.evaluate(SHOWS_FOCUS)
    target.page.keyboard.press("Enter")


def test_a_user_is_found_and_a_fact_is_traced_and_corrected_by_keyboard_alone(console, api, agent):
    agent.user("ben")
    user = agent.user("u-7", name="Íñigo Luis Peña")
    user.say("I live in Quito.")
    user.say("Which shop is nearest?")
    page = console(api, "/")

    enter(page.get_by_role("link", name="Shop"))
    expect(page.get_by_role("link", name="ben")).to_be_visible()
    tab_to(page.get_by_role("searchbox"))
    page.keyboard.type("pena inigo")
    # Its first letters could hide Ben, and the rest would then change the address after the link is followed.
    expect(page).to_have_url(re.compile(r"search=pena\+inigo$"))
    expect(page.get_by_role("link", name="ben")).to_have_count(0)
    enter(page.get_by_role("link", name="Íñigo Luis Peña"))
    enter(page.get_by_role("article", name="Session 2 · T1").get_by_role("link", name="1 fact"))
    enter(row(page.get_by_role("dialog"), "Lives in Quito.").get_by_role("link", name="Trace").first)
    enter(page.locator(".subject").get_by_role("button", name="Edit"))
    expect(page.get_by_role("textbox", name="Text")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("Lives in Cuenca.")
    page.keyboard.press("Control+Enter")

    expect(page.locator(".subject").get_by_role("button", name="Edit")).to_be_focused()
    assert list(user.statuses()) == ["Lives in Cuenca."]
