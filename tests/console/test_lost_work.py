"""The console loses nobody's work."""

from playwright.sync_api import expect

from tests.support.api import eventually
from tests.support.console import path_of, press, row, write

WOULD_ASK = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def test_settings_saved_in_two_tabs_keep_both_changes_or_say_where_they_clash(console, api, agent):
    page = console(api, f"/agents/{agent.id}/settings")
    instructions = page.get_by_role("textbox", name="Instructions")

    def in_another_tab(text):
        return api.do("agentUpdate", "agent { revision }", id=agent.id, input={"instructions": text})

    page.get_by_label("Name", exact=True).fill("Bikes")
    assert in_another_tab("Be brief.") == {"revision": 2}
    press(page, "Save")
    expect(instructions).to_have_value("Be brief.")
    expect(page.get_by_text("Not saved yet")).to_have_count(0)
    assert agent.read("name instructions") == {"name": "Bikes", "instructions": "Be brief."}

    instructions.fill("Be warm.")
    page.get_by_role("link", name="Agents").first.click()
    expect(page.locator(".agent-card")).to_be_visible()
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


def test_a_first_trajectory_does_not_overwrite_one_that_was_saved_meanwhile(console, api, user):
    user.say("Hello")
    page = console(api, path_of(user))
    drawer = page.get_by_role("complementary")
    drawer.get_by_role("textbox", name="Trajectory").fill("Is training for a tour.")
    api.do("trajectoryEdit", "trajectory { id }", userId=user.id, text="Is moving.", expectedRevision=0)
    expect(drawer.get_by_role("link", name="Trace")).to_be_visible()

    press(drawer, "Save")
    expect(drawer.get_by_role("alert")).to_contain_text("Is moving.")
    assert user.read("trajectory { text }") == {"trajectory": {"text": "Is moving."}}
    press(drawer, "Save")
    eventually(lambda: user.read("trajectory { text }")["trajectory"]["text"] == "Is training for a tour.")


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

    for _ in typed:
        assert page.evaluate(WOULD_ASK)
        page.get_by_role("button", name="Cancel").first.click()
    assert not page.evaluate(WOULD_ASK)


def test_nothing_can_be_typed_into_an_editor_while_it_saves(console, api, user):
    user.say("Hello")
    page = console(api, path_of(user))
    turn, waiting = page.get_by_role("article"), []
    press(turn, "Add memory")
    page.route(
        "**/graphql",
        lambda route: waiting.append(route) if "noteAdd" in route.request.post_data else route.continue_(),
    )

    write(turn, "Note", "Too curt.")
    for label in ("Note", "Better reply"):
        expect(turn.get_by_role("textbox", name=label, exact=True)).not_to_be_editable()
    eventually(
        lambda: page.wait_for_timeout(20) or waiting
    )  # Routes are handled only while Playwright waits.
    waiting[0].fulfill(json={"errors": [{"message": "Neo4j is down."}]})
    expect(turn.get_by_role("textbox", name="Note", exact=True)).to_be_editable()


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
    expect(page.locator(".toast")).to_have_count(5)

    press(page.locator(".toast", has_text="Likes rain."), "Undo")
    expect(row(drawer, "Likes rain.")).to_be_visible()
    expect(page.locator(".toast")).to_have_count(4)
    jazz = page.locator(".toast", has_text="Likes jazz.")
    jazz.hover()  # Which holds it for as long as the erasure takes.
    api.act("factErase", facts[1])
    press(jazz, "Undo")
    expect(page.locator(".toast.failure")).to_contain_text("Could not undo.")


def test_connect_keeps_its_secret_until_done(console, api, agent):
    page = console(api, f"/agents/{agent.id}/connect")
    press(page, "Make a RUNTIME key")
    expect(page.locator("pre")).not_to_contain_text("YOUR_KEY")
    code = page.locator("pre").inner_text()

    page.get_by_role("link", name="Agents").first.click()
    expect(page.locator(".agent-card")).to_be_visible()
    assert page.evaluate(WOULD_ASK)
    page.go_back()
    expect(page.locator("pre")).to_have_text(code)

    press(page, "Done")
    expect(page.locator("pre")).to_contain_text("YOUR_KEY")
    assert not page.evaluate(WOULD_ASK)


