"""Tell what a manager teaches from the talk around it. Every function takes plain text."""

import re

from memory_graph.rules.lessons.grammar import WORD, word_set

# These never begin a policy, so they go with or without a comma after them.
_FILLERS = r"""
    ok(?:ay|ey)?|alright|so|oh|ah|u+m+|hmm+|hey|hi(?:[ ]there)?|hello(?:[ ]there)?|yeah|yep|fyi|btw|also|and
    |actually|basically|anyway|please|pls|by[ ]the[ ]way|just[ ]so[ ]you[ ]know|for[ ]your[ ]information
    |for[ ]the[ ]record|from[ ]now[ ]on|going[ ]forward|i[ ]meant?(?:[ ]that)?|no[ ]wait
    |(?:(?:can|could)[ ]you[ ](?:please[ ])?)?(?:remember|note|(?:keep|bear)[ ]in[ ]mind)[ ]that
    |(?:just[ ])?(?:remember|don'?t[ ]forget|do[ ]not[ ]forget)(?:[ ](?:that|to)|(?=[ ](?:we|our|you)\b))
    |(?:keep|bear)[ ]in[ ]mind|(?:be|make)[ ]sure[ ](?:to|you)
    |i(?:[ ]want|[ ]need|'d[ ]like)[ ]you[ ]to(?![ ](?:know|remember))
    |(?:you[ ](?:should|need[ ]to|must)|i[ ](?:want|need)[ ]you[ ]to)[ ](?:know|remember)(?:[ ]that)?
    |i[ ]forgot[ ]to[ ](?:say|mention|tell[ ]you)(?:[ ]that)?|(?:one[ ]more|another|one[ ]last)[ ]thing
    |hola|oye|pues|y|ademas|por[ ]cierto|por[ ]favor|porfa|en[ ]realidad|a[ ]ver|o[ ]sea|mejor[ ]dicho
    |a[ ]partir[ ]de[ ]ahora|de[ ]ahora[ ]en[ ]adelante|(?:otra|una[ ]ultima)[ ]cosa|una[ ]cosa[ ]mas
    |(?:recuerda|recorda|recuerde|acuerdate(?:[ ]de)?|acordate(?:[ ]de)?|no[ ]olvides|ten[ ]en[ ]cuenta|apunta
       |anota|ojo|(?:quiero|para)[ ]que[ ]sepas|(?:debes|tienes[ ]que)[ ]saber|te[ ](?:cuento|comento|aviso)
       |(?:olvide|se[ ]me[ ]olvido|se[ ]me[ ]olvidaba)[ ]decirte|queria[ ]decir|quise[ ]decir)[ ]que
"""
# These can also begin one ("Right of withdrawal", "No pets"), so they go only before a pause.
_ASIDES = r"""
    correction|update|important|reminder|note|remember|listen|look|well|right|now|no|nope|yes|wait|sorry|oops
    |first|second|third|next|finally|lastly|plus|new[ ](?:rule|policy)|rule(?:[ ]\d+)?|scratch[ ]that
    |my[ ]mistake
    |heads[ ]up|to[ ]be[ ]clear|correccion|actualizacion|importante|recordatorio|nota|recuerda|ojo|mira
    |bueno|vale
    |si|perdon|perdona|espera|primero|segundo|tercero|por[ ]ultimo|entonces|tambien|me[ ]equivoque
    |nueva[ ](?:regla|norma)
"""
_LEAD_IN = re.compile(
    rf"(?:{_FILLERS})(?:[,:;!.]*[ ]+|[,:;!.]*$)|(?:{_ASIDES})[ ]?(?:[,:]|[ ][-–—])[ ]*", re.VERBOSE
)
_DECORATION = re.compile(r"(?:\d{1,2}[.)] +|[^\w\"'“«¿(@#$€£+]|[#+]+ )*")
_PHRASE = re.compile(r"([^,:;]{1,60})[,:;] +")
_SIGN_OFF = re.compile(
    r"(?:,? +(?:thanks|thank you|please|btw|fyi|gracias|por favor|porfa)"
    r"|, *¿?(?:ok(?:ay)?|got it|understood|alright|by the way|vale|entendido|de acuerdo|eh|por cierto"
    r"|(?:(?:can|could) you |please )?(?:remember|note) (?:that|this)|recuerdalo|apuntalo"
    r"|no lo olvides))[.!?]*$"
)
_SAYING = re.compile(r"\b(?:say|with|di|decir|con|las)$")
_CLOSING_QUESTION = re.compile(
    r",? ¿|, (?=(?:what|how|any|anything|do you|can you|could you|is that|did you)\b)"
)
_QUESTION = re.compile(
    r"¿|(?:what|which|who|why|where|when|how(?: \w+)?)(?:'s| (?:time |else )?(?:is|are|do|does|did|can|should"
    r"|would|will|have|about))\b|(?:do|does|did|can|could|would|will|should|are|is|have) (?:you|we|i|it|there"
    r"|they|that)\b|(?:does|is|are) (?:the|our)\b|(?:cual|cuales|cuanto|cuanta|cuantos|cuantas|a que hora"
    r"|por que|sabes|entiendes|que (?:sabes|tal|hora|horario|es|dirias|has|haces|pasa))\b"
)
_ABOUT_TRAINING = re.compile(
    r"\b(?:(?:teach|train|test|quiz)(?:ing)? you"
    r"|let'?s (?:start|begin|try|see|do|go|move|test|continue|talk|get)"
    r"|(?:this|today'?s) (?:training|lesson)|you(?:'ve| have)? learn(?:ed|t)"
    r"|(?:ensenar|entrenar|probar|explicar)te|te (?:voy a|quiero|vamos a) (?:ensenar|entrenar|probar|explicar"
    r"|contar|dar|hacer)|has aprendido|(?:este|el) entrenamiento de hoy)\b"
    r"|^(?:(?:now|ahora) )?(?:(?:tell|show|give) me|let me"
    r"|i(?:'ll| will|'m going to) (?:tell|give|ask|explain|be back)"
    r"|repeat (?:that|what|back)|(?:forget|ignore) (?:that|what i|my last)|pretend|summari[sz]e what"
    r"|never ?mind"
    r"|dime|cuentame|muestrame|repite lo|repiteme|resumeme|dejame|olvida (?:eso|lo)|olvidalo|imagina que"
    r"|empecemos|sigamos|vamos a (?:empezar|seguir|probar|ver|practicar|repasar))\b"
)
# A sentence made of nothing but these says nothing about the business.
_SMALL_TALK = word_set(
    """a about adios afternoon again ahora algunas all alright am amazing an and anota anotalo answer any
    anything aprendes aprendiendo apunta apuntalo aqui are asi awesome ayuda basta been better bien boss
    brilliant buen buena buenas bueno buenos bye chao cheers claro como con continuamos continue cool
    correct correcto cosa cosas couple covers creo cuantas day de dia dias did do doing done down el else
    encanta enough entendido entendiste entrenamiento equivocas eres es eso esta estas esto estupendo
    evening everything exactly exacto excelente excellent far fast fenomenal few fine first following for
    genial get getting go going good goodbye got gracias great guarda guardala guardalo gusta ha haces
    haciendo haha has hasta have hecho hello help here here's hey hi hola hope how hoy i i'm idea impressive
    incorrect incorrecto is it it's its jaja jajaja job just keep know la las later learn learning lesson
    listo lo lol lot lovely luego mal manager manana mas me mejor mil more morning much muchas muchisimas
    mucho muy nada need new nice night no noches nope normas nos not note now nuestras nuevas of oh ok okay
    one other our par perdon perfect perfecto please policies policy politicas por probando pronto prueba
    que quick quite rapido ready really recuerda reglas remember reply respuesta right rule rules said save
    see seguimos session should si siguiente so solo some son soon sorry sounds start still store sure tal
    tardes te test testing thank thanks that that's thats the there these thing things think this time to
    today todo tomorrow trabajo training tu un una unas understood up updates vale van vas vemos very wait
    want was we'll we're well what wonderful work wow wrong y ya yeah yep yes you you're your yours"""
)
_LONGEST_SIGN_OFF = 48


