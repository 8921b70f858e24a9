"""Finds the stretches of a message that its writer pasted or quoted, and did not say.

Marks of their own set most of them off, in any language: fences, tags, quotation marks, mail headers and the form
of a letter. Unmarked text counts only when the writer hands it over, as in "Translate this:".
"""

import re
from collections.abc import Iterable, Iterator

from memory_graph.text import handing_over
from memory_graph.text.passages import Span
from memory_graph.text.plain import plain
from memory_graph.text.sentences import split_sentences, trimmed

_TAKEN = "\x00"

_FENCED = re.compile(r"(```+|~~~+(?=\w*\r?\n)|\"\"\"|''').*?(?:\1|\Z)", re.DOTALL)
_RULED = re.compile(
    r"^[-=*#<\[ ]{2,20}(?:begin|start|inicio)\b(?! forwarded).*?(?:^[-=*#<\[ ]{2,20}(?:end|fin)\b[^\n]*|\Z)"
    r"|^([-=_])\1{2,}[ \r]*\n.*?^\1{3,}[ \r]*$",
    re.DOTALL | re.MULTILINE,
)
_CONTEXT_LABEL = re.compile(r"^[#* ]*contexto?(?:\**:|\**\r?$)", re.MULTILINE)
_QUESTION_LABEL = re.compile(r"^[#* ]*(?:user )?(?:question|query|pregunta)\**(?::|\r?$)", re.MULTILINE)
_TAG = re.compile(r"[<\[](/?)([a-z][\w:.-]{0,40})(?: [^<>\[\]\n]{0,400})?[>\]]")
# Formatting, and what a client wraps around the words that were typed.
_OWN_TAG = re.compile(
    r"[biups]|em|strong|span|div|font|[uo]l|li|speak|inst|task|request|input|prompt|message"
    r"|(?:\w+[_-])?(?:query|question|pregunta)|(?:user|human|usuario)(?:[_-]?(?:message|input|prompt|text))?"
)
# As mail quotes them, or as a chat is copied, with a time and a name before each.
_QUOTED_LINES = re.compile(
    r"(?:^(?: {0,3}>+(?=[ \r\n]|[^\W\d_]{2}|i\b)|\[[^\]\n]{0,20}\d:\d\d[^\]\n]{0,20}\] [^:\n]{1,30}: )[^\n]*\n?)+",
    re.MULTILINE,
)
_QUOTATION = re.compile(
    r'(?<![\w"])"(?=\S)[^"]{1,4000}"|[“„][^“”„]{1,4000}[”“]|«[^«»]{1,4000}»|「[^「」]{1,4000}」|`[^`\n]{1,600}`'
    r"|(?<![\w'])'(?=\w)(?:[^'\n]|(?<=\w)'(?=\w)){1,600}'(?!\w)"
)
_FIRST_PERSON = re.compile(
    r"\b(?:i|im|my|me|we|our|yo|mis?|soy|tengo|vivo|je|j'|ich|mein\w*|eu|sou|sono)\b|[我私僕]"
)
_CODE_LINES = re.compile(
    r"(?:^(?:[^\n]*(?:[{}]|\w\);?|[\"'];)|(?: {4}|\t)(?![-*•\d])[^\n]+"
    r"| *(?://|# |/\*|import |def |\w+ = )[^\n]+)\r?(?:\n|\Z)){2,}",
    re.MULTILINE,
)
_CODE_MARK = re.compile(r"[{};=]|\w\(")

