"""First-person Spanish verb forms, each with its infinitive and its third person."""

import re
from dataclasses import dataclass
from typing import Literal

from memory_graph.rules.patterns import words
from memory_graph.text.plain import plain

Tense = Literal["present", "past", "future"]

# An infinitive, followed by its first person where the stem changes.
_VERBS = """vivir residir trabajar estudiar hablar tomar comer beber fumar cocinar correr nadar caminar
    andar bailar cantar tocar pintar dibujar escribir leer viajar manejar montar usar utilizar llevar calzar
    pesar practicar entrenar enseñar coleccionar cultivar cuidar comprar vender pagar gastar ahorrar
    alquilar rentar odiar amar adorar detestar soportar aguantar disfrutar tolerar evitar consumir necesitar
    buscar esperar llamar dedicar mudar casar divorciar separar jubilar graduar/gradúo levantar desayunar
    cenar meditar escalar surfear bucear patinar pescar tejer coser hornear rezar ayunar escuchar mirar
    visitar asistir colaborar participar ayudar aprender cursar preparar firmar adoptar terminar acabar
    dejar abrir cumplir ganar aprobar/apruebo operar romper cambiar trasladar apuntar inscribir fundar
    lanzar publicar heredar sufrir quedar pasar sacar subir bajar aumentar ampliar/amplío llegar entrar
    salir/salgo regresar madrugar gestionar administrar programar diseñar teletrabajar compartir criar/crío
    esquiar/esquío enviar/envío reenviar/reenvío mandar avisar confirmar entregar reservar agendar revisar
    tramitar procesar reembolsar abonar depositar ingresar cancelar contactar responder contestar informar
    notificar emitir reemplazar comunicar encargar prometer comprometer asegurar creer deber olvidar recibir
    decidir intentar considerar consultar comprobar/compruebo arreglar reparar solucionar guardar apartar
    exigir/exijo despachar adjuntar presentar pedalear renunciar jugar/juego preferir/prefiero querer/quiero
    poder/puedo soler/suelo dormir/duermo medir/mido pedir/pido empezar/empiezo comenzar/comienzo
    despertar/despierto acostar/acuesto almorzar/almuerzo volar/vuelo volver/vuelvo devolver/devuelvo
    resolver/resuelvo contar/cuento pensar/pienso sentir/siento perder/pierdo entender/entiendo
    recordar/recuerdo renovar/renuevo transferir/transfiero vestir/visto mover/muevo competir/compito
    atender/atiendo encontrar/encuentro nacer/nazco crecer/crezco padecer/padezco conocer/conozco
    conducir/conduzco traducir/traduzco dirigir/dirijo recoger/recojo coger/cojo elegir/elijo seguir/sigo
    conseguir/consigo ejercer/ejerzo tener/tengo hacer/hago poner/pongo venir/vengo traer/traigo decir/digo
    ser/soy estar/estoy ir/voy dar/doy ver/veo haber/he"""
_THIRD_PRESENT = """tener/tiene hacer/hace poner/pone venir/viene traer/trae decir/dice ser/es estar/está
    ir/va dar/da ver/ve haber/ha salir/sale seguir/sigue conseguir/consigue elegir/elige"""
_IRREGULAR_PAST = """tener/tuve/tuvo hacer/hice/hizo poner/puse/puso venir/vine/vino traer/traje/trajo
    decir/dije/dijo ir/fui/fue estar/estuve/estuvo dar/di/dio ver/vi/vio poder/pude/pudo querer/quise/quiso
    leer/leí/leyó pedir/pedí/pidió dormir/dormí/durmió conseguir/conseguí/consiguió elegir/elegí/eligió
    sentir/sentí/sintió seguir/seguí/siguió transferir/transferí/transfirió competir/competí/compitió"""
