"""A chat as WhatsApp exports it, from iOS or from Android."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO, NamedTuple

from more_itertools import split_before

from memory_graph.imports.names import known_role
from memory_graph.imports.reader import Reader, Setting
from memory_graph.imports.reading import Entry, as_speaker, shown
from memory_graph.model.attachments import placeholder
from memory_graph.model.errors import FileError, Question

_DATE = r"\d{1,4}\u200f?[/.-] ?\d\d?\u200f?[/.-] ?\d{1,4}"
_CLOCK = r"\d\d?[:.]\d\d(?:[:.]\d\d)?"
_TIME = (
    rf"(?P<date>{_DATE})(?:\.|\s\u0433\.)?[,\u060c]?\s(?:(?:à|às|kl\.?|klo|um)\s)?"
    rf"(?P<clock>{_CLOCK})\s?(?P<half>[AaPp]\.?\s?[Mm]\.?)?"
)
_IOS = re.compile(rf"[\ufeff\u200f]*(?P<media>\u200e)?\u200f?\[{_TIME}\]\s")
_ANDROID = re.compile(rf"[\ufeff\u200e\u200f]*{_TIME}\s[-\u2013]\s")
_IN_ANY_LANGUAGE = re.compile(
    rf"^\W{{0,3}}({_DATE}\D{{1,15}}{_CLOCK}[^\d\n]{{0,20}}?)(?:\]| -) .+: ", re.MULTILINE
)
# A colon inside quotes is part of a notice, such as that of a group's new name.
_SPEAKER = re.compile(r"((?:[^:\"“„«\n]|[\"“„«][^:\"“”„«»\n]*[\"“”»]){1,100}):(?:\s|$)")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# On iOS a direction mark comes before whatever WhatsApp itself wrote, in any language.
_IOS_NOTICE = re.compile(r"\A\u200e.*|\u200e<[^<>\n]*>\Z|\u200e\w+ omit\w+\Z", re.DOTALL)
_IOS_MEDIA = re.compile(r"\A\u200e.*|\u200e[^\u200e\n]*(?:\u200e<[^<>\d\n]*>)?\Z", re.DOTALL)
# Android marks little, and people too write "shop.com (the new one)" or "<sighs>".
_ANDROID_MEDIA = re.compile(
    r"""\A(?:
        \u200e?<(?![a-z\d])[\w ]{5,40}>
        | (?:\u200e.+ | [A-Z]{3}-\d{8}-WA\d+) \.\w{2,5} [ ] \([^()\n]{5,30}\)
        | .+ [ ] \((?:file[ ]attached | archivo[ ]adjunto)\)
    )(?=$|[ ]<)""",
    re.MULTILINE | re.VERBOSE,
)
_ANDROID_NOTICE = re.compile(
    r"\A(?:null|This message was deleted|You deleted this message|Se eliminó este mensaje|Eliminaste este mensaje)\.?\Z"
    r"| ?<(?:This message was edited|Se editó este mensaje)\.?>\Z"
)
_LONGEST_LINE = 1 << 20
_SPEAKERS_SHOWN = 8


class _Message(NamedTuple):
    line: int
    time: str
    speaker: str
    text: str
    """Empty for a notice of WhatsApp's own."""


def is_chat(opening: str) -> bool:
    return bool(_form_of(opening) or _unknown_time(opening))


def _unknown_time(opening: str) -> str | None:
    """The first time in what is laid out as a chat from its first line on, whatever words the time has."""
    found = _IN_ANY_LANGUAGE.search(opening)
    return found[1] if found and re.match(rf"\W*{_DATE}", opening) else None


def _form_of(opening: str) -> re.Pattern[str] | None:
    return next((form for form in (_IOS, _ANDROID) if form.match(opening.lstrip())), None)


