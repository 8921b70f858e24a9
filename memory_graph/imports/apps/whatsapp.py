"""A chat as WhatsApp exports it, from iOS or from Android."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO, NamedTuple

from more_itertools import split_before

from memory_graph.imports.names import known_role
from memory_graph.imports.reader import Reader, Setting
from memory_graph.imports.reading import Choices, Entry, as_name, shown
from memory_graph.model.attachments import placeholder
from memory_graph.model.errors import FileError, Question

_TIME = (
    r"(?P<date>\d{1,4}[/.-]\d\d?[/.-]\d{1,4})\.?,?\s(?:(?:à|às|kl\.?|klo|um)\s)?"
    r"(?P<clock>\d\d?[:.]\d\d(?:[:.]\d\d)?)\s?(?P<half>[AaPp]\.?\s?[Mm]\.?)?"
)
_IOS = re.compile(rf"\ufeff?(?P<media>\u200e)?\[{_TIME}\]\s")
_ANDROID = re.compile(rf"[\ufeff\u200e\u200f]*{_TIME}\s[-\u2013]\s")
_SPEAKER = re.compile(r"([^:\"“«\n]{1,100}):(?:\s|$)")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# On iOS a direction mark comes before whatever WhatsApp itself wrote, in any language.
_IOS_NOTICE = re.compile(r"\A\u200e.*|\u200e<[^<>\n]*>\Z|\u200e\w+ omit\w+\Z", re.DOTALL)
_ANDROID_MEDIA = re.compile(r"\A(?:<[^<>\n]{5,40}>|[^\n]+\.\w{2,5} \([^()\n]{5,30}\))$", re.MULTILINE)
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
    return _form_of(opening) is not None


def _form_of(opening: str) -> re.Pattern[str] | None:
    return next((form for form in (_IOS, _ANDROID) if form.match(opening.lstrip())), None)


def read_chat(text: IO[str], opening: str, reader: Reader) -> Iterator[Entry]:
    form = _form_of(opening)
    assert form
    reader.formats[f"WhatsApp's export from {'iOS' if form is _IOS else 'Android'}"] = None
    speakers = list(dict.fromkeys(each.speaker for each in _messages(text, form) if each.text))
    roles = _roles(speakers, reader.choices)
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
        yield from reader.message(
            fields, message.line, Setting("", reader.choices.user or user, last, loose=True)
        )


def _roles(speakers: Sequence[str], choices: Choices) -> dict[str, str]:
    """Each speaker's role. Once the agent is known, everyone else is a user; of two, the user tells too."""
    named = {as_name(choices.agent or ""): "assistant", as_name(choices.user or ""): "user", "": None}
    roles = {each: known_role(each, choices) or named.get(as_name(each)) for each in speakers}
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
        time = f"{head['date']} {head['clock'].replace('.', ':')} {head['half'] or ''}"
        if speaker := _SPEAKER.match(whole, head.end()):
            said = whole[speaker.end() :].strip()
            said = _said_on_ios(said, bool(head["media"])) if form is _IOS else _said_on_android(said)
            yield _Message(group[0][0], time, _plain(speaker[1]).lstrip("~\u202f\xa0 "), said)
        else:
            yield _Message(group[0][0], time, "", "")


def _said_on_ios(text: str, has_media: bool) -> str:
    if not (notice := _IOS_NOTICE.search(text)):
        return _plain(text)
    own = _plain(text[: notice.start()])
    return f"{own}\n{_media(notice[0])}".strip() if has_media else own


def _said_on_android(text: str) -> str:
    return _ANDROID_MEDIA.sub(lambda found: _media(found[0]), _ANDROID_NOTICE.sub("", _plain(text)))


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
