"""Making and revoking keys, and what each role is shown."""

from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.console import press, row

VIEWER = "{ viewer { role expiresAt agent { id } } }"


def test_a_key_is_made_used_and_revoked(console, api, agent):
    page = console(
        api, f"/agents/{agent.id}/keys", permissions=["clipboard-read", "clipboard-write"], timezone_id="UTC"
    )
    dialog = page.get_by_role("dialog")
    press(page, "New key")
    dialog.get_by_role("textbox", name="Name").fill("Marta")
    dialog.get_by_role("radio", name="BUILDER").check()
    dialog.get_by_label("Last day").fill("2099-05-01")
    press(dialog, "Create key")
    press(dialog, "Copy the secret")
    marta = Api(api.url, page.evaluate("navigator.clipboard.readText()"))
    press(dialog, "Done")

    assert marta(VIEWER) == {
        "role": "BUILDER",
        "expiresAt": "2099-05-01T23:59:59+00:00",
        "agent": {"id": agent.id},
    }
    expect(row(page, "Marta")).to_contain_text(marta.key[-4:])
    assert marta.key not in page.content()

    press(row(page, "Marta"), "Revoke")
    expect(dialog).to_contain_text("Revoke this key?")
    assert marta(VIEWER)["role"] == "BUILDER"
    press(dialog, "Revoke")
    expect(row(page, "Marta")).to_contain_text("Revoked")
    assert marta.http.post("/graphql", json={"query": VIEWER}).status_code == 401


def test_each_role_is_offered_only_what_it_can_do(console, api, agent):
    marta = api.with_key("BUILDER", agent, name="Marta")
    fact = agent.add_fact("Refunds take 90 days.")
    marta.edit(fact, "Refunds take 30 days.")

    page = console(marta, f"/agents/{agent.id}/trace/{fact['id']}")
    expect(row(page.locator(".history"), "Edited")).to_contain_text("Marta")
    expect(page.get_by_role("link", name="Admin keys")).to_have_count(0)
    page.get_by_role("link", name="Erasures").click()
    expect(page.get_by_text("Nothing has been erased")).to_be_visible()
    expect(page.get_by_role("button", name="Erase this agent")).to_have_count(0)
    page.get_by_role("link", name="Agents").click()
    expect(page.locator(".agent-card")).to_be_visible()
    expect(page.get_by_role("button", name="New agent")).to_have_count(0)

    page = console(api.with_key("RUNTIME", agent), f"/agents/{agent.id}/memory")
    expect(page.get_by_text("The console needs a BUILDER or ADMIN key")).to_be_visible()


def test_a_token_is_for_the_user_whose_id_was_pasted_with_a_space(console, api, agent):
    agent.user("maría")
    page = console(api, f"/agents/{agent.id}/keys?show=tokens")
    dialog = page.get_by_role("dialog")
    press(page, "New key")
    expect(dialog.get_by_role("radio", name="END_USER")).to_be_checked()
    dialog.get_by_label("Your own id for them").fill("maría ")
    press(dialog, "Create key")
    press(dialog, "Done")

    expect(row(page, "maría")).to_contain_text("END_USER")
    assert agent.read("users { nodes { externalId } }")["users"]["nodes"] == [{"externalId": "maría"}]