def read_chat(text: IO[str], opening: str, reader: Reader) -> Iterator[Entry]:
    if not (form := _form_of(opening)):
        raise FileError(
            None,
            f"This seems to be a WhatsApp chat, but a time such as {shown(_unknown_time(opening))} cannot be read. "
            "Set the phone to the 24-hour clock, or to English, and export the chat again.",
        )
    reader.formats[f"WhatsApp's export from {'iOS' if form is _IOS else 'Android'}"] = None
    speakers = list(dict.fromkeys(each.speaker for each in _messages(text, form) if each.text))
    roles = _roles(speakers, reader)
    user = next((each for each in speakers if roles[each] == "user"), None)
    text.seek(0)
    last = None
    for message in _messages(text, form):
        reader.times.note_sequence(last, last := reader.times.read(message.time, message.line))
        if not message.text:
            reader.remarks.add("Left out, as WhatsApp's own notices", message.line)
            continue
        user = message.speaker if roles[message.speaker] == "user" else user
        fields = {"role": roles[message.speaker], "name": message.speaker, "text": message.text}
        if "[attachment: " in message.text:
            reader.remarks.add("Kept as placeholders, being attachments", message.line)
        # The file's order stands, since its times go back when the clocks do or a message arrives late.
        yield from reader.message(fields, message.line, Setting("", reader.choices.user or user, last))


def _roles(speakers: Sequence[str], reader: Reader) -> dict[str, str]:
    """Each speaker's role. Once the agent is known, everyone else is a user; of two, the user tells too."""
    choices = reader.choices
    named = {
        as_speaker(choices.agent or ""): "assistant",
        as_speaker(choices.user or ""): "user",
        **choices.roles,
    }
    roles = {each: named.get(as_speaker(each)) for each in speakers}
    # A person may be called Ai or Admin, so what a name means counts only if nothing else names the agent.
    if "assistant" not in roles.values():
        for each in speakers:
            if not roles[each] and (role := known_role(each, choices)):
                roles[each] = role
                reader.remarks.add(
                    f"Taken from the name alone, unless --role says otherwise: {shown(f'{each}={role}')}"
                )
    unknown = [each for each in speakers if not roles[each]]
    if not unknown or "assistant" in roles.values():
        return {each: role or "user" for each, role in roles.items()}
    if len(speakers) == 2 and "user" in roles.values():
        return {each: role or "assistant" for each, role in roles.items()}
    listed = ", ".join(map(shown, speakers[:_SPEAKERS_SHOWN])) + ", ..." * (len(speakers) > _SPEAKERS_SHOWN)
    raise FileError(
        None,
        f"Which of {listed} is the agent? Say so as in --role {shown(f'{unknown[-1]}=assistant')}.",
        Question("agent", options=speakers),
    )


def _messages(text: IO[str], form: re.Pattern[str]) -> Iterator[_Message]:
    lines = enumerate(iter(partial(text.readline, _LONGEST_LINE), ""), 1)
    for group in split_before(lines, lambda numbered: bool(form.match(numbered[1]))):
        whole = "".join(part for _, part in group)
        if not (head := form.match(whole)):
            continue  # Only empty lines come before the first message.
        time = (
            f"{_plain(head['date']).replace(' ', '')} {head['clock'].replace('.', ':')} {head['half'] or ''}"
        )
        if speaker := _SPEAKER.match(whole, head.end()):
            said = whole[speaker.end() :].strip()
            said = _said_on_ios(said, bool(head["media"])) if form is _IOS else _said_on_android(said)
            yield _Message(group[0][0], time, _plain(speaker[1]).lstrip("~\u202f\xa0 "), said)
        else:
            yield _Message(group[0][0], time, "", "")


def _said_on_ios(text: str, has_media: bool) -> str:
    if not (notice := (_IOS_MEDIA if has_media else _IOS_NOTICE).search(text)):
        return _plain(text)
    own = _plain(text[: notice.start()])
    return f"{own}\n{_media(notice[0])}".strip() if has_media else own


def _said_on_android(text: str) -> str:
    text = _ANDROID_MEDIA.sub(lambda found: _media(found[0]), text.lstrip("\u200f"))
    return _ANDROID_NOTICE.sub("", _plain(text))


def _media(notice: str) -> str:
    kinds = {
        "image": "imag|photo|img-|sticker|stk-|gif",
        "audio": "audio|ptt-|aud-",
        "video": "v[ií]deo|vid-",
    }
    return placeholder(
        next((kind for kind, words in kinds.items() if re.search(words, notice.lower())), "file")
    )


def _plain(text: str) -> str:
    return _DIRECTION_MARKS.sub("", text).strip()
