"""Reads a session's turns for its summary, leaving out whatever is withheld from prompts."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from memory_graph.memories.speakers import is_group
from memory_graph.model.conversations import Message, Session
from memory_graph.model.vocabulary import Role
from memory_graph.safety.policy import redacted
from memory_graph.safety.screen import Screen
from memory_graph.text.pasted import pasted_spans, sentences_apart
from memory_graph.tiers.writing import WritingContext

_TOOL_CHARS = 500
_FEWEST_CHARS = 80


class TranscriptMessage(TypedDict):
    speaker: str
    text: str
    name: NotRequired[str]
    pasted: NotRequired[str]
    """What the speaker pasted or quoted, which `text` is without."""
    calls: NotRequired[list[str]]


class TurnMaterial(TypedDict):
    """One whole turn, so that a tool call is never parted from its results."""

    turn: int
    messages: list[TranscriptMessage]


async def read_material(
    context: WritingContext, session: Session, first: int, last: int
) -> list[TurnMaterial]:
    services = context.attempt.services
    rows = await services.database.read("tiers/read_turns", id=session.id, first=first, last=last)
    # A turn must fit in one piece, even in a script that takes three bytes a character.
    longest = services.settings.job_input_tokens
    turns = [[Message.model_validate(each) for each in row["messages"]] for row in rows]
    opening = next((turn[0] for turn in turns if turn[0].role == Role.USER and turn[0].name), None)
    in_a_group = opening is not None and is_group(context.memory, opening)
    return [
        TurnMaterial(turn=messages[0].turn_index, messages=said)
        for messages in turns
        if not messages[0].quarantined
        and (said := _screened(messages, session, context.screen, longest, in_a_group))
    ]


def _screened(
    messages: Sequence[Message], session: Session, screen: Screen, longest: int, in_a_group: bool
) -> list[TranscriptMessage]:
    """Returns a turn's messages without what is withheld, cut to about `longest` characters in all."""
    lengths = [min(len(m.text), _TOOL_CHARS) if m.role == Role.TOOL else len(m.text) for m in messages]
    room = max(_longest_allowed(lengths, longest), _FEWEST_CHARS)
    kept = []
    for message in messages:
        findings = screen.findings_in(message)
        own: list[str] = []
        pasted: list[str] = []
        stretches = pasted_spans(message.remembered_text) if message.role == Role.USER else ()
        for start, end, is_pasted in sentences_apart(message.text, stretches):
            if not screen.withholds(message, start, end, session):
                (pasted if is_pasted else own).append(redacted(message.text, findings, start, end))
        text = " ".join(own)
        said = TranscriptMessage(
            speaker=message.role.lower(),
            text=text[: min(room, _TOOL_CHARS) if message.role == Role.TOOL else room],
        )
        if pasted:
            said["pasted"] = " ".join(pasted)[: max(room - len(text), 0)]
        if message.role == Role.USER and message.name and in_a_group:
            said["name"] = message.name
        if message.tool_calls_json:
            said["calls"] = [call.name for call in message.tool_calls]
        if text or pasted or message.tool_calls_json or message.role == Role.TOOL:
            kept.append(said)
    return kept


def _longest_allowed(lengths: Sequence[int], total: int) -> int:
    """Returns the length at which to cut each text so that all fit. Short ones leave their share to the rest."""
    left = total
    for done, length in enumerate(sorted(lengths)):
        if length > (share := left // (len(lengths) - done)):
            return share
        left -= length
    return total
