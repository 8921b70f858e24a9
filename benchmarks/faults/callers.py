"""Requests to either server, sent again until one is acknowledged, as a careful client does."""

import http.client
import json
import random
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from benchmarks.faults.cluster import ADMIN_KEY

STUCK_SECONDS = 180
_RETRY_PAUSE_SECONDS = 0.5
_PASSING = {"DATABASE_UNAVAILABLE", "MODEL_FAILED"}


class Violation(Exception):
    pass


@dataclass
class Servers:
    urls: Sequence[str]
    retries: Counter[str] = field(default_factory=Counter)
    """How often each cause made a client send a request again."""

    def __post_init__(self) -> None:
        self.writing = {url: Event() for url in self.urls}
        """Set whenever a mutation is sent to that server, so that a kill can meet one."""

    def ask(self, query: str, /, *, key: str = ADMIN_KEY, url: str | None = None, **variables: Any) -> Any:
        """Returns the value of the operation's first field. A failure that no fault explains is a violation."""
        deadline = time.monotonic() + STUCK_SECONDS
        while True:
            value, failure = self.attempt(url or random.choice(self.urls), key, query, variables)
            if failure is None:
                return value
            if failure not in {"no answer", *_PASSING}:
                raise Violation(f"{query[:80]} was answered with {value}")
            if time.monotonic() > deadline:
                raise Violation(f"{query[:80]} still failed after {STUCK_SECONDS} s: {failure}")
            self.retries[failure] += 1
            time.sleep(_RETRY_PAUSE_SECONDS)

    def mutate(
        self, name: str, input_type: str, selection: str, /, *, key: str = ADMIN_KEY, **fields: Any
    ) -> Any:
        selection += " userErrors { code message }"
        return self.ask(
            f"mutation ($i: {input_type}!) {{ {name}(input: $i) {{ {selection} }} }}", key=key, i=fields
        )

    def act_on(self, name: str, id: str, more: str = "") -> None:
        self.ask(
            f"mutation ($id: ID!) {{ {name}(id: $id {more}) {{ userErrors {{ code message }} }} }}", id=id
        )

    def accepting(self, key: str) -> list[str]:
        """Returns the servers that take this key."""
        return [url for url in self.urls if self.attempt(url, key, "{ viewer { role } }", {})[1] is None]

    def get(self, url: str, path: str) -> Any:
        return _request(url, "GET", path, None, {})

    def attempt(self, url: str, key: str, query: str, variables: dict[str, Any]) -> tuple[Any, str | None]:
        """Returns the first field's value and None, or the errors and the code of the first."""
        headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
        if query.startswith("mutation"):
            self.writing[url].set()
        try:
            answer = _request(
                url, "POST", "/graphql", json.dumps({"query": query, "variables": variables}), headers
            )
        except (OSError, http.client.HTTPException):
            return None, "no answer"
        if errors := answer.get("errors"):
            return errors, errors[0].get("extensions", {}).get("code", "no code")
        value = next(iter(answer["data"].values()))
        if refusals := isinstance(value, dict) and value.get("userErrors"):
            return refusals, refusals[0]["code"]
        return value, None


def _request(url: str, method: str, path: str, body: str | None, headers: dict[str, str]) -> Any:
    with closing(
        http.client.HTTPConnection(url.removeprefix("http://"), timeout=STUCK_SECONDS)
    ) as connection:
        connection.request(method, path, body, headers)
        return json.loads(connection.getresponse().read())
