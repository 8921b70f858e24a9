"""Chat shorthand and requests that state a fact, rewritten as the full statement they stand for."""

import re

from memory_graph.rules.english.words import JOB, TRAIT
from memory_graph.rules.patterns import EMAIL, NAME, PHONE, pattern, unaccented
from memory_graph.rules.spanish import words as spanish

_CHANNEL = r"(?:e-?mail|text|sms|whatsapp|phone|telegram)"
_CANAL = r"(?:correo(?: electronico)?|e-?mail|sms|whatsapp|telefono|telegram|mensaje)"
_IDENTIFIER = (
    r"(?:order|booking|ticket|case|account|customer|tracking|serial) (?:number|id|reference)|user ?name"
)
_IDENTIFICADOR = r"numero de (?:pedido|reserva|cliente|socio|seguimiento|serie)|(?:nombre de )?usuario"
_GIVEN_NAME = (
    rf"(?!(?:\w+day|tomorrow|back|later|asap|now|ok|okay|fine|good|sorry|done|here|ready|sure|not|so|in|out"
    rf"|home|\w{{3,}}(?:ish|ese|ing)"
    rf"|vegan[oa]?|vegetarian[oa]?|{TRAIT}|{JOB}|{spanish.TRAIT})\b)(?-i:(?:Dra?\.? )?[A-Z][a-z]+(?:"
    rf" [A-Z][a-z]+){{0,2}})"
)
_SHORTHAND = [
    (pattern(source), template)
    for source, template in [
        (rf"(?:i'?m|i am|this is(?= \w+(?: \w+)? from )) ({_GIVEN_NAME})(?:,.*| from .+)?", "I am called {}"),
        (r"(?:i'?m|i am) (\d\d)", "I am {} years old"),
        (rf"((?:born and raised|born) in {NAME})", "I was {}"),
        (rf"(?:the )?({_IDENTIFIER})(?::| is:?)? (#?\S*\d\S*)", "my {} is {}"),
        (rf"(?:el )?({_IDENTIFICADOR})(?::| es:?)? ((?:el )?#?\S*\d\S*)", "mi {} es {}"),
        (
            r"(?!(?:it|this|that|he|she|they)\b)((?:[\w'-]+ ){0,3}[\w'-]+) (is|are) (my favou?rite \w+(?: \w+)?)",
            "{2} {1} {0}",
        ),
        (
            r"((?:just|recently|finally) (?:moved|got|bought|adopted|started|signed|turned|graduated"
            r"|retired) .+)",
            "I {}",
        ),
        (r"((?:moved|relocated) to .+|live in .+|work (?:at|as|from) .+|(?:don'?t|can'?t) eat .+)", "I {}"),
        (r"(been (?:living|working|vegan|vegetarian|playing|learning) .+)", "I have {}"),
        (r"((?:allergic to|based in|originally from) .+|lactose intolerant)", "I am {}"),
        (r"((?:not )?an? (?:big |huge )?fan of .+)", "I am {}"),
        (r"i (?:don'?t|do not) want to (?:spend|go) (?:more than|over|above) (.+)", "I can spend up to {}"),
        (r"(vegan|vegetarian|diabetic|co?eliac) here", "I am {}"),
        (rf"({JOB}) here", "I am a {}"),
        (rf"(?:as|being) (an? (?:[\w-]+ )?(?:{JOB}|vegan|vegetarian|diabetic))", "I am {}"),
        (
            r"(?:the )?((?:new |max )?budget(?:'s| is| for| went| has) .+|name'?s? (?:is )?\w+"
            r"|shoe size is .+)",
            "my {}",
        ),
        (
            r"(?:(?:let'?s |please )?(?:make|raise|bump|change|lower) (?:the|my) budget(?: up)?(?: to)?"
            r"|budget:?) (\S*\d.*)",
            "my budget is {}",
        ),
        (
            r"(?:(?:please )?(?:don'?t|do not) call me \w+, )?"
            r"(?:(?:(?:you )?can(?: you)?|please|just|always|everyone|people"
            rf"|friends) )*calls? me ({_GIVEN_NAME})(?:,? not \w+| instead.*)?",
            "I go by {}",
        ),
        (
            r"(?:(?:please|(?:can|could) you) )*(?:(?:don'?t|do not|not|never)(?: ever)? call me"
            r"|(?:stop|quit) calling me|i (?:don'?t|do not|no longer) (?:go by|(?:want to be|like being) called)) "
            rf"({_GIVEN_NAME})(?: any ?more| again)?",
            "I prefer not to be called {}",
        ),
        (rf"(?:you can |please )?(?:reach|contact|email) me (?:at|on) ({EMAIL})", "my email is {}"),
        (rf"(?:you can |please )?(?:reach|contact) me (?:at|on) ({PHONE})", "my phone number is {}"),
        (
            rf"(?:(?:please|only|always) )*(?:contact|reach) me (?:only )?((?:by|via|on|through)"
            rf" {_CHANNEL}\b.*)",
            "I prefer to be contacted {}",
        ),
        (
            rf"(?:the )?best way to (?:reach|contact) me is (?:by |via |on )?({_CHANNEL}\b.*)",
            "I prefer to be contacted by {}",
        ),
        (
            rf"({_CHANNEL}) (?:is|works) (?:the )?best(?: for me| way to (?:reach|contact) me)",
            "I prefer to be contacted by {}",
        ),
        (
            r"(?:please )?(?:don'?t|do not) (?:call|phone) me( (?:before|after|at|on|during|in) .+|)",
            "I prefer not to be called{}",
        ),
        (rf"(?:yo )?soy ({_GIVEN_NAME})(?:,.*| de .+)?", "me llamo {}"),
        (r"tengo ([1-9]\d)", "tengo {} años"),
        (
            r"((?:el|la|los|las) [\w ]+?) ((?:ya )?(?:no )?me (?:gusta|encanta|apasiona)n?(?: nada| mucho)?)",
            "{1} {0}",
        ),
        (r"((?:el|la) \w+) (no) l[oa] (soporto|tolero|aguanto)", "{1} {2} {0}"),
        (rf"el cumpleanos de (mi {spanish.RELATIVE}) es (.+)", "{} cumple años {}"),
        (r"soy mas de (\w+) que de (\w+)", "prefiero {} antes que {}"),
        (r"(?:el )?(presupuesto (?:ahora |maximo )?(?:es|para|subio|ha) .+)", "mi {}"),
        (
            r"(?:no me llames? \w+, )?"
            rf"(?:puedes? llamarme|llam[ae]me|me puedes? llamar|me dicen|todos me llaman) ({NAME})(?:,? no \w+)?",
            "prefiero que me llamen {}",
        ),
        (
            r"(?:por favor,? )?(?:(?:(?:ya )?no|nunca) me (?:llames?|digas?|vuelvas? a llamar)|dej[ae] de llamarme)"
            rf"(?: mas)? ({_GIVEN_NAME})(?: (?:nunca )?mas)?",
            "prefiero que no me llamen {}",
        ),
        (
            rf"(?:por favor,? )?(?:contact[ae]n?me|escrib[ea]n?me|avis[ae]n?me) (?:solo|siempre|mejor)"
            rf" (por {_CANAL}.*)",
            "prefiero que me contacten {}",
        ),
        (
            rf"(?:contact[ae]n?me|escrib[ea]n?me) (por {_CANAL},? (?:y )?(?:no|nunca) .+)",
            "prefiero que me contacten {}",
        ),
        (
            r"(?:por favor,? )?no me llame[sn]?( (?:antes|despues|por|en|al|los) .+|)",
            "prefiero que no me llamen{}",
        ),
        (r"no (?:puedo|quiero) gastar(?:me)? mas de (.+)", "puedo gastar hasta {}"),
        (r"de (?:pie|zapato|calzado) (?:uso|tengo|gasto|soy) (.+)", "calzo {}"),
    ]
]


def in_full(clause: str) -> str:
    bare = unaccented(clause).replace("’", "'")
    for shorthand, template in _SHORTHAND:
        if found := shorthand.fullmatch(bare):
            # A capital that only opened the sentence is lost, unless the next word shows it began a name.
            if not re.match(r"\S+ (?:[A-Z]|(?:is|are) my)", bare) or re.match(r"El |L[ao]s? ", bare):
                clause = clause[0].lower() + clause[1:]
            return template.format(*(clause[slice(*span)] for span in found.regs[1:]))
    return clause
