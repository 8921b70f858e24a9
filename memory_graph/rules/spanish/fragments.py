"""Pieces of pattern that the Spanish rules share."""

from memory_graph.rules.patterns import CAPITAL, any_of
from memory_graph.rules.spanish.words import NUMBER

DETERMINER = (
    rf"(?:(?:{NUMBER}|unos|unas|el|la|los|las|sus?|otr[oa]|ningun[oa]?) )?(?:(?:nuev|pequen|propi|primer"
    rf"|segund|viej)[oa]?s? )?"
)
IS = r"(?:ahora |ya |actual )?(?:es|son)(?: ahora)?"
ABOUT = (
    r"(?:(?:de|ahora|unos|unas|hasta|solo|como|maximo|un maximo|alrededor|mas|menos|entre|aproximadamente"
    r"|los) )*"
)
FOR_ITEM = r"(?:.*? (?:para|en) (?P<item>.+))?"
CHANNEL = r"(?P<x>correo|e-?mail|mail|sms|mensajes?|whatsapp|telefono|llamadas?|telegram)"
SIZE = r"(?P<x>\d[\d.,]*|x{0,3}[sl]|m|pequena|mediana|grande|chica)"
GARMENT = (
    r"(?P<item>zapato|zapatilla|calzado|pie|bota|camiseta|camisa|vestido|chaqueta|pantalon|anillo)(?:e?s)?"
)
PLACE = (
    rf"(?P<x>(?:(?:el|la|los|las) (?={CAPITAL}))?(?!(?:una?|el|la|los|las|sus?|casa|piso|paz"
    rf"|otr[oa])\b)[a-z].*)"
)
# What follows a verb of liking when it is a remark on the conversation rather than a taste.
REMARK = (
    r"(?!(?:que|como|cuando|lo|todo|ambos|ambas|mas|mucho$|muchisimo$|nada$|bastante$|asi|saber|oir|esperar"
    r"|no|tener que"
    r"|decir|molestar|hablar con|pensar|ver que|un reembolso)\b)"
    r"(?!(?:el|la|los|las) (?:ideas?|propuestas?|respuestas?|opcion(?:es)?|sugerencias?|plan|fotos?$|diseno$"
    r"|modelo|color(?:es)?$|forma|manera"
    r"|primer[oa]?|segund[oa]|tercer[oa]?|ultim[oa]|otr[oa]|dos|de|del|que|resultado|explicacion|servicio"
    r"|atencion|pagina|reembolso)\b)"
)
FIGURATIVE = (
    r"(?!vende su|\w+ (?:nota|en cuenta|en serio|por hecho|las gracias|prisa|razon|caso|falta|lo|que"
    r"|de acuerdo|con fuego|a (?!correr|nadar|caminar|andar|bailar|pescar|trabajar)\w+[aei]r"
    r"|un (?:error|problema|momento|rato)"
    r"|(?:el|un) riesgo|la (?:palabra|decision|culpa)|\w+[ai]ndo|\w+ (?:minutos|horas|dias|semanas)|horas"
    r"|dias|rato|media|toda|todo el|problemas|con (?:el|un) (?:agente|robot|bot))\b)"
)
ERRAND = (
    r"(?!.*\b(?:super|supermercado|tienda|bano|cama|comer|cenar|cafe|pan|leche|web|pagina|app|gimnasio"
    r"|oficina)\b)"
)
ROUTINE = any_of(
    """ensena entrena juega practica colecciona fuma conduce maneja estudia nada medita escala surfea bucea
    patina teje cose pinta baila canta cultiva alquila dirige administra gestiona vende compite madruga
    teletrabaja pedalea esquia cria toca colabora"""
)
ACTION = any_of(
    """va corre camina anda cocina lee escribe ve escucha visita compra pide viaja vuela hace sale usa utiliza
    lleva duerme desayuna almuerza cena paga asiste reza ayuna monta saca recoge pasa cuida pesca dibuja llama
    se_levanta se_despierta se_acuesta se_mueve coge hornea queda"""
)
