import json

from tests.support.browser import chromium, watched_page
from tests.support.console import SOURCES

EDITOR = "(name => __MONACO.editor.getModels().find(model => model.uri.path.endsWith(name))?.getValue())"
EXAMPLES = sorted((SOURCES / "graphiql/examples").glob("*.graphql"))


def test_the_printed_link_signs_graphiql_in_and_its_first_tab_traces_a_fact(demo):
    with chromium() as browser, watched_page(browser, demo.api.url) as page:
        page.goto(demo.link)
        page.wait_for_selector(".graphiql-query-editor .view-line")
        page.get_by_role("button", name="Run operation").click()
        page.get_by_role("region", name="Result Window").get_by_text('"data"').wait_for()
        answer = json.loads(page.evaluate(EDITOR, "response.json"))

        assert page.url == f"{demo.api.url}/graphql"
    facts = answer["data"]["agents"]["nodes"][0]["users"]["nodes"][0]["facts"]["nodes"]
    [allergy] = [fact for fact in facts if fact["text"] == "Is allergic to wool."]
    assert allergy["extractedAt"]["quote"] == "I'm allergic to wool"
    assert allergy["injections"]["nodes"][0]["turn"]["reply"]["text"]


def test_every_example_gives_a_real_answer_as_it_opens_or_says_that_it_needs_a_model(demo):
    with chromium() as browser, watched_page(browser, demo.api.url) as page:
        page.goto(demo.link)
        page.wait_for_selector(".graphiql-query-editor .view-line")
        tabs = page.locator(".graphiql-tab-button").all()
        assert len(tabs) == len(EXAMPLES)
        for tab, example in zip(tabs, EXAMPLES, strict=True):
            tab.click()
            text = example.read_text(encoding="utf-8")
            page.wait_for_function(f"(text) => {EDITOR}('operation.graphql') === text", arg=text)
            with page.expect_response(
                lambda sent: "IntrospectionQuery" not in (sent.request.post_data or "IntrospectionQuery")
            ) as response:
                page.get_by_role("button", name="Run operation").click()
            answer = response.value.json()

            assert list(answer) == ["data"]
            if "needs a model" in text:
                assert "RASTRO_MODEL" in str(answer)
            else:
                assert all(answer["data"].values()), example.name
