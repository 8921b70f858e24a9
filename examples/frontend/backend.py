"""Serves the page, and gives it an END_USER token. The RUNTIME key never leaves this process.

    cd examples/frontend
    npx -p typescript tsc --strict --target es2022 chat.ts
    RASTRO_KEY=... uvicorn backend:app --port 3000

Start Rastro with RASTRO_MODEL, and with RASTRO_CORS_ORIGINS=http://127.0.0.1:3000.
"""

import os
from pathlib import Path

import httpx
from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

URL = os.environ.get("RASTRO_URL", "http://127.0.0.1:8000")
VIEWER = "{ viewer { agent { id } } }"
MINT = """mutation ($agentId: ID!, $user: String!) {
  apiKeyCreate(input: {role: END_USER, agentId: $agentId, userExternalId: $user}) { secret }
}"""

rastro = httpx.Client(base_url=URL, headers={"Authorization": f"Bearer {os.environ['RASTRO_KEY']}"})
agent = rastro.post("/graphql", json={"query": VIEWER}).raise_for_status().json()["data"]["viewer"]["agent"]
app = FastAPI()


@app.post("/token")
def token() -> dict[str, str]:
    user = "ana"  # Take this from your own sign-in, never from what the page sends.
    answer = rastro.post(
        "/graphql", json={"query": MINT, "variables": {"agentId": agent["id"], "user": user}}
    )
    return {"url": URL, "token": answer.raise_for_status().json()["data"]["apiKeyCreate"]["secret"]}


app.mount("/", StaticFiles(directory=Path(__file__).parent, html=True))
