import httpx
import pytest
from websockets.exceptions import ConnectionClosedError

from tests.support.api import Api


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "the-admin-key", "Bearer ñ".encode()])
def test_every_operation_needs_the_key(api, header):
    headers = {"Authorization": header} if header else {}
    response = httpx.post(
        f"{api.url}/graphql", json={"query": "{ __typename }"}, headers=headers, timeout=120
    )

    assert response.status_code == 401
    assert "Authorization: Bearer" in response.json()["errors"][0]["message"]


@pytest.mark.parametrize("payload", [{}, {"Authorization": "Bearer wrong"}, {"Authorization": 7}])
def test_a_socket_needs_the_key(api, payload):
    with pytest.raises(ConnectionClosedError, match="4403"), api.socket(payload):
        pass


def test_pages_and_health_need_no_key_and_get_runs_no_query(api):
    stranger = Api(api.url, key="wrong").http

    assert stranger.get("/health").json()["status"] == "ok"
    page = stranger.get("/graphql", params={"query": "{ agents { totalCount } }"})
    assert (page.status_code, page.headers["content-type"]) == (200, "text/html; charset=utf-8")


@pytest.mark.parametrize(
    "body", [b"", b"{", b"7", b"[]", b"\xff\xfe{", b"[" * 5000, b'{"query": 7}', b"{}"], ids=range(8)
)
def test_a_malformed_request_is_a_400(api, body):
    assert (
        api.http.post("/graphql", content=body, headers={"Content-Type": "application/json"}).status_code
        == 400
    )


def test_syntax_and_variable_errors_are_shown_as_they_are(api):
    assert "Syntax Error" in api.send("{ agents ")["errors"][0]["message"]
    assert "Cannot query field 'nope'" in api.send("{ nope }")["errors"][0]["message"]
    details = {
        "agentId": "a",
        "userExternalId": "u",
        "messages": [{"role": "USER", "text": "x", "at": "soon"}],
    }
    query = "mutation ($i: TranscriptImportInput!) { transcriptImport(input: $i) { session { id } } }"
    assert "DateTime" in api.send(query, i=details)["errors"][0]["message"]


def test_an_unexpected_error_is_masked_and_logged_without_what_was_said(api, user, cypher, caplog):
    turn = user.say("My secret word is zorblax")
    cypher("MATCH (:Turn {id: $id})-[:HAS_MESSAGE]->(m) SET m.role = m.text", id=turn["id"])
    [error] = api.send("query ($id: ID!) { turn(id: $id) { messages { text } } }", id=turn["id"])["errors"]

    assert error["extensions"] == {"code": "INTERNAL"}
    assert "ValidationError" in caplog.text
    assert "zorblax" not in caplog.text + str(error)
