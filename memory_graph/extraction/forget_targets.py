"""Finds the facts and the earlier words that a request to forget is about."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from memory_graph.entailment.framing import Words
from memory_graph.model.conversations import Message
from memory_graph.model.memories import Memory
from memory_graph.model.vectors import unpack_vectors
from memory_graph.rules.candidates import ForgetRequest, Span
from memory_graph.rules.english.words import RELATIVE
from memory_graph.rules.fact_topics import main_tags_of
from memory_graph.rules.spanish.words import RELATIVE as PARIENTE
from memory_graph.services import Services
from memory_graph.text.plain import plain
from memory_graph.text.sentences import split_sentences
from memory_graph.text.terms import content_terms, terms

_MOST_JUDGED = 12
_FOLLOWS = 0.5
_RELATED = 0.25
_FAR_FETCHED = 0.1
_SHORTEST_ROOT = 5
_AND = re.compile(r" (?:and|or|y|ni) (?:that |que |(?=(?:my|mis?|where|donde) ))", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r",? (?:and|y) |, ", re.IGNORECASE)
# "My trip to Spain and Portugal" and "my mother and father's house" each name one thing.
_ONE_NAME = re.compile(r"\b(?:to|in|at|of|for|with|a|en|con|para)\b.* (?:and|y) |(?:and|y) \w+['’]s\b", re.I)
_CLAUSE = re.compile(r"(?:(?![,;:] | (?:and|but|y|pero) ).)+", re.IGNORECASE)
_SOMEONE_ELSES = re.compile(
    rf"(?:\b(?:my|our|their|his|her|mis?|sus?|el|la)|'s) (?:\w+ )??({RELATIVE}|{PARIENTE})\b"
)
# "The brakes work" tells of nobody's job.
_OF_A_THING = re.compile(
    r"\W*(?:the|it|this|that|these|those|el|la|los|las|es[eao]|est[eao])\b(?!.*\b(?:I|we|me|my|yo|nos|mis?)\b)",
    re.IGNORECASE,
)


class _Detail(NamedTuple):
    """Something that people ask for by a name, and that a fact says with a verb."""

    tag: str
    verbs: frozenset[str]


_DETAILS = {
    term: _Detail(tag, content_terms(verbs))
    for tag, names, verbs in (
        ("home", "address city location home live", "lives moved vive mudó"),
        ("home", "direccion ciudad ubicacion domicilio vivo", "lives moved vive mudó"),
        ("work", "job employer workplace occupation profession work", "works trabaja occupation"),
        ("work", "empleo empresa profesion trabajo", "works trabaja occupation"),
        ("identity", "age edad", "old años"),
        ("identity", "name nombre", "called llama"),
    )
    for term in terms(names)
}


async def facts_meant(services: Services, request: ForgetRequest, facts: Sequence[Memory]) -> set[str]:
    """Returns the ids of the facts that the request's subject states or names."""
    meant: set[str] = set()
    for subject in _subjects(request):
        if not request.is_statement:
            meant |= _facts_named(subject, facts)
            continue
        nearness = await _nearness(services, subject, facts)
        near = sorted((f for f in facts if nearness[f.id] >= _RELATED), key=lambda f: -nearness[f.id])
        for fact in near[:_MOST_JUDGED]:
            if _same_people(subject, _bare(fact)) and await _states(services, subject, _as_sentence(fact)):
                meant.add(fact.id)
    return meant


def facts_spared(request: ForgetRequest, facts: Sequence[Memory]) -> list[Memory]:
    """Returns the facts that the request's exception names. If it has one that names none, the essential ones."""
    if not request.spared:
        return []
    named = {id for name in _listed(request.spared) for id in _facts_named(name, facts)}
    return [fact for fact in facts if (fact.id in named if named else fact.essential)]


async def related_facts(
    services: Services, words: str, named: Sequence[Memory], facts: Sequence[Memory]
) -> set[str]:
    """Returns the ids of those facts, `named` by a model, that the request's words can be about.

    Words that single out some of the user's `facts` are about no others. A cosine can only rule out the far-fetched.
    """
    telling = {term for term in content_terms(words) if len(term) >= _SHORTEST_ROOT}
    if singled_out := {fact.id for fact in facts if _shared(telling, _bare(fact))}:
        return singled_out & {fact.id for fact in named}
    return {
        id for id, nearness in (await _nearness(services, words, named)).items() if nearness >= _FAR_FETCHED
    }


