import json

from tests.support.api import Api, injected, prompt_text

PLAN = {"name": "Q3 plan", "kind": "document", "locator": "https://docs.example.com/d/1?x=1&y=2"}


def export(agent):
    response = agent.api.http.get(f"/agents/{agent.id}/notes.jsonl")
    assert response.status_code == 200
    return [json.loads(line) for line in response.text.splitlines()]


def test_notes_export_with_the_prompt_that_was_sent_and_reach_no_model(modelled_user, model):
    user, api, session = modelled_user, modelled_user.api, modelled_user.session()
    turn = session.chat("Any tents?")
    plain = api.do("noteAdd", "note { id provenance }", turnId=turn["id"], text="zorblax\u2028too curt")
    better = api.do(
        "noteAdd", "note { id trainingExample }", turnId=turn["id"], text="Be warm", betterReply="zorblax!"
    )
    session.chat("Any zorb tents?")
    session.end()
    session.reprocess()
    user.session().chat("What was too curt about tents?")

    shared = {"turn_id": turn["id"], "prompt": model.requests["chat"][0]["messages"], "prompt_recorded": True}
    shared |= {"reply": "Noted.", "provenance": "BUILDER_AUTHORED"}
    assert export(user.agent) == [
        {**shared, "id": plain["id"], "note": "zorblax\u2028too curt"},
        {**shared, "id": better["id"], "note": "Be warm", "chosen": "zorblax!", "rejected": "Noted."},
    ]
    assert better["trainingExample"] == export(user.agent)[1]
    assert "zorblax" not in str(model.requests)

    api.do("noteDelete", "note { id }", id=plain["id"])
    assert api.node(turn["id"], "notes { id }") == {"notes": [{"id": better["id"]}]}


def test_the_export_runs_past_one_page_and_keeps_to_its_agent_and_key(api, agent, user):
    [turn] = user.imported("Any tents?", "No.").turns("id")
    for n in range(51):
        api.do("noteAdd", "note { id }", turnId=turn["id"], text=str(n))
    lines = export(agent)

    assert [line["note"] for line in lines] == [str(n) for n in range(51)]
    assert (lines[0]["prompt"], lines[0]["prompt_recorded"]) == (
        [{"role": "user", "content": "Any tents?"}],
        False,
    )
    assert export(api.agent()) == []
    assert api.http.get("/agents/agent_nobody/notes.jsonl").status_code == 404
    assert Api(api.url, "wrong").http.get(f"/agents/{agent.id}/notes.jsonl").status_code == 401


def test_a_note_needs_a_reply_and_some_text(api, agent, user):
    assert api.refusal("noteAdd", turnId=user.ask("Hello")["id"], text="Hm.")["code"] == "CONFLICT"
    assert api.refusal("noteAdd", turnId=user.say("Hello")["id"], text=" ")["code"] == "INVALID"
    assert api.refusal("noteAdd", turnId=user.id, text="Hm.")["code"] == "NOT_FOUND"
    assert agent.read("notes { totalCount }") == {"notes": {"totalCount": 0}}


def test_a_reference_is_sent_for_the_rest_of_its_session_and_updates_by_locator(api, user):
    session = user.session()
    session.say("Find the plan.", "Here it is.", references=[PLAN])
    before = session.say("Open that one.", "Opened.", references=[{**PLAN, "name": "Q3 plan, final"}])
    after = session.prepare("Share it.")

    assert injected(before, "REFERENCE") == [f"Q3 plan (document): {PLAN['locator']}"]
    assert injected(after, "REFERENCE") == [f"Q3 plan, final (document): {PLAN['locator']}"]
    assert session.read("references { totalCount }") == {"references": {"totalCount": 1}}
    assert "Q3 plan (document)" in prompt_text(api.node(before["id"], "manifest { messages }"))
    assert PLAN["locator"] not in prompt_text(user.ask("Open the Q3 plan."))


def test_references_are_part_of_what_makes_a_completion_the_same(api, user):
    session = user.session()
    turn = session.prepare("Find the plan.")
    request = {"turnId": turn["id"], "reply": "Here."}

    assert (
        api.refusal("turnComplete", input={**request, "references": [{**PLAN, "locator": ""}]})["field"]
        == "references.0.locator"
    )
    assert session.complete(turn, "Here.", references=[PLAN]) == session.complete(
        turn, "Here.", references=[PLAN]
    )
    assert (
        api.refusal("turnComplete", input={**request, "references": [{**PLAN, "locator": "x"}]})["code"]
        == "CONFLICT"
    )
