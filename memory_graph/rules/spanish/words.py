"""Spanish word lists, as patterns without accents."""

from memory_graph.rules.patterns import any_of
from memory_graph.text import relatives
from memory_graph.text.calendar import MONTH_NAMES, WEEKDAY_NAMES

PEOPLE = any_of(relatives.PEOPLE["es"])
PETS = any_of(relatives.PETS["es"])
RELATIVE = f"(?:{PEOPLE}|{PETS})"
JOB = any_of(
    r"""medic[oa] maestr[oa] abogad[oa] arquitect[oa] estudiante docente profe contable gerente jef[ea] chef
    pilot[oa] mecanic[oa] tecnic[oa] informatic[oa] music[oa] fotograf[oa] cirujan[oa] farmaceutic[oa]
    policia militar soldado actriz interprete albanil comercial auxiliar asistente agente administrativ[oa]
    chofer dependient[ea] emplead[oa] duen[oa] encargad[oa] cientific[oa] quimic[oa] fisic[oa] matrona
    pediatra psiquiatra \w*terapeuta juez[a]? azafata cantante comerciante bailarina? freelance ama_de_casa
    guia (?!sincer|primer|tercer|sever|liger|verdader)\w{3,}er[oa] \w{2,}olog[oa]
    (?!necesari|contrari)\w{4,}ari[oa] (?!optimi|pesimi|reali|egoi|perfeccioni)\w{3,}ista
    (?!habla|encanta|conserva|perde)\w{2,}(?:d|t|s)ora?"""
)
TRAIT = any_of(
    r"""zurd[oa] diestr[oa] daltonic[oa] sord[oa] cieg[oa] dislexic[oa] autista bilingue musulmana? judi[oa]
    catolic[oa] cristian[oa] ate[oa] gay lesbiana abstemi[oa] autonom[oa] jubilad[oa] miope espanola?
    mexican[oa] argentin[oa] colombian[oa] peruan[oa] chilen[oa] ecuatorian[oa] venezolan[oa] cuban[oa]
    bolivian[oa] uruguay[oa] paraguay[oa] dominican[oa] guatemaltec[oa] italian[oa] francesa? alemana?
    inglesa? \w{4,}ense (?!pequ)\w{4,}en[oa] madre padre mama papa abuel[oa] hij[oa]_unic[oa] principiante"""
)
CONDITION = any_of(
    r"""asma diabetes epilepsia artritis artrosis migranas? eccema psoriasis dermatitis tdah autismo
    dislexia ansiedad depresion insomnio cancer hipertension (?:tension|presion)_(?:alta|baja) colesterol
    anemia celiaquia \w+tiroidismo \w{4,}osis fibromialgia ciatica lupus demencia alzheimer parkinson apnea
    miopia astigmatismo enfermedad sindrome trastorno discapacidad marcapasos hernia colon_irritable vertigo
    problemas?_cardiacos? \w+_cronic[oa]
    problemas_de_(?:espalda|rodillas?|corazon|tiroides|audicion|movilidad) pies?_(?:planos?|anchos?)
    piel_(?:sensible|seca|grasa|atopica) pelo_rizado movilidad_reducida lesion"""
)
BELONGING = any_of(
    r"""coche carro auto furgoneta camioneta camion moto bici bicicleta patinete barco kayak casa piso
    apartamento departamento depa finca granja jardin huerto terraza balcon garaje piscina portatil
    ordenador computadora laptop macbook iphone ipad android tablet kindle consola ps\d camara dron piano
    guitarra violin negocio empresa tienda \w{3,}eria restaurante bar taller estudio hipoteca master
    doctorado licenciatura carne?t?_de_conducir licencia silla_de_ruedas coleccion cafetera horno toyota
    seat renault ford tesla"""
)
OCCASION = any_of(
    """entrevista cita examen(?:es)? operacion cirugia vuelo boda maraton carrera viaje vacaciones congreso
    presentacion concierto graduacion audicion competicion torneo revision mudanza fiesta oposicion(?:es)?"""
)
NUMBER = (
    r"(?:\d+|"
    + any_of(
        r"""una? dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieci\w+
    veint\w+ (?:trei|cuare|cincue|sese|sete|oche|nove)nta(?:_y_\w+)?"""
    )
    + ")"
)
WEEKDAY = any_of(" ".join(WEEKDAY_NAMES["es"]))
MONTH = any_of(" ".join(MONTH_NAMES["es"]))
SCHEDULE = (
    rf"(?:(?:casi )?(?:tod[oa]s l[oa]s|cada) (?:{WEEKDAY}|dia|manana|tarde|noche|semana|fin(?:es)? de semana"
    rf"|mes|meses|ano|verano|invierno)s?|los (?:{WEEKDAY}s?(?: y (?:los )?{WEEKDAY}s?)?|fines de semana"
    rf"|findes)"
    r"|(?:por|en) las (?:mananas|tardes|noches)|\w+ (?:vez|veces|dias) (?:al|a la|por) (?:dia|semana|mes|ano)"
    r"|a diario|a menudo|entre semana|en (?:mi|su)s? (?:tiempo|ratos) libres?)"
)
ADVERB = any_of(
    """ya tambien ahora actualmente todavia aun siempre normalmente generalmente solo solamente realmente
    recien casi_(?:siempre|nunca) por_fin al_final finalmente habitualmente recientemente tampoco nunca
    jamas no"""
)
DELIVERY_VERBS = """enviar reenviar mandar llamar escribir pagar transferir reembolsar abonar depositar
    ingresar devolver entregar traer llevar subir firmar reservar agendar avisar confirmar contactar
    notificar informar emitir tramitar procesar reemplazar cancelar renovar recoger despachar responder
    recordar escalar reportar comunicar trasladar investigar"""
