"""Serves the tools through the official SDK."""

import json
import logging
from typing import Any

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.exceptions import MCPError
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from graph_api.auth import forbidden
from graph_api.mcp.identity import new_server
from graph_api.mcp.tools import TOOLS, McpCaller, Tool
from graph_api.request_errors import EXPECTED, UNEXPECTED_MESSAGE, RequestError
from memory_graph.model.errors import for_the_log
from memory_graph.text.unicode import well_formed_json

log = logging.getLogger(__name__)


async def serve_request(caller: McpCaller, scope: Scope, receive: Receive, send: Send) -> None:
    """Answers one MCP request.

    The Host header is not checked: every request needs a key, which a rebound DNS name cannot supply.
    """
    most = caller.context.services.settings.max_body_bytes
    manager = StreamableHTTPSessionManager(
        _server_for(caller), json_response=True, stateless=True, max_request_body_size=most
    )
    async with manager.run():
        await manager.handle_request(scope, receive, send)


def _server_for(caller: McpCaller) -> Server[Any]:
    held = caller.context.key.role

    async def list_tools(*_: object) -> types.ListToolsResult:
        offered = [_described(name, tool, caller) for name, tool in TOOLS.items() if held.covers(tool.role)]
        return types.ListToolsResult(tools=offered)

    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        if (tool := TOOLS.get(call.name)) is None:
            raise MCPError(types.INVALID_PARAMS, f"There is no such tool. The tools are {', '.join(TOOLS)}.")
        try:
            if not held.covers(tool.role):
                raise forbidden(f"`{call.name}`", tool.role, held)
            # Models often send null for an argument that they mean to leave out.
            given = {name: value for name, value in (call.arguments or {}).items() if value is not None}
            result = await tool.model_validate(well_formed_json(given)).run(caller)
        except Exception as error:
            return types.CallToolResult(content=[types.TextContent(text=_explained(error))], is_error=True)
        text = types.TextContent(text=json.dumps(result, ensure_ascii=False))
        return types.CallToolResult(content=[text], structured_content=result)

    return new_server(list_tools, call_tool)


def _described(name: str, tool: type[Tool], caller: McpCaller) -> types.Tool:
    arguments = tool.model_json_schema()
    if caller.user:
        arguments["properties"].pop("user", None)
    hints = types.ToolAnnotations(
        read_only_hint=not tool.changes_memory,
        destructive_hint=tool.changes_memory and name != "remember",
        open_world_hint=False,
    )
    description = " ".join(arguments.pop("description").split())
    return types.Tool(name=name, description=description, input_schema=arguments, annotations=hints)


def _explained(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return " ".join(f"`{'.'.join(map(str, each['loc']))}`: {each['msg']}." for each in error.errors())
    if isinstance(error, EXPECTED):
        return RequestError.of(error).message
    log.error("%s", for_the_log(error))
    return UNEXPECTED_MESSAGE
