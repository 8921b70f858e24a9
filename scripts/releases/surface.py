"""Prints, as JSON, what programs may rely on outside GraphQL: routes, commands, settings, tools and the graph.

It describes whichever Rastro is importable. A running server does not list its routes, so this reads the code.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

from fastapi.routing import iter_route_contexts
from pydantic import TypeAdapter
from starlette.routing import WebSocketRoute
from typer.main import get_command

import graph_api
from graph_api import cli
from graph_api.app import create_app
from graph_api.mcp.tools import TOOLS
from memory_graph.settings import Settings

CHECKOUT = Path(graph_api.__file__).parents[1]
LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")

Json = dict[str, Any]
Surface = dict[str, dict[str, Json]]
"""Each part, such as `rastro import`, with its members, such as `--agent`, and the terms of each."""


def surface() -> Surface:
    return {
        **dict(_routes()),
        **dict(_commands("rastro", get_command(cli.app))),
        **{f"recipe {file.stem}": {} for file in CHECKOUT.glob("cypher/cookbook/*.cypher")},
        "settings": _settings(),
        **{f"MCP tool {name}": _fields(tool.model_json_schema()) for name, tool in TOOLS.items()},
        **dict(_graph()),
    }


def _routes() -> Iterator[tuple[str, dict[str, Json]]]:
    app = create_app(MagicMock(settings=Settings.model_construct()), admin_key="")
    for route in iter_route_contexts(app.routes):
        path = re.sub(r"\{\w+", "{", route.path or "")  # A caller never sees a placeholder's name.
        dependant = getattr(route, "dependant", None)
        parameters = {
            each.alias: _terms(_schema_of(each.field_info.annotation), each.field_info.is_required())
            for each in (dependant.query_params if dependant else [])
        }
        unlisted = "WEBSOCKET" if isinstance(route.original_route, WebSocketRoute) else "ANY"
        for method in route.methods or [unlisted]:
            yield f"{method} {path}", parameters


def _commands(name: str, command: Any) -> Iterator[tuple[str, dict[str, Json]]]:
    for own_name, each in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {own_name}", each)
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    members = {f"argument {number}": each for number, each in enumerate(arguments, start=1)}
    for option in (each for each in command.params if each not in arguments):
        names = [*option.opts, *option.secondary_opts, *([f"${option.envvar}"] if option.envvar else [])]
        members |= dict.fromkeys(names, option)
    yield name, {member: _parameter_terms(each) for member, each in members.items()}


def _parameter_terms(parameter: Any) -> Json:
    stated = {"default": parameter.default, "minimum": parameter.min, "maximum": parameter.max}
    return _terms(_schema_of(parameter.type_descriptor.annotation) | stated, parameter.required)


def _settings() -> dict[str, Json]:
    prefix = Settings.model_config["env_prefix"]
    return {f"{prefix}{name}".upper(): terms for name, terms in _fields(Settings.model_json_schema()).items()}


def _graph() -> Iterator[tuple[str, dict[str, Json]]]:
    page = (CHECKOUT / "docs" / "graph.md").read_text(encoding="utf-8")
    for name, properties in re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", page, re.M):
        kind = "relationship" if name.isupper() else "label"
        yield f"{kind} {name}", {each: {} for each in re.findall(r"`(\w+)`", properties)}


def _schema_of(annotation: Any) -> Json:
    return TypeAdapter(annotation).json_schema()


def _fields(model: Json) -> dict[str, Json]:
    required, definitions = model.get("required", []), {"$defs": model.get("$defs", {})}
    return {
        name: _terms(field | definitions, name in required) for name, field in model["properties"].items()
    }


def _terms(schema: Json, required: bool) -> Json:
    """What a caller may pass, from its JSON Schema: the types or choices, the bounds and the default."""
    forms = [
        schema["$defs"][form["$ref"].rpartition("/")[2]] if "$ref" in form else form
        for form in schema.get("anyOf", [schema])
    ]
    accepts = [str(choice) for form in forms for choice in form.get("enum", [f"any {form.get('type')}"])]
    stated = {
        name: form[name]
        for form in [*forms, schema]
        for name in ("default", *LOWER_BOUNDS, *UPPER_BOUNDS)
        if form.get(name) is not None
    }
    return {"accepts": accepts, **stated, **({"required": True} if required else {})}


if __name__ == "__main__":
    print(json.dumps(surface(), indent=1, sort_keys=True))
