"""What a builder comes to the console to do."""

from urllib.parse import parse_qs

from playwright.sync_api import expect

from tests.support.console import path_of, press, row, write
from tests.support.model import Reply

MARKUP = "<img src=x onerror=alert(1)> <script>alert(2)</script> <b>bold</b>"


def say(page, message):
    page.get_by_role("textbox", name="Message").fill(message)
    page.keyboard.press("Enter")


def test_a_wrong_answer_is_traced_to_its_source_and_corrected(console, api, user, cypher):
    user.say("🚲🚲 Hello. I live in Quito. Any trails?")
    session = user.session()
    session.say("Which shop is nearest?", "The one in Quito.")
    page = console(api, path_of(user), permissions=["clipboard-read", "clipboard-write"])
    popup, drawer = page.get_by_role("dialog"), page.get_by_role("complementary", name="Latest Memory")

    def open_popup(place):
        page.get_by_role("article", name=place).get_by_role("link", name="1 fact · 0 commitments").click()

    open_popup("Session 2 · T1")
    expect(popup).to_contain_text("Turn 1 of session 2")
    row(popup, "Lives in Quito.").last.get_by_role("link", name="Trace").click()
    press(page, "Copy as Cypher")
    [by_cypher] = cypher(page.evaluate("navigator.clipboard.readText()"))
    link = parse_qs(page.get_by_role("link", name="Open in GraphiQL").get_attribute("href").partition("#")[2])
    by_graphql = api(link["query"][0], id=user.facts()[0]["id"])
    assert by_cypher["sources"] == [{"quote": "I live in Quito", "session": 1, "turn": 1}]
    assert [sent["text"] for sent in by_cypher["injections"]] == ["Lives in Quito."]
    assert [sent["text"] for sent in by_graphql["injections"]["nodes"]] == ["Lives in Quito."]

    page.get_by_role("figure").get_by_role("link", name="Session 1 · T1").click()
    expect(page.locator("mark")).to_have_text("I live in Quito")
    press(row(drawer, "Lives in Quito."), "Edit")
    write(drawer, "Text", "Lives in Cuenca.")
    expect(row(drawer, "Lives in Cuenca.")).to_contain_text("Edited by a builder")

    session.say("Are you sure?")
    open_popup("Session 2 · T2")
    expect(row(popup, "Lives in Cuenca.")).not_to_contain_text("Edited since")
    page.keyboard.press("Escape")
    open_popup("Session 2 · T1")
    expect(row(popup, "Lives in Quito.").last).to_contain_text("Edited since")
    popup.get_by_role("radio", name="Exact prompt").click()
    expect(popup.locator("pre").first).to_contain_text("Lives in Quito.")
    assert api.key not in page.url


def test_a_new_agent_is_taught_in_training_and_asked_in_test(console, api, model):
    model.script("chat", "Got it.", Reply(status=400), "By email, please.")
    api.server.call(lambda services: services.models.warm_up())
    page = console(api, "/")
    expect(page.get_by_text("Start with an agent")).to_be_visible()
    press(page, "New agent")
    page.get_by_label("Name", exact=True).fill("Shop")
    press(page, "Create agent")

    say(page, "Refunds go only through email, not by phone.")
    expect(row(page.locator(".page"), "Refunds go only through email")).to_contain_text("Noted by the agent")
    expect(page.get_by_role("log")).to_contain_text("Got it.")
    page.get_by_role("radio", name="Test").check()
    say(page, "Can I phone for a refund?")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.get_by_role("textbox", name="Message")).to_have_value("Can I phone for a refund?")
    press(page, "Send")
    expect(page.get_by_role("log")).to_contain_text("By email, please.")

    system, *transcript = model.requests["chat"][-1]["messages"]
    assert "Refunds go only through email" in system["content"]
    assert [message["content"] for message in transcript] == ["Can I phone for a refund?"]
    press(page, "Reset")
    expect(page.get_by_role("log")).not_to_contain_text("By email, please.")


