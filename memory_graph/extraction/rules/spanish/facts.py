"""Which Spanish statements are durable, once in the third person. The first rule that fits wins."""

from memory_graph.extraction.rules.patterns import AMOUNT, CAPITAL, EMAIL, NAME, PHONE, any_of
from memory_graph.extraction.rules.spanish.words import (
    BELONGING,
    CONDITION,
    JOB,
    MONTH,
    NUMBER,
    OCCASION,
    PEOPLE,
    PETS,
    TRAIT,
    WEEKDAY,
)
from memory_graph.extraction.rules.statement import Needs, rule

_A = rf"(?:(?:{NUMBER}|unos|unas|el|la|los|las|sus?|otr[oa]|ningun[oa]?) )?(?:(?:nuev|pequen|propi|primer|segund|viej)[oa]?s? )?"
_IS = r"(?:ahora |ya |actual )?(?:es|son)(?: ahora)?"
_ABOUT = r"(?:(?:de|ahora|unos|unas|hasta|solo|como|maximo|un maximo|alrededor|mas|menos|entre|aproximadamente|los) )*"
_FOR_ITEM = r"(?:.*? (?:para|en) (?P<item>.+))?"
_CHANNEL = r"(?P<x>correo|e-?mail|mail|sms|mensajes?|whatsapp|telefono|llamadas?|telegram)"
_SIZE = r"(?P<x>\d[\d.,]*|x{0,3}[sl]|m|pequena|mediana|grande|chica)"
_GARMENT = r"(?P<item>zapato|zapatilla|calzado|pie|bota|camiseta|camisa|vestido|chaqueta|pantalon|anillo)(?:e?s)?"
_PLACE = rf"(?P<x>(?:(?:el|la|los|las) (?={CAPITAL}))?(?!(?:una?|el|la|los|las|sus?|casa|piso|paz|otr[oa])\b)[a-z].*)"
# What follows a verb of liking when it is a remark on the conversation rather than a taste.
_REMARK = (
    r"(?!(?:que|como|cuando|lo|todo|ambos|ambas|mas|mucho$|muchisimo$|nada$|bastante$|asi|saber|oir|esperar|no|tener que"
    r"|decir|molestar|hablar con|pensar|ver que|un reembolso)\b)"
    r"(?!(?:el|la|los|las) (?:ideas?|propuestas?|respuestas?|opcion(?:es)?|sugerencias?|plan|fotos?$|diseno$|modelo|color(?:es)?$|forma|manera"
    r"|primer[oa]?|segund[oa]|tercer[oa]?|ultim[oa]|otr[oa]|dos|de|del|que|resultado|explicacion|servicio|atencion|pagina|reembolso)\b)"
)
_FIGURATIVE = (
    r"(?!vende su|\w+ (?:nota|en cuenta|en serio|por hecho|las gracias|prisa|razon|caso|falta|lo|que|de acuerdo|con fuego|a (?!correr|nadar|caminar|andar|bailar|pescar|trabajar)\w+[aei]r|un (?:error|problema|momento|rato)"
    r"|(?:el|un) riesgo|la (?:palabra|decision|culpa)|\w+[ai]ndo|\w+ (?:minutos|horas|dias|semanas)|horas|dias|rato|media|toda|todo el|problemas|con (?:el|un) (?:agente|robot|bot))\b)"
)
_ERRAND = r"(?!.*\b(?:super|supermercado|tienda|bano|cama|comer|cenar|cafe|pan|leche|web|pagina|app|gimnasio|oficina)\b)"
_ROUTINE = any_of(
    """ensena entrena juega practica colecciona fuma conduce maneja estudia nada medita escala surfea bucea patina
    teje cose pinta baila canta cultiva alquila dirige administra gestiona vende compite madruga teletrabaja
    pedalea esquia cria toca colabora"""
)
_ACTION = any_of(
    """va corre camina anda cocina lee escribe ve escucha visita compra pide viaja vuela hace sale usa utiliza
    lleva duerme desayuna almuerza cena paga asiste reza ayuna monta saca recoge pasa cuida pesca dibuja llama
    se_levanta se_despierta se_acuesta se_mueve coge hornea queda"""
)

