from playwright.sync_api import expect

from tests.support.console import press

CALL = {"role": "ASSISTANT", "text": "", "toolCalls": [{"id": "c1", "name": "crm", "arguments": "{}"}]}
RESULT = {"role": "TOOL", "text": "The customer is on the gold plan.", "toolCallId": "c1"}
KEEP_NOTICES = """() => {
  const later = setTimeout;
  window.setTimeout = (work, ms, ...more) => (ms >= 3000 ? 0 : later(work, ms, ...more));
}"""


def test_a_tool_is_trusted_in_settings_and_its_fact_names_it(console, api, agent, user):
    page = console(api, f"/agents/{agent.id}/settings")
    page.get_by_label("Trusted tools").fill("crm\n\nbilling")
    page.evaluate(KEEP_NOTICES)
    press(page, "Save")
    expect(page.get_by_text("Settings saved")).to_be_visible()
    assert agent.read("trustedTools") == {"trustedTools": ["crm", "billing"]}

    turn = user.session().say("Which plan am I on?", "Gold.", steps=[CALL, RESULT])
    proposed = {"turnId": turn["id"], "text": "Is on the gold plan.", "quote": RESULT["text"]}
    claim = api.do("factPropose", "claim { fact { id } }", input=proposed)
    page.goto(f"{api.url}/agents/{agent.id}/trace/{claim['fact']['id']}")

    expect(page.get_by_role("figure")).to_contain_text("From the tool crm")


def test_a_forgotten_facts_history_leads_to_the_request(console, api, agent, user):
    user.say("I live in Quito.")
    [fact] = user.facts()
    user.say("Hello. Forget where I live.")
    page = console(api, f"/agents/{agent.id}/trace/{fact['id']}")

    expect(page.get_by_text("The user asked to forget it").first).to_be_visible()
    expect(page.locator(".history")).to_contain_text("Deleted at the user's request")
    page.locator(".history").get_by_role("link", name="Forget where I live.").click()
    expect(page.locator("mark")).to_have_text("Forget where I live.")