_SENDER = r"from|de|von|da|van|od|subject|asunto|objet|betreff|oggetto|assunto|发件人|差出人"
_MAIL = re.compile(
    r"^(?:[-_]{2,20} ?[^\n-]{0,30}(?:forward|original|reenvi|transf|weitergel|ursprung|inoltr|encaminh)[^\n]*"
    r"|[^\n]{0,20}(?:forwarded message|mensaje reenviado):"
    r"|[^\n]{0,60}\d[^\n]{0,120}(?:wrote|escribio|a ecrit|schrieb[^\n]{0,80}|ha scritto|escreveu) ?:[ \r]*$"
    rf"|\**(?:{_SENDER})\** ?[:：][^\n]+\n\**[^\W\d][\w -]{{1,14}}\** ?[:：]"
    r"|(?:from|de|von) ?:[^\n@]{1,80}@|(?:subject|asunto): ?(?:re|fwd?|rv):)",
    re.MULTILINE,
)
_GREETING = re.compile(
    r"^(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|to whom|hola|estimad\w+|querid\w+|buen[oa]s"
    r"|bonjour|chere?|madame|hallo|liebe\w?|sehr geehrte\w?|guten|ola|prezad\w+|car[oa]|ciao|gentile|buongiorno)\b"
    r"[^\n]{0,40}?(?:[,:!.]|[ \r]*$)",
    re.MULTILINE,
)
_SIGN_OFF = re.compile(
    r"(?:^|(?<=[.!?] ))(?:(?:\w+ ){0,2}(?:regards|wishes|sincerely|faithfully|saludos?|abrazos?|gru(?:ss|ß)en?|saluti)"
    r"(?: cordial\w*)?|best|cheers|yours(?: truly)?|love|(?:many )?thanks|thank you|(?:muchas )?gracias|atentamente"
    r"|cordial\w+|atenciosamente)(?:[,.!]?[ \r]*(?:\n(?:[^\n]{1,40}(?:\n|\Z)){0,4}|\Z)|, [\w .]{1,30}$)",
    re.MULTILINE,
)
_THANKS = re.compile(r"(?:many |muchas )?(?:thank|gracias)")
_NAME_LINE = re.compile(
    r"^(?:[-–—] ?)?(?!Thank|Gracias)[A-ZÀ-Þ][^\W\d_]+(?: [A-ZÀ-Þ][^\W\d_]+){0,2}[ \r]*$", re.MULTILINE
)
_HEADER = re.compile(r"\**[^\W\d][\w-]{1,14}\** ?[:：].*")
_MARKED_BLOCK = re.compile(r"(?:^|: )\x00", re.MULTILINE)
_ADDRESS = re.compile(r"[\w.+-]{1,64}@")
_PARAGRAPH = re.compile(r"(?:[^\n]*\S[^\n]*(?:\n|\Z))+")
_SIGNATURE = re.compile(r"(?:[-–—] ?)?[^\W\d_]+(?: [^\W\d_]+){0,2}")
_BREAK = re.compile(r"[:：](?!//)(?=\s|[^\W\d]|\x00)|\n")
_STILL_OPEN = re.compile(r'(?:\[|\(|(?<!\S)")[^\])"]*$')
_POSTSCRIPT = re.compile(r"\s*p\.? ?[sd]\b[^\n]*")
_LONGEST_LEAD_IN = 200
_LONGEST_REQUEST = 300
_LONGEST_LETTER = 2000
# Each is followed to the end of the message, so the last takes all that is left.
_MOST_HANDED_OVER = 12
_MOST_LETTERS = 30


def pasted_spans(text: str) -> tuple[Span, ...]:
    """Returns the pasted stretches, in order and apart."""
    rest, found = plain(text), []
    for finder in _fenced, _labelled, _tagged, _code, _quotations, _mail, _handed_over, _letters, _introduced:
        if spans := list(finder(text, rest)):
            found += spans
            rest = filled(rest, _joined(spans), _TAKEN)
    if not found:
        found += _asked_about_afterwards(text, rest)
    stretches = (trimmed(text, *span) for span in _joined(found))
    return tuple((start, end) for start, end in stretches if start < end)


def filled(text: str, spans: Iterable[Span], mark: str) -> str:
    """Returns the text with every character of the spans, which are in order, replaced by the mark."""
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], mark * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def sentences_apart(text: str, pasted: Iterable[Span]) -> Iterator[tuple[int, int, bool]]:
    """Yields each sentence, cut where pasted text starts or ends, and whether it is pasted."""
    edges = [0, *(edge for span in pasted for edge in span), len(text)]
    for i, left in enumerate(edges[:-1]):
        for start, end in split_sentences(text[left : edges[i + 1]]):
            yield left + start, left + end, i % 2 == 1


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def _fenced(text: str, rest: str) -> Iterator[Span]:
    for pattern in _FENCED, _RULED, _QUOTED_LINES:
        yield from (trimmed(text, *found.span()) for found in pattern.finditer(rest))