_IDENTITY = (
    rule("identity", r"(?:se llama|su nombre(?: completo)? es) (?!la atencion)(?P<x>\w.*)", "name", "{x}"),
    rule("identity", r"su apellido es (?P<x>\w.*)", "surname", "{x}"),
    rule("identity", rf"(?:le llama|prefiere que le (?:llamen|digan)) (?P<x>{NAME})$", "nickname", "{x}"),
    rule(
        "identity",
        rf"(?:tiene|cumplio) (?P<x>{NUMBER}) (?:anos|anitos)(?! (?:de|\w+ndo|sin|en|con|que)\b)",
        "age",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule("identity", rf"(?:su (?:cumpleanos|cumple|fecha de nacimiento) es|cumple(?: anos)?(?= el| en)) (?P<x>.*(?:\d|{MONTH}).*)", "birthday", "{x}"),
    rule("identity", r"(?:nacio|crecio|se crio) (?:en|el) \w+|su aniversario .*\d.*"),
    rule("identity", rf"es (?:originari[oa] |natural )?de (?!l[oa]s que|\w+[aei]r\b|poc|buen|mal|fiar|acuerdo){_PLACE}", "origin", "{x}"),
    rule("identity", r"su (?:nacionalidad|zona horaria|grupo sanguineo|lengua materna|idioma nativo) es \S+"),
    rule("identity language", r"habla (?!con|de|en|por|mucho|demasiado|desde|para|sol[oa]$)(?P<x>.+)", "speaks:{x}", deniable=True),
    rule("family", r"(?:esta|es) (?P<x>casad|solter|divorciad|viud|separad)[oa]s?", "marital", "{x}o"),
    rule("family", r"se caso", "marital", "married", needs=Needs.EVENT),
    rule("family", r"se divorcio", "marital", "divorced", needs=Needs.EVENT),
    rule("family", rf"es (?:{NUMBER} en (?:casa|la familia)|una familia de \w+)"),
    rule("identity", r"esta (?P<x>jubilad[oa]|desemplead[oa]|en (?:el )?paro)", "is:{x}"),
)
_HOME_AND_WORK = (
    rule("home", rf"(?:vive|reside|esta viviendo) (?:sol[oa] |actualmente )?en {_PLACE}", "residence", "{x}"),
    rule(
        "home",
        rf"se (?:mudo|traslado|(?:fue|vino) a vivir) (?:de [\w ]+ )?a {_PLACE}",
        "residence",
        "{x}",
        needs=Needs.EVENT,
    ),
    rule("home", rf"vive (?:en una?|con) .*?\ben (?P<x>{NAME})", "residence", "{x}"),
    rule("home", r"(?:vive|esta viviendo) (?:sol[oa]|(?:en|con|cerca|a las afueras|de alquiler|junto|fuera|lejos) (?!paz|miedo|las nubes|una nube|la luna)\w+)|comparte piso"),
    rule("home", r"se mudo \w+", needs=Needs.EVENT),
    rule("home", rf"su (?:nueva )?direccion(?: de (?:envio|entrega))? {_IS} (?!\S+@)(?P<x>.*\d.*)", "address", "{x}"),
    rule("home", rf"su codigo postal {_IS} (?P<x>.*\d.*)", "postcode", "{x}"),
    rule("work", r"(?:trabaja|esta trabajando|ejerce|empezo a trabajar) (?:como|de) (?!noche|dia|lunes|manana|tarde|\d|forma|loc[oa])(?P<x>.+)", "occupation", "{x}"),
    rule("work", rf"(?:trabaja|esta trabajando|(?:empezo|comenzo) a trabajar) (?:en|para) (?P<x>(?:una? |el |la |(?={CAPITAL}))(?!proyecto|informe|turno).+)", "employer", "{x}"),
    rule("work", r"trabaja (?!mucho|duro|en (?:ello|un proyecto))\w+|se dedica al? \w+", "habit:{core}", deniable=True),
    rule("study", r"esta (?:estudiando|aprendiendo|cursando|opositando|(?:entrenando|ahorrando) para) (?!mucho|que)\w+"),
    rule("study", r"(?:esta (?:haciendo|preparando)|hace|cursa|prepara) (?:el |un |unas? |las? )?(?:doctorado|master|curso|oposicion(?:es)?|tesis|carrera)|(?:da|toma|va a) clases? \w+"),
)
_HEALTH = (
    rule("health allergy", r"(?:es (?:alergic[oa]s?|intolerantes?)|tiene (?:una )?(?:alergia|intolerancia)(?: \w+)?) al? (?!los lunes|madrugar)(?P<x>.+)", "allergy:{x}", deniable=True),
    rule("health allergy", r"tiene (?:ninguna )?alergias?|le da alergia \w+", deniable=True),
    rule("diet", r"(?:es|se (?:hizo|ha hecho|volvio|ha vuelto)) (?P<x>vegan|vegetarian|pescetarian)[oa]s?", "diet", "{x}o", deniable=True),
    rule("diet", r"(?:sigue|lleva|hace|esta a) (?:una )?(?:dieta|ayuno)"),
    rule("diet", r"le (?:sienta|cae) mal (?P<x>.+)|evita (?P<x2>(?:el|la|los|las) .+)", "consumes:{x}", "no"),
    rule("diet", rf"{_FIGURATIVE}(?:puede (?:comer|tomar|beber)|come|bebe|toma|consume|tolera) (?!el (?:bus|metro|tren|autobus))(?P<x>.+)", "consumes:{x}", deniable=True),
    rule("health", r"es (?P<x>diabetic|asmatic|celiac|epileptic|hipertens)[oa]s?", "is:{x}o"),
    rule("health", r"esta (?:embarazada|esperando (?:un bebe|gemelos))", "is:pregnant"),
    rule("health", rf"(?:tiene|padece|sufre)(?: de)? (?P<x>{_A}{CONDITION})", "has:{x}"),
    rule("health", r"le (?:diagnosticaron|ha diagnosticado|operaron) \w+", needs=Needs.EVENT),
    rule("health", r"(?:usa|lleva|necesita) (?:una? )?(?:gafas|lentes|lentillas|audifonos?|silla de ruedas|baston|inhalador|marcapasos)"),
    rule("health", r"(?:le )?tiene (?:miedo|panico|fobia|terror) (?:al?|de(?= l[oa]s? )) (?!que)\w+|le da (?:miedo|panico) (?!que)\w+"),
    rule("size", rf"calza (?:una? |el |del )?(?:numero |talla )?{_SIZE}", "size:shoe", "{x}"),
    rule("size", rf"su (?:talla|talle|numero(?= de (?:pie|zapato|calzado)))(?: de {_GARMENT})? {_IS} (?:la |el |una? )?{_SIZE}", "size:{item}", "{x}"),
    rule("size", rf"(?:usa|lleva|es|tiene|viste|gasta) (?:de )?(?:la |una? |el )?(?:talla|talle) {_SIZE}(?:.*? {_GARMENT})?", "size:{item}", "{x}"),
    rule("size", rf"(?:usa|lleva|gasta) (?:la|una?|el) {_SIZE}(?: (?:de|en) {_GARMENT}|$)", "size:{item}", "{x}"),
    rule("size", r"mide (?P<x>\d[\d.,]*)", "height", "{x}"),
    rule("size", r"pesa (?:unos )?(?P<x>\d+)", "weight", "{x}"),
)
_MONEY_AND_CONTACT = (
    rule(
        "budget",
        r"su (?:nuevo )?(?:presupuesto|tope)(?: maximo| total| mensual| actual)?(?: (?:para|de) (?P<item>.+?))?"
        rf" (?:{_IS}|ronda|(?:ahora )?(?:subio|bajo|ha subido|ha bajado|sube|baja|llega)(?: a| hasta)) {_ABOUT}{AMOUNT}(?:.*? para (?P<item2>.+))?",
        "budget:{item}",
        "{amount}",
    ),
    rule(
        "budget",
        r"(?:(?:tiene|cuenta con) un presupuesto(?: maximo)?|(?:puede|quiere) (?:gastar(?:se)?|llegar a|llegar)|(?:subio|sube|bajo|amplio|aumento) (?:el|su) presupuesto a)"
        rf" {_ABOUT}{AMOUNT}(?! ?(?:min|hora|dia))\b{_FOR_ITEM}",
        "budget:{item}",
        "{amount}",
    ),
    rule("budget", rf"tiene {_ABOUT}{AMOUNT}(?: \w+| ?€)? (?:de presupuesto|para gastar){_FOR_ITEM}", "budget:{item}", "{amount}"),
    rule("budget", rf"tiene {_ABOUT}{AMOUNT} ?(?:euros|pesos|dolares|soles|€) para (?P<item>.+)", "budget:{item}", "{amount}"),
    rule("contact", rf"su (?:nuevo )?(?:correo|e-?mail|mail)(?: electronico)?(?: del? (?P<item>trabajo))? {_IS} (?P<x>{EMAIL})", "email:{item}", "{x}"),
    rule("contact", rf"su (?:nuevo )?(?:numero de )?(?:telefono|movil|celular|whatsapp|numero) {_IS} (?:el )?(?P<x>{PHONE})", "phone:{item}", "{x}"),
    rule("contact", rf"prefiere (?:que (?:le|se) \w+ (?:\w+ )?|(?:recibir|comunicarse|el contacto) (?:\w+ ){{0,2}})?(?:por |el |los |las |un )?{_CHANNEL}", "contact", "{x}"),
    rule("contact", r"prefiere que (?:no )?le (?:llam|escrib|contact|habl|trat|avis)\w+"),
)
_TASTES = (
    rule("taste", rf"su (?P<item>(?!parte)\w+(?: de \w+)?) (?:favorit|preferid)[oa]s? {_IS} (?P<x>.+)", "favourite:{item}", "{x}"),
    rule("taste", r"su (?:hobby|hobbies|aficion|aficiones|pasatiempo|pasion) (?:es|son) \w+"),
    rule("taste", rf"(?:odia|detesta|le disgusta|le da asco) {_REMARK}(?P<x>.+)", "taste:{x}", "no"),
    rule(
        "taste",
        r"(?:le (?:gusta|encanta|apasiona|fascina|chifla)|ama|adora|disfruta(?: del?)?|soporta|aguanta"
        rf"|es (?:un[a]? )?(?:gran )?(?:fan|fanatic[oa]|aficionad[oa]|amante|hincha) (?:del?|al?)) {_REMARK}(?P<x>.+)",
        "taste:{x}",
        deniable=True,
    ),
    rule("taste", rf"(?:prefiere|le gusta mas) {_REMARK}(?P<x>.+?) (?:al?|antes que|que) (?P<y>.+)", "prefers:{pair}", "{x}"),
    rule("taste", rf"prefiere {_REMARK}\w+"),
)
_HOUSEHOLD = (
    rule("family", rf"tiene (?P<count>{NUMBER}) (?P<x>hijos)$", "count:{x}", "{count}"),
    rule("pets", rf"tiene (?P<x>{_A}{PETS}\b.*)", "has:{x}", deniable=True),
    rule("family", rf"tiene (?!una? amig|medic|dentista)(?P<x>{_A}{PEOPLE}\b.*)", "has:{x}", deniable=True),
    rule("possession", rf"tiene (?!el |la |los |las )(?P<x>{_A}{BELONGING}\b.*)", "has:{x}", deniable=True),
    rule("possession", rf"(?:tiene|usa) (?:una? )?{CAPITAL}\w+|su (?:coche|carro|auto|moto|bici|movil|celular|portatil) es una? (?!desastre|poco|porqueria)\w+"),
    rule("home", r"su (?:casa|piso|apartamento|departamento|edificio) (?:(?:no )?tiene (?!una? (?:fuga|problema|gotera))|esta en )\w+"),
    rule("identity", rf"es (?P<x>{TRAIT})(?= (?:de|con|desde)\b)|es (?:soci[oa]|miembro|voluntari[oa]) (?:del?|en) \w+"),
    rule("identity", rf"es (?P<x>{TRAIT})s?", "is:{x}"),
    rule("work", rf"es (?:una? |el |la )?(?P<x>{JOB})", "occupation", "{x}"),
)
_EVENTS = (
    rule(
        "event",
        r"(?:se (?:graduo|jubilo|licencio|separo)|fallecio|murio|nacio|dio a luz|le (?:ascendieron|despidieron|contrataron|ha ascendido|ha despedido)"
        rf"|adopto \w+|tuvo {_A}(?:bebe|hij[oa]|gemelos)"
        rf"|(?:se )?(?:compro|vendio|abrio|monto|fundo|heredo) {_A}{BELONGING}"
        rf"|(?:dejo|perdio|cambio de|consiguio|encontro|empezo|renuncio a) (?:en )?{_A}(?:trabajo|empleo)|firmo {_A}(?:alquiler|hipoteca|contrato)"
        r"|(?:empezo|comenzo) a (?:estudiar|aprender|tocar|practicar) \w+|se (?:rompio|fracturo|ha roto) (?:el|la|un|una) (?:pierna|brazo|muneca|tobillo|cadera|pie|rodilla)"
        rf"|(?:corrio|termino|gano|aprobo|publico|acabo|saco|se saco) {_A}(?:maraton|media maraton|carrera|doctorado|master|tesis|novela|carnet?|oposicion(?:es)?|premio|campeonato|torneo)"
        r"|se (?:apunto|inscribio) (?:al?|en) \w+|estudio \w+ en)",
        needs=Needs.EVENT,
    ),
    rule(
        "event",
        rf"{_ERRAND}(?:(?:(?:fue|viajo|volo) a|estuvo en|visito|volvio de) {CAPITAL}\w+|(?:se )?(?:compro|firmo|gano|abrio|vendio) (?:una?|su|{NUMBER}) \w+|(?:empezo|comenzo) (?:a|una?|en|el|la|clases) \w+)",
        needs=Needs.PAST_DATE,
    ),
    rule(
        "plan",
        r"(?:se (?:muda|mudara|casa|casara|jubila|jubilara|gradua|opera|va a (?:mudar|casar|jubilar|operar))|le opera|va a (?:mudarse|casarse|viajar|empezar|correr|abrir)|viaja|viajara|vuela"
        rf"|(?:se )?(?:va|ira|sale) (?:(?:a|para) {CAPITAL}\w+|de (?:viaje|vacaciones))|(?:empieza|empezara|comienza) (?:a trabajar|en|una?|el|la|su)|estara (?:de|fuera|en)|cumple {NUMBER}"
        rf"|(?:tiene|tendra|corre|correra) {_A}(?:media )?{OCCASION}|su (?:{OCCASION}|contrato|visado|visa|pasaporte)(?: \w+ \w+)? (?:es|sera|sale|vence|caduca|termina))",
        needs=Needs.COMING_DATE,
    ),
    rule("plan", rf"se (?:muda|va a mudar) a {CAPITAL}\w+"),
)
_HABITS = (
    rule("habit", rf"{_FIGURATIVE}{_ROUTINE}(?! (?:el {WEEKDAY}|a las)\b)|bebe$|sabe (?:nadar|conducir|manejar)", "habit:{core}", deniable=True),
    rule(
        "habit",
        r"(?:toma|coge) el \w+ para ir|va en \w+ a tod\w+|(?:va|viaja|camina|se mueve) (?:\w+ ){0,3}(?:al trabajo|a la oficina|a trabajar) ?(?:en \w+|a pie|\w+ndo)|va (?:en \w+|a pie|\w+ndo) (?:al trabajo|a la oficina|a trabajar)"
        r"|hace (?:yoga|pilates|crossfit|deporte|natacion|senderismo|ciclismo|escalada|ceramica|teatro|voluntariado|surf|boxeo)|(?:lleva|coordina) (?:el|un|una) (?:club|equipo|negocio|tienda)|monta (?:en|a) \w+",
        "habit:{core}",
        deniable=True,
    ),
    rule("habit", rf"{_FIGURATIVE}{_ACTION}", "habit:{core}", needs=Needs.HABIT, deniable=True),
)

RULES = (*_IDENTITY, *_HOME_AND_WORK, *_HEALTH, *_MONEY_AND_CONTACT, *_TASTES, *_EVENTS, *_HOUSEHOLD, *_HABITS)
