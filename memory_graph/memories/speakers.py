"""Keeps apart the people who speak, under their own names, in one user's conversations."""

import re

from memory_graph.cache.working_set import WorkingSet
from memory_graph.memories.draft import Draft
from memory_graph.model.conversations import Message
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import ChangeKind, Role
from memory_graph.text.terms import content_terms, fold

_THE_USER = re.compile(r"\b(?:the user(?=(?: (\w+))?)|(?:(de|a)l|el|la) usuari[oa])\b(?!-)", re.IGNORECASE)


def is_group(memory: WorkingSet, opening: Message) -> bool:
    """Whether several named people speak as the user: in this message's session, or in one already learned from."""
    if not opening.name or opening.role != Role.USER:
        return False
    names = {row.speaker for row in memory.memories.values()} | {
        message.name
        for message in memory.messages.values()
        if message.session_id == opening.session_id and message.role == Role.USER
    }
    return any(name and not same_name(name, opening.name) for name in names)


def same_name(one: str | None, other: str | None) -> bool:
    return fold(one or "").split() == fold(other or "").split()


def is_about(row: Memory, speaker: str | None, name: str | None, memory: WorkingSet) -> bool:
    """Whether a memory is of the person who speaks under `name`. `speaker` is that name too, in a group.

    What the agent promised is everybody's.
    """
    if row.promised_by == Role.ASSISTANT or not (row.speaker or speaker):
        return True
    return same_name(_name_behind(row, memory), name)


def of_one_person(new: Memory, old: Memory, memory: WorkingSet) -> bool:
    return not (new.speaker or old.speaker) or is_about(old, new.speaker, _name_behind(new, memory), memory)


def attributed(text: str, speaker: str | None) -> str:
    """Returns a memory's text, saying whose it is. A name and a colon need no grammar, so any language will do."""
    if not speaker or re.match(rf"{re.escape(fold(speaker))}(?![a-z0-9])", fold(text)):
        return text

    def rename(found: re.Match[str]) -> str:
        following, preposition = found.groups()
        # It may be part of a term, as in "the user interface".
        if found.start() and following and content_terms(following):
            return found[0]
        return f"{preposition} {speaker}" if preposition else speaker

    named = _THE_USER.sub(rename, text)
    return named if named != text else f"{speaker}: {text}"


def unattributed(memory: WorkingSet, session_id: str) -> list[Memory]:
    """Returns what was learned in a group's session while only its first speaker had spoken."""
    return [
        row
        for row in memory.memories.values()
        if row.session_id == session_id
        and not (row.speaker or row.corrected or row.erasure_id)
        and _name_behind(row, memory)
    ]


def attribute_earlier(draft: Draft, session_id: str) -> None:
    for row in unattributed(draft.working_set, session_id):
        speaker = _name_behind(row, draft.working_set)
        text = attributed(row.text, speaker)
        revision = row.revision + (text != row.text)
        draft.change(row, ChangeKind.REWRITTEN, speaker=speaker, text=text, revision=revision)


def _name_behind(row: Memory, memory: WorkingSet) -> str | None:
    said = filter(None, (memory.messages.get(source.message_id) for source in row.sources))
    return row.speaker or next((each.name for each in said if each.role == Role.USER and each.name), None)
