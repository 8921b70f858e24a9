"""A GraphQL client that knows nothing of Rastro's code, so that it can talk to any release."""

import time
from typing import Any

import httpx

_PATIENCE_SECONDS = 300


class Client:
    def __init__(self, url: str, key: str) -> None:
        headers = {"Authorization": f"Bearer {key}"}
        self.http = httpx.Client(base_url=url, headers=headers, timeout=_PATIENCE_SECONDS, trust_env=False)

    def query(self, document: str, /, **variables: Any) -> Any:
        """Returns the value of the operation's first field."""
        response = self.http.post("/graphql", json={"query": document, "variables": variables})
        return next(iter(data_of(response).values()))

    def mutate(self, name: str, selection: str, /, **arguments: tuple[str, Any]) -> Any:
        """Returns the first selected field of a mutation that must succeed. Each argument is a type and a value."""
        declared = ", ".join(f"${argument}: {kind}" for argument, (kind, _) in arguments.items())
        passed = ", ".join(f"{argument}: ${argument}" for argument in arguments)
        payload = self.query(
            f"mutation ({declared}) {{ {name}({passed}) {{ {selection} userErrors {{ message }} }} }}",
            **{argument: value for argument, (_, value) in arguments.items()},
        )
        if payload["userErrors"]:
            raise RuntimeError(f"{name} was refused: {payload['userErrors']}")
        return next(iter(payload.values()))

    def wait_for_jobs(self, agent_id: str) -> None:
        document = "query ($id: ID!) { agent(id: $id) { pendingJobCount failedJobCount } }"
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while any((jobs := self.query(document, id=agent_id)).values()):
            if jobs["failedJobCount"] or time.monotonic() > deadline:
                raise RuntimeError(f"The agent's jobs did not finish: {jobs}")
            time.sleep(0.05)


def data_of(response: httpx.Response) -> Any:
    if "errors" in (answer := response.json()):
        raise RuntimeError(f"The request failed: {answer['errors']}")
    return answer["data"]
