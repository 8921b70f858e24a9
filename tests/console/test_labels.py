"""A label says only what is true of the prompt and the store."""

from playwright.sync_api import expect

from tests.support.api import injected
from tests.support.console import path_of, row
from tests.support.seeding import seed_facts


def test_a_note_that_the_digest_holds_is_told_from_one_that_it_only_stands_for(console, serve):
    api = serve(knowledge_tokens=200)
    agent = api.agent()
    texts = [f"Part number {n} is kept on shelf {n % 7} of the warehouse." for n in range(15)]
    ids = dict(zip(texts, seed_facts(agent, texts), strict=True))
    agent.add_fact("Spokes are kept in the back room.")
    agent.settle()
    user = agent.user()
    turn = user.ask("Hello")
    [digest], whole = injected(turn, kind="Digest"), injected(turn, kind="Fact")
    held = next(text for text in texts if text in digest and text not in whole)
    lost = next(text for text in texts if text not in digest and text not in whole)

    page = console(api, f"/agents/{agent.id}/memory")
    expect(row(page, held)).to_contain_text("Sent inside the digest")
    expect(row(page, lost)).to_contain_text("Sent only when a message matches it")

    page.get_by_role("link", name="Health").click()
    expect(page.locator("section", has_text="Sent only inside other texts")).to_contain_text(held)
    expect(page.locator("section", has_text="Never sent")).not_to_contain_text(held)

    page.goto(f"{api.url}/agents/{agent.id}/trace/{ids[lost]}")
    impact = page.get_by_role("region", name="Impact")
    impact.scroll_into_view_if_needed()
    expect(impact.get_by_role("radio", name="Not sent, only stood for 1 turn")).to_be_visible()
    impact.get_by_role("radio", name="Sent inside another text 0 turns").click()
    expect(impact).to_contain_text("No user's turn is affected.")

    page.goto(f"{api.url}{path_of(user)}?sent={turn['id']}")
    inside = page.get_by_role("dialog").locator("section", has_text="Memories inside those texts")
    expect(inside).to_contain_text(held)
    expect(inside).not_to_contain_text(lost)
    page.get_by_role("radio", name="Why not?").click()
    page.locator(".popup-view:visible").get_by_text(lost).click()
    expect(page.locator(".verdict")).to_contain_text("Not sent, only stood for")
