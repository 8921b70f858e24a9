"""GraphQL over HTTP."""

import json

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from graph_api.auth import Authenticator
from graph_api.json_bodies import decode_object, encode
from graph_api.limits import read_body
from graph_api.logs import add_log_fields
from graph_api.request_errors import RequestError
from graph_api.root import schema

_SHAPE = 'Send a JSON object: {"query": "...", "variables": {...}, "operationName": "..."}.'


class Endpoint:
    def __init__(self, auth: Authenticator) -> None:
        self._auth = auth

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, auth = Request(scope, receive), self._auth
        add_log_fields(operation="/graphql")
        key = await auth.admit(request)
        try:
            body = decode_object(await read_body(request, key, auth.services.settings))
        except json.JSONDecodeError:
            raise RequestError(400, "INVALID", _SHAPE) from None
        except ClientDisconnect:
            return
        query, variables, name = body.get("query"), body.get("variables"), body.get("operationName")
        if not (
            isinstance(query, str) and isinstance(variables, dict | None) and isinstance(name, str | None)
        ):
            raise RequestError(400, "INVALID", _SHAPE)
        context = auth.context_for(key)
        result = await schema.execute(query, variables, context, operation_name=name or None)
        errors = {"errors": [error.formatted for error in result.errors]} if result.errors else {}
        await Response(encode({"data": result.data, **errors}), media_type="application/json")(
            scope, receive, send
        )
