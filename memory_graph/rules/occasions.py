"""The words that say when a standing wish applies."""

from memory_graph.rules.patterns import pattern, unaccented

# An occasion that comes again in later conversations: "whenever we discuss money", "cuando te pida una receta".
RECURRING = pattern(
    r"\b(?:(?:when(?:ever)?|if|(?:every|each|any) ?time) (?:I|we)(?:'m|'re| am| are| ever)? "
    r"(?:ask|talk|discuss|mention|request|bring|say|type|writ|past|send|shar|enquir|inquir|have (?:a )?question)\w*"
    r"|(?:whenever|(?:every|each|any) ?time) you|when(?:ever)? [\w ]{1,40} comes? up"
    r"|(?:for|on|in|with) (?:any|all|every) (?:\w+ )?questions? (?:about|on|regarding)"
    r"|(?:cuando|siempre que|cada vez que) (?:yo )?(?:te |le |me )?"
    r"(?:pregunte|pida|consulte|hable|hablemos|mencione|diga|escriba|mande|envie|des|expliques|recomiendes)"
    r"|si (?:te |le )(?:pregunto|pido|consulto|digo|escribo))\b"
)
# One that may be meant only for the answer at hand.
ANSWERING = pattern(
    r"\bwhen (?:it comes to|(?:you(?:'re| are)? )?(?:answer|repl|explain|discuss|talk|recommend|suggest|giv|writ)\w*)"
    r"|\bal (?:responder|contestar|explicar|hablar|recomendar)"
)
OCCASION_FIRST = pattern(
    r"(?P<occasion>(?:when|whenever|if|every|each|any|anytime|for|cuando|siempre que|cada vez|si|al) [^,]+), (.+)"
)


def names_an_occasion(sentence: str) -> bool:
    """Whether it says when a wish applies. Such a sentence is read whole, since neither half stands alone."""
    bare = unaccented(sentence)
    return bool(RECURRING.search(bare) or ANSWERING.search(bare))
