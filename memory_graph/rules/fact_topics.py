"""The topic of a fact that a builder wrote, so that the rules can notice when a user contradicts it."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache

from memory_graph.model.vocabulary import Role
from memory_graph.rules import extract_by_rules
from memory_graph.rules.candidates import Candidate, Utterance

_ANY_DAY = datetime(2000, 1, 1, tzinfo=UTC)
_SUBJECT = re.compile(
    r"^(?:(?:the )?(?:user|customer)|he|she|el usuario|la usuaria|el cliente|la clienta) ", re.I
)
_OWNER = re.compile(r"^(?:(?:the )?(?:user|customer)['’]s|his|her|their) ", re.I)
_WISH = re.compile(r"(?:wants the (?:agent|assistant) (not )?to|(quiere) que el (?:agente|asistente)) ", re.I)
_IRREGULAR = {"is": "I am", "has": "I have", "does": "I do", "doesn't": "I don't", "can't": "I can't"}
_IRREGULAR |= {"es": "Soy", "tiene": "Tengo", "está": "Estoy", "le": "Me", "su": "Mi", "se": "Me"}


def topic_of(text: str, now: datetime) -> tuple[str | None, str | None]:
    """Returns the topic and its value."""
    for found in _readings(text, now):
        if len(found) == 1 and found[0].topic:
            return found[0].topic, found[0].value
    return None, None


def main_tags_of(text: str) -> set[str]:
    """Returns the first tag of each fact that the rules read in the text, such as "home" or "taste"."""
    return {each.tags[0] for each in next(filter(None, _readings(text, _ANY_DAY)), ()) if each.tags}


def stand_together(text: str, other: str) -> bool:
    """Whether each affirms another thing of one kind, such as two tastes or two allergies."""
    first, second = _affirmed(text), _affirmed(other)
    return bool(first and second and first[0] == second[0] and first != second)


@lru_cache(maxsize=4096)  # A user's facts are compared again with each new one.
def _affirmed(text: str) -> tuple[str, str] | None:
    topic, value = topic_of(text, _ANY_DAY)
    kind, _, thing = (topic or "").partition(":")
    return (kind, thing) if thing and value == "yes" else None


def _readings(text: str, now: datetime) -> Iterator[Sequence[Candidate]]:
    """The rules read only the first person, so the text is turned into that, in each likely way."""
    for guess in _in_the_first_person(text):
        yield extract_by_rules([Utterance("", Role.USER, guess, now)], []).candidates


def _in_the_first_person(text: str) -> Iterator[str]:
    text = _SUBJECT.sub("", _OWNER.sub("My ", text))
    yield text
    if wish := _WISH.match(text):
        opening = "A partir de ahora, " if wish[2] else "From now on, do not " if wish[1] else "From now on, "
        yield opening + text[wish.end() :]
    negation, (first, _, rest) = "", text.partition(" ")
    if first.lower() == "no":
        negation, (first, _, rest) = "No ", rest.partition(" ")
    if verb := _IRREGULAR.get(first.lower()):
        yield f"{negation}{verb} {rest}"
    yield f"I {first.lower().removesuffix('s')} {rest}"
    yield f"{negation}{first[:-1]}o {rest}"
    yield f"My {text}"
    # A name may stand where "the user" would.
    second, _, rest = rest.partition(" ")
    yield f"{_IRREGULAR.get(second, 'I ' + second.removesuffix('s'))} {rest}"
    yield f"{second[:-1]}o {rest}"
