"""An analyst's own statement, in a transaction that cannot write."""

from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions, graph

from memory_graph.model.errors import DatabaseUnavailable, ErrorCode, Refusal
from memory_graph.store.database import Login, blocking_driver


@contextmanager
def reading(
    login: Login, text: str, parameters: Mapping[str, Any], seconds: float
) -> Iterator[tuple[list[str], Iterator[list[Any]]]]:
    """Yields a statement's columns, and its rows as they arrive, in values that JSON can hold.

    Nothing is ever committed.
    """
    try:
        with (
            blocking_driver(login, notifications_min_severity="OFF") as driver,
            driver.session(default_access_mode=neo4j.READ_ACCESS) as session,
        ):
            transaction = session.begin_transaction(timeout=seconds)
            result = transaction.run(text, dict(parameters))
            result.peek()  # So that a refusal comes before any output.
            yield list(result.keys()), ([_plain(value) for value in record] for record in result)
    except exceptions.Neo4jError as error:
        raise Refusal(ErrorCode.INVALID, _explained(error, seconds)) from None
    except exceptions.DriverError:
        raise DatabaseUnavailable(
            f"Neo4j is not answering at {login.uri}. Check that it is running."
        ) from None


def _explained(error: exceptions.Neo4jError, seconds: float) -> str:
    code = error.code or ""
    if "TimedOut" in code:
        return f"The statement did not end in {seconds:g} s. Narrow it, or raise --timeout."
    if "AccessMode" in code or "Forbidden" in code:
        return "The statement would write, and this command only reads. Change memory through the API."
    return f"{error.message}" + (" Give it with --set NAME=VALUE." if "ParameterMissing" in code else "")


def _plain(value: Any) -> Any:
    if isinstance(value, graph.Path):
        return [
            _plain(value.start_node),
            *(_plain(each) for pair in zip(value, value.nodes[1:], strict=True) for each in pair),
        ]
    if isinstance(value, dict | graph.Entity):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, bytes | bytearray):
        return b64encode(value).decode()
    if hasattr(value, "iso_format"):
        return value.iso_format()
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    finite = not isinstance(value, float) or abs(value) < float("inf")
    return value if finite and isinstance(value, str | int | float | None) else str(value)
