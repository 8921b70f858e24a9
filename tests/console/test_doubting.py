from playwright.sync_api import expect

from tests.support.console import press, write

RETURNS = "Returns are free within 14 days."


def test_a_builder_reads_the_evidence_dismisses_and_then_edits(console, api, agent, user):
    agent.add_fact(RETURNS)
    turn = user.say("Hello!", f"Welcome. {RETURNS}")
    api.do("turnRate", "turn { id }", id=turn["id"], rating="DOWN", comment="It is <b>30</b> days!")
    page = console(api, f"/agents/{agent.id}/doubts")
    card = page.locator(".doubt")
    expect(card).to_contain_text("1 reply that drew on it was rated down")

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


def test_a_doubted_commitment_offers_no_edit(console, api, agent, user):
    user.say("Where is the trail?", "I'll send you the Cotopaxi trail map tomorrow.")
    turn = user.say("What did you promise?", "The promise was to send you the Cotopaxi trail map.")
    api.do("turnRate", "turn { id }", id=turn["id"], rating="DOWN")
    [commitment] = user.commitments()
    page = console(api, f"/agents/{agent.id}/doubts")
    promised = page.locator(".doubt .memory-row", has_text=commitment)

    expect(promised.get_by_role("button", name="Delete")).to_be_visible()
    expect(promised.get_by_role("button", name="Edit")).to_have_count(0)
