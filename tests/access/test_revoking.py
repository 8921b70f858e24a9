"""No END_USER token outlives the key that made it."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from memory_graph.access.keys import KeyRequest, create_key
from memory_graph.model.errors import Refusal
from memory_graph.model.vocabulary import KeyRole
from tests.support.api import Api, eventually

MAKE = (
    """mutation ($user: String) { apiKeyCreate(input: {role: END_USER, userExternalId: $user}) { secret } }"""
)


def status(api, secret):
    headers = {"Authorization": f"Bearer {secret}"}
    return api.http.post("/graphql", json={"query": "{ viewer { role } }"}, headers=headers).status_code


def test_tokens_that_are_made_on_another_server_during_a_revocation_go_too(api, serve, agent, cypher):
    maker, secrets, stop = api.with_key("RUNTIME", agent), [], threading.Event()
    elsewhere = Api(serve().url, maker.key)

    def make(user):
        while not stop.is_set():
            made = (elsewhere.send(MAKE, user=user).get("data") or {}).get("apiKeyCreate") or {}
            secrets.extend(filter(None, [made.get("secret")]))

    with ThreadPoolExecutor(3) as pool:
        making = [pool.submit(make, user) for user in ("ana", "ben", "cleo")]
        try:
            eventually(lambda: len(secrets) >= 10)
            api.do("apiKeyRevoke", "apiKey { id }", id=maker.key_id)
        finally:
            stop.set()
    for each in making:
        each.result()

    assert {status(api, secret) for secret in secrets} == {401}
    assert cypher("MATCH (key:ApiKey) WHERE key.revoked_at IS NULL RETURN key.id") == []


@pytest.mark.parametrize(("role", "user"), [(KeyRole.END_USER, "ana"), (KeyRole.RUNTIME, None)])
def test_a_request_that_was_admitted_before_the_revocation_makes_no_key(api, agent, role, user):
    maker = api.with_key("BUILDER", agent)
    admitted = api.server.call(lambda services: services.keyring.find(maker.key))
    api.do("apiKeyRevoke", "apiKey { id }", id=maker.key_id)

    with pytest.raises(Refusal, match="revoked"):
        api.server.call(create_key, admitted, KeyRequest(role, user_external_id=user))


def test_a_stored_token_that_a_revocation_missed_is_refused_and_listed_as_revoked(api, agent, user, cypher):
    maker = api.with_key("RUNTIME", agent)
    token = maker.with_key("END_USER", user=user)
    api.do("apiKeyRevoke", "apiKey { id }", id=maker.key_id)
    cypher("MATCH (token:ApiKey {id: $id}) REMOVE token.revoked_at, token.revoked_by", id=token.key_id)

    assert status(api, token.key) == 401
    assert api("{ apiKeys(role: [END_USER]) { nodes { revokedBy } } }")["nodes"] == [{"revokedBy": "admin"}]
