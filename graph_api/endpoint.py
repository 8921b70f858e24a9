"""GraphQL over HTTP and WebSocket."""

import json
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket
from strawberry.asgi import GraphQL
from strawberry.exceptions import ConnectionRejectionError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL

from graph_api.auth import is_admin_key, key_in_payload, turn_away
from graph_api.context import Context
from graph_api.root import schema
from memory_graph.services import Services
from memory_graph.text.unicode import well_formed_json


class Endpoint(GraphQL[Context, None]):
    def __init__(self, services: Services, admin_key: str) -> None:
        super().__init__(
            schema,
            graphql_ide=None,
            allow_queries_via_get=False,
            subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
        )
        self._services = services
        self._admin_key = admin_key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := turn_away(Request(scope), self._admin_key)):
            await refusal(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)

    async def on_ws_connect(self, context: Context) -> Any:
        if not is_admin_key(key_in_payload(context.connection_params), self._admin_key):
            raise ConnectionRejectionError
        return await super().on_ws_connect(context)

    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> Context:
        return Context(self._services)

    def decode_json(self, data: str | bytes) -> object:
        try:
            found = orjson.loads(data)
        except orjson.JSONDecodeError as strict:
            try:  # Half an emoji is JSON that orjson will not read.
                found = well_formed_json(json.loads(data))
            except (UnicodeDecodeError, RecursionError):
                raise strict from None
        if not isinstance(found, dict):
            raise json.JSONDecodeError("Expected an object", "", 0)
        return found

    def encode_json(self, data: object) -> str:
        try:
            return orjson.dumps(data).decode()
        except TypeError:  # A caller's own JSON, such as a tool's schema, may hold a number over 64 bits.
            return json.dumps(data)
