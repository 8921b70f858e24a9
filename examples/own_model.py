"""Memory around a model that you call yourself: prepare a prompt, send it, report the reply.

    RASTRO_KEY=... OPENAI_API_KEY=... python examples/own_model.py "I'm allergic to wool." "Which jumper?"

It needs a RUNTIME key, and `pip install httpx openai`.
"""

import os
import sys
from typing import Any

import httpx
from openai import OpenAI

rastro = httpx.Client(
    base_url=os.environ.get("RASTRO_URL", "http://127.0.0.1:8000"),
    headers={"Authorization": f"Bearer {os.environ['RASTRO_KEY']}"},
)
model = OpenAI()

VIEWER = "{ viewer { agent { id } } }"
START = (
    "mutation ($i: SessionStartInput!) { sessionStart(input: $i) { session { id } userErrors { message } } }"
)
PREPARE = """mutation ($i: TurnInput!) {
  turnPrepare(input: $i) { turn { id manifest { messages } } userErrors { message } }
}"""
COMPLETE = "mutation ($i: TurnCompleteInput!) { turnComplete(input: $i) { userErrors { message } } }"


def graphql(operation: str, **fields: str) -> Any:
    answer = rastro.post("/graphql", json={"query": operation, "variables": {"i": fields}}).json()
    result: Any = next(iter((answer.get("data") or {}).values()), None)
    if errors := answer.get("errors") or result.get("userErrors"):
        sys.exit(errors[0]["message"])
    return result


session = graphql(START, agentId=graphql(VIEWER)["agent"]["id"], userExternalId="ana")["session"]
for message in sys.argv[1:]:
    turn = graphql(PREPARE, sessionId=session["id"], message=message)["turn"]
    completion = model.chat.completions.create(model="gpt-4o-mini", messages=turn["manifest"]["messages"])
    reply = completion.choices[0].message.content or ""
    graphql(COMPLETE, turnId=turn["id"], reply=reply)
    print(reply)
