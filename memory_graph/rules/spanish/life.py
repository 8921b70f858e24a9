"""Spanish rules for how someone lives: tastes, household, events, plans and habits."""

from memory_graph.rules.patterns import CAPITAL
from memory_graph.rules.predicates import Needs, rule
from memory_graph.rules.spanish.fragments import ACTION, DETERMINER, ERRAND, FIGURATIVE, IS, REMARK, ROUTINE
from memory_graph.rules.spanish.words import BELONGING, JOB, NUMBER, OCCASION, PEOPLE, PETS, TRAIT, WEEKDAY

TASTES = (
    rule(
        "taste",
        rf"su (?P<item>(?!parte)\w+(?: de \w+)?) (?:favorit|preferid)[oa]s? {IS} (?P<x>.+)",
        "favourite:{item}",
        "{x}",
    ),
    rule("taste", r"su (?:hobby|hobbies|aficion|aficiones|pasatiempo|pasion) (?:es|son) \w+"),
    rule("taste", rf"(?:odia|detesta|le disgusta|le da asco) {REMARK}(?P<x>.+)", "taste:{x}", "no"),
    rule(
        "taste",
        r"(?:le (?:gusta|encanta|apasiona|fascina|chifla)|ama|adora|disfruta(?: del?)?|soporta|aguanta"
        rf"|es (?:un[a]? )?(?:gran )?(?:fan|fanatic[oa]|aficionad[oa]|amante|hincha) (?:del?|al?))"
        rf" {REMARK}(?P<x>.+)",
        "taste:{x}",
        deniable=True,
    ),
    rule(
        "taste",
        rf"(?:prefiere|le gusta mas) {REMARK}(?P<x>.+?) (?:al?|antes que|que) (?P<y>.+)",
        "prefers:{pair}",
        "{x}",
    ),
    rule("taste", rf"prefiere {REMARK}\w+"),
)
HOUSEHOLD = (
    rule("family", rf"tiene (?P<count>{NUMBER}) (?P<x>hijos)$", "count:{x}", "{count}"),
    rule("pets", rf"tiene (?P<x>{DETERMINER}{PETS}\b.*)", "has:{x}", deniable=True),
    rule(
        "family",
        rf"tiene (?!una? amig|medic|dentista)(?P<x>{DETERMINER}{PEOPLE}\b.*)",
        "has:{x}",
        deniable=True,
    ),
    rule(
        "possession",
        rf"tiene (?!el |la |los |las )(?P<x>{DETERMINER}{BELONGING}\b.*)",
        "has:{x}",
        deniable=True,
    ),
    rule(
        "possession",
        rf"(?:tiene|usa) (?:una? )?{CAPITAL}\w+|su (?:coche|carro|auto|moto|bici|movil|celular|portatil) es"
        rf" una? (?!desastre|poco|porqueria)\w+",
    ),
    rule(
        "home",
        r"su (?:casa|piso|apartamento|departamento|edificio) (?:(?:no )?tiene (?!una? (?:fuga|problema"
        r"|gotera))|esta en )\w+",
    ),
    rule(
        "identity",
        rf"es (?P<x>{TRAIT})(?= (?:de|con|desde)\b)|es (?:soci[oa]|miembro|voluntari[oa]) (?:del?|en) \w+",
    ),
    rule("identity", rf"es (?P<x>{TRAIT})s?", "is:{x}"),
    rule("work", rf"es (?:una? |el |la )?(?P<x>{JOB})", "occupation", "{x}"),
)
EVENTS = (
    rule(
        "event",
        r"(?:se (?:graduo|jubilo|licencio|separo)|fallecio|murio|nacio|dio a luz|le (?:ascendieron"
        r"|despidieron|contrataron|ha ascendido|ha despedido)"
        rf"|adopto \w+|tuvo {DETERMINER}(?:bebe|hij[oa]|gemelos)"
        rf"|(?:se )?(?:compro|vendio|abrio|monto|fundo|heredo) {DETERMINER}{BELONGING}"
        rf"|(?:dejo|perdio|cambio de|consiguio|encontro|empezo|renuncio a) (?:en )?{DETERMINER}(?:trabajo"
        rf"|empleo)"
        rf"|firmo {DETERMINER}(?:alquiler|hipoteca|contrato)"
        r"|(?:empezo|comenzo) a (?:estudiar|aprender|tocar|practicar) \w+|se (?:rompio|fracturo|ha roto)"
        r" (?:el|la|un|una) (?:pierna|brazo|muneca|tobillo|cadera|pie|rodilla)"
        rf"|(?:corrio|termino|gano|aprobo|publico|acabo|saco|se saco) {DETERMINER}(?:maraton|media maraton"
        rf"|carrera"
        rf"|doctorado|master|tesis|novela|carnet?|oposicion(?:es)?|premio|campeonato|torneo)"
        r"|se (?:apunto|inscribio) (?:al?|en) \w+|estudio \w+ en)",
        needs=Needs.EVENT,
    ),
    rule(
        "event",
        rf"{ERRAND}(?:(?:(?:fue|viajo|volo) a|estuvo en|visito|volvio de) {CAPITAL}\w+|(?:se )?(?:compro"
        rf"|firmo|gano|abrio|vendio) (?:una?|su|{NUMBER}) \w+|(?:empezo|comenzo) (?:a|una?|en|el|la|clases)"
        rf" \w+)",
        needs=Needs.PAST_DATE,
    ),
    rule(
        "plan",
        r"(?:se (?:muda|mudara|casa|casara|jubila|jubilara|gradua|opera|va a (?:mudar|casar|jubilar|operar))"
        r"|le opera|va a (?:mudarse|casarse|viajar|empezar|correr|abrir)|viaja|viajara|vuela"
        rf"|(?:se )?(?:va|ira|sale) (?:(?:a|para) {CAPITAL}\w+|de (?:viaje|vacaciones))|(?:empieza|empezara"
        rf"|comienza) (?:a trabajar|en|una?|el|la|su)|estara (?:de|fuera|en)|cumple {NUMBER}"
        rf"|(?:tiene|tendra|corre|correra) {DETERMINER}(?:media )?{OCCASION}|su (?:{OCCASION}|contrato"
        rf"|visado|visa"
        rf"|pasaporte)(?: \w+ \w+)? (?:es|sera|sale|vence|caduca|termina))",
        needs=Needs.COMING_DATE,
    ),
    rule("plan", rf"se (?:muda|va a mudar) a {CAPITAL}\w+"),
)
HABITS = (
    rule(
        "habit",
        rf"{FIGURATIVE}{ROUTINE}(?! (?:el {WEEKDAY}|a las|ahora$|otra vez|de nuevo)\b)|bebe$|sabe (?:nadar"
        rf"|conducir|manejar)",
        "habit:{core}",
        deniable=True,
    ),
    rule(
        "habit",
        r"(?:toma|coge) el \w+ para ir|va en \w+ a tod\w+|(?:va|viaja|camina|se mueve) (?:\w+ ){0,3}(?:al"
        r" trabajo|a la oficina|a trabajar) ?(?:en \w+|a pie|\w+ndo)|va (?:en \w+|a pie|\w+ndo)"
        r" (?:al trabajo|a la oficina|a trabajar)"
        r"|hace (?:yoga|pilates|crossfit|deporte|natacion|senderismo|ciclismo|escalada|ceramica|teatro"
        r"|voluntariado|surf|boxeo)|(?:lleva|coordina) (?:el|un|una) (?:club|equipo|negocio|tienda)"
        r"|monta (?:en|a) \w+",
        "habit:{core}",
        deniable=True,
    ),
    rule("habit", rf"{FIGURATIVE}{ACTION}", "habit:{core}", needs=Needs.HABIT, deniable=True),
)
