"""Whom a request is for: its agent, its user, and whether it has memory."""

from dataclasses import dataclass, replace

from starlette.datastructures import Headers

from graph_api.openai_route.messages import Messages
from graph_api.openai_route.requests import CallParameters
from memory_graph.access.conversation_rules import agent_for
from memory_graph.conversations.call_setup import checked_setup
from memory_graph.conversations.client_history import ClientHistory
from memory_graph.model.checks import checked_label, invalid
from memory_graph.model.conversations import Agent
from memory_graph.model.keys import ApiKey
from memory_graph.services import Services
from memory_graph.settings import Settings

NO_MEMORY = ":no-memory"
"""Ends the name of a model that reads and writes no memory."""

_MEMORY_HEADER = "X-Rastro-Memory"
_OPEN_WEBUI_HEADER = "X-OpenWebUI-User-Id"


@dataclass(frozen=True)
class RequestScope:
    agent: Agent
    model: str
    """As the reply names it."""
    user_external_id: str | None
    with_memory: bool
    session_name: str | None
    idempotency_key: str | None

    @classmethod
    async def of(
        cls, services: Services, key: ApiKey, headers: Headers, request: CallParameters
    ) -> "RequestScope":
        agent = await agent_for(services.database, key, request.model.removesuffix(NO_MEMORY), "model")
        with_memory = _wants_memory(headers) and not request.model.endswith(NO_MEMORY)
        return cls(
            agent=agent,
            model=request.model or agent.id,
            user_external_id=_user(services.settings, headers, request),
            with_memory=with_memory,
            # A chat's prompt for its title may come with the chat's own headers, and must stay out of its session.
            session_name=headers.get("x-rastro-session") if with_memory else None,
            idempotency_key=headers.get("idempotency-key") or None,
        )

    def history(
        self,
        settings: Settings,
        request: CallParameters,
        messages: Messages,
        instructions: str | None = None,
    ) -> ClientHistory:
        turns = messages.turns(settings)
        setup = checked_setup(settings, request.tools, messages.system(), request.options, turns)
        instructions = instructions and settings.tool_limit.check(
            instructions, "instructions", may_be_empty=True
        )
        return ClientHistory(
            agent=self.agent,
            user_external_id=self.user_external_id,
            turns=turns,
            setup=replace(setup, instructions=instructions, with_memory=self.with_memory),
            session_name=self.session_name,
            idempotency_key=self.idempotency_key,
        )


def _wants_memory(headers: Headers) -> bool:
    wanted = (headers.get(_MEMORY_HEADER) or "on").lower()
    if wanted not in ("on", "off"):
        raise invalid(_MEMORY_HEADER, f"`{_MEMORY_HEADER}` must be `on` or `off`.")
    return wanted == "on"


def _user(settings: Settings, headers: Headers, request: CallParameters) -> str | None:
    """Returns the end user's id. The configured header comes first, since a proxy sets it and a client cannot."""
    configured = (
        [(settings.user_header, _text(headers, settings.user_header))] if settings.user_header else []
    )
    places = [
        *configured,
        ("user", request.user),
        ("safety_identifier", request.safety_identifier),
        (_OPEN_WEBUI_HEADER, _text(headers, _OPEN_WEBUI_HEADER)),
    ]
    return next((checked_label(user, place) for place, user in places if user), None)


def _text(headers: Headers, name: str) -> str:
    """Returns a header as the same text that a body would hold. Clients write UTF-8 there, or Latin-1."""
    value = headers.get(name, "")
    try:
        return value.encode("latin-1").decode()
    except UnicodeDecodeError:
        return value
