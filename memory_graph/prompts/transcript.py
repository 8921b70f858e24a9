"""The running session's recent turns, as they are replayed."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from memory_graph.conversations.records import Message
from memory_graph.recall.working_set import WorkingSet
from memory_graph.text.tokens import count_tokens
from memory_graph.vocabulary import Role

MESSAGE_OVERHEAD = 4


@dataclass(frozen=True)
class Transcript:
    messages: list[Message]
    tokens: int
    omitted_turn_count: int


def fill_transcript(
    memory: WorkingSet, session_id: str, after: int, before: int, room: int, spare: int
) -> Transcript:
    """Whole turns, newest first, so that a tool call is never parted from its results.

    The previous turn is what the message answers, so it may take `spare` tokens where others have `room`.
    """
    messages: list[Message] = []
    tokens, index = 0, before - 1
    while index > after and (turn := replayable(memory.turn(session_id, index))):
        cost = message_tokens(turn)
        if tokens + cost > (room if messages else max(room, spare)):
            break
        messages[:0] = turn
        tokens, index = tokens + cost, index - 1
    return Transcript(messages, tokens, omitted_turn_count=index - after)


def replayable(turn: Sequence[Message]) -> list[Message]:
    """A turn without the tool calls that were never all answered, which providers refuse."""
    answered = {message.tool_call_id for message in turn}
    for position, message in enumerate(turn):
        if message.role == Role.ASSISTANT and _unanswered(message, answered):
            return list(turn[:position])
    return list(turn)


def _unanswered(message: Message, answered: Container[str | None]) -> bool:
    return bool(message.tool_calls_json) and any(call.id not in answered for call in message.tool_calls)


def message_tokens(messages: Iterable[Message]) -> int:
    return sum(count_tokens(m.text + (m.tool_calls_json or "")) + MESSAGE_OVERHEAD for m in messages)
