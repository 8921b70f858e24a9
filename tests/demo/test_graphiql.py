import json

from tests.support.browser import chromium, watched_page

RESPONSE = "__MONACO.editor.getModels().find(model => model.uri.path.endsWith('response.json'))?.getValue()"


def test_the_printed_link_signs_graphiql_in_and_its_first_tab_traces_a_fact(demo):
    with chromium() as browser, watched_page(browser, demo.api.url) as page:
        page.goto(demo.link)
        page.wait_for_selector(".graphiql-query-editor .view-line")
        page.get_by_role("button", name="Run operation").click()
        page.get_by_role("region", name="Result Window").get_by_text('"data"').wait_for()
        answer = json.loads(page.evaluate(RESPONSE))

        assert page.url == f"{demo.api.url}/graphql"
    facts = answer["data"]["agents"]["nodes"][0]["users"]["nodes"][0]["facts"]["nodes"]
    [allergy] = [fact for fact in facts if fact["text"] == "Is allergic to wool."]
    assert allergy["extractedAt"]["quote"] == "I'm allergic to wool"
    assert allergy["injections"]["nodes"][0]["turn"]["reply"]["text"]
