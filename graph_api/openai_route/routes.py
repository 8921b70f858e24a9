"""The routes under `/v1`."""

import json
from collections.abc import Awaitable, Callable
from functools import partial

from fastapi import FastAPI
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from graph_api.auth import Authenticator
from graph_api.json_bodies import decode_object
from graph_api.limits import read_body
from graph_api.openai_route.answering import Json
from graph_api.openai_route.errors import Failure
from graph_api.openai_route.legacy_functions import with_tools
from graph_api.openai_route.messages import Messages
from graph_api.openai_route.replies import CompletionReply
from graph_api.openai_route.request_scope import NO_MEMORY, RequestScope
from graph_api.openai_route.requests import CompletionRequest
from graph_api.openai_route.responses.history import history_of
from graph_api.openai_route.responses.replies import ResponseReply
from graph_api.openai_route.responses.requests import ResponseRequest
from graph_api.request_errors import RequestError
from memory_graph.access.conversation_rules import agent_for
from memory_graph.conversations.client_history import answer_history
from memory_graph.model.conversations import Agent
from memory_graph.model.keys import ApiKey
from memory_graph.model.vocabulary import KeyRole
from memory_graph.owners.agents import AGENTS
from memory_graph.services import Services

Handler = Callable[[Services, ApiKey, Request], Awaitable[Response]]


def add_openai_routes(app: FastAPI, auth: Authenticator) -> None:
    def route(method: str, path: str, handle: Handler) -> None:
        async def endpoint(request: Request) -> Response:
            try:
                return await handle(auth.services, await auth.admit(request, KeyRole.RUNTIME), request)
            except ClientDisconnect:
                return Response(status_code=400)
            except Exception as error:
                return Failure.of(error).as_response()

        app.add_api_route(path, endpoint, methods=method.split())

    route("POST", "/v1/chat/completions", _complete)
    route("POST", "/v1/responses", _respond)
    route("GET", "/v1/models", _list_models)
    route("GET", "/v1/models/{model:path}", _read_model)
    route("GET POST PUT PATCH DELETE", "/v1/{other:path}", _unknown)


async def _complete(services: Services, key: ApiKey, http: Request) -> Response:
    body = await _read_json(services, key, http)
    request = CompletionRequest.of(with_tools(body))
    await services.models.check_options(request.unknown_options)
    scope = await RequestScope.of(services, key, http.headers, request)
    history = scope.history(services.settings, request, Messages.of_chat(request.messages))
    reply = CompletionReply(scope.model, request.wants_usage, legacy_functions=bool(body.get("functions")))
    send = reply.streamed if request.stream else reply.whole
    return await send(partial(answer_history, services, history))


async def _respond(services: Services, key: ApiKey, http: Request) -> Response:
    request = ResponseRequest.of(await _read_json(services, key, http))
    as_chat = request.as_chat()
    await services.models.check_options(as_chat.unknown_options)
    scope = await RequestScope.of(services, key, http.headers, as_chat)
    history = await history_of(services, scope, request, as_chat)
    reply = ResponseReply(request, scope.model, len(history.turns[-1]), services.now)
    send = reply.streamed if request.stream else reply.whole
    return await send(partial(answer_history, services, history))


async def _read_json(services: Services, key: ApiKey, http: Request) -> Json:
    try:
        return decode_object(await read_body(http, key, services.settings))
    except json.JSONDecodeError:
        raise RequestError(400, "INVALID", "The request's body is not a JSON object.") from None


async def _list_models(services: Services, key: ApiKey, _: Request) -> Response:
    """Lists the agents, and then their aliases with no memory, since some clients take the first model."""
    agents = [agent async for agent in AGENTS.every(services.database, key.agent_id or "all")]
    models = [_as_model(agent, with_memory) for with_memory in (True, False) for agent in agents]
    return JSONResponse({"object": "list", "data": models})


async def _read_model(services: Services, key: ApiKey, http: Request) -> Response:
    named = http.path_params["model"]
    agent = await agent_for(services.database, key, named.removesuffix(NO_MEMORY), "model")
    return JSONResponse(_as_model(agent, not named.endswith(NO_MEMORY)))


async def _unknown(*_: object) -> Response:
    served = "POST /v1/chat/completions, POST /v1/responses and GET /v1/models"
    raise RequestError(404, "UNKNOWN_URL", f"Rastro serves {served}.")


def _as_model(agent: Agent, with_memory: bool) -> Json:
    return {
        "id": agent.id if with_memory else agent.id + NO_MEMORY,
        "object": "model",
        "created": int(agent.created_at.timestamp()),
        "owned_by": "rastro",
        "name": agent.name if with_memory else f"{agent.name} (no memory)",
    }