def test_a_replay_and_an_attribution_outlive_their_popup_but_no_erasure(console, api, user, model):
    model.usual["chat"] = lambda request: "A tandem." if "tandem" in str(request["messages"]) else "No idea."
    fact = user.add_fact("Rides a tandem.")
    page = console(api, f"{path_of(user)}?sent={user.session().chat('What do I ride?')['id']}&view=replay")
    view, dialog = page.locator(".popup-view:visible"), page.get_by_role("dialog")
    press(row(view, fact["text"]), "Reword")
    view.get_by_label("New words").fill("Rides a red tandem.")
    press(view, "Replay")
    expect(view.locator(".answer")).to_have_count(3)
    dialog.get_by_role("radio", name="Attribution").click()
    view.get_by_label("Most calls").fill("6")
    press(view, "Find the cause")

    view.locator(".suspects").get_by_role("link", name="Trace").click()
    expect(page.locator(".subject")).to_be_visible()
    page.go_back()
    expect(view.locator(".suspects > li")).to_contain_text([fact["text"]])
    dialog.get_by_role("radio", name="Replay").click()
    expect(view.get_by_label("New words")).to_have_value("Rides a red tandem.")
    expect(view.locator(".answer")).to_have_count(3)

    press(dialog, "Close")
    press(row(page.get_by_role("complementary"), fact["text"]), "Erase")
    expect(dialog).to_contain_text("Your changes in Replay are discarded")
    press(dialog, "Erase for good")
    eventually(lambda: not page.evaluate(WOULD_ASK))  # The erasure ends by discarding drafts.
    dialog.get_by_label("Redact more words").fill("two-seater")
    press(dialog, "Close")
    expect(dialog).to_have_count(0)
    page.go_back()
    expect(dialog.get_by_label("Redact more words")).to_have_value("two-seater")
    dialog.get_by_label("Redact more words").fill("")
    assert not page.evaluate(WOULD_ASK)
    press(dialog, "Close")
    page.get_by_role("article").get_by_role("link", name="1 fact").click()
    dialog.get_by_role("radio", name="Replay").click()
    expect(view.get_by_role("button", name="Replay")).to_be_visible()
    expect(view.locator(".answer, textarea")).to_have_count(0)


def test_a_closed_form_is_kept_until_it_is_cancelled_and_signing_out_asks_first(console, api, agent):
    for path, button in ((f"/agents/{agent.id}/keys", "New key"), ("/", "New agent")):
        page = console(api, path)
        dialog = page.get_by_role("dialog")
        name = dialog.get_by_role("textbox").first
        press(page, button)
        name.fill("Back")
        page.keyboard.press("Escape")
        press(page, "Sign out")
        expect(dialog).to_contain_text("Whatever is not saved yet in this tab is discarded.")
        press(dialog, "Stay")
        press(page, button)
        expect(name).to_have_value("Back")
        press(dialog, "Cancel")
        assert not page.evaluate(WOULD_ASK)


def test_leaving_an_import_asks_before_its_choices_are_lost(console, api, agent):
    page = console(api, f"/agents/{agent.id}/import")
    file = {"name": "history.csv", "mimeType": "text/csv", "buffer": b"role,text\nuser,Hello\n"}
    page.locator("[type=file]").set_input_files(file)
    expect(page.get_by_role("textbox", name="User's id")).to_be_visible()
    expect(page.locator("[inert]")).to_have_count(0)  # The fields take no text until the check has ended.
    page.get_by_role("textbox", name="User's id").fill("luis")

    page.get_by_role("link", name="Jobs").click()
    expect(page.get_by_role("dialog")).to_contain_text("your choices for it are not kept")
    press(page, "Stay")
    expect(page.get_by_role("textbox", name="User's id")).to_have_value("luis")
    assert page.evaluate(WOULD_ASK)

    page.get_by_role("link", name="Jobs").click()
    press(page, "Leave")
    expect(page.get_by_role("heading", name="Jobs")).to_be_visible()
