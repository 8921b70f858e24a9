"""The API as tests use it: over HTTP, with a key."""

import json
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.support.server import ADMIN_KEY

ERRORS = "userErrors { code field message }"
MANIFEST = """
  number caller model messages tools tokenCount factCount commitmentCount omittedTurnCount cutOff
  l3 { pinnedFactIds }
  injections { item { id __typename } layer text label revision rank score signals { name value } }
"""
TURN = f"id index state error userMessage {{ text }} reply {{ text }} manifest {{ {MANIFEST} }}"
FACT = "id text status provenance confidence revision tags quarantined lastSeenAt sources { totalCount }"


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


def prompt_text(turn):
    return "\n".join(message["content"] for message in turn["manifest"]["messages"])


def own_words(message):
    """A prompt's message without the recalled memory that may open it."""
    return message["content"].rpartition("</recalled>\n\n")[2]


def memory_in(messages):
    """All of a prompt that is not the conversation itself."""
    return messages[0]["content"] + "".join(
        each["content"].rpartition("</recalled>")[0] for each in messages[1:]
    )


def injected(turn, layer=None, kind=None):
    return [
        each["text"]
        for each in turn["manifest"]["injections"]
        if layer in (None, each["layer"]) and kind in (None, each["item"]["__typename"])
    ]


class Api:
    def __init__(self, url, key=ADMIN_KEY):
        self.url, self.key = url, key
        self.http = httpx.Client(
            base_url=url, headers={"Authorization": f"Bearer {key}"}, timeout=120, verify=False
        )

    def send(self, query, /, **variables):
        # The standard library writes half an emoji as an escape, as a browser does.
        body = json.dumps({"query": query, "variables": variables})
        return self.http.post("/graphql", content=body, headers={"Content-Type": "application/json"}).json()

    def __call__(self, query, /, **variables):
        """The value of the operation's first field."""
        answer = self.send(query, **variables)
        assert "errors" not in answer, answer["errors"]
        return next(iter(answer["data"].values()))

    def node(self, id, selection):
        kind = id.partition("_")[0].capitalize().replace("Summary", "SessionSummary")
        return self(f"query ($id: ID!) {{ node(id: $id) {{ ... on {kind} {{ {selection} }} }} }}", id=id)

    def attempt(self, mutation, selection="", /, **arguments):
        """A mutation's whole payload. The types of its arguments are read from the schema."""
        from graph_api.root import schema

        types = schema._schema.mutation_type.fields[mutation].args
        declared = ", ".join(f"${name}: {types[name].type}" for name in arguments)
        passed = ", ".join(f"{name}: ${name}" for name in arguments)
        return self(
            f"mutation ({declared}) {{ {mutation}({passed}) {{ {selection} {ERRORS} }} }}", **arguments
        )

    def do(self, mutation, selection, /, **arguments):
        """The subject of a mutation that must succeed."""
        payload = self.attempt(mutation, selection, **arguments)
        assert payload.pop("userErrors") == []
        return next(iter(payload.values()))

    def refusal(self, mutation, /, **arguments):
        [error] = self.attempt(mutation, **arguments)["userErrors"]
        return error

    def edit(self, fact, text, **more):
        return self.do("factEdit", f"fact {{ {FACT} }}", id=fact["id"], text=text, **more)

    def act(self, mutation, fact):
        return self.do(mutation, f"fact {{ {FACT} deletedAt }}", id=fact["id"])

    def with_key(self, role, agent=None, user=None, **more):
        """A client with a new key, whose id is its `key_id`."""
        details = {"role": role, "agentId": agent and agent.id, "userExternalId": user and user.external_id}
        made = self.attempt("apiKeyCreate", "secret apiKey { id }", input=details | more)
        assert made["userErrors"] == []
        client = Api(self.url, made["secret"])
        client.key_id = made["apiKey"]["id"]
        return client

    def agent(self, **details):
        return Agent(self, self.do("agentCreate", "agent { id }", input={"name": "Shop", **details})["id"])

    @contextmanager
    def socket(self, payload=None):
        address = self.url.replace("http", "ws") + "/graphql"
        with connect(address, subprotocols=["graphql-transport-ws"], proxy=None, open_timeout=120) as socket:
            payload = {"Authorization": f"Bearer {self.key}"} if payload is None else payload
            socket.send(json.dumps({"type": "connection_init", "payload": payload}))
            assert json.loads(socket.recv(30))["type"] == "connection_ack"
            yield socket

    def first_answer(self, socket, query, operation_id="1", /, **variables):
        socket.send(
            json.dumps(
                {"id": operation_id, "type": "subscribe", "payload": {"query": query, "variables": variables}}
            )
        )
        return json.loads(socket.recv(60))

    @contextmanager
    def subscription(self, query, /, **variables):
        def events():
            while (message := json.loads(socket.recv(60)))["type"] != "complete":
                assert message["type"] == "next", message
                assert "errors" not in message["payload"], message
                yield next(iter(message["payload"]["data"].values()))

        with self.socket() as socket:
            socket.send(
                json.dumps(
                    {"id": "1", "type": "subscribe", "payload": {"query": query, "variables": variables}}
                )
            )
            yield events()


