import json
from collections.abc import Awaitable, Callable
from functools import partial

from fastapi import FastAPI
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from graph_api.auth import Authenticator
from graph_api.json_bodies import decode_object
from graph_api.limits import read_body
from graph_api.openai_route import replies
from graph_api.openai_route.errors import Failure
from graph_api.openai_route.requests import CompletionRequest
from graph_api.request_errors import RequestError
from memory_graph.access.conversation_rules import agent_for
from memory_graph.conversations.call_setup import checked_setup
from memory_graph.conversations.client_history import ClientHistory, answer_history
from memory_graph.model.checks import checked_label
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
    route("GET", "/v1/models", _list_models)
    route("GET", "/v1/models/{model:path}", _read_model)
    route("GET POST PUT PATCH DELETE", "/v1/{other:path}", _unknown)


async def _complete(services: Services, key: ApiKey, http: Request) -> Response:
    try:
        request = CompletionRequest.of(decode_object(await read_body(http, key, services.settings)))
    except json.JSONDecodeError:
        raise RequestError(400, "INVALID", "The request's body is not a JSON object.") from None
    await services.models.check_options(request.unknown_options)
    user = request.user or request.safety_identifier
    history = ClientHistory(
        agent=await agent_for(services.database, key, request.model, "model"),
        user_external_id=checked_label(user, "user") if user else None,
        turns=(turns := request.turns(services.settings)),
        setup=checked_setup(services.settings, request.tools, request.system, request.options, turns),
        session_name=http.headers.get("x-rastro-session"),
        idempotency_key=http.headers.get("idempotency-key") or None,
    )
    reply = replies.streamed if request.stream else replies.whole
    return await reply(request, request.model or history.agent.id, partial(answer_history, services, history))


async def _list_models(services: Services, key: ApiKey, _: Request) -> Response:
    agents = [_as_model(agent) async for agent in AGENTS.every(services.database, key.agent_id or "all")]
    return JSONResponse({"object": "list", "data": agents})


async def _read_model(services: Services, key: ApiKey, http: Request) -> Response:
    return JSONResponse(
        _as_model(await agent_for(services.database, key, http.path_params["model"], "model"))
    )


async def _unknown(*_: object) -> Response:
    raise RequestError(404, "UNKNOWN_URL", "Rastro serves POST /v1/chat/completions and GET /v1/models.")


def _as_model(agent: Agent) -> dict[str, object]:
    created = int(agent.created_at.timestamp())
    return {"id": agent.id, "object": "model", "created": created, "owned_by": "rastro", "name": agent.name}
