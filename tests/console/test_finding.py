"""Search, notes, cost, and the way to each of an agent's pages."""

import json

from playwright.sync_api import expect

from tests.support.console import downloaded, press, row

PHONE = {"viewport": {"width": 375, "height": 740}}


def test_a_sentence_of_a_complaint_leads_to_its_turn(console, api, agent):
    agent.user("ana").say("Can I return it?", "A refund takes ten days.")
    turn = agent.user("ben").say("And my helmet?", "🚲 You have 90 days for a <b>refund</b>.")
    api.do("turnRate", "turn { id }", id=turn["id"], rating="DOWN")
    page = console(api, f"/agents/{agent.id}/search")

    page.get_by_role("searchbox").fill("refunds")
    expect(page.locator(".hit")).to_have_count(2)
    page.get_by_label("Rating").select_option("Rated down")
    expect(page.locator(".hit")).to_have_count(1)
    page.get_by_role("searchbox").fill("Your bot said I had 90 days to get refunded")
    expect(page.get_by_text("These come closest.")).to_be_visible()
    page.get_by_role("searchbox").fill("90 days")
    expect(page.locator(".hit mark")).to_have_text(["90 days"])
    row(page, "ben").get_by_role("link", name="<b>refund</b>").click()

    expect(page.get_by_role("article").locator("mark")).to_have_text("90 days")


def test_a_note_is_found_by_its_words_leads_to_its_turn_and_is_downloaded(console, api, agent):
    first, second = (agent.user(name).say("Hello", f"Hi, {name}.") for name in ("ana", "ben"))
    api.do("noteAdd", "note { id }", turnId=first["id"], text="Too curt.", betterReply="Buenos días, Ana.")
    api.do("noteAdd", "note { id }", turnId=second["id"], text="Too long.")
    page = console(api, f"/agents/{agent.id}/notes")
    notes = page.get_by_role("article")
    expect(notes).to_contain_text(["Too long.", "Too curt."])

    page.get_by_role("searchbox").fill("DIAS too")
    expect(notes).to_have_count(1)
    lines = downloaded(page, "Download all as JSON Lines").splitlines()
    assert [json.loads(line)["note"] for line in lines] == ["Too curt.", "Too long."]
    notes.get_by_role("link", name="Session 1 · T1").click()

    expect(page.get_by_role("article", name="Session 1 · T1")).to_contain_text("Hi, ana.")


def test_cost_shows_by_user_and_by_turn_and_an_unknown_price_as_unknown(console, api, agent):
    session = agent.user("ana").session()
    usage = {"model": "openai/gpt-4o-mini", "promptTokens": 1_000_000, "replyTokens": 0}
    session.complete(session.prepare("Hello"), usage=usage)
    agent.user("ben").say("Hello")
    page = console(api, f"/agents/{agent.id}/cost")

    expect(page.get_by_role("row").filter(has_text="ben")).to_contain_text("Unknown")
    expect(page.locator(".cost-figures")).to_contain_text("$0.15 + unknown")
    expect(page.locator(".cost-figures")).to_contain_text("Tokens in≈1,000,")
    page.get_by_role("link", name="ana", exact=True).click()
    expect(page.locator(".cost-figures")).to_contain_text("Tokens in1,000,000")
    expect(page.locator(".cost-figures")).not_to_contain_text("unknown")
    page.get_by_role("link", name="Open conversations").click()

    expect(page.get_by_role("article")).to_contain_text("Chat: 1,000,000 tokens · $0.15")
    page.goto(f"{api.url}/agents/{agent.id}/cost?user=user_unknown")
    expect(page.get_by_text("There is nothing here")).to_be_visible()


def test_on_a_phone_every_page_is_reached_by_its_name(console, api, agent):
    wide = console(api, f"/agents/{agent.id}/settings").locator(".page-groups a")
    expect(wide.last).to_have_text("Settings")
    page, here = console(api, f"/agents/{agent.id}/settings", **PHONE), "Settings"

    for name in wide.all_inner_texts():
        press(page, f"Pages: {here}")
        link = page.get_by_role("link", name=name, exact=True)
        expect(link).to_be_in_viewport(ratio=1)
        link.click()
        expect(page.locator(".page-groups")).to_be_hidden()
        here = name
    assert page.url.endswith("/settings")


def test_on_a_phone_one_menu_is_open_at_a_time_and_going_anywhere_folds_it(console, api, agent):
    page = console(api, f"/agents/{agent.id}/notes", **PHONE)
    pages, more = page.locator(".page-groups"), page.locator(".sidebar-foot")

    press(page, "Pages: Notes")
    expect(page.get_by_role("navigation").get_by_text("Shop")).to_be_visible()
    page.get_by_role("link", name="Cost").click()
    expect(page.get_by_role("heading", name="Cost")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="Notes")).to_be_visible()
    expect(pages).to_be_hidden()

    press(page, "Pages: Notes")
    page.locator(".menu").click()
    expect(more).to_be_in_viewport(ratio=1)
    expect(pages).to_be_hidden()
    page.get_by_role("link", name="Admin keys").click()
    expect(page.get_by_role("heading", name="Admin keys")).to_be_visible()
    expect(more).to_be_hidden()


def test_dates_the_wrong_way_round_are_named_as_the_form_names_them(console, api, agent, user):
    user.imported("Hello", at="2024-03-10T12:00:00Z")
    page = console(api, f"/agents/{agent.id}/search?from=2024-03-10&to=2024-03-01", timezone_id="UTC")
    expect(page.get_by_text("“From” is later than “To”")).to_be_visible()

    page.get_by_label("To", exact=True).fill("2024-03-10")
    expect(page.locator(".hit .covering")).to_have_text(["Hello"])


def test_cost_keeps_a_large_number_on_one_line_and_a_long_name_whole(console, api, user):
    model = "bedrock/us.anthropic.claude-3-5-sonnet-20241022-v2:0"
    session = user.session()
    usage = {"model": model, "promptTokens": 99_999_999, "replyTokens": 0}
    for message in ("Hello", "Hello again"):
        session.complete(session.prepare(message), usage=usage)
    page = console(api, f"/agents/{user.agent.id}/cost", viewport={"width": 1280, "height": 800})
    lines = """(each) => {
      const text = new Range();
      text.selectNodeContents(each);
      return text.getClientRects().length;
    }"""

    assert page.locator(".cost-figures").get_by_text("199,999,998").evaluate(lines) == 1
    page.set_viewport_size(PHONE["viewport"])
    assert page.get_by_text(model).evaluate("(each) => each.scrollWidth <= each.clientWidth")


def test_trying_again_reads_all_that_failed(console, api, agent, user):
    page = console(api, f"/agents/{agent.id}/conversations")
    expect(page.locator(".figures")).to_contain_text("Users1")
    down = True

    def answer(route):
        if down and route.request.post_data_json["query"].startswith(("query Users(", "query AgentFigures(")):
            route.fulfill(json={"errors": [{"message": "The database is away."}]})
        else:
            route.continue_()

    page.route("**/graphql", answer)
    page.route_web_socket("**/graphql", lambda socket: None)  # An event would read everything again.
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("The database is away.")
    down = False
    press(page, "Try again")

    expect(page.get_by_role("link", name="ana")).to_be_visible()
    expect(page.locator(".figures")).to_contain_text("Users1")
