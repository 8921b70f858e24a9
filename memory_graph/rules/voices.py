"""The words that put a statement in a supposed world, or in someone else's voice."""

from memory_graph.rules.fillers import LEAD_IN
from memory_graph.rules.patterns import pattern
from memory_graph.rules.spanish.grammar import opens_with_verb

_IN_FICTION = (
    r"(?:in|en|^for|^para) (?:my|our|the|this|a|mi|el|la|una?|est[ea]) (?:\S+ )?(?:dreams?|story|novel|game|play"
    r"|scenario|campaign|demo|suenos?|novela|juego|cuento|escenario)"
)
NOT_ASSERTED = pattern(
    r"^(?:if|unless|si|say|assuming|in case|en caso|when i (?:win|grow|retire)|maybe|perhaps|quizas?|tal vez"
    r"|a lo mejor|igual)\b|\b(?:what if|imagin[ea]\w*|suppos(?:e|ing)|let'?s say|hypothetical\w*|wish|dreamt|dreamed"
    r"|ojala|supon\w+|digamos|pongamos|sone|hipotetic\w+|for example|por ejemplo|ideally|idealmente"
    rf"|(?:in|en) (?:my|the|this|a|another|an ideal|mi|el|la|un|otra) (?:life|world|vida|mundo)|{_IN_FICTION})\b"
)
REPORTED = pattern(
    r"\b(?:said|says?|saying|told|tells|wrote|writes|reads|claims?|claimed|thinks?|thought|believes?|assumes?|assumed"
    r"|asked|heard|according to|not true|not like|lied?|dij[eo]|dijeron|dicen?|decia|dicho|escribio|segun|cree[ns]?"
    r"|creo|piensan?|pregunto|no es (?:cierto|verdad|que)|mentira|pone que)\b"
)
# These set the rest of the message in a supposed world, or in someone else's voice.
PRETENDING = pattern(
    r"\b(?:pretend|role-?play|finge|finjamos|juguemos|let'?s (?:play|say|assume|imagine|suppose)|my character"
    r"|mi personaje|writing (?:this )?for my|(?:you (?:can|could|might)|puedes|podrias) (?:say|decirle))\b"
    r"|^(?:\w+, )?(?:imagin(?:e|a|ate|emos)(?! m[yi] )|suppose|assume|say(?= i\b)|hypothetically"
    rf"|supon(?:gamos)?|digamos|pongamos|{_IN_FICTION}(?=,))\b"
)
# So do these, unless the text that they hand over was found to be pasted, and so has a known end.
STAGED = pattern(
    rf"{PRETENDING.pattern}|\b(?:translate|proofread|rewrite|repeat after|traduce\w*|traducir|corrige|reescribe"
    r"|(?:write|draft|escribe\w*|redacta\w*) (?:me )?(?:an?|una?|this|esto|my \w+'s))\b"
    r"|\b(?:wrote|said|says|reads|escribio|dijo|dice|message|mensaje):$|^\W*(?:subject|asunto)\W*:"
    r"|\b(?:here'?s|here is) an? (?:\w+ )?(?:draft|template|sample|example)"
)
_LABELLED = pattern(r"(?P<label>[^:]{1,60}): (?P<said>(?P<speaker>(?:i|im|my|we|yo|mi)\b)?.{1,70})")
_OWN_LABEL = pattern(
    r"\b(?:i|im|me|my|we|us|our|yo|mis?|te|not[ae]s?|context\w*|problem\w*|issue|situa\w+|news|noticias?|info\w*"
    r"|things?|cosas?|facts?|datos?|details?|detalles?|important\w*|reminder|pregunta|duda|steps?|pasos?|plan"
    r"|edit|p\.s|thanks|all?erg\w+|diet\w*|health|salud)\b"
)


def names_another_voice(sentence: str) -> bool:
    """Whether a label gives its "I" to someone else: "Customer:" and "Test case:" do, and "Note:" does not."""
    found = _LABELLED.match(sentence)
    if not found or not (found["speaker"] or opens_with_verb(found["said"])):
        return False
    label = found["label"]
    return not (LEAD_IN.fullmatch(label) or _OWN_LABEL.search(label) or opens_with_verb(label))
