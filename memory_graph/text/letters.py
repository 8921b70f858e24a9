"""The form of a letter or a mail: its headers, greeting, sign-off and signature. The patterns take `plain` text."""

import re

_SENDER = r"from|de|von|da|van|od|subject|asunto|objet|betreff|oggetto|assunto|发件人|差出人"
MAIL = re.compile(
    r"^(?:[-_]{2,20} ?[^\n-]{0,30}(?:forward|original|reenvi|transf|weitergel|ursprung|inoltr|encaminh)[^\n]*"
    r"|[^\n]{0,20}(?:forwarded message|mensaje reenviado):"
    r"|[^\n]{0,60}\d[^\n]{0,120}(?:wrote|escribio|a ecrit|schrieb[^\n]{0,80}|ha scritto|escreveu) ?:[ \r]*$"
    rf"|\**(?:{_SENDER})\** ?[:：][^\n]+\n\**[^\W\d][\w -]{{1,14}}\** ?[:：]"
    r"|(?:from|de|von) ?:[^\n@]{1,80}@|(?:subject|asunto): ?(?:re|fwd?|rv):)",
    re.MULTILINE,
)
GREETING = re.compile(
    r"^(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|to whom|hola|estimad\w+|querid\w+|buen[oa]s"
    r"|bonjour|chere?|madame|hallo|liebe\w?|sehr geehrte\w?|guten|ola|prezad\w+|car[oa]|ciao|gentile|buongiorno)\b"
    r"[^\n]{0,40}?(?:[,:!.]|[ \r]*$)",
    re.MULTILINE,
)
SIGN_OFF = re.compile(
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
POSTSCRIPT = re.compile(r"\s*p\.? ?[sd]\b[^\n]*")
_LONGEST_LINE = 200
_LONGEST_LETTER = 2000


def end_of_letter(text: str, rest: str, body: int, *, is_letter: bool) -> int | None:
    """Returns the end of the sign-off. Unsigned thanks are none if they open the letter or it is signed further on."""
    end = body
    while sign_off := SIGN_OFF.search(rest, end):
        start, end = sign_off.start(), _end_of_signature(text, sign_off)
        if "\n" in rest[start:end].strip():
            return end
        if not is_letter:
            return None
        name = _NAME_LINE.search(text, end, end + _LONGEST_LETTER)
        if name and not text[end : name.start()].strip():
            return name.end()
        if not (_THANKS.match(sign_off[0]) and (name or opens_a_letter(rest, start))):
            return end
    return None


def opens_a_letter(rest: str, start: int) -> bool:
    """Whether the words here come straight after a greeting or a mail's headers."""
    line = rest[max(0, start - _LONGEST_LINE) : start].rstrip().rpartition("\n")[2].strip()
    return bool(_HEADER.fullmatch(line) or (GREETING.fullmatch(line) and len(line.split()) <= 4))


def _end_of_signature(text: str, sign_off: re.Match[str]) -> int:
    """Returns the end of a sign-off and of the names under it, which unlike sentences have no stop."""
    lines = text[slice(*sign_off.span())].splitlines(keepends=True)
    end = sign_off.start() + len(lines[0])
    for line in lines[1:]:
        if len(line.split()) > 2 and line.rstrip().endswith((".", "?", "!")):
            break
        end += len(line)
    return end