def _labelled(text: str, rest: str) -> Iterator[Span]:
    """Yields the context of a retrieval template, which goes on until the question."""
    if (context := _CONTEXT_LABEL.search(rest)) and (question := _QUESTION_LABEL.search(rest, context.end())):
        yield trimmed(text, context.start(), question.start())


def _tagged(text: str, rest: str) -> Iterator[Span]:
    opened: dict[str, int] = {}
    for tag in _TAG.finditer(rest):
        closes, name = tag.groups()
        if not closes:
            opened.setdefault(name, tag.start())
        elif name in opened and not _OWN_TAG.fullmatch(name):
            yield opened.pop(name), tag.end()


def _code(text: str, rest: str) -> Iterator[Span]:
    return (trimmed(text, *run.span()) for run in _CODE_LINES.finditer(rest) if _CODE_MARK.search(run[0]))


def _quotations(text: str, rest: str) -> Iterator[Span]:
    """Yields quoted speech. A title, a nickname or a term in quotation marks is part of the writer's sentence."""
    for found in _QUOTATION.finditer(rest):
        quoted = text[found.start() + 1 : found.end() - 1].strip()
        words = quoted.split()
        is_sentence = len(words) > 2 and (quoted[-1] in ".!?" or len(words) > 7)
        is_title = len(words) < 12 and sum(word[0].isupper() for word in words[1:]) > len(words[1:]) / 2
        speaks = len(quoted) > 5 and _FIRST_PERSON.search(found[0])
        lead_in = _lead_in(rest, 0, found.start())
        if lead_in.endswith(":"):
            introduced = _hands_over(lead_in, ":")
        else:
            introduced = len(words) > 2 and handing_over.names_a_text(lead_in)
        if ((is_sentence or speaks) and not is_title) or introduced:
            yield found.span()


def _mail(text: str, rest: str) -> Iterator[Span]:
    done = count = 0
    while found := _MAIL.search(rest, done):
        count += 1
        done = max(found.end(), _end_of(text, rest, *found.span())) if count < _MOST_LETTERS else len(rest)
        yield found.start(), done


def _handed_over(text: str, rest: str) -> Iterator[Span]:
    """Yields what follows words such as "Translate this:" or "My landlord wrote:"."""
    done = count = 0
    while mark := _BREAK.search(rest, done):
        lead_in, done = _lead_in(rest, done, mark.start()), mark.end()
        if not _hands_over(lead_in, mark[0]) or _STILL_OPEN.search(lead_in):
            continue
        start, end = trimmed(rest, done, len(rest))
        if _ADDRESS.match(rest, start):  # "Laura's email:" can also give her address.
            continue
        if start < end and rest[start] != _TAKEN:  # Else its own marks have shown where it ends.
            inline, count = "\n" not in rest[mark.start() : start], count + 1
            done = _end_of(text, rest, start, start, inline=inline) if count < _MOST_HANDED_OVER else end
            yield start, done


def _hands_over(lead_in: str, mark: str) -> bool:
    if mark == "\n":
        return handing_over.points_ahead(lead_in)
    return handing_over.names_a_text(lead_in) or handing_over.names_its_writer(lead_in)


def _introduced(text: str, rest: str) -> Iterator[Span]:
    """Yields what follows an opening such as "A client wrote to me. What do I say?", if no marks show the text."""
    if _MARKED_BLOCK.search(rest):
        return
    opening = rest[:_LONGEST_REQUEST].partition(_TAKEN)[0]
    for line in re.finditer(r"[^\n]+\n", opening):
        sentences = [opening[left:right] for left, right in split_sentences(opening[: line.end()])]
        if handing_over.introduces_a_text(sentences):
            start, _ = trimmed(rest, line.end(), len(rest))
            yield start, _end_of(text, rest, start, start)
            return


def _letters(text: str, rest: str) -> Iterator[Span]:
    """Yields a letter that begins inside the message. One that opens the message is the writer's own."""
    done, last_sign_off = 0, max((found.start() for found in _SIGN_OFF.finditer(rest)), default=0)
    count = 0
    while greeting := _GREETING.search(rest, done):
        start, done = greeting.span()
        before = re.sub(r"[@#]\w+|^subject:.*", "", rest[max(0, start - _LONGEST_LEAD_IN) : start])
        if len(before.split()) < 3 or _GREETING.fullmatch(before.strip()):
            continue
        if done <= last_sign_off or before.rstrip().endswith((":", "?")):
            count += 1
            done = max(done, _end_of(text, rest, start, done)) if count < _MOST_LETTERS else len(rest)
            yield start, done


