"""Check that a clause is one whole statement.

A rule recognises only how a clause begins, and the rest is copied into the fact. That is safe when the rest is
a plain phrase, and not when it is cut short or runs on into another statement.
"""

import re

from memory_graph.rules.english.words import ADVERB, VERB
from memory_graph.rules.patterns import any_of, pattern, unaccented

_CUT_SHORT = re.compile(
    r" (?:to|of|and|or|but|not|the|an?|my|our|with|for|from|than|since|so|very|because|when|if|about|by"
    r"|de|del|y|o|pero|con|para|por|que|el|la|los|las|una?|mis?|muy)$"
)
# A stretched word, a doubled one, or a hesitation.
_STUMBLE = re.compile(r"(?:^| )(?:[a-z]*([a-z])\1\1[a-z]*|([a-z]+) \2|u[hm]|erm|eh)(?:[ ,]|$)")
# What a verb or a subject may properly follow inside one statement.
_SUBORDINATE = pattern(r" (?:that|who|which|where|when|whenever|while|since|until|before|after)\b")
_SECOND_STATEMENT = re.compile(
    r"(?<![\w.@-])(?:I|we|he|she|they|theyre|thats|(?<!\d )am|is|are|was|were|has|had|does|did|will|would|cannot"
    r"|could|should|whats?|hows?|why|wheres|please|pls|dont|cant|wont|(?:is|has|have|did|does)nt|looking for"
    r"|(?<!to )(?<!, )(?:have|do|can|need|want|not(?! to be )))(?![\w@-]|\.\w)"
)
# A determiner follows a verb or a linking word. Straight after a noun it opens something new: "in Dallas the box…".
_LINK = any_of(
    """about above across after against all along and around as at behind below between both but by down during except
    for from half in including inside into like near not of off on onto only or out outside over past quite than
    through to towards under up via with within without \\w+ing \\w+ly"""
)
_LOOSE_DETERMINER = re.compile(
    rf" (?!{_LINK} )(?<!to )[\w']+ (?:the|an?|my|any) (?!(?:day|night|week|month|year|lot|bit|little|most)\b)"
)
# After a comma, three words that neither list nor qualify are a remark: "a Kindle, battery drains fast".
_REMARK = re.compile(
    rf", (?!{_LINK} |{ADVERB} |an? |e\.g|such |called |named )(?!.* (?:and|or) )(?:[a-z]+ ){{2}}[a-z]"
)
_SECOND_VERB = re.compile(
    rf"(?:,| and| or) (?:{ADVERB} )*{VERB} (?!and\b|or\b)"
    rf"|, {VERB}$| and (?:{ADVERB}|never) [a-z]+(?<!ing)(?<!ed)\b"
)
_OWN_VERB = pattern(
    r"my .*? (?:is|are|has|does|went)(?: not)?\b|(?:(?:have|can|cannot|will|was|were|be) )*\S+"
)


def is_whole(clause: str) -> bool:
    """Whether the clause ends where a statement can end, with its brackets and quotes closed."""
    bare = unaccented(clause)
    paired = all(bare.count(left) == bare.count(right) for left, right in ("()", "[]", "“”"))
    return paired and bare.count('"') % 2 == 0 and not (_CUT_SHORT.search(bare) or _STUMBLE.search(bare))


def runs_on(core: str) -> bool:
    """Whether the core of an English statement goes on to a second subject or verb."""
    verb = _OWN_VERB.match(core)
    main = _SUBORDINATE.split(core[verb.end() if verb else 0 :])[0]
    # After an infinitive, as in "to swim and play chess", a bare verb is right as it stands.
    has_second_verb = bool(_SECOND_VERB.search(re.split(r" to [a-z]", main)[0]))
    return has_second_verb or any(
        sign.search(main) for sign in (_SECOND_STATEMENT, _LOOSE_DETERMINER, _REMARK)
    )
