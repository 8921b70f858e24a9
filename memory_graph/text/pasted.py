"""Finds the stretches of a message that its writer pasted or quoted, and did not say.

Marks of their own set most of them off, in any language: fences, tags, quotation marks, mail headers and the form
of a letter. Unmarked text counts only when the writer hands it over, as in "Translate this:".
"""

import re
from collections.abc import Iterable, Iterator

from memory_graph.text import handing_over
from memory_graph.text.letters import GREETING, MAIL, POSTSCRIPT, SIGN_OFF, end_of_letter, opens_a_letter
from memory_graph.text.markup import code, fenced, labelled, tagged
from memory_graph.text.passages import Span
from memory_graph.text.plain import plain
from memory_graph.text.sentences import split_sentences, trimmed

_TAKEN = "\x00"

_QUOTATION = re.compile(
    r'(?<![\w"])"(?=\S)[^"]{1,4000}"|[“„][^“”„]{1,4000}[”“]|«[^«»]{1,4000}»|「[^「」]{1,4000}」|`[^`\n]{1,600}`'
    r"|(?<![\w'])'(?=\w)(?:[^'\n]|(?<=\w)'(?=\w)){1,600}'(?!\w)"
)
_FIRST_PERSON = re.compile(
    r"\b(?:i|im|my|me|we|our|yo|mis?|soy|tengo|vivo|je|j'|ich|mein\w*|eu|sou|sono)\b|[我私僕]"
)

_MARKED_BLOCK = re.compile(r"(?:^|: )\x00", re.MULTILINE)
_ADDRESS = re.compile(r"[\w.+-]{1,64}@")
_PARAGRAPH = re.compile(r"(?:[^\n]*\S[^\n]*(?:\n|\Z))+")
_SIGNATURE = re.compile(r"(?:[-–—] ?)?[^\W\d_]+(?: [^\W\d_]+){0,2}")
_BREAK = re.compile(r"[:：](?!//)(?=\s|[^\W\d]|\x00)|\n")
_PAUSE = re.compile(r"(?<=\w)(?:(?: ?[–—]| --?(?=\s)|\.{3}|…)\s*+|(?P<stop>\.)\s++)(?=\S)")
_STILL_OPEN = re.compile(r'(?:\[|\(|(?<!\S)")[^\])"]*$')
_LONGEST_LEAD_IN = 200
_LONGEST_REQUEST = 300
# Each is followed to the end of the message, so the last takes all that is left.
_MOST_HANDED_OVER = 12
_MOST_LETTERS = 30


def pasted_spans(text: str) -> tuple[Span, ...]:
    """Returns the pasted stretches, in order and apart."""
    rest, found = plain(text), []
    for finder in fenced, labelled, tagged, code, _quotations, _mail, _handed_over, _letters, _introduced:
        if spans := list(finder(text, rest)):
            found += spans
            rest = filled(rest, _joined(spans), _TAKEN)
    if not found:
        found += list(_presented(text, rest)) or _asked_about_afterwards(text, rest)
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
    while found := MAIL.search(rest, done):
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
    done, last_sign_off = 0, max((found.start() for found in SIGN_OFF.finditer(rest)), default=0)
    count = 0
    while greeting := GREETING.search(rest, done):
        start, done = greeting.span()
        before = re.sub(r"[@#]\w+|^subject:.*", "", rest[max(0, start - _LONGEST_LEAD_IN) : start])
        if len(before.split()) < 3 or GREETING.fullmatch(before.strip()):
            continue
        if done <= last_sign_off or before.rstrip().endswith((":", "?")):
            count += 1
            done = max(done, _end_of(text, rest, start, done)) if count < _MOST_LETTERS else len(rest)
            yield start, done


def _presented(text: str, rest: str) -> Iterator[Span]:
    """Yields what follows "Here's the email" after a full stop or a dash, in a message that shows no other text."""
    for pause in _PAUSE.finditer(rest):
        start = pause.end()
        lead_in = _lead_in(rest, 0, pause.start()) + (pause["stop"] or "")
        if handing_over.only_presents(lead_in) and not _ADDRESS.match(rest, start):
            yield start, _end_of(text, rest, start, start, inline="\n" not in pause[0])
            return


def _asked_about_afterwards(text: str, rest: str) -> Iterator[Span]:
    """Yields all that comes before a last line such as "How do I reply to this?"."""
    before, _, last = rest.rstrip().rpartition("\n")
    if not before or len(last) > _LONGEST_REQUEST:
        return
    follows_a_letter = GREETING.match(before) and SIGN_OFF.search(before) and not POSTSCRIPT.match(last)
    if handing_over.points_back(last) or (follows_a_letter and handing_over.asks_about_it(last)):
        yield 0, len(before)


def _lead_in(rest: str, start: int, end: int) -> str:
    """Returns the sentence that ends here, as far as it is on this line."""
    line = rest[max(start, end - _LONGEST_LEAD_IN) : end].rpartition("\n")[2]
    return re.split(r"[.!?] +(?=\S)|\x00", line)[-1].strip()


def _end_of(text: str, rest: str, start: int, body: int, *, inline: bool = False) -> int:
    """Returns where pasted text with no closing mark ends: at its signature, or where the writer speaks again."""
    is_letter = start < body or bool(GREETING.match(rest[start : start + _LONGEST_LEAD_IN]))
    if end := end_of_letter(text, rest, body, is_letter=is_letter):
        return postscript.end() if (postscript := POSTSCRIPT.match(rest, end)) else end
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
    openings = {left for left, _ in paragraphs if not opens_a_letter(rest, left)}
    for left, right in split_sentences(rest[body:end])[1:]:
        set_apart = body + left in openings or (inline and not is_letter)
        if handing_over.resumes(rest[body + left : body + right], set_apart=set_apart):
            return body + left
    return end
