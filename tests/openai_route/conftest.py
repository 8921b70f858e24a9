import openai
import pytest

from tests.support.responses import response_of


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
def respond(client):
    def send(input, user="ana", **options):
        return response_of(client, model="shop", input=input, **({"user": user} if user else {}), **options)

    return send


@pytest.fixture
def stored(cypher):
    """Each session's messages."""
    query = """MATCH (session:Session)
      RETURN COLLECT { MATCH (session)-->()-[:HAS_MESSAGE]->(m) RETURN m.text ORDER BY m.position } AS said
      ORDER BY session.id"""
    return lambda: [row["said"] for row in cypher(query)]


@pytest.fixture(params=[None, "chat-7"], ids=["no header", "header"])
def converse(ask, agent, request):
    """Sends a request of one conversation, with and without the session header, and waits for its extraction."""

    def send(*said, **options):
        headers = {"X-Rastro-Session": request.param} if request.param else {}
        completion = ask(*said, extra_headers=headers, **options)
        agent.settle()
        return completion

    return send


@pytest.fixture
def replaced(cypher):
    """The first message of each replaced turn."""
    query = """MATCH (turn:Turn)-[:HAS_MESSAGE]->(message {role: 'USER'}) WHERE turn.replaced_at IS NOT NULL
      RETURN message.text AS text ORDER BY turn.id"""
    return lambda: [row["text"] for row in cypher(query)]
