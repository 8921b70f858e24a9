"""A session's turns as a summary may be written from them: with nothing that is withheld from prompts."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from memory_graph.model.conversations import Message, Session
from memory_graph.model.vocabulary import Role
from memory_graph.safety.policy import redacted
from memory_graph.safety.screen import Screen
from memory_graph.text.sentences import split_sentences
from memory_graph.tiers.writing import WritingContext

_TOOL_CHARS = 500


class Said(TypedDict):
    speaker: str
    text: str
    calls: NotRequired[list[str]]


class TurnMaterial(TypedDict):
    """One whole turn, so that a tool call is never parted from its results."""

    turn: int
    messages: list[Said]


async def read_material(
    context: WritingContext, session: Session, first: int, last: int
) -> list[TurnMaterial]:
    services = context.attempt.services
    rows = await services.database.read("tiers/read_turns", id=session.id, first=first, last=last)
    # A turn must fit in one piece, even in a script that takes three bytes a character.
    longest = services.settings.job_input_tokens
    turns = ([Message.model_validate(each) for each in row["messages"]] for row in rows)
    return [
        TurnMaterial(turn=messages[0].turn_index, messages=said)
        for messages in turns
        if not messages[0].quarantined and (said := _screened(messages, session, context.screen, longest))
    ]


def _screened(messages: Sequence[Message], session: Session, screen: Screen, longest: int) -> list[Said]:
    kept = []
    for message in messages:
        findings = screen.findings_in(message)
        spans = [
            span for span in split_sentences(message.text) if not screen.withholds(message, *span, session)
        ]
        text = " ".join(redacted(message.text, findings, *span) for span in spans)
        room = max(longest // len(messages), 80)
        said = Said(
            speaker=message.role.lower(),
            text=text[: min(room, _TOOL_CHARS) if message.role == Role.TOOL else room],
        )
        if message.tool_calls_json:
            said["calls"] = [call.name for call in message.tool_calls]
        if text or message.tool_calls_json or message.role == Role.TOOL:
            kept.append(said)
    return kept