_FUTURE_STEMS = {"tendr": "tener", "har": "hacer", "pondr": "poner", "vendr": "venir", "dir": "decir"}
_FUTURE_STEMS |= {"saldr": "salir", "podr": "poder", "mantendr": "mantener", "sabr": "saber"}
# "Compramos" is both tenses; of these verbs, people mostly report the past.
_ONE_OFF = frozenset(words("mudar casar divorciar comprar adoptar firmar vender abrir trasladar fundar"))
_NOT_VERBS = frozenset(words("cafe bebe pure bide carne chale consome aqui alli ahi asi mani esqui aji rubi"))


@dataclass(frozen=True, slots=True)
class Form:
    infinitive: str
    third: str
    tense: Tense


def _forms() -> dict[str, Form]:
    thirds = dict(entry.split("/") for entry in words(_THIRD_PRESENT))
    pasts = {verb: forms for verb, *forms in (entry.split("/") for entry in words(_IRREGULAR_PAST))}
    forms: dict[str, Form] = {}
    for entry in words(_VERBS):
        verb, _, first = entry.partition("/")
        stem, in_ar = verb[:-2], verb.endswith("ar")
        first = first or f"{stem}o"
        softened = re.sub(r"j$", "g", re.sub(r"zc?$", "c", first[:-1]))
        present = Form(verb, thirds.get(verb) or (f"{first[:-1]}a" if in_ar else f"{softened}e"), "present")
        spelled = re.sub(r"z$", "c", re.sub(r"g$", "gu", re.sub(r"c$", "qu", stem)))
        i_did, did = pasts.get(verb) or ((f"{spelled}é", f"{stem}ó") if in_ar else (f"{stem}í", f"{stem}ió"))
        past = Form(verb, did, "past")
        future_stem = next((stem for stem, whole in _FUTURE_STEMS.items() if whole == verb), verb)
        future = Form(verb, f"{future_stem}á", "future")
        we_do = {"ir": "vamos", "haber": "hemos"}.get(verb, f"{verb[:-1]}mos")
        forms |= {f"{future_stem}e": future, f"{future_stem}emos": future, first: present}
        if verb not in ("ser", "haber"):
            forms |= {i_did: past, f"{i_did[:-1]}{'a' if in_ar and verb not in pasts else 'i'}mos": past}
        forms.setdefault(we_do, present)
        if verb not in _ONE_OFF:
            forms[we_do] = present
    # What follows these agrees in number, so they stay plural.
    forms |= {"somos": Form("ser", "son", "present"), "estamos": Form("estar", "están", "present")}
    return {plain(spelling): form for spelling, form in forms.items()}


_FORMS = _forms()
THIRD_PERSONS = frozenset(plain(form.third) for form in _FORMS.values())


def first_person(word: str) -> Form | None:
    """What `word` is as a first-person verb. Its accents are believed when it has any."""
    word = word.lower()
    bare = plain(word)
    if word.endswith("ó") or bare in _NOT_VERBS:
        return None
    if bare in _FORMS:
        return _FORMS[bare]
    if future := re.fullmatch(r"(\w{2,}[aei]r)(?:é|emos)", word):
        return Form(future[1], f"{future[1]}á", "future")
    if len(word) > 4 and word.endswith("é"):
        stem = re.sub(r"c$", "z", word[:-1]).replace("qu", "c") if word.endswith(("qué", "cé")) else word[:-1]
        stem = re.sub(r"gu$", "g", stem)
        return None if bare == "porque" else Form(f"{stem}ar", f"{stem}ó", "past")
    return None


def as_speaker(word: str) -> str | None:
    """The first person of a verb in the present that addresses the listener: "tienes" and "tiene" give "tengo"."""
    bare = plain(word)
    return "soy" if bare == "eres" else _SPEAKERS.get(bare) or _SPEAKERS.get(bare.removesuffix("s"))


def present_of(infinitive: str) -> str | None:
    return _PRESENTS.get(plain(infinitive))


_SPEAKERS = {
    plain(form.third): first
    for first, form in _FORMS.items()
    if form.tense == "present" and not first.endswith("mos")
}
_PRESENTS = {plain(form.infinitive): form.third for form in _FORMS.values() if form.tense == "present"}
