import openai
import pytest


@pytest.fixture
def client_of():
    clients = []

    def make(api, **options):
        clients.append(openai.OpenAI(base_url=f"{api.url}/v1", api_key=api.key, max_retries=0, **options))
        return clients[-1]

    yield make
    for client in clients:
        client.close()


@pytest.fixture
def runtime(api, agent):
    return api.with_key("RUNTIME", agent)


@pytest.fixture
def client(client_of, runtime):
    return client_of(runtime)


@pytest.fixture
def ask(client):
    """Text alternates between the user and the assistant. A dict is a message as it stands."""

    def send(*said, user="ana", **options):
        messages = [
            {"role": ("user", "assistant")[i % 2], "content": each} if isinstance(each, str) else each
            for i, each in enumerate(said)
        ]
        named = {"user": user} if user else {}
        return client.chat.completions.create(model="shop", messages=messages, **named, **options)

    return send


@pytest.fixture
def stored(cypher):
    """Each session's messages."""
    query = """MATCH (session:Session)
      RETURN COLLECT { MATCH (session)-->()-[:HAS_MESSAGE]->(m) RETURN m.text ORDER BY m.position } AS said
      ORDER BY session.id"""
    return lambda: [row["said"] for row in cypher(query)]
