"""The console loses nobody's work."""

from playwright.sync_api import expect

from tests.support.api import eventually
from tests.support.console import path_of, press, row


def test_settings_saved_in_two_tabs_keep_both_changes_or_say_where_they_clash(console, api, agent):
    page = console(api, f"/agents/{agent.id}/settings")
    instructions = page.get_by_role("textbox", name="Instructions")

    def in_another_tab(text):
        return api.do("agentUpdate", "agent { revision }", id=agent.id, input={"instructions": text})

    page.get_by_label("Name", exact=True).fill("Bikes")
    assert in_another_tab("Be brief.") == {"revision": 2}
    press(page, "Save")
    expect(instructions).to_have_value("Be brief.")
    eventually(lambda: agent.read("name instructions") == {"name": "Bikes", "instructions": "Be brief."})

    instructions.fill("Be warm.")
    page.get_by_role("link", name="Agents").first.click()
    in_another_tab("Be exact.")
    page.go_back()
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Be exact.")
    expect(instructions).to_have_value("Be warm.")
    assert agent.read("instructions") == {"instructions": "Be exact."}
    press(page, "Save")
    expect(page.get_by_text("Not saved yet")).to_have_count(0)

    refusal = api.refusal("agentUpdate", id=agent.id, input={"instructions": "Stale."}, expectedRevision=2)
    assert (refusal["code"], refusal["field"]) == ("CONFLICT", "expectedRevision")
    assert agent.read("instructions") == {"instructions": "Be warm."}


def test_what_is_half_typed_outlives_its_drawer_and_its_page(console, api, user):
    user.add_fact("Rides a tandem.")
    user.say("Hello")
    page = console(api, path_of(user))
    drawer = page.get_by_role("complementary")
    press(row(drawer, "Rides a tandem."), "Edit")
    press(drawer, "Add fact")
    press(page, "Add memory")
    typed = {"Text": "Rides a red", "Add fact": "Likes gre", "Trajectory": "Is train", "Note": "Too cur"}
    for label, text in typed.items():
        page.get_by_role("textbox", name=label, exact=True).fill(text)
    page.keyboard.press("Escape")

    press(drawer, "Close")
    page.get_by_role("link", name="Agents").first.click()
    expect(page.locator(".agent-card")).to_be_visible()
    page.go_back()
    press(page, "Latest Memory")
    for label, text in typed.items():
        expect(page.get_by_role("textbox", name=label, exact=True)).to_have_value(text)

    would_ask = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    for _ in typed:
        assert page.evaluate(would_ask)
        page.get_by_role("button", name="Cancel").first.click()
    assert not page.evaluate(would_ask)


def test_only_done_closes_a_new_keys_secret(console, api, agent):
    page = console(api, f"/agents/{agent.id}/conversations")
    page.get_by_role("link", name="Keys", exact=True).last.click()
    press(page, "New key")
    page.get_by_role("dialog").get_by_role("textbox").first.fill("Backend")
    page.keyboard.press("Enter")
    secret = page.locator(".secret").inner_text()

    page.keyboard.press("Escape")
    page.mouse.click(5, 400)
    page.evaluate("history.back()")
    expect(page.get_by_role("dialog").get_by_role("button")).to_have_count(2)
    expect(page.locator(".secret")).to_have_text(secret)
    press(page, "Done")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_double_click_deletes_once_and_every_deletion_can_be_undone_or_says_why_not(console, api, user):
    facts = [user.add_fact(f"Likes {each}.") for each in ("tea", "jazz", "wool", "maps", "dogs", "rain")]
    page = console(api, path_of(user))
    drawer = page.get_by_role("complementary")
    deletes = drawer.get_by_role("button", name="Delete", exact=True)

    deletes.first.click()
    expect(deletes).to_have_count(5)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    for left in (4, 3, 2, 1):
        deletes.first.click()
        expect(deletes).to_have_count(left)
    assert list(user.statuses()) == ["Likes tea."]

    press(page.locator(".toast", has_text="Likes rain."), "Undo")
    expect(row(drawer, "Likes rain.")).to_be_visible()
    expect(page.locator(".toast")).to_have_count(4)
    jazz = page.locator(".toast", has_text="Likes jazz.")
    jazz.hover()  # Which holds it for as long as the erasure takes.
    api.act("factErase", facts[1])
    press(jazz, "Undo")
    expect(page.locator(".toast.failure")).to_contain_text("Could not undo.")
