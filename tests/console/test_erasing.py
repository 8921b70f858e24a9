"""Erasing, exporting and verifying."""

from playwright.sync_api import expect

from tests.support.console import downloaded, path_of, press, row


def test_a_deleted_fact_is_erased_after_its_preview_and_its_paraphrase_redacted(console, api, user):
    session = user.imported("I am allergic to zorblatt.", "Mind that allergic reaction!")
    [fact] = user.facts()
    page = console(api, path_of(user))
    drawer, dialog = page.get_by_role("complementary"), page.get_by_role("dialog")

    press(row(drawer, "zorblatt"), "Delete")
    # The toast goes only when the erasure has discarded the fact's drafts, after which it is safe to type.
    expect(page.locator(".toast")).to_contain_text("zorblatt")
    drawer.get_by_label("Deleted").check()
    press(row(drawer, "zorblatt"), "Erase")
    expect(dialog.locator(".tally")).to_contain_text("1 message")
    assert api.node(fact["id"], "text") == {"text": fact["text"]}
    press(dialog, "Erase for good")
    expect(row(dialog, "Mind that allergic reaction!").get_by_role("link")).to_have_text("Session 1 · T1")
    expect(page.locator("body")).not_to_contain_text("zorblatt")

    dialog.get_by_label("Redact more words").fill("allergic reaction")
    press(dialog, "Preview")
    press(dialog, "Erase for good")
    expect(row(dialog, "Mind that █")).to_be_visible()
    assert "allergic" not in str(session.turns("messages { text }"))

    page.keyboard.press("Escape")
    page.get_by_role("link", name="Erasures").click()
    expect(row(page, "More words redacted")).to_be_visible()
    row(page, "Fact erased").get_by_role("link", name="Trace").click()
    expect(page.locator(".subject .meta")).to_contain_text("admin")
    expect(page.locator(".subject").get_by_role("button")).to_have_count(0)


def test_a_fact_taught_in_training_leaves_the_chat_when_it_is_erased(console, api, agent, model):
    model.script("chat", "Got it.")
    api.server.call(lambda services: services.models.warm_up())
    page = console(api, f"/agents/{agent.id}/memory")
    chat = page.locator(".chat-log")
    page.get_by_role("textbox", name="Message").fill("Our supplier is Zorblatt.")
    page.keyboard.press("Enter")
    expect(chat.locator(".extracted")).to_contain_text("Zorblatt")

    press(row(page.locator(".page"), "Zorblatt"), "Erase")
    press(page.get_by_role("dialog"), "Erase for good")
    expect(page.locator("body")).not_to_contain_text("Zorblatt")
    expect(chat).to_contain_text("Got it.")


def test_a_user_is_exported_and_erased_and_then_the_agent(console, api, user):
    user.say("I live in Quito.")
    page = console(api, path_of(user))
    dialog = page.get_by_role("dialog")
    assert "Lives in Quito." in downloaded(page, "Export their data")

    press(page, "Erase this user")
    expect(dialog).to_contain_text("1 session")
    dialog.get_by_label("Type “ana” to confirm").fill("an")
    expect(dialog.get_by_role("button", name="Erase for good")).to_be_disabled()
    page.keyboard.type("a\n")
    expect(dialog.get_by_role("heading", name="User erased")).to_be_visible()
    assert user.read("externalId") == {"externalId": "[erased]"}
    page.keyboard.press("Escape")
    expect(page.get_by_role("main")).to_contain_text("User erased")

    page.get_by_role("link", name="Erasures").click()
    press(page, "Erase this agent")
    dialog.get_by_label("Type “Shop” to confirm").fill("Shop")
    press(dialog, "Erase for good")
    expect(dialog.get_by_role("heading", name="Agent erased")).to_be_visible()
    assert api("{ agents { totalCount } }") == {"totalCount": 0}


def test_an_unfinished_erasure_says_so(console, api, user, cypher):
    api.do("userErase", "user { id }", id=user.id)
    cypher("MATCH (erasure:Erasure) SET erasure.due_at = datetime() + duration('PT1H')")
    page = console(api, path_of(user))

    expect(page.get_by_role("main")).to_contain_text("This erasure is unfinished")
    page.get_by_role("link", name="Erasures").click()
    expect(row(page, "Erasing a user")).to_contain_text("It goes on by itself")


def test_a_trajectory_is_flagged_when_a_fact_that_it_repeats_is_deleted(console, api, user):
    user.add_fact("Lives in Quito.")
    api.do("trajectoryEdit", "trajectory { id }", userId=user.id, text="Is settling into Quito. Is keen.")
    drawer = console(api, path_of(user)).get_by_role("complementary")

    press(row(drawer, "Lives in Quito."), "Delete")
    expect(drawer.locator(".notice q")).to_have_text("Is settling into Quito.")


def test_verifying_a_session_finds_an_altered_turn(console, api, user, cypher):
    session = user.session()
    session.say("Hello")
    page = console(api, f"/agents/{user.agent.id}/sessions/{session.id}")
    press(page, "Verify")
    expect(page.get_by_text("Intact.")).to_be_visible()

    cypher("MATCH (message:Message {text: 'Hello'}) SET message.text = 'Bye'")
    press(page, "Verify")
    expect(page.locator("output.notice")).to_contain_text(
        "Altered. The text was changed in a message of turn 1."
    )
