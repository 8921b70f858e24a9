"""Turn a Spanish question and its short answer into the statement that they make together."""

import re

from memory_graph.rules.patterns import pattern, unaccented
from memory_graph.rules.spanish.verbs import as_speaker
from memory_graph.rules.spanish.words import JOB, NUMBER

_PLACE = r"(?:donde|en que (?:ciudad|pais|pueblo))"
# A question, the form of its answer, and the statement: {0} is the answer, and the rest are the question's groups.
OPEN_QUESTIONS = [
    (r"(?:cuantos anos|que edad) tienes?", rf"({NUMBER})(?: anos)?", "tengo {0} años"),
    (r"(?:cuantos anos|que edad) tiene (?:tu|su) (.+)", rf"({NUMBER})(?: anos)?", "mi {1} tiene {0} años"),
    (r"cuant[oa]s (.+) tienes?", rf"({NUMBER})", "tengo {0} {1}"),
    (r"cuanto mides?", r"(\d.*)", "mido {0}"),
    (r"cuanto pesas", r"(\d.*)", "peso {0}"),
    (r"cuanto (?:quieres?|puedes?) gastar(?:te|se)?(.*)", r"(.*\d.*)", "puedo gastar {0}{1}"),
    (
        r"(?:que (?:numero|talla|pie)|cuanto) calzas?|que numero de (?:pie|zapato) (?:tienes?|usas?|calzas?)",
        r"(?:el |un |la )?(.+)",
        "calzo un {0}",
    ),
    (r"que talla( de \w+|) (?:usas?|llevas?|tienes?|eres|gastas?)", r"(?:talla )?(.+)", "mi talla{1} es {0}"),
    (r"que presupuesto (?:tienes?|manejas?)", r"(.*\d.*)", "mi presupuesto es de {0}"),
    (rf"{_PLACE} vives?", r"(?:en )?(.+)", "vivo en {0}"),
    (r"de donde (?:eres|es)", r"(?:de )?(.+)", "soy de {0}"),
    (r"donde trabajas?", r"(?:en )?(.+)", "trabajo en {0}"),
    (r"a que (?:te dedicas|se dedica)|en que trabajas?", rf"({JOB}(?: .+)?)", "soy {0}"),
    (r"como (?:te llamas|se llama)", r"(.+)", "me llamo {0}"),
    (r"como se llama (?:tu|su) (.+)", r"(.+)", "mi {1} se llama {0}"),
    (r"como (?:quieres?|prefieres?) que (?:te|le) llame", r"(.+)", "prefiero que me llamen {0}"),
    (r"a que (?:eres|es) (alergic[oa])", r"(?:a )?(.+)", "soy {1} a {0}"),
    (r"que idiomas? hablas?", r"(.+)", "hablo {0}"),
    (r"que \w+ prefieres?", r"(.+)", "prefiero {0}"),
    (r"cuando es (?:tu|su) (.+)", r"(?:el )?(\d.*)", "mi {1} es el {0}"),
]
ATTRIBUTE = pattern(
    r"(?:cual es|dime|digame|indicame|indiqueme|necesito|me (?:das?|dices?|indicas?|facilitas?|confirmas?|pasas?)"
    r"|(?:me )?(?:puedes?|podrias?) (?:dar|decir|indicar|facilitar|confirmar)(?:me)?) "
    r"(?:(?:tu|su) |el (?=numero de ))(?P<name>[\w -]+?)|(?:tu|su) (?P<name2>[\w -]+?)"
)
CHOICE = pattern(r"(?:que(?: \w+)? )?prefieres?[,:]? (?P<one>[\w -]+?),? o (?P<other>[\w -]+)")
_OPEN_ALLERGY = pattern(
    r"(?:tienes? )?(?:alguna alergia|alergias)(?: alimentarias?)?|(?:eres|es) alergic[oa] a algo"
)


def yes_or_no(question: str, *, yes: bool) -> str | None:
    """The statement that "sí" or "no" makes: "¿Fumas?" gives "no fumo"."""
    no = "" if yes else "no "
    if _OPEN_ALLERGY.fullmatch(unaccented(question)):
        return f"{no}tengo alergias{' alimentarias' if 'aliment' in question else ''}"
    found = re.fullmatch(r"(?i)((?:te|le) (?=gusta))?(\w+)(.*)", question)
    if not found or re.search(r"(?i)\b(?:o|me|mis?|nos|no|te|alg[uú]n[oa]?|algo)\b", found[3]):
        return None
    verb = f"me {found[2]}" if found[1] else as_speaker(found[2])
    return verb and no + verb + re.sub(r"\b[ts]u(s?)\b", r"mi\1", found[3])


def detail(question: str, answer: str) -> str | None:
    """The statement made by what follows a "sí", or stands for it: "¿Alguna alergia?" "Al polen"."""
    if _OPEN_ALLERGY.fullmatch(unaccented(question)):
        return f"tengo alergia {answer if re.match('al? ', answer) else f'a {answer}'}".replace(
            " a el ", " al "
        )
    if re.fullmatch(r"(?i)tienes? (?:mascotas?|hijos)", question):
        return f"tengo {answer}"
    return None
