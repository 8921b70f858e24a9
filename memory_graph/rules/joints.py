"""Find where one clause of a sentence ends and the next begins."""

import re
from collections.abc import Iterator

from memory_graph.rules.english import grammar as english
from memory_graph.rules.english.words import ADVERB, IRREGULAR_PAST, RELATIVE
from memory_graph.rules.fillers import LEAD_IN
from memory_graph.rules.known_names import are_of_a_kind
from memory_graph.rules.patterns import CAPITAL, TITLE, pattern
from memory_graph.rules.references import names_a_relative
from memory_graph.rules.spanish import grammar as spanish
from memory_graph.rules.spanish.words import RELATIVE as PARIENTE

# No one states a fact in a longer clause, and the bound keeps every pattern's cost constant.
LONGEST_CLAUSE = 240
LOOKAHEAD = 70
_JOINT = pattern(
    r"(?P<firm> ?[;¿¡\[] ?| \(|[)\]] ?| ?[-–—]{1,3} |—|(?<!\w)–|–(?=I\b|(?-i:[a-z]))|: |\.{2,} ?"
    r"|,? (?:even though|but|because|cause|cuz|although|(?<=, )which|pero|porque|asi que|ya que|aunque|sino que"
    r"|por lo que|por eso) )"
    r"|,? (?:and|so|since|as|plus|then|though|y|e|pues|entonces|que es|&) |,[ ,]*(?![ ,]|\d{3})"
    r"| (?=(?:i'?m|i (?:am|live|work|need|want|have an?)|soy|tengo|vivo en|me llamo)\b)"
)
_SUBORDINATOR = pattern(
    r"\b(?:that|when|where|while|if|whether|what|how|why|who|until|before|after|once|soon|like|think|guess"
    r"|know|sure"
    r"|and|or|than|now|do|que|cuando|donde|si|como|cuanto|no|ya|yo|lo|la|le|los|las|ni|tambien|solo|ahora"
    r"|aun|todavia|siempre|nunca)$"
)
_NEW_CLAUSE = pattern(
    rf"(?:(?:{ADVERB}|{english.FRONTED}|ahora|ademas|yes|no|si),? )?(?:(?:i|we|he|she|it|they|you|there"
    rf"|that)(?:'\w+)?|im|ive|its"
    r"|(?:my|our|his|her|the|this) (?:[\w'-]+ ){1,4}?(?:is|are|was|has|have|will|does|got|went|\w+n'?t"
    r"|(?:love|like|hate|live|work|need|want|say|play|eat)s?)"
    rf"|(?:my|our|his|her) (?:{RELATIVE}) (?-i:[a-z]{{2,}}(?:s|ed))(?= \w)"
    r"|(?:can|could|would|will|do|does|did|is|are|should) (?:you|i|we|it|there|that|this|the)|what|what's"
    r"|how|where|any|anything|please|thanks|thank|let|let's"
    r"|if|unless|not sure|don'?t|never mind|no need|looking|need|want|just|maybe|hope|so|make sure|keep|send"
    r"|tell|show|give|recommend|suggest|right\?|no \w+ please"
    r"|(?:a )?(?:mis?|nuestr[oa]s?|su) (?:\w+ ){1,4}?(?:es|son|fue|esta|tiene|vive|trabaja|se|le|no|dice|odia"
    r"|come|estudia)"
    r"|(?:no )?(?:me|te|se|le|nos) \w+|que (?:me|te|tal|\w+s\b)|cual|puedes?|podrias?|tienes|tienen|hay"
    r"|por favor|gracias|si|es|son|esta|fue|tiene|dime|quisiera|queria|nada de|ojala)\b"
)
_SHARED_SUBJECT = pattern(
    rf"(?:{ADVERB} )*(?:(?:am|is|are|have|has|do not|don'?t|doesn'?t|can'?t|cannot|never|no longer"
    rf"|(?:live|love|hate|prefer|enjoy|own|speak|teach|eat|wear|like|dislike|avoid|refuse|need|will)s?"
    rf"|{IRREGULAR_PAST}|moved|started|adopted|joined|signed) \w|(?:work|run|play|drive|take|go|cycle|study"
    rf"|drink|use|walk|coach|volunteer|commute|swim)(?:e?s)? (?:an?|the|at|as|in|for|to|from|my|every|on"
    rf"|\w+ (?:on|every|at|shifts))\b"
    r"|(?:often|still|usually|rarely) [a-z]+(?<!ing) \w|allergic |work nights|play \w|(?:been|lived|worked) )"
)
# "And my son too" is a statement of its own, with its verb left out.
_ECHO = pattern(
    r"(?=(?:also|tambien|tampoco) |yo \w|(?:[\w'-]+ ){1,4}"
    r"(?:tambien|tampoco|(?:too|as well|also|n?either|igual|not|no|si|\d+)\b(?! \w)))"
    r"(?:also |tambien |tampoco )?(?:a )?"
    rf"(?:me|my|our|his|her|yo|mis?|sus?|nuestr\w+|nosotr\w+|ell[oa]s?|el(?= tam)|{CAPITAL}[a-z]+(?! \d)"
    rf"|(?:the|el|la|los|las) (?:{RELATIVE}|{PARIENTE}))\b"
)
# So is "and my parents in Italy", unless it goes on with a list of relatives.
_GAPPED = pattern(rf"(?:my|our|mis?) (?:{RELATIVE}|{PARIENTE}) \w")
# A verb that has no object yet takes the next clause as one: "I hope I have a boy".
_AWAITS_AN_OBJECT = pattern(rf"(?:i (?:{ADVERB} )*(?!mean)[a-z]+|my \w+ \w+(?:ed|s))(?: me)?")
_PROMISING = pattern(r"'ll\b|\b(?:will|promise|prometo|comprometo|(?:voy|vamos) a|\w+[aei]r(?:e|emos))\b")
_LABEL = pattern(r"\b(?:number|id|reference|user ?name|usuario|numero de \w+)$")
_FRONTED = pattern(rf"{english.FRONTED}|{spanish.FRONTED}|(?:I|we) promise")
_RELATION = pattern(
    rf"(?:{english.RELATION.replace('P<about>', ':')}|{spanish.RELATION.replace('P<about>', ':')}),?|me"
)


