"""A deleted session is out of an END_USER token's reach, by every route that the token has."""

import json

import pytest

from graph_api.permissions import ROLES
from memory_graph.model.vocabulary import KeyRole

SAID = "index userMessage { text } reply { text }"
SESSION = f"id turns {{ nodes {{ {SAID} }} }} turn(index: 1) {{ {SAID} }}"
CHAT = f"chat(input: $turn) {{ turn {{ {SAID} }} userErrors {{ code }} }}"
ROUTES = {
    ("Query", "viewer"): f"""query ($id: ID!) {{
        viewer {{ session(id: $id) {{ {SESSION} }} sessions {{ nodes {{ {SESSION} }} }} }} }}""",
    ("Mutation", "sessionStart"): f"""mutation ($start: SessionStartInput!) {{
        sessionStart(input: $start) {{ session {{ {SESSION} }} }} }}""",
    ("Mutation", "chat"): f"mutation ($turn: TurnInput!) {{ {CHAT} }}",
    (
        "Mutation",
        "turnRestore",
    ): f"mutation ($turnId: ID!) {{ turnRestore(id: $turnId) {{ turn {{ {SAID} }} }} }}",
    (
        "Mutation",
        "turnRate",
    ): f"mutation ($turnId: ID!) {{ turnRate(id: $turnId, rating: UP) {{ turn {{ {SAID} }} }} }}",
    ("Subscription", "chat"): f"subscription ($turn: TurnInput!) {{ {CHAT} }}",
}


def test_these_are_all_the_routes_that_a_token_has():
    roots = ("Query", "Mutation", "Subscription")
    to_no_session = {("Mutation", "ownMemoryCorrect"), ("Mutation", "ownMemoryForget")}
    routes = {field for field, role in ROLES.items() if field[0] in roots and role == KeyRole.END_USER}
    assert routes - to_no_session == set(ROUTES)


@pytest.mark.parametrize("route", ROUTES, ids=" ".join)
def test_a_token_reads_a_session_until_it_is_deleted_on_any_server(api, serve, agent, user, model, route):
    token, start = api.with_key("END_USER", agent, user), {"agentId": agent.id, "externalId": "visit"}
    session_id = token.do("sessionStart", "session { id }", input=start)["id"]
    turn = {"sessionId": session_id, "message": "Hello", "idempotencyKey": "once"}
    model.script("chat", "The marker.")
    turn_id = token.do("chat", "turn { id }", input=turn)["id"]
    variables = {"id": session_id, "start": start, "turn": turn, "turnId": turn_id}

    def answer():
        with token.socket() as socket:
            found = token.first_answer(socket, ROUTES[route], "1", **variables)
        return json.dumps(found["payload"]["data"])

    assert "marker" in answer()
    serve().do("sessionDelete", "session { id }", id=session_id)
    assert "marker" not in answer()


def test_a_deleted_sessions_external_id_names_the_one_that_is_started_next(api, agent):
    def start():
        details = {"agentId": agent.id, "userExternalId": "ana", "externalId": "visit"}
        return api.do("sessionStart", "session { id number deletedAt }", input=details)

    api.do("sessionDelete", "session { id }", id=start()["id"])
    fresh = start()
    api.do("sessionEnd", "session { id }", id=fresh["id"])

    assert (fresh["number"], fresh["deletedAt"], start()) == (2, None, fresh)
