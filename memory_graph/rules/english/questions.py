"""Turn an English question and its short answer into the statement that they make together."""

import re

from memory_graph.rules.english.grammar import spelled_out, third_person
from memory_graph.rules.english.words import JOB, NUMBER
from memory_graph.rules.patterns import pattern

_WHAT = r"(?:what|which)"
_YOU = r"(?:usually |normally |currently )?"
# A question, the form of its answer, and the statement: {0} is the answer, and the rest are the question's groups.
OPEN_QUESTIONS = [
    (r"how old are you", rf"({NUMBER})(?: years(?: old)?)?", "I am {0} years old"),
    (r"how old is your (.+)", rf"({NUMBER})(?: years(?: old)?)?", "my {1} is {0} years old"),
    (r"how tall are you", r"(\d.*)", "my height is {0}"),
    (r"how much do you weigh", r"(\d.*)", "I weigh {0}"),
    (r"how much (?:do you want to|can you|would you like to) spend(.*)", r"(.*\d.*)", "I can spend {0}{1}"),
    (r"how many (.+) do you have", rf"({NUMBER})", "I have {0} {1}"),
    (
        rf"{_WHAT} size (\w+) do you {_YOU}(?:wear|take|need)",
        r"(?:size |an? )?(.+)",
        "I wear size {0} in {1}",
    ),
    (
        rf"{_WHAT} size (?:are you|do you {_YOU}(?:wear|take))( in \w+|)",
        r"(?:size |an? )?(.+)",
        "I wear size {0}{1}",
    ),
    (rf"(?:where|{_WHAT} (?:city|town|country)) do you {_YOU}live(?: in)?", r"(?:in )?(.+)", "I live in {0}"),
    (
        rf"(?:where|{_WHAT} (?:city|town|country)) are you (?:based|located)(?: in)?",
        r"(?:in )?(.+)",
        "I live in {0}",
    ),
    (rf"(?:where|{_WHAT} (?:city|town|country)) are you from", r"(?:from )?(.+)", "I am from {0}"),
    (
        r"where do you work|who do you work for",
        r"(?:at |for )?(?!home|from|in |remotely)(.+)",
        "I work at {0}",
    ),
    (r"what do you do(?: for (?:a living|work))?", rf"(?:an? )?((?:\w+ )?{JOB})", "I work as a {0}"),
    (r"(?:what|how) (?:should|shall|can|may) I call you", r"(?:just )?(.+)", "I go by {0}"),
    (r"what are you allergic to", r"(.+)", "I am allergic to {0}"),
    (rf"{_WHAT} languages? do you speak", r"(.+)", "I speak {0}"),
    (
        rf"{_WHAT} (?:\w+ of )?(?:car|bike|phone|laptop|model) do you (drive|ride|have|own|use)",
        r"(?:an? )?(.+)",
        "I {1} a {0}",
    ),
    (
        rf"{_WHAT} (?:kind of |type of )?(?:\w+) do you (prefer|like|play)(?: best| most)?",
        r"(.+)",
        "I {1} {0}",
    ),
    (
        r"how (?:do you prefer|would you like) to be contacted",
        r"(?:by |via )?(.+)",
        "I prefer to be contacted by {0}",
    ),
    (r"when(?: is|'s) your (.+)", r"(?:on )?(.*\d.*)", "my {1} is on {0}"),
]
ATTRIBUTE = pattern(
    rf"(?:{_WHAT}(?:'s| is)|(?:can|could|may) I (?:please )?(?:have|get|ask(?: for)?|take)"
    r"|(?:(?:can|could|would) you (?:please )?|please )(?:tell me|give me|send(?: me| us)?|share|provide|confirm)"
    r"|(?:I|we)(?:'ll| will| just)? need|what about) your (?P<name>[\w' -]+?)"
    rf"|your (?P<name2>[\w' -]+?)|{_WHAT}(?:'s| is) the (?P<name3>\w+ (?:number|reference|id))"
    rf"|{_WHAT} (?P<name4>\w+ size) (?:are you|do you {_YOU}(?:wear|take))"
)
CHOICE = pattern(
    rf"(?:do you prefer|{_WHAT}(?: \w+)? do you prefer[,:]) (?P<one>[\w' -]+?),? or (?P<other>[\w' -]+)"
)
_POLAR = pattern(
    r"(?P<verb>are|do|can|have) you (?P<rest>.+)|(?P<verb2>is|does) (?P<who>your \w+) (?P<rest2>.+)"
)
_OPEN_ALLERGY = pattern(
    r"(?:do you have |have you got )?any (?:\w+ )?allergies.*|are you allergic to anything.*"
)


def yes_or_no(question: str, *, yes: bool) -> str | None:
    """The statement that "yes" or "no" makes: "Do you smoke?" gives "I do not smoke"."""
    if _OPEN_ALLERGY.fullmatch(question):
        kind = re.search(r"(?i)any (\w+ |)allergies", question)
        return f"I {'have' if yes else 'have no'} {kind[1] if kind else ''}allergies"
    found = _POLAR.fullmatch(re.sub(r" from us$", "", spelled_out(question)))
    if not found or re.search(
        r"(?i)\b(?:I|me|my|we|us|our|or|not|never|you)\b", found["rest"] or found["rest2"]
    ):
        return None
    verb, rest = (found["verb"] or found["verb2"]).lower(), found["rest"] or found["rest2"]
    if yes and verb in ("do", "does"):
        verb, _, rest = rest.partition(" ")
        verb = third_person(verb) if found["who"] else verb
    elif not yes:
        verb = "cannot" if verb == "can" else f"{verb} not"
    said = f"{found['who'] or 'I'} {re.sub('^are', 'am', verb)} {rest}".strip()
    return re.sub(r"\byour\b", "my", re.sub(r"\bany " if yes else r"\bstill ", "", said))


def detail(question: str, answer: str) -> str | None:
    """The statement made by what follows a "yes", or stands for it: "Any allergies?" "Peanuts"."""
    if _OPEN_ALLERGY.fullmatch(question):
        return f"I am allergic to {answer.removeprefix('to ')}"
    if re.fullmatch(r"(?i)do you have (?:any )?(?:pets|kids|children)", question):
        return f"I have {answer}"
    return None