class Agent:
    def __init__(self, api, id):
        self.api, self.id = api, id

    def user(self, external_id="ana", **details):
        details = {"agentId": self.id, "externalId": external_id, **details}
        return User(self, self.api.do("userCreate", "user { id }", input=details)["id"], external_id)

    def session(self, mode="LIVE", external_id=None):
        details = {"agentId": self.id, "userExternalId": external_id, "mode": mode}
        return Session(self, self.api.do("sessionStart", "session { id }", input=details)["id"])

    def add_fact(self, text, **more):
        return self.api.do("factAdd", f"fact {{ {FACT} }}", input={"agentId": self.id, "text": text, **more})

    def knowledge(self, selection="text status"):
        return self.read(f"knowledge(first: 200) {{ nodes {{ {selection} }} }}")["knowledge"]["nodes"]

    def reviews(self, selection="id kind text", state="OPEN"):
        return self.read(f"reviews(state: {state}) {{ nodes {{ {selection} }} }}")["reviews"]["nodes"]

    def read(self, selection):
        return self.api.node(self.id, selection)

    def settle(self):
        eventually(lambda: self.read("pendingJobCount")["pendingJobCount"] == 0)


class User:
    def __init__(self, agent, id, external_id):
        self.agent, self.api, self.id, self.external_id = agent, agent.api, id, external_id

    def session(self, mode="LIVE"):
        return self.agent.session(mode, self.external_id)

    def say(self, message, reply="Noted."):
        """One turn in a session of its own, extracted from."""
        return self.session().say(message, reply)

    def ask(self, message):
        """The prompt for the first message of a new session."""
        return self.session().prepare(message)

    def imported(self, *said, at="2024-03-10T12:00:00Z", **details):
        """Text alternates between the user and the assistant. A dict is a message as it stands."""
        messages = [
            {
                "at": at,
                **(each if isinstance(each, dict) else {"role": ("USER", "ASSISTANT")[i % 2], "text": each}),
            }
            for i, each in enumerate(said)
        ]
        details |= {"agentId": self.agent.id, "userExternalId": self.external_id, "messages": messages}
        session = Session(self.agent, self.api.do("transcriptImport", "session { id }", input=details)["id"])
        self.agent.settle()
        return session

    def read(self, selection):
        return self.api.node(self.id, selection)

    def facts(self, selection=FACT, arguments="first: 200"):
        return self.read(f"facts({arguments}) {{ nodes {{ {selection} }} }}")["facts"]["nodes"]

    def add_fact(self, text, **more):
        return self.agent.add_fact(text, userExternalId=self.external_id, **more)

    def commitments(self):
        nodes = self.read("commitments(first: 200) { nodes { text state } }")["commitments"]["nodes"]
        return {each["text"]: each["state"] for each in nodes}

    def statuses(self):
        return {fact["text"]: fact["status"] for fact in self.facts("text status")}

    def recall(self, query, selection="text", **options):
        operation = f"""query ($id: ID!, $query: String!, $limit: Int! = 50, $tokenBudget: Int) {{
          user(id: $id) {{ recall(query: $query, limit: $limit, tokenBudget: $tokenBudget) {{ {selection} }} }} }}"""
        hits = self.api(operation, id=self.id, query=query, **options)["recall"]
        return [hit["text"] for hit in hits] if selection == "text" else hits


class Session:
    def __init__(self, agent, id):
        self.agent, self.api, self.id = agent, agent.api, id

    def input(self, message, **more):
        return {"sessionId": self.id, "message": message, **more}

    def prepare(self, message, **more):
        return self.api.do("turnPrepare", f"turn {{ {TURN} }}", input=self.input(message, **more))

    def complete(self, turn, reply="Noted.", **more):
        return self.api.do(
            "turnComplete", f"turn {{ {TURN} }}", input={"turnId": turn["id"], "reply": reply, **more}
        )

    def say(self, message, reply="Noted.", **more):
        turn = self.complete(self.prepare(message), reply, **more)
        self.agent.settle()
        return turn

    def chat(self, message, **more):
        return self.api.do("chat", f"turn {{ {TURN} }}", input=self.input(message, **more))

    def reprocess(self):
        self.api.do("sessionReprocess", "session { id }", id=self.id)
        self.agent.settle()

    def end(self):
        self.api.do("sessionEnd", "session { id }", id=self.id)
        self.agent.settle()

    def read(self, selection):
        return self.api.node(self.id, selection)

    def turns(self, selection):
        return self.read(f"turns(first: 200) {{ nodes {{ {selection} }} }}")["turns"]["nodes"]
