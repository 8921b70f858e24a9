"""GraphiQL's examples on a builder's own agent. The demo's tests run each of them on the sample shop."""


def test_an_example_that_needs_a_turn_finds_one_before_any_fact_has_been_sent(console, api, user):
    turn = user.say("I am allergic to wool.")
    page = console(api.with_key("BUILDER", user.agent), "/graphql")
    page.wait_for_selector(".graphiql-query-editor .view-line")
    page.locator(".graphiql-tab-button", has_text="WhyNot").click()
    page.locator(".graphiql-query-editor").get_by_text("WhyNot").first.wait_for()

    with page.expect_response(lambda sent: "query WhyNot" in (sent.request.post_data or "")) as response:
        page.get_by_role("button", name="Run operation").click()

    assert response.value.request.post_data_json["variables"]["turn"] == turn["id"]
    assert response.value.json()["data"]["turn"]["whyNot"]["verdict"]
