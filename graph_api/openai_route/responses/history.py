"""The whole conversation that a request stands for: the response that it follows, and then its own input."""

from dataclasses import replace

from graph_api.openai_route.messages import Messages, check_count
from graph_api.openai_route.request_scope import RequestScope
from graph_api.openai_route.requests import CallParameters
from graph_api.openai_route.responses import ids
from graph_api.openai_route.responses.ids import ItemId
from graph_api.openai_route.responses.input_items import as_messages, replies_named_in
from graph_api.openai_route.responses.requests import ResponseRequest
from memory_graph.conversations.client_history import ClientHistory
from memory_graph.conversations.past_replies import conversation_up_to, read_replies
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.services import Services

_PREVIOUS = "previous_response_id"


async def history_of(
    services: Services, scope: RequestScope, request: ResponseRequest, as_chat: CallParameters
) -> ClientHistory:
    check_count(len(request.items), "input", services.settings)
    previous_id = ItemId.parse(request.previous_response_id)
    wanted = replies_named_in(request.items) | ({previous_id.reply} if previous_id else set())
    replies = await read_replies(services, scope.agent.id, scope.user_external_id, wanted)
    previous = replies.get(previous_id.reply) if previous_id and previous_id.kind == ids.RESPONSE else None
    if request.previous_response_id and not previous:
        message = f"`{_PREVIOUS}` names no response of this agent and user, or its session was deleted."
        raise Refusal(ErrorCode.NOT_FOUND, message, _PREVIOUS)

    own = Messages("input", as_messages(request.items, replies))
    if not previous:
        return scope.history(services.settings, as_chat, own, request.instructions)

    system, earlier = await conversation_up_to(services, previous)
    # Some clients send their system message again with each request, and it must not pile up.
    if system and system != own.system():
        earlier.insert(0, {"role": "system", "content": system})
    whole = Messages("input", [*((_PREVIOUS, each) for each in earlier), *own.named])
    history = scope.history(services.settings, as_chat, whole, request.instructions)
    goes_on = previous.session.mode == history.mode
    return replace(history, session_name=history.session_name or (previous.session.id if goes_on else None))
