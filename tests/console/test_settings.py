from playwright.sync_api import expect

from tests.support.console import press


def test_the_checkbox_gives_users_their_own_facts_and_takes_them_away(console, api, agent, user):
    user.add_fact("Has a cat.")
    token = api.with_key("END_USER", agent, user)
    page = console(api, f"/agents/{agent.id}/settings")
    box = page.get_by_label("Let users list, correct, forget and export their own facts")
    expect(box).not_to_be_checked()

    for on, listed in ((True, {"nodes": [{"text": "Has a cat."}]}), (False, None)):
        box.set_checked(on)
        expect(page.get_by_text("Not saved yet")).to_be_visible()
        press(page, "Save")
        expect(page.get_by_text("Not saved yet")).to_have_count(0)
        assert token("{ viewer { memories { nodes { text } } } }") == {"memories": listed}
        page.reload()
        expect(box).to_be_checked(checked=on)
