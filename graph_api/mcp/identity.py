"""How Rastro introduces itself, on either transport."""

from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server

_INSTRUCTIONS = (
    "Long-term memory. Call `recall` with the user's message before you answer, and `remember` when they tell "
    "you something lasting about themselves."
)


def new_server(
    list_tools: Callable[[Any, Any], Awaitable[types.ListToolsResult]],
    call_tool: Callable[[Any, types.CallToolRequestParams], Awaitable[types.CallToolResult]],
) -> Server[Any]:
    server: Server[Any] = Server(
        "rastro",
        version=version("rastro-memory"),
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    server.middleware.clear()  # The SDK's own spans, which would go wherever the environment says.
    return server