def teaching_span(words: str, start: int, end: int) -> tuple[int, int]:
    """The part of a sentence that is left without its list mark, lead-ins and sign-off."""
    while (after := _after_lead_in(words, start, end)) > start:
        start = after
    if words.endswith("?", start, end) and (asked := _CLOSING_QUESTION.search(words, start, end)):
        opening = words[start : asked.start()]
        # In "si llueve, ¿abrimos?" the first half is part of the question.
        if len(opening.split()) > 2 and not re.match(
            r"(?:if|when|for|about|si|cuando|para|sobre)\b", opening
        ):
            end = asked.start()
    while found := _SIGN_OFF.search(words, max(start, end - _LONGEST_SIGN_OFF), end):
        if _SAYING.search(words, max(start, found.start() - 8), found.start()):
            break
        if not found[0].startswith(",") and re.search(r"\b(?:say|di)\b", words[max(start, end - 80) : end]):
            break
        end = found.start()
    return start, end


def after_fillers(words: str, start: int, end: int) -> int:
    """Where a clause begins once its "oh", "also" or "remember that" is passed."""
    while found := _LEAD_IN.match(words, start, end):
        start = found.end()
    return start


def is_question(words: str) -> bool:
    return words.rstrip("!. ").endswith("?") or bool(_QUESTION.match(words))


def is_chatter(words: str) -> bool:
    """Greetings, thanks, praise and talk about the training itself."""
    return _is_small_talk(words) or bool(_ABOUT_TRAINING.search(words))


def _is_small_talk(words: str) -> bool:
    return all(word in _SMALL_TALK for word in WORD.findall(words))


def _after_lead_in(words: str, start: int, end: int) -> int:
    for pattern in (_DECORATION, _LEAD_IN):
        if (found := pattern.match(words, start, end)) and found.end() > start:
            return found.end()
    phrase = _PHRASE.match(words, start, end)
    if phrase and is_chatter(phrase[1]) and not _sets_the_scene(phrase[1]):
        return phrase.end()
    return start


def _sets_the_scene(phrase: str) -> bool:
    """In "tomorrow, we close at 2" the first word is small talk by itself and yet part of the policy."""
    return bool(
        re.match(r"(?:for |por |solo )?(?:today|tomorrow|this (?:morning|evening)|hoy|manana|la )", phrase)
    ) and (len(phrase.split()) < 4)
