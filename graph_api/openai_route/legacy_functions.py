"""`functions` and `function_call`, which came before tools. OpenAI still takes them, and few others do."""

from collections.abc import Iterator
from typing import Any

from memory_graph.model.checks import invalid

Json = dict[str, Any]


def with_tools(body: Json) -> Json:
    """Returns a request with its functions as tools, and with their calls and results as those of tools."""
    body = dict(body)
    functions, choice = body.pop("functions", None), body.pop("function_call", None)
    if isinstance(body.get("messages"), list):
        body["messages"] = list(_with_tool_calls(body["messages"]))
    if not functions:
        return body
    if not isinstance(functions, list) or body.get("tools"):
        raise invalid("functions", "`functions` must be a list, and cannot be sent with `tools`.")
    return body | {
        "tools": [{"type": "function", "function": each} for each in functions],
        "tool_choice": {"type": "function", "function": choice} if isinstance(choice, dict) else choice,
        "parallel_tool_calls": False,
    }


def _with_tool_calls(messages: list[Any]) -> Iterator[Any]:
    """Gives each call an id by its number, in nine letters and digits, as the strictest providers want it."""
    count = 0
    for place, message in enumerate(messages):
        match message, messages[place - 1]:
            case {"role": "assistant", "function_call": dict(function)}, _:
                count += 1
                yield message | {"tool_calls": [{"id": f"call{count:05}", "function": function}]}
            case {"role": "function"}, {"function_call": dict()}:
                yield message | {"role": "tool", "tool_call_id": f"call{count:05}"}
            case {"role": "function"}, _:
                # The old API took a result with no call before it, and no provider takes that of a tool.
                count += 1
                call = {"id": f"call{count:05}", "function": {"name": message.get("name")}}
                yield {"role": "assistant", "tool_calls": [call]}
                yield message | {"role": "tool", "tool_call_id": call["id"]}
            case _:
                yield message


def with_function_call(message: Json) -> Json:
    """Returns a message or a delta with its first tool call as its `function_call`. It can hold only one."""
    message = dict(message)
    first = next((call for call in message.pop("tool_calls", ()) if not call.get("index")), None)
    return message | {"function_call": first.get("function")} if first else message