async def words_meant(services: Services, request: ForgetRequest, said: Sequence[Message]) -> list[Span]:
    """Returns the clauses of earlier messages, given latest first, that state or name the request's subject."""
    meant = []
    for subject in _subjects(request):
        found = list(_clauses_naming(subject, said, request.evidence))
        for i, (span, clause) in enumerate(found):
            unjudged = not request.is_statement or i >= _MOST_JUDGED
            if unjudged or (await services.entailment.judge_one(clause, subject)).entails > _FOLLOWS:
                meant.append(span)
    return meant


def _subjects(request: ForgetRequest) -> list[str]:
    parts = _AND.split(request.subject)
    return parts if request.is_statement else [name for part in parts for name in _listed(part)]


def _listed(names: str) -> list[str]:
    return [names] if _ONE_NAME.search(names) else _BETWEEN_NAMES.split(names)


def _facts_named(name: str, facts: Sequence[Memory]) -> set[str]:
    return {fact.id for fact in facts if _names(name, _bare(fact), *fact.tags, fact.topic or "")}


def _clauses_naming(subject: str, said: Sequence[Message], request: Span) -> Iterator[tuple[Span, str]]:
    wanted = content_terms(subject)

    def is_named(text: str) -> bool:
        return (wanted == _shared(wanted, text) or not _OF_A_THING.match(text)) and _names(subject, text)

    for message in said:
        text = message.text[: request.start] if message.id == request.message_id else message.remembered_text
        for sentence in split_sentences(text) if _has_keywords(subject, text) else ():
            for clause in _CLAUSE.finditer(text, *sentence):
                if is_named(clause[0]):
                    yield Span(message.id, *clause.span()), clause[0]


async def _states(services: Services, subject: str, fact: str) -> bool:
    """Whether either follows from the other, as "I have a dog" does from "Has a dog called Rex"."""
    pairs = (f"{subject}.", fact), (fact, Words(f"{subject}.").as_premise())
    return any(each.entails > _FOLLOWS for each in await services.entailment.judge(pairs))


async def _nearness(services: Services, words: str, facts: Sequence[Memory]) -> dict[str, float]:
    """Returns each fact's cosine with the words, plus 1 if they share a keyword."""
    if not facts:
        return {}
    [vector], wanted = await services.embedder.embed([words]), content_terms(words)
    return {
        fact.id: float(unpack_vectors(fact.vector, 1)[0] @ vector) + bool(_shared(wanted, _bare(fact)))
        for fact in facts
    }


def _names(subject: str, text: str, *labels: str) -> bool:
    has_keywords = _has_keywords(subject, " ".join([text, *labels]))
    return has_keywords and _same_people(subject, text) and not _in_another_sense(subject, text)


def _in_another_sense(subject: str, text: str) -> bool:
    """Whether the rules read the text as about something else: "my name" is not in "Has a dog called Rex"."""
    wanted = content_terms(subject)
    if len(wanted) != 1 or not (detail := _DETAILS.get(min(wanted))):
        return False
    tags = main_tags_of(text.strip())
    return bool(tags) and detail.tag not in tags


def _has_keywords(subject: str, text: str) -> bool:
    """Whether the text has each of the subject's keywords, or a verb that says it."""
    wanted = content_terms(subject)
    others = wanted - _shared(wanted, text)
    return bool(wanted) and all(term in _DETAILS and _shared(_DETAILS[term].verbs, text) for term in others)


def _same_people(subject: str, text: str) -> bool:
    """Whether the text is about no relative whom the subject leaves out: "my allergy" is not "my son's"."""
    return content_terms(" ".join(_SOMEONE_ELSES.findall(plain(text)))) <= content_terms(subject)


def _bare(fact: Memory) -> str:
    return fact.text.removeprefix(f"{fact.speaker}: ").replace(fact.speaker or "The user", "The user")


def _as_sentence(fact: Memory) -> str:
    text = _bare(fact)
    return (
        text if re.search(r"(?i)\b(?:user|usuari[oa])\b", text) else f"The user {text[0].lower()}{text[1:]}"
    )


def _shared(wanted: Iterable[str], text: str) -> set[str]:
    """Returns the wanted keywords that the text has. "Allergy" and "allergic" differ only in how their stems end."""
    said = content_terms(text)
    long = [term for term in said if len(term) >= _SHORTEST_ROOT and term.isalpha()]

    def is_akin(term: str) -> bool:
        return len(term) >= _SHORTEST_ROOT and any(term.startswith(x) or x.startswith(term) for x in long)

    return {term for term in wanted if term in said or is_akin(term)}
