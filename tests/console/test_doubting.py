from playwright.sync_api import expect

from tests.support.console import press, write

RETURNS = "Returns are free within 14 days."


def test_a_builder_reads_the_evidence_dismisses_and_then_edits(console, api, agent, user):
    agent.add_fact(RETURNS)
    turn = user.say("Hello!", f"Welcome. {RETURNS}")
    api.do("turnRate", "turn { id }", id=turn["id"], rating="DOWN", comment="It is <b>30</b> days!")
    page = console(api, f"/agents/{agent.id}/doubts")
    card = page.locator(".doubt")
    expect(card).to_contain_text("1 reply that used it was rated down")

    card.locator(".evidence").get_by_role("link").click()
    expect(page.locator(".turn mark")).to_have_text(RETURNS)
    expect(page.locator(".rated")).to_contain_text("It is <b>30</b> days!")
    page.go_back()

    press(card, "Dismiss")
    expect(page.get_by_text("Nothing to doubt")).to_be_visible()
    press(page, "Undo")
    press(card, "Edit")
    write(card, "Text", "Returns are free within 30 days.")
    expect(page.get_by_text("Nothing to doubt")).to_be_visible()
    assert agent.knowledge("text") == [{"text": "Returns are free within 30 days."}]
