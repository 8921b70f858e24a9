"""GraphQL over WebSockets. A socket lasts only as long as its key."""

import asyncio
from contextlib import suppress
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.exceptions import ConnectionRejectionError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from graph_api.auth import Authenticator, key_in_payload
from graph_api.context import Context
from graph_api.json_bodies import decode_object, encode
from graph_api.root import schema
from memory_graph.cache.keyring import TRUST_SECONDS
from memory_graph.model.errors import DatabaseUnavailable

_FORBIDDEN = 4403
_TOO_LARGE = 1009
_TRY_LATER = 1013


class _Connection:
    """One socket's two directions. Once the key has lapsed, nothing more passes in either."""

    def __init__(self, auth: Authenticator, receive: Receive, send: Send) -> None:
        self.context = auth.context_for(None)
        self._auth, self._receive, self._send = auth, receive, send
        self._closed = False

    async def receive(self) -> Message:
        message = await self._receive()
        limit = self._auth.services.settings.max_socket_message_bytes
        if len(message.get("bytes") or (message.get("text") or "").encode()) > limit:
            await self.close(_TOO_LARGE, f"A message is over RASTRO_MAX_SOCKET_MESSAGE_BYTES ({limit:,}).")
        elif message["type"] == "websocket.receive":
            await self._check_key()
        return {"type": "websocket.disconnect", "code": _FORBIDDEN} if self._closed else message

    async def send(self, message: Message) -> None:
        await self._check_key()
        if not self._closed:
            self._closed = message["type"] == "websocket.close"
            await self._send(message)

    async def close(self, code: int, reason: str) -> None:
        if not self._closed:
            self._closed = True
            with suppress(OSError, RuntimeError):  # The caller has already gone.
                await self._send({"type": "websocket.close", "code": code, "reason": reason})

    async def watch(self) -> None:
        """Checks the key now and then, so that a socket that is silent in both directions is closed too."""
        while not self._closed:
            await asyncio.sleep(TRUST_SECONDS)
            await self._check_key()

    async def _check_key(self) -> None:
        if self._closed or not hasattr(self.context, "key"):
            return
        try:
            if not await self._auth.key_of(key_in_payload(self.context.connection_params)):
                await self.close(_FORBIDDEN, "The key has expired or been revoked.")
        except DatabaseUnavailable:
            await self.close(_TRY_LATER, "Neo4j is not answering.")


class Sockets(GraphQL[Context, None]):
    def __init__(self, auth: Authenticator) -> None:
        super().__init__(
            schema,
            graphql_ide=None,
            subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
            max_subscriptions_per_connection=None,  # Its own limit of 100 would overrule Rastro's setting.
        )
        self._auth = auth

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = _Connection(self._auth, receive, send)
        watching = asyncio.create_task(connection.watch())
        try:
            await super().__call__(
                {**scope, "context": connection.context}, connection.receive, connection.send
            )
        except DatabaseUnavailable:
            await connection.close(_TRY_LATER, "Neo4j is not answering.")
        finally:
            watching.cancel()

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> Context:
        context: Context = request.scope["context"]
        return context

    async def on_ws_connect(self, context: Context) -> Any:
        if (key := await self._auth.key_of(key_in_payload(context.connection_params))) is None:
            raise ConnectionRejectionError
        context.key = key
        return await super().on_ws_connect(context)

    def decode_json(self, data: str | bytes) -> object:
        return decode_object(data)

    def encode_json(self, data: object) -> str:
        return encode(data).decode()


class SocketProtocol(WebSocketsSansIOProtocol):
    def shutdown(self) -> None:
        """Closes the socket, unless its client just has. Uvicorn would then raise, and stop no other connection."""
        if not self.transport.is_closing():
            super().shutdown()