def pieces_of(text: str, bare: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """Each stretch between two joints, with the joint before it."""
    joint_before = ""
    for joint in _JOINT.finditer(bare, start, end):
        if joint.start() - start > LONGEST_CLAUSE:
            break
        left = bare[start : joint.start()]
        right = slice(joint.end(), min(end, joint.end() + LOOKAHEAD))
        if _separates(joint, left, bare[right], text[right]):
            yield joint_before, start, joint.start()
            joint_before, start = joint[0], joint.end()
    yield joint_before, start, end


def _separates(joint: re.Match[str], left: str, right: str, right_as_written: str) -> bool:
    if joint["firm"]:
        # "My email is: ...", "Order number: 5" and "(555) 010" go on with the same statement.
        mark = joint[0].strip()
        return not (
            re.search(r"(?i)\b(?:is|es|are|son)$", left)
            or (mark == ":" and _LABEL.search(left))
            or (mark in ("(", "-", "–") and re.match(r"[$€£]?\d", right))
            or (mark == ")" and "(" in left)
        )
    lead_in = LEAD_IN.match(left)
    left = left[lead_in.end() :] if lead_in else left
    if _FRONTED.fullmatch(left) or _RELATION.fullmatch(left):
        return False
    if re.match(r"(?i)soy\b", right) and re.match(r"(?i)(?:i|im|we|my|our|allergic)\b", left):
        return False  # The bean, and not the Spanish verb.
    if not joint[0].strip():
        if re.match(rf"(?=I ){TITLE}", right):  # As in "my favourite book is I Am Legend".
            return False
        if _SUBORDINATOR.search(left[-12:]) or _AWAITS_AN_OBJECT.fullmatch(left):
            return False
        return bool(re.match(r"(?i)(?:i|im|my|mi)\b", left)) or spanish.opens_with_verb(left)
    if joint[0].strip(" ,") in ("as", "since", "so") and left.endswith(("soon", "long", "ever")):
        return False
    if joint[0] == " since " and re.match(r"(?i)i was\b", right):
        return False
    if joint[0].strip(" ,") == "so":
        return "," in joint[0] or not re.match(r"(?i)much|many|far|that\b|\w+\W*$", right)
    if (
        joint[0].strip(" ,") in ("and", "y")
        and _PROMISING.search(left)
        and not re.match(r"(?i)(?:i|we|my|mi|you)\b", right)
    ):
        return False
    return _echoes(left, right) or opens_a_clause(right, right_as_written)


def _echoes(left: str, right: str) -> bool:
    """Whether someone else is said to do the same. In "French and German too" a list goes on instead."""
    if _GAPPED.match(right) and not names_a_relative(left):
        return True
    return bool(_ECHO.match(right)) and not are_of_a_kind(
        left.rpartition(" ")[2], right.partition(" ")[0].rstrip(",")
    )


def opens_a_clause(bare: str, as_written: str) -> bool:
    return bool(_NEW_CLAUSE.match(bare) or _SHARED_SUBJECT.match(bare) or spanish.opens_with_verb(as_written))
