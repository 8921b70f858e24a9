"""From the words of a reply to the memory that they used, and back."""

import pytest
from playwright.sync_api import expect

from tests.support.api import eventually
from tests.support.console import path_of, press, row, write

BIKE = "Rides a green Brompton folding bike."
REPLY = "Happy to help 🚲! Your green Brompton folding bike takes small tyres. Anything else?"
WORDS = "Your green Brompton folding bike takes small tyres"


@pytest.fixture
def turn(user):
    user.say("🚲 It's Dan on Ana's account. I ride a green Brompton folding bike. Any bells?")
    user.add_fact("Has a daughter called Irene.")
    return user.say("Which tyres should I get?", REPLY)


def cause_in(page):
    return page.get_by_role("region", name="What these words used").locator(".cause").first


def test_underlined_words_open_the_memory_beside_its_source_where_it_is_corrected(console, api, user, turn):
    api.do("turnRate", "turn { id }", id=turn["id"], rating="DOWN", comment="I have no <b>Brompton</b>.")
    page = console(api, path_of(user))
    cause = cause_in(page)
    expect(page.get_by_role("article").last).to_contain_text("Rated down“I have no <b>Brompton</b>.”")
    expect(page.locator(".from-agent .prose").last).to_have_text(REPLY)

    page.get_by_role("link", name=WORDS).click()
    expect(cause).to_contain_text(BIKE)
    expect(cause.locator("blockquote")).to_contain_text("It's Dan on Ana's account.")
    expect(cause.locator("mark")).to_have_text("I ride a green Brompton folding bike")
    expect(page.get_by_text("The use is an estimate.")).to_be_visible()
    page.reload()
    press(cause, "Edit")
    write(cause, "Text", "Dan rides a Brompton.")
    expect(cause).to_contain_text("Edited since")
    expect(cause).to_contain_text(BIKE)
    assert "Dan rides a Brompton." in user.statuses()

    press(cause, "Delete")
    expect(cause).to_contain_text("Deleted since")
    assert list(user.statuses()) == ["Has a daughter called Irene."]
    page.get_by_role("link", name="Close").click()
    expect(cause).to_have_count(0)


def test_uses_appear_as_they_are_found_and_a_contradiction_is_marked_apart(console, api, user, cypher):
    user.add_fact(BIKE)
    session = user.session()
    prepared = session.prepare("Which tyres should I get?")
    page = console(api, path_of(user))
    expect(page.get_by_role("article")).to_be_visible()
    words = page.get_by_role("link", name=WORDS)

    session.complete(prepared, REPLY)
    expect(words).to_have_attribute("title", "Seems to draw on a memory")
    expect(words).to_have_css("text-decoration-style", "solid")

    cypher("MATCH (:Fact)-[use:USED_IN]->() SET use.relation = 'CONTRADICTS'")
    page.reload()
    expect(words).to_have_attribute("title", "Seems to go against a memory")
    expect(words).to_have_css("text-decoration-style", "wavy")
    words.click()
    expect(cause_in(page)).to_contain_text("Went against")


def test_the_popup_the_trace_and_search_lead_back_to_the_reply(console, api, user, turn, cypher):
    page = console(api, path_of(user), permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("article").last.get_by_role("link", name="2 facts").click()
    used = page.get_by_role("dialog").locator(".section").first
    expect(used).to_contain_text("Used in the reply")
    expect(used).not_to_contain_text("Irene")
    used.get_by_role("listitem").first.get_by_role("link", name="Trace").click()

    reply = page.get_by_role("figure").locator(".stop").filter(has_text=WORDS)
    expect(reply).to_contain_text("Drew on")
    press(page, "Copy as Cypher")
    [by_cypher] = cypher(page.evaluate("navigator.clipboard.readText()"))
    assert [each["quote"].rstrip(".") for each in by_cypher["estimated_uses"]] == [WORDS]
    reply.get_by_role("link").click()
    expect(cause_in(page)).to_contain_text(BIKE)

    page.get_by_role("link", name="Search").click()
    page.get_by_role("searchbox", name="Paste a sentence").fill("rides brompton")
    row(page, BIKE).filter(has_text="Fact").get_by_role("link", name="Replies that used it").click()
    expect(page.locator(".hit .covering")).to_have_text([REPLY])


def test_uses_are_switched_off_in_settings_and_found_later_for_past_turns(console, api, agent, user):
    user.add_fact(BIKE)
    page = console(api, f"/agents/{agent.id}/settings")

    def switch(on):
        page.get_by_label("Find which memories each reply used").set_checked(on)
        press(page, "Save")
        expect(page.get_by_text("Not saved yet")).to_have_count(0)
        assert agent.read("findsUses") == {"findsUses": on}

    switch(False)
    turn = user.say("Which tyres should I get?", REPLY)
    assert api.node(turn["id"], "uses { start }") == {"uses": []}
    switch(True)
    press(page, "Find them in past replies")
    assert eventually(lambda: api.node(turn["id"], "uses { sentText }")["uses"]) == [{"sentText": BIKE}]
