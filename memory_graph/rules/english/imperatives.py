"""Word an English imperative to the agent as a fact about the user."""

import re

from memory_graph.rules.completeness import runs_on
from memory_graph.rules.english.grammar import spelled_out, their, third_person
from memory_graph.rules.occasions import ANSWERING, RECURRING, names_an_occasion
from memory_graph.rules.patterns import as_sentence, pattern, words
from memory_graph.text.language import language_of

_IMPERATIVE = pattern(
    r"(?P<asked>(?:(?:please|(?:can|could|would) you|you (?:should|must|are to)"
    r"|(?:remember|(?:make|be) sure) (?:to|you)"
    r"|I(?:'d| would)? (?:want|need|like|prefer|expect) (?:you to|(?:that|it if) you)),? )*)(?:just )?"
    r"(?P<denied>do not (?:ever )?)?(?P<wish>(?P<adverb>(?:always|never|only) )?(?P<verb>[a-z-]+) (?!that\b).+)"
)
_VERBS = frozenset(
    words(
        """answer reply respond write speak talk explain address call use give show include add keep make be
        provide specify list mention put format avoid stop skip tell state cite quote suggest recommend remind
        confirm highlight summarize summarise translate correct start end break walk stick spell point ask
        leave drop treat name"""
    )
)
# "Ignore my typos" is an imperative, and "Tuesdays suit me" is not.
_OBJECT = pattern(r" (?:me|my|the|an?|any|all|every|each|everything|anything)\b")
# After "always" or "please" any word is taken for an imperative, but those that open a remark: "Never had a reply".
_NO_IMPERATIVE = pattern(
    r"(?:\w+(?<!e)ed|\w{2,}(?<!br)ing|\w+[^su]s|\w+(?<!p)ly|been|had|got|gotten|seen|heard|thought|knew|felt|was|were"
    r"|have|get|mind|again|ever|the|an?|so|too|in|on|at|with|for|my|our|i|we|you|he|she|they|it|this|that|there"
    r"|no|not|all|every\w*|will|would|can|gonna|good|great|nice|happy|glad|sure|know|think|want|need|like|forget)"
)


def as_a_wish(clause: str, outright: bool) -> str | None:
    """Returns None if it is no imperative. An `outright` one came with a "from now on", so it may have any verb."""
    found = _IMPERATIVE.fullmatch(spelled_out(clause))
    if not found:
        return None
    verb, marked = found["verb"].lower(), found["asked"] or found["adverb"] or found["denied"]
    marked = marked or (outright and _OBJECT.match(found.string, found.end("verb")))
    if verb not in _VERBS and (not marked or _NO_IMPERATIVE.fullmatch(verb) or language_of(clause) != "en"):
        return None
    imperative = ANSWERING.split(RECURRING.split(found["wish"])[0])[0]
    if runs_on(re.sub(r"(?i)^(?:always|never|only) |(?:,| and) .*", "", imperative)):
        return None
    wish = re.sub(r"^keep it\b", "keep answers", found["wish"][0].lower() + found["wish"][1:])
    wish = re.sub(r"\byou (\w+)(?<=[a-z])", _by_the_agent, wish) if names_an_occasion(wish) else wish
    wish = their(re.sub(r"\byour ", "", wish))
    return as_sentence(f"Wants the agent {'not ' if found['denied'] else ''}to {wish}")


def _by_the_agent(found: re.Match[str]) -> str:
    return f"the agent {'is' if found[1] == 'are' else third_person(found[1])}"
