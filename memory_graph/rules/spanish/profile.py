"""Spanish rules for who someone is: identity, home, work, health, sizes, budget and contact."""

from memory_graph.rules.patterns import AMOUNT, CAPITAL, CODE, EMAIL, NAME, PHONE
from memory_graph.rules.predicates import Needs, rule
from memory_graph.rules.spanish.fragments import (
    ABOUT,
    CHANNEL,
    DETERMINER,
    FIGURATIVE,
    FOR_ITEM,
    GARMENT,
    IS,
    PLACE,
    SIZE,
)
from memory_graph.rules.spanish.words import CONDITION, MONTH, NUMBER

IDENTITY = (
    rule("identity", r"(?:se llama|su nombre(?: completo)? es) (?!la atencion)(?P<x>\w.*)", "name", "{x}"),
    rule("identity", r"su apellido es (?P<x>\w.*)", "surname", "{x}"),
    rule("identity", rf"(?:le llama|prefiere que le (?:llamen|digan)) (?P<x>{NAME})$", "nickname", "{x}"),
    rule("identity", rf"prefiere que no le (?:llamen|digan) (?P<x>{NAME})$", "nickname", "not {x}"),
    rule(
        "identity",
        rf"(?:tiene|cumplio) (?P<x>{NUMBER}) (?:anos|anitos)(?! (?:de|\w+ndo|sin|en|con|que)\b)",
        "age",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule(
        "identity",
        rf"(?:su (?:cumpleanos|cumple|fecha de nacimiento) es|cumple(?: anos)?(?= el| en)) (?P<x>.*(?:\d"
        rf"|{MONTH}).*)",
        "birthday",
        "{x}",
    ),
    rule("identity", r"(?:nacio|crecio|se crio) (?:en|el) \w+|su aniversario .*\d.*"),
    rule(
        "identity",
        rf"es (?:originari[oa] |natural )?de (?!l[oa]s que|\w+[aei]r\b|poc|buen|mal|fiar|acuerdo){PLACE}",
        "origin",
        "{x}",
    ),
    rule("identity", r"su (?:nacionalidad|zona horaria|grupo sanguineo|lengua materna|idioma nativo) es \S+"),
    rule(
        "identity language",
        r"habla (?!con|de|en|por|mucho|demasiado|desde|para|sol[oa]$)(?P<x>.+)",
        "speaks:{x}",
        deniable=True,
    ),
    rule("family", r"(?:esta|es) (?P<x>casad|solter|divorciad|viud|separad)[oa]s?", "marital", "{x}o"),
    rule("family", r"se caso", "marital", "married", needs=Needs.EVENT),
    rule("family", r"se divorcio", "marital", "divorced", needs=Needs.EVENT),
    rule("family", rf"es (?:{NUMBER} en (?:casa|la familia)|una familia de \w+)"),
    rule("identity", r"esta (?P<x>jubilad[oa]|desemplead[oa]|en (?:el )?paro)", "is:{x}"),
)
HOME_AND_WORK = (
    rule("home", rf"(?:vive|reside|esta viviendo) (?:sol[oa] |actualmente )?en {PLACE}", "residence", "{x}"),
    rule(
        "home",
        rf"se (?:mudo|traslado|(?:fue|vino) a vivir) (?:de [\w ]+ )?a {PLACE}",
        "residence",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule("home", rf"vive (?:en una?|con) .*?\ben (?P<x>{NAME})", "residence", "{x}"),
    rule(
        "home",
        r"(?:vive|esta viviendo) (?:sol[oa]|(?:en|con|cerca|a las afueras|de alquiler|junto|fuera|lejos)"
        r" (?!paz|miedo|las nubes|una nube|la luna)\w+)|comparte piso",
    ),
    rule("home", r"se mudo \w+", needs=Needs.EVENT),
    rule(
        "home",
        rf"su (?:nueva )?direccion(?: de (?:envio|entrega))? {IS} (?!\S+@)(?P<x>.*\d.*)",
        "address",
        "{x}",
    ),
    rule("home", rf"su codigo postal {IS} (?P<x>.*\d.*)", "postcode", "{x}"),
    rule(
        "work",
        r"(?:trabaja|esta trabajando|ejerce|empezo a trabajar) (?:como|de) (?!noche|dia|lunes|manana|tarde"
        r"|\d|forma|loc[oa])(?P<x>.+)",
        "occupation",
        "{x}",
    ),
    rule(
        "work",
        rf"(?:trabaja|esta trabajando|(?:empezo|comenzo) a trabajar) (?:en|para) (?P<x>(?:una? |el |la "
        rf"|(?={CAPITAL}))(?!proyecto|informe|turno).+)",
        "employer",
        "{x}",
    ),
    rule(
        "work",
        r"trabaja (?!mucho|duro|en (?:ello|un proyecto))\w+|se dedica al? \w+",
        "habit:{core}",
        deniable=True,
    ),
    rule(
        "study",
        r"esta (?:estudiando|aprendiendo|cursando|opositando|(?:entrenando|ahorrando) para) (?!mucho|que)\w+",
    ),
    rule(
        "study",
        r"(?:esta (?:haciendo|preparando)|hace|cursa|prepara) (?:el |un |unas? |las? )?(?:doctorado|master"
        r"|curso|oposicion(?:es)?|tesis|carrera)|(?:da|toma|va a) clases? \w+",
    ),
)
HEALTH = (
    rule(
        "health allergy",
        r"(?:es (?:alergic[oa]s?|intolerantes?)|tiene (?:una )?(?:alergia|intolerancia)(?: \w+)?) al?"
        r" (?!los lunes|madrugar)(?P<x>.+)",
        "allergy:{x}",
        deniable=True,
    ),
    rule("health allergy", r"tiene (?:ninguna )?alergias?$", "allergy:", deniable=True),
    rule("health allergy", r"tiene alergias? \w+|le da alergia \w+", deniable=True),
    rule(
        "diet",
        r"(?:es|se (?:hizo|ha hecho|volvio|ha vuelto)) (?P<x>vegan|vegetarian|pescetarian)[oa]s?",
        "diet",
        "{x}o",
        deniable=True,
    ),
    rule("diet", r"(?:sigue|lleva|hace|esta a) (?:una )?(?:dieta|ayuno)"),
    rule("diet", r"le (?:sienta|cae) mal (?P<x>.+)|evita (?P<x2>(?:el|la|los|las) .+)", "consumes:{x}", "no"),
    rule(
        "diet",
        rf"{FIGURATIVE}(?:puede (?:comer|tomar|beber)|come|bebe|toma|consume|tolera) (?!el (?:bus|metro"
        rf"|tren|autobus))(?P<x>.+)",
        "consumes:{x}",
        deniable=True,
    ),
    rule("health", r"es (?P<x>diabetic|asmatic|celiac|epileptic|hipertens)[oa]s?", "is:{x}o"),
    rule("health", r"esta (?:embarazada|esperando (?:un bebe|gemelos))", "is:pregnant"),
    rule("health", rf"(?:tiene|padece|sufre)(?: de)? (?P<x>{DETERMINER}{CONDITION})", "has:{x}"),
    rule("health", r"le (?:diagnosticaron|ha diagnosticado|operaron) \w+", needs=Needs.EVENT),
    rule(
        "health",
        r"(?:usa|lleva) (?:una? )?(?:gafas|lentes|lentillas|audifonos?|silla de ruedas|baston"
        r"|inhalador|marcapasos)",
    ),
    rule(
        "health",
        r"(?:le )?tiene (?:miedo|panico|fobia|terror) (?:al?|de(?= l[oa]s? )) (?!que)\w+"
        r"|le da (?:miedo|panico) (?!que)\w+",
    ),
    rule("size", rf"calza (?:una? |el |del )?(?:numero |talla )?{SIZE}", "size:shoe", "{x}"),
    rule(
        "size",
        rf"su (?:talla|talle|numero(?= de (?:pie|zapato|calzado)))(?: de {GARMENT})? {IS} (?:la |el "
        rf"|una? )?{SIZE}",
        "size:{item}",
        "{x}",
    ),
    rule(
        "size",
        rf"(?:usa|lleva|es|tiene|viste|gasta) (?:de )?(?:la |una? |el )?(?:talla|talle)"
        rf" {SIZE}(?:.*? {GARMENT})?",
        "size:{item}",
        "{x}",
    ),
    rule(
        "size",
        rf"(?:usa|lleva|gasta) (?:la|una?|el) {SIZE}(?: (?:de|en) {GARMENT}|$)",
        "size:{item}",
        "{x}",
    ),
    rule("size", r"mide (?P<x>\d[\d.,]*)", "height", "{x}"),
    rule("size", r"pesa (?:unos )?(?P<x>\d+)", "weight", "{x}"),
)
MONEY_AND_CONTACT = (
    rule(
        "budget",
        r"su (?:nuevo )?(?:presupuesto|tope)(?: maximo| total| mensual| actual)?(?: (?:para"
        r"|de) (?P<item>.+?))?"
        rf" (?:{IS}|ronda|(?:ahora )?(?:subio|bajo|ha subido|ha bajado|sube|baja|llega)(?: a| hasta))"
        rf" {ABOUT}{AMOUNT}(?:.*? para (?P<item2>.+))?",
        "budget:{item}",
        "{amount}",
    ),
    rule(
        "budget",
        r"(?:(?:tiene|cuenta con) un presupuesto(?: maximo)?|(?:puede|quiere) (?:gastar(?:se)?|llegar a"
        r"|llegar)|(?:subio|sube|bajo|amplio|aumento) (?:el|su) presupuesto a)"
        rf" {ABOUT}{AMOUNT}(?! ?(?:min|hora|dia))\b{FOR_ITEM}",
        "budget:{item}",
        "{amount}",
    ),
    rule(
        "budget",
        rf"tiene {ABOUT}{AMOUNT}(?: \w+| ?€)? (?:de presupuesto|para gastar){FOR_ITEM}",
        "budget:{item}",
        "{amount}",
    ),
    rule(
        "budget",
        rf"tiene {ABOUT}{AMOUNT} ?(?:euros|pesos|dolares|soles|€) para (?P<item>.+)",
        "budget:{item}",
        "{amount}",
    ),
    rule(
        "contact",
        rf"su (?:nuevo )?(?:correo|e-?mail|mail)(?: electronico)?(?: del? (?P<item>trabajo))? {IS}"
        rf" (?P<x>{EMAIL})",
        "email:{item}",
        "{x}",
    ),
    rule(
        "contact",
        rf"su (?:nuevo )?(?:numero de )?(?:telefono|movil|celular|whatsapp|numero) {IS}"
        rf" (?:el )?(?P<x>{PHONE})",
        "phone:{item}",
        "{x}",
    ),
    rule(
        "contact",
        rf"prefiere (?:que (?:le|se) \w+ (?:\w+ )?|(?:recibir|comunicarse|el contacto)"
        rf" (?:\w+ ){{0,2}})?(?:por |el |los |las |un )?{CHANNEL}",
        "contact",
        "{x}",
    ),
    rule(
        "identifier",
        rf"su (?:nuevo )?(?P<item>(?:nombre de )?usuario|alias) {IS} @?"
        r"(?!(?:(?:in)?correcto|(?:in)?valido|erroneo|otro|nuevo)$)(?P<x>\S+)$",
        "id:{item}",
        "{x}",
    ),
    rule(
        "identifier",
        rf"su (?:nuev[oa] )?(?!.*\b(?:tarjeta|seguridad|pin|secreto)\b)(?P<item>(?:numero|id|identificador"
        rf"|referencia|localizador|matricula)(?: de \w+)?"
        rf"|codigo de (?:reserva|seguimiento|cliente|pedido)|pedido|reserva) {IS} (?:el |la )?{CODE}$",
        "id:{item}",
        "{x}",
    ),
    rule("contact", r"prefiere que (?:no )?le (?:llam|escrib|contact|habl|trat|avis)\w+"),
)
