"""Claims on their turn, and in Review with flagged facts."""

from playwright.sync_api import expect

from memory_graph.memories.draft import change_memories
from memory_graph.memories.flags import flag
from tests.support.api import eventually
from tests.support.claims import UNSURE, held_claim, propose
from tests.support.console import path_of, press, row

SAID, CLAIMED = UNSURE


def test_a_turn_shows_its_claims_and_a_held_one_is_accepted_there(console, api, user, violations):
    turn = user.session().prepare(f"{SAID} My password is Tr0ub4dor&3x.")
    held = propose(api, turn, CLAIMED, SAID)
    propose(api, turn, "Logs in with Tr0ub4dor&3x.", "My password is Tr0ub4dor&3x.")
    page = console(api, path_of(user))
    shown = page.get_by_role("article", name="Session 1 · T1")

    shown.get_by_text("1 held").click()
    expect(row(shown, "[hidden]")).to_contain_text("Rejected")
    expect(row(shown, CLAIMED)).to_contain_text(held["reason"])
    assert violations(page) == []
    press(shown, "Accept")

    expect(row(shown, CLAIMED)).to_contain_text("Kept")
    expect(shown.get_by_role("link", name=CLAIMED)).to_be_visible()


def test_an_expired_fact_is_not_shown_as_in_force(console, api, agent, user):
    old, new = user.add_fact("Rides a tandem."), user.add_fact("Rides a unicycle.")
    api.server.call(change_memories, user.id, lambda draft: flag(draft, new["id"], "Only one?", old["id"]))
    page = console(api, f"/agents/{agent.id}/review")
    expect(row(page.get_by_role("main"), "Possible conflict")).to_contain_text("Still in prompts")

    api.do("factUpdate", "fact { id }", id=new["id"], input={"expiresAt": "2020-01-01T00:00:00Z"})
    page.reload()

    expect(row(page.get_by_role("main"), "Possible conflict")).not_to_contain_text("Still in prompts")
    page.goto(f"{api.url}/agents/{agent.id}/trace/{new['id']}")
    expect(page.get_by_text("Stale", exact=True)).to_be_visible()


def test_a_fact_that_is_deleted_from_review_can_be_brought_back(console, api, agent, user):
    old, new = user.add_fact("Rides a tandem."), user.add_fact("Rides a unicycle.")
    api.server.call(change_memories, user.id, lambda draft: flag(draft, new["id"], "Only one?", old["id"]))
    page = console(api, f"/agents/{agent.id}/review")

    press(page, "Keep only the first")
    expect(page.get_by_text("Fact deleted")).to_be_visible()
    assert list(user.statuses()) == [old["text"]]
    press(page, "Undo")

    eventually(lambda: list(user.statuses()) == [old["text"], new["text"]])


def test_review_shows_claims_beside_their_quotes_and_both_facts_of_a_conflict(
    console, api, agent, user, violations
):
    held_claim(user)
    held_claim(other := agent.user("ben"))
    old, new = user.add_fact("Rides a tandem."), user.add_fact("Rides a unicycle.")
    api.server.call(change_memories, user.id, lambda draft: flag(draft, new["id"], "Only one?", old["id"]))
    page = console(api, f"/agents/{agent.id}/review")
    reviews = page.get_by_role("main")
    anas, bens = (row(reviews, "Held claim").filter(has_text=name) for name in ("ana", "ben"))

    expect(anas.locator("blockquote")).to_contain_text([SAID, CLAIMED])
    expect(row(reviews, "Possible conflict").locator("blockquote")).to_contain_text(
        [old["text"], new["text"]]
    )
    assert violations(page) == []
    press(anas, "Accept")
    expect(anas).to_have_count(0)  # Or the next button could move between being pressed and released.
    press(bens, "Dismiss")
    expect(bens).to_have_count(0)
    press(reviews, "Keep only the second")

    expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert {
        CLAIMED: "ACTIVE",
        old["text"]: "CONTRADICTED",
        new["text"]: "ACTIVE",
    }.items() <= user.statuses().items()
    assert CLAIMED not in other.statuses()
