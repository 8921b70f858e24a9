"""MCP over standard input and output, relayed to a running server: it starts at once and holds no data folder."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

import httpx2
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from graph_api.mcp.identity import new_server
from memory_graph.model.errors import StartupError

T = TypeVar("T")

_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Relay:
    url: str
    key: str

    async def run(self) -> None:
        try:
            await self._ask(lambda client: client.list_tools())
        except MCPError as error:
            raise StartupError(error.message) from None
        server = new_server(self._list_tools, self._call_tool)
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    async def _list_tools(self, *_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=(await self._ask(lambda client: client.list_tools())).tools)

    async def _call_tool(self, _: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        result = await self._ask(lambda client: client.call_tool(call.name, call.arguments))
        return types.CallToolResult(
            content=result.content, structured_content=result.structured_content, is_error=result.is_error
        )

    async def _ask(self, question: Callable[[Client], Awaitable[T]]) -> T:
        """Puts one request to the server, on a new connection so that the server may restart in between."""
        address = self.url.partition("?")[0]
        refusals: list[str] = []

        async def note_refusal(response: httpx2.Response) -> None:
            if not response.is_error or b'"jsonrpc"' in await response.aread():
                return
            try:
                refusals.append(response.json()["errors"][0]["message"])
            except (ValueError, LookupError, TypeError):  # A proxy's answer, or a wrong address.
                refusals.append(f"{address} answered {response.status_code} {response.reason_phrase}.")

        http = httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {self.key}"},
            timeout=_TIMEOUT_SECONDS,
            event_hooks={"response": [note_refusal]},
            trust_env=httpx2.URL(self.url).host not in ("127.0.0.1", "localhost", "::1"),
        )
        try:
            async with http, Client(streamable_http_client(self.url, http_client=http)) as client:
                return await question(client)
        except Exception as error:  # The SDK raises its transport's errors in groups.
            cause: BaseException = error
            while isinstance(cause, BaseExceptionGroup):
                cause = cause.exceptions[0]
            if isinstance(cause, MCPError) and not refusals:
                raise cause from None
            silence = f"Rastro does not answer at {address}. Start it with `rastro serve`."
            raise MCPError(types.INTERNAL_ERROR, refusals[0] if refusals else silence) from None