def _asked_about_afterwards(text: str, rest: str) -> Iterator[Span]:
    """Yields all that comes before a last line such as "How do I reply to this?"."""
    before, _, last = rest.rstrip().rpartition("\n")
    if not before or len(last) > _LONGEST_REQUEST:
        return
    follows_a_letter = _GREETING.match(before) and _SIGN_OFF.search(before) and not _POSTSCRIPT.match(last)
    if handing_over.points_back(last) or (follows_a_letter and handing_over.asks_about_it(last)):
        yield 0, len(before)


def _lead_in(rest: str, start: int, end: int) -> str:
    """Returns the sentence that ends here, as far as it is on this line."""
    line = rest[max(start, end - _LONGEST_LEAD_IN) : end].rpartition("\n")[2]
    return re.split(r"[.!?] +(?=\S)|\x00", line)[-1].strip()


def _end_of(text: str, rest: str, start: int, body: int, *, inline: bool = False) -> int:
    """Returns where pasted text with no closing mark ends: at its signature, or where the writer speaks again."""
    is_letter = start < body or bool(_GREETING.match(rest[start : start + _LONGEST_LEAD_IN]))
    if end := _end_of_letter(text, rest, body, is_letter=is_letter):
        return postscript.end() if (postscript := _POSTSCRIPT.match(rest, end)) else end
    paragraphs = [trimmed(rest, *found.span()) for found in _PARAGRAPH.finditer(rest, body)]
    if not paragraphs or rest[paragraphs[0][0]] == _TAKEN:
        return paragraphs[0][0] if paragraphs else body
    if inline and not is_letter:
        paragraphs = paragraphs[: 1 if paragraphs[0][1] - start <= _LONGEST_REQUEST else None]
    end = paragraphs[-1][1]
    for left, right in paragraphs[1:]:
        paragraph = rest[left:right]
        if _SIGNATURE.fullmatch(paragraph) and text[left:right].istitle() and left > paragraphs[1][0]:
            return right
        if right == end and len(paragraph) <= _LONGEST_REQUEST and handing_over.asks_about_it(paragraph):
            end = left
    openings = {left for left, _ in paragraphs if not _opens_a_letter(rest, left)}
    for left, right in split_sentences(rest[body:end])[1:]:
        set_apart = body + left in openings or (inline and not is_letter)
        if handing_over.resumes(rest[body + left : body + right], set_apart=set_apart):
            return body + left
    return end


def _end_of_letter(text: str, rest: str, body: int, *, is_letter: bool) -> int | None:
    """Returns the end of the sign-off. Unsigned thanks are none if they open the letter or it is signed further on."""
    end = body
    while sign_off := _SIGN_OFF.search(rest, end):
        start, end = sign_off.start(), _end_of_signature(text, sign_off)
        if "\n" in rest[start:end].strip():
            return end
        if not is_letter:
            return None
        name = _NAME_LINE.search(text, end, end + _LONGEST_LETTER)
        if name and not text[end : name.start()].strip():
            return name.end()
        if not (_THANKS.match(sign_off[0]) and (name or _opens_a_letter(rest, start))):
            return end
    return None


def _opens_a_letter(rest: str, start: int) -> bool:
    """Whether the words here come straight after a greeting or a mail's headers."""
    line = rest[max(0, start - _LONGEST_LEAD_IN) : start].rstrip().rpartition("\n")[2].strip()
    return bool(_HEADER.fullmatch(line) or (_GREETING.fullmatch(line) and len(line.split()) <= 4))


def _end_of_signature(text: str, sign_off: re.Match[str]) -> int:
    """Returns the end of a sign-off and of the names under it, which unlike sentences have no stop."""
    lines = text[slice(*sign_off.span())].splitlines(keepends=True)
    end = sign_off.start() + len(lines[0])
    for line in lines[1:]:
        if len(line.split()) > 2 and line.rstrip().endswith((".", "?", "!")):
            break
        end += len(line)
    return end