def test_a_fact_and_a_note_are_added_as_text_and_a_deletion_is_undone(console, api, user):
    session = user.session()
    session.say(f"Hello {MARKUP}", MARKUP)
    page = console(api, path_of(user))
    expect(page.get_by_role("article")).to_contain_text(MARKUP)
    session.end()
    card, drawer = (
        page.get_by_role("region", name="Memory after Session 1"),
        page.get_by_role("complementary"),
    )
    expect(card).to_contain_text("Post-processed")

    press(card, "Add fact")
    write(card, "Add fact", f"Likes {MARKUP}")
    expect(row(card, f"Likes {MARKUP}")).to_contain_text("NEW")
    expect(card.get_by_role("button", name="Add fact")).to_be_focused()  # Or it could take the note's focus.
    expect(page.get_by_text("Notes only, never sent to the agent")).to_be_visible()
    press(page, "Add memory")
    expect(page.get_by_text("Notes never reach the agent.")).to_be_visible()
    write(page.get_by_role("article"), "Note", MARKUP)
    expect(page.get_by_role("button", name="1 memory")).to_be_visible()
    assert session.turns("notes { text }") == [{"notes": [{"text": MARKUP}]}]
    assert page.locator("main").locator("img, script, b").count() == 0

    press(row(drawer, "Likes"), "Delete")
    expect(row(drawer, "Likes")).to_have_count(0)
    assert user.facts() == []
    press(page, "Undo")
    expect(row(drawer, "Likes")).to_be_visible()
    assert list(user.statuses()) == [f"Likes {MARKUP}"]

    press(page.locator(".notes"), "Delete")
    press(page.locator(".toast", has_text="with your key and today's date"), "Undo")
    expect(page.locator(".toast")).to_have_count(0)
    assert session.turns("notes { text }") == [{"notes": [{"text": MARKUP}]}]


def test_a_refused_edit_keeps_what_was_typed(console, api, user):
    fact = user.add_fact("Rides a tandem.")
    drawer = console(api, path_of(user)).get_by_role("complementary")
    press(row(drawer, "Rides a tandem."), "Edit")
    drawer.get_by_role("textbox", name="Text", exact=True).fill("Rides a red tandem.")
    api.edit(fact, "Rides a unicycle.")

    press(drawer, "Save")
    expect(drawer.get_by_role("alert")).to_contain_text("Rides a unicycle.")
    expect(drawer.get_by_role("textbox", name="Text")).to_have_value("Rides a red tandem.")
    assert list(user.statuses()) == ["Rides a unicycle."]
    press(drawer, "Save")
    expect(row(drawer, "Rides a red tandem.").get_by_role("button", name="Edit")).to_be_focused()

    write(drawer, "Trajectory", "Is training for a long tour.")
    expect(drawer.get_by_role("button", name="Save")).to_have_count(0)
    assert user.read("trajectory { text }") == {"trajectory": {"text": "Is training for a long tour."}}


def test_a_learned_link_lands_on_a_message_that_was_not_loaded(console, api, user):
    user.imported("I have a dog called Rex.", "Lovely.", *["Hello", "Hi"] * 44)
    page = console(api, path_of(user))
    expect(page.get_by_role("article", name="Session 1 · T45")).to_be_in_viewport()
    expect(page.get_by_role("article", name="Session 1 · T1", exact=True)).to_have_count(0)

    row(page.get_by_role("complementary"), "Rex").get_by_role("link", name="Learned 2024-03-10").click()

    expect(page.locator("mark")).to_have_text("I have a dog called Rex")
    expect(page.locator("mark")).to_be_in_viewport()


def test_a_failed_job_shows_without_a_reload_and_chat_names_the_missing_setting(console, serve, model):
    api = serve(extractor=True)
    user = api.agent().user()
    model.script("extractor", *[Reply(status=400)] * 9)
    page = console(api, f"/agents/{user.agent.id}/jobs")
    expect(page.get_by_role("complementary")).to_contain_text("RASTRO_MODEL")
    expect(page.get_by_text("No jobs here")).to_be_visible()

    user.say("I live in Quito.")

    expect(page.get_by_role("row").filter(has_text="Extraction")).to_contain_text("Failed")
    expect(page.get_by_role("link", name="Jobs 1")).to_be_visible()


def test_a_replaced_turn_is_marked_in_the_transcript_and_in_its_facts_trace(console, api, user):
    session = user.session()
    first = session.say("I'm allergic to cotton.")
    [cotton] = user.facts()
    session.complete(session.prepare("I'm allergic to wool.", replaces=first["id"]))
    page = console(api, path_of(user))

    expect(page.get_by_role("article", name="Session 1 · T1")).to_contain_text("has left memory")
    expect(page.get_by_role("article", name="Session 1 · T2")).not_to_contain_text("Replaced")
    page = console(api, f"/agents/{user.agent.id}/trace/{cotton['id']}")
    expect(page.get_by_role("figure")).to_contain_text("Replaced")
    expect(page.get_by_text("Left memory with a replaced turn")).to_be_visible()
