"""The analysts' cookbook. A recipe sets its inputs in its first clause, so it runs unchanged in any client."""

import re
from collections.abc import Mapping
from typing import Any

import cypher
from memory_graph.model.checks import invalid

_INPUT = re.compile(r"('[^']*'|\w+) AS (\w+)")


def recipes() -> dict[str, str]:
    """Returns the question that each recipe answers, by its name."""
    named = {name.removeprefix("cookbook/"): cypher.statement(name) for name in cypher.names("cookbook")}
    return {name: text.partition("\n")[0].removeprefix("// ") for name, text in named.items()}


def inputs_of(name: str) -> dict[str, str]:
    """Returns a recipe's inputs, each with the literal that it has as the recipe stands."""
    return {each: literal for literal, each in _INPUT.findall(_lines(name)[1])}


def recipe(name: str, given: Mapping[str, str]) -> tuple[str, dict[str, Any]]:
    """Returns a recipe's text with the given inputs as parameters, and their values.

    Each value is of the same kind as the literal that it replaces.
    """
    comment, _, body = _lines(name)
    inputs = inputs_of(name)
    if unknown := given.keys() - inputs.keys():
        raise invalid("set", f"{name} has no input called {min(unknown)}. It has {', '.join(inputs)}.")
    clause = ", ".join(
        f"{f'${each}' if each in given else literal} AS {each}" for each, literal in inputs.items()
    )
    return f"{comment}\nWITH {clause}\n{body}", {
        each: _like(inputs[each], each, text) for each, text in given.items()
    }


def _lines(name: str) -> list[str]:
    return cypher.statement(f"cookbook/{name}").split("\n", 2)


def _like(literal: str, name: str, text: str) -> object:
    if literal.startswith("'"):
        return text
    if literal.isdigit() and text.isdecimal() and len(text) < 18:
        return int(text)
    if not literal.isdigit() and text.lower() in ("true", "false"):
        return text.lower() == "true"
    raise invalid("set", f"{name} must be {'a number' if literal.isdigit() else 'true or false'}.")
