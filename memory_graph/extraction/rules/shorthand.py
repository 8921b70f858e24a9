"""Chat shorthand and requests that state a fact, rewritten as the full statement they stand for."""

from memory_graph.extraction.rules.english.words import JOB
from memory_graph.extraction.rules.patterns import EMAIL, NAME, PHONE, pattern, unaccented

_CHANNEL = r"(?:e-?mail|text|sms|whatsapp|phone|telegram)"
_CANAL = r"(?:correo(?: electronico)?|e-?mail|sms|whatsapp|telefono|telegram|mensaje)"
_NOT_A_NAME = r"(?!\w+day\b|tomorrow|back|later|asap|now)"
_SHORTHAND = [
    (pattern(source), template)
    for source, template in [
        (r"((?:just|recently|finally) (?:moved|got|bought|adopted|started|signed|turned|graduated|retired) .+)", "I {}"),
        (r"((?:moved|relocated) to .+|live in .+|work (?:at|as|from) .+|(?:don'?t|can'?t) eat .+)", "I {}"),
        (r"(been (?:living|working|vegan|vegetarian|playing|learning) .+)", "I have {}"),
        (r"((?:allergic to|based in|originally from) .+|lactose intolerant)", "I am {}"),
        (r"(vegan|vegetarian|diabetic|co?eliac) here", "I am {}"),
        (rf"({JOB}) here", "I am a {}"),
        (rf"(?:as|being) (an? (?:[\w-]+ )?(?:{JOB}|vegan|vegetarian|diabetic))", "I am {}"),
        (r"(?:the )?((?:new |max )?budget(?:'s| is| for| went| has) .+|name'?s? (?:is )?\w+|shoe size is .+)", "my {}"),
        (r"(?:(?:let'?s |please )?(?:make|raise|bump|change|lower) (?:the|my) budget(?: up)?(?: to)?|budget:?) (\S*\d.*)", "my budget is {}"),
        (rf"(?:(?:you can|please|just|everyone|people|friends) )*calls? me {_NOT_A_NAME}({NAME})", "I go by {}"),
        (rf"(?:you can |please )?(?:reach|contact|email) me (?:at|on) ({EMAIL})", "my email is {}"),
        (rf"(?:you can |please )?(?:reach|contact) me (?:at|on) ({PHONE})", "my phone number is {}"),
        (rf"(?:(?:please|only|always) )*(?:contact|reach) me (?:only )?((?:by|via|on|through) {_CHANNEL}\b.*)", "I prefer to be contacted {}"),
        (rf"(?:the )?best way to (?:reach|contact) me is (?:by |via |on )?({_CHANNEL}\b.*)", "I prefer to be contacted by {}"),
        (rf"({_CHANNEL}) (?:is|works) (?:the )?best(?: for me| way to (?:reach|contact) me)", "I prefer to be contacted by {}"),
        (r"(?:please )?(?:don'?t|do not|never) (?:call|phone) me( (?:before|after|at|on|during|in) .+|)", "I prefer not to be called{}"),
        (r"(?:el )?(presupuesto (?:ahora |maximo )?(?:es|para|subio|ha) .+)", "mi {}"),
        (rf"(?:puedes? llamarme|llamame|me puedes llamar|me dicen|todos me llaman) ({NAME})", "prefiero que me llamen {}"),
        (rf"(?:por favor,? )?(?:contact[ae]n?me|escrib[ea]n?me|avis[ae]n?me) (?:solo|siempre|mejor) (por {_CANAL}.*)", "prefiero que me contacten {}"),
        (r"(?:por favor,? )?no me llame[sn]?( (?:antes|despues|por|en|al|los) .+|)", "prefiero que no me llamen{}"),
        (r"no (?:puedo|quiero) gastar(?:me)? mas de (.+)", "puedo gastar hasta {}"),
        (r"de (?:pie|zapato|calzado) (?:uso|tengo|gasto|soy) (.+)", "calzo {}"),
    ]
]


def in_full(clause: str) -> str:
    bare = unaccented(clause).replace("’", "'")
    for shorthand, template in _SHORTHAND:
        if found := shorthand.fullmatch(bare):
            kept = clause[slice(*found.span(1))]
            return template.format(kept[0].lower() + kept[1:] if found.start(1) == 0 else kept)
    return clause
