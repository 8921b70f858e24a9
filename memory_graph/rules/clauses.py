"""Cut a message into clauses, keeping only those that the speaker asserts in their own voice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from memory_graph.rules.correction_cues import CLEAR_CUE, CUE, REWORDING
from memory_graph.rules.english import grammar as english
from memory_graph.rules.english.words import ADVERB, IRREGULAR_PAST, RELATIVE
from memory_graph.rules.patterns import CAPITAL, any_of, pattern, unaccented
from memory_graph.rules.spanish import grammar as spanish
from memory_graph.rules.spanish.words import RELATIVE as PARIENTE
from memory_graph.text.sentences import split_sentences

# No one states a fact in a longer clause, and the bound keeps every pattern's cost constant.
LONGEST_CLAUSE = 240
_LOOKAHEAD = 70

_QUOTED = re.compile(
    r'```.{0,20000}?```|"[^"]{1,600}"|“[^“”]{1,600}”|«[^«»]{1,600}»|^ ?>[^\n]*'
    r"|(?<!\w)'(?=\w)(?:[^'\n]|'(?=\w)){1,300}'(?!\w)",
    re.DOTALL | re.MULTILINE,
)
_JOINT = pattern(
    r"(?P<firm> ?[;¿¡\[] ?| \(|[)\]] ?| ?[-–—]{1,3} |[–—]|: |\.{2,} ?"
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
    r"|(?:my|our|his|her|the|this) (?:[\w'-]+ ){1,4}?(?:is|are|was|has|have|will|does|\w+n'?t"
    r"|(?:love|like|hate|live|work|need|want|say|play|eat)s?)"
    rf"|(?:my|our|his|her) (?:{RELATIVE}) (?-i:[a-z]{{2,}}(?:s|ed))(?= \w)"
    r"|(?:can|could|would|will|do|does|did|is|are|should) (?:you|i|we|it|there|that|this|the)|what|what's"
    r"|how|where|any|anything|please|thanks|thank|let|let's"
    r"|if|unless|not sure|don'?t|never mind|no need|looking|need|want|just|maybe|hope|so|make sure|keep|send"
    r"|tell|show|give|recommend|suggest|right\?|no \w+ please"
    r"|(?:a )?(?:mis?|nuestr[oa]s?|su) (?:\w+ ){1,4}?(?:es|son|esta|tiene|vive|trabaja|se|le|no|dice|odia"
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
    r"(?=(?:also|tambien|tampoco) |yo (?:al?|en|de) |(?:[\w'-]+ ){1,4}"
    r"(?:tambien|tampoco|(?:too|as well|also|n?either|igual|not|no|si|\d+)\b(?! \w)))"
    r"(?:also |tambien |tampoco )?(?:a )?"
    rf"(?:me|my|our|his|her|yo|mis?|sus?|nuestr\w+|nosotr\w+|ell[oa]s?|el(?= tam)|{CAPITAL}[a-z]+(?! \d)"
    rf"|(?:the|el|la|los|las) (?:{RELATIVE}|{PARIENTE}))\b"
)
_PROMISING = pattern(r"'ll\b|\b(?:will|promise|prometo|comprometo|(?:voy|vamos) a|\w+[aei]r(?:e|emos))\b")
_LEAD_IN = pattern(
    r"(?:[\W_]*?(?:@\w+|\d\d?(?=[.)] )|"
    + any_of(
        """hi hello hey(?:_there)? hi_there good_(?:morning|afternoon|evening) ok okay yes yeah yep yup nope
        sure well oh ah um hmm so and but also plus anyway actually honestly btw by_the_way fyi ps tbh lol
        haha wow (?:so_)?sorry_(?:about|for|to_hear)_(?:that|this|the_\\w+) from_now_on going_forward
        lo_(?:siento|sentimos|lamento)(?:_mucho)? thanks thank_you sorry great cool perfect alright right now then since
        as(?=_(?:i|we|my)\\b(?!_(?:said|mentioned|told))) (?:quick_)?(?:background|question|one)
        one_more_thing for_what_it'?s_worth believe_it_or_not nah just_to_(?:let_you_know|be_clear)
        (?:you_should|please|just)_know(?:_that)? (?:por_)?si_(?:te_)?(?:sirve|ayuda) because unfortunately
        sadly luckily personally basically of_course no_problem no_worries don'?t_worry just_so_you_know
        (?:just_)?(?:a_)?heads[-\\s]up for_(?:the_record|context|reference|your_information) to_be_honest
        in_fact guess_what (?:good|big|great)_news (?:quick_)?update correction these_days at_the_moment
        (?:please_)?(?:remember|note|keep_in_mind|bear_in_mind|don'?t_forget)(?:_that)? given_that now_that
        (?:as|like)_i_(?:said|mentioned|told_you)(?:_before|_earlier)? (?:just_)?f(?:yi|wiw) hiya
        i_(?:should|must|forgot_to|want(?:ed)?_to)_(?:probably_|also_)?(?:mention|add|tell_you|let_you_know)(?:_that)?
        (?:the_)?(?:only_)?(?:problem|trouble|catch|reason|truth)_is(?:_that)?
        (?:el_problema|lo_que_pasa|la_cosa)_es_que
        (?:debo|olvide|se_me_olvido|queria)_(?:decir|comentar|mencionar|avisar|contar)(?:te|le)?_que
        if_(?:it|that)_(?:helps|matters) turns_out rest_assured the_thing_is you_know i_mean hola
        buenas(?:_tardes|_noches)? buenos_dias vale bueno pues oye mira claro perfecto genial listo gracias
        perdona? disculpa y pero ademas por_cierto la_verdad(?:_es_que)? es_que en_realidad de_hecho o_sea
        ojo jaja\\w* sinceramente de_acuerdo por_supuesto entendido dale
        (?:te|le)_(?:cuento|comento|aviso)_que resulta_que
        (?:recuerda|ten_en_cuenta|no_olvides|tenga_en_cuenta)_que para_que_(?:lo_)?sepas?(?:_que)? ya_que
        dado_que como_(?:ya_)?(?:te_|le_)?(?:dije|comente)
        como(?=_(?:soy|tengo|vivo|trabajo|estoy|no|me)\\b) no_te_preocupes (?:no|si)(?=,) por_ahora
        de_momento a_partir_de_ahora de_ahora_en_adelante"""
    )
    + r")\b(?!')){0,8}[\W_]*"
)
_SIGN_OFF = pattern(
    r"(?:[ ,]+(?:(?<!is )(?<!es )[@#][a-z]\w*|btw|by the way|lol|haha\w*|though|tho|too|as well|actually"
    r"|fyi|tbh|thanks|please|anyway"
    r"|you know|(?<=, )(?:sorry|perdon)"
    r"|unfortunately|honestly|por cierto|jaja\w*|jeje\w*|gracias|por favor|la verdad|tambien|eh|xd))*"
    r"(?:[^\w%€$£+#]|_)*$"
)
_NOT_ASSERTED = pattern(
    r"^(?:if|unless|si|say|assuming|in case|en caso|when i (?:win|grow|retire)|maybe|perhaps|quizas?|tal vez"
    r"|a lo mejor|igual)\b"
    r"|\b(?:what if|imagin[ea]\w*|suppos(?:e|ing)|let'?s say|hypothetical\w*|wish|dreamt|dreamed|ojala"
    r"|supon\w+|digamos|pongamos"
    r"|sone|hipotetic\w+|for example|por ejemplo|in (?:my|the|this|a|another|an ideal) (?:dreams?|story"
    r"|novel|game|play|life|world)"
    r"|en (?:mi|el|la|un|otra) (?:suenos?|novela|juego|cuento|vida|mundo))\b"
)
_REPORTED = pattern(
    r"\b(?:said|says?|saying|told|tells|wrote|writes|reads|claims?|claimed|thinks?|thought|believes?"
    r"|assumes?|assumed|asked|heard"
    r"|according to|not true|not like|lied?|dij[eo]|dijeron|dicen?|decia|dicho|escribio|segun|cree[ns]?|creo"
    r"|piensan?|pregunto"
    r"|no es (?:cierto|verdad|que)|mentira|pone que)\b"
)
_CONTRAST = pattern(r"\b(?:but|pero|so|asi que)\b|;")
# These set the rest of the message in someone else's voice.
_PRETENDING = pattern(r"\b(?:pretend|role-?play|finge|finjamos)\b")
# So do these, unless the text that they hand over was found to be pasted, and so has a known end.
_STAGED = pattern(
    rf"{_PRETENDING.pattern}|\b(?:translate|proofread|rewrite|repeat after|traduce\w*|traducir|corrige|reescribe"
    r"|(?:write|escribe\w*) (?:me )?(?:an?|una?|this|esto))\b|\b(?:wrote|said|says|reads|escribio|dijo|dice"
    r"|message|mensaje):$|^\W*(?:subject|asunto)\W*:|\b(?:here'?s|here is) an? (?:\w+ )?(?:draft|template"
    r"|sample|example)"
)
# `Utterance.own_words` leaves a line break for each character that was pasted.
_PASTED_GAP = re.compile(r"\s*\n{4}")
_RETRACTED = pattern(
    r"\b(?:(?:just|only|i'?m) (?:kidding|joking)|jk|yeah,? right|said no one|(?:es|era) (?:una )?broma"
    r"|es mentira)\b|\bnot!"
)
# A cue, and the words after it that may stand in for some before it.
_CORRECTION = pattern(
    rf"(?:(?<=[,;.!…(\n–—-])\s{{0,4}}| (?={CLEAR_CUE}))(?P<cues>{CUE}{{1,5}}+)"
    rf"(?:(?:it'?s|it is|that'?s|es|son|era) (?=(?:el |la |en |in )?(?:\d|{CAPITAL})))?"
    r"(?P<new>(?:[^,;.!?\n]|[.,](?=\w)){1,70})"
)
_LONGEST_CORRECTION = 6
_MOST_CORRECTIONS = 5
# What follows an apology that corrects nothing.
_EXCUSE = pattern(r"(?:for|about|to|if|but|forgot|por|que|pero|olvide)\b|¿")
_SHAPES = (re.compile(r"\d"), re.compile(r" [A-Z][a-z]"))
_REQUEST = pattern(r"(?:can|could|would) you |(?:me )?(?:puedes?|podrias?) ")
_CHECKING = pattern(r"(?:\bright|correct|verdad|\bno|cierto)\?+$")
_CONDITION = pattern(
    r"\b(?:if|unless|provided|as long as|si|siempre que|a menos que)\b(?! (?:that|it) (?:helps|matters))"
)
_LABEL = pattern(r"\b(?:number|id|reference|user ?name|usuario|numero de \w+)$")
_FRONTED = pattern(rf"{english.FRONTED}|{spanish.FRONTED}|(?:I|we) promise")
_RELATION = pattern(
    rf"(?:{english.RELATION.replace('P<about>', ':')}|{spanish.RELATION.replace('P<about>', ':')}),?|me"
)


@dataclass(frozen=True, slots=True)
class Clause:
    start: int
    end: int
    text: str
    # It follows another in its sentence, whose subject it may share.
    continues: bool
    conditional: bool
    sentence: str


def asserted_clauses(text: str) -> list[Clause]:
    bare, sentences = _own_sentences(text)
    clauses: list[Clause] = []
    for start, end in sentences:
        corrections = _corrections(text, bare, start, end)
        if len(corrections) <= _MOST_CORRECTIONS:
            clauses += reduce(_uncorrected, corrections, list(_clauses_of(text, bare, start, end)))
    return clauses


def is_corrected(text: str, start: int, end: int) -> bool:
    """Whether the sentence at these offsets is corrected, as "Leeds" is by "sorry, York"."""
    return bool(_corrections(text, unaccented(text[: end + LONGEST_CLAUSE]), start, end))


def asserted_sentences(text: str) -> Iterator[Clause]:
    """Yields each short sentence in the speaker's own voice as one clause, its conditions included."""
    bare, sentences = _own_sentences(text)
    for start, end in sentences:
        sentence = bare[start:end]
        if len(sentence) > LONGEST_CLAUSE or "\x00" in sentence:
            continue
        lead_in, sign_off = _LEAD_IN.match(sentence), _SIGN_OFF.search(sentence)
        left, right = start + (lead_in.end() if lead_in else 0), start + (sign_off.start() if sign_off else 0)
        if left < right and ("?" not in sentence or _REQUEST.search(sentence)):
            yield Clause(left, right, " ".join(text[left:right].split()), False, False, sentence)


def _own_sentences(text: str) -> tuple[str, list[tuple[int, int]]]:
    """Returns the text without accents or quoted speech, and its sentences that are neither staged nor taken back."""
    # A short quoted title still shows in its clause.
    bare = _QUOTED.sub(_blanked, unaccented(text))
    sentences: list[tuple[int, int]] = []
    for start, end in split_sentences(bare):
        sentence = bare[start:end]
        if retracted := _RETRACTED.search(sentence):
            if retracted.start() < _LOOKAHEAD // 5:
                sentences[-1:] = []
            continue
        staged = _STAGED.search(sentence)
        if not _CHECKING.search(sentence[-_LOOKAHEAD:]):
            sentences.append((start, start + staged.start() if staged else end))
        if staged and (_PRETENDING.search(sentence) or not _PASTED_GAP.match(bare, end)):
            break
    return bare, sentences


def _corrections(text: str, bare: str, start: int, end: int) -> list[re.Match[str]]:
    """Returns the corrections that are in a sentence or open the next."""
    near = _CORRECTION.finditer(bare, start + 1, end + LONGEST_CLAUSE)
    return [found for found in near if found.start() <= end + 1 and _replaces(found, text)]


def _replaces(correction: re.Match[str], text: str) -> bool:
    """Whether a cue takes something back. After a mere "sorry" a phrase does, and a whole statement does not."""
    new = correction["new"].strip()
    if _EXCUSE.match(new) or _LEAD_IN.fullmatch(new):
        return False
    is_statement = (
        len(new.split()) > _LONGEST_CORRECTION
        or re.search(r"\b(?:is|are|was|were)\b", new)
        or _opens_a_clause(new, text[slice(*correction.span("new"))])
    )
    return not is_statement or bool(re.search(REWORDING, correction["cues"], re.IGNORECASE))


def _uncorrected(clauses: list[Clause], correction: re.Match[str]) -> list[Clause]:
    """Returns the clauses that it cannot be about. A number corrects a number, and a name a name."""
    before = [each for each in clauses if each.start < correction.start()]
    shape = next((each for each in _SHAPES if each.search(f" {correction['new']}")), None)
    meant = [each for each in before if shape and shape.search(unaccented(each.text))] or before
    return [
        each
        for each in clauses
        if each.start >= correction.end() or (each.end <= correction.start() and each not in meant)
    ]


def _blanked(quoted: re.Match[str]) -> str:
    is_title = len(quoted[0]) < 40 and not re.search(
        r"(?i)\b(?:i|im|my|me|mi|soy|tengo|vivo)\b|[\n>]", quoted[0]
    )
    return ("X" if is_title else "\x00") * len(quoted[0])


def _clauses_of(text: str, bare: str, start: int, end: int) -> Iterator[Clause]:
    pieces = list(_pieces(text, bare, start, end))
    is_question = "?" in bare[max(start, end - 4) : end]
    sentence, reported = bare[start:end][: 2 * LONGEST_CLAUSE], False
    for index, (joint, left, right) in enumerate(pieces):
        if right - left > LONGEST_CLAUSE:
            return
        lead_in = _LEAD_IN.match(bare, left, right)
        left = lead_in.end() if lead_in else left
        clause = bare[left:right]
        asks = "¿" in joint or (is_question and index == len(pieces) - 1)
        if asks and not _REQUEST.match(clause):
            return
        if _NOT_ASSERTED.search(clause) and not text[left:right].lower().startswith("sí"):
            return
        reported = bool(_REPORTED.search(clause)) or (reported and not _CONTRAST.search(joint))
        sign_off = _SIGN_OFF.search(clause)
        right = left + sign_off.start() if sign_off else right
        if left < right and not reported and "\x00" not in clause:
            after = pieces[index + 1][1] if index + 1 < len(pieces) else end
            conditional = _CONDITION.search(clause) or _CONDITION.match(bare, after, end)
            said = " ".join(text[left:right].split())
            yield Clause(left, right, said, index > 0, bool(conditional), sentence)


def _pieces(text: str, bare: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    """Each stretch between two joints, with the joint before it."""
    joint_before = ""
    for joint in _JOINT.finditer(bare, start, end):
        if joint.start() - start > LONGEST_CLAUSE:
            break
        left = bare[start : joint.start()]
        right = slice(joint.end(), min(end, joint.end() + _LOOKAHEAD))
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
            or (mark in ("(", "-") and right[:1].isdigit())
            or (mark == ")" and "(" in left)
        )
    lead_in = _LEAD_IN.match(left)
    left = left[lead_in.end() :] if lead_in else left
    if _FRONTED.fullmatch(left) or _RELATION.fullmatch(left):
        return False
    if not joint[0].strip():
        return not _SUBORDINATOR.search(left[-12:]) and bool(
            re.match(r"(?i)(?:i|im|my|mi)\b", left) or spanish.opens_with_verb(left)
        )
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
    return bool(_ECHO.match(right)) or _opens_a_clause(right, right_as_written)


def _opens_a_clause(bare: str, as_written: str) -> bool:
    return bool(_NEW_CLAUSE.match(bare) or _SHARED_SUBJECT.match(bare) or spanish.opens_with_verb(as_written))
