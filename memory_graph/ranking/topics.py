"""Everyday topics, which join a request to what bears on it when the two share no words or meaning.

To a small embedding model "what should I order for dinner?" is no closer to "Is allergic to peanuts." than to
any other sentence: the cosine is about 0.1. Yet both are about food, and an agent must not miss that memory.
"""

from collections.abc import Iterable

from memory_graph.text.terms import terms

# Each list avoids words whose stem commonly means something else, in either language.
_WORDS = {
    "food": """
        food eat meal breakfast lunch dinner supper brunch snack dessert restaurant takeaway takeout menu
        recipe cook bake dish cuisine hungry groceries ingredient cake pizza sushi burger sandwich salad
        soup pastry allergic allergy intolerant intolerance vegan vegetarian pescatarian gluten lactose
        dairy coeliac celiac diabetic diabetes halal kosher diet peanut nut shellfish seafood meat pork beef
        chicken cheese spicy comida comer desayuno almuerzo almorzar cena cenar merienda postre restaurante
        receta cocinar hambre ingrediente tarta pastel ensalada sopa alergico alergia intolerante
        intolerancia vegano vegetariano lactosa lacteos celiaco diabetico dieta cacahuete cacahuate nueces
        marisco pescado carne cerdo pollo queso picante
    """,
    "drink": """
        drink beverage coffee tea decaf caffeine wine beer cocktail alcohol sober teetotal thirsty beber
        bebida cafe cafeina descafeinado cerveza coctel abstemio
    """,
    "health": """
        health doctor medicine medication pill painkiller ibuprofen aspirin antibiotic penicillin
        prescription symptom pain headache migraine sick illness injury injured surgery hospital pregnant
        asthma diabetic diabetes allergic allergy salud medico medicamento medicina pastilla ibuprofeno
        aspirina antibiotico penicilina sintoma dolor duele enfermo enfermedad lesion cirugia embarazada
        asma diabetico alergico alergia
    """,
    "exercise": """
        exercise workout gym fitness sport yoga jog marathon swim cycling hike tennis football soccer
        basketball badminton surf ski knee injury injured ejercicio gimnasio deporte entrenar maraton
        natacion ciclismo senderismo tenis futbol baloncesto padel rodilla lesion
    """,
    "travel": """
        travel trip flight fly airline airport hotel holiday vacation abroad passport visa aisle wheelchair
        viaje viajar vuelo volar avion aerolinea aeropuerto vacaciones pasaporte visado ventanilla
    """,
    "transport": """
        commute car drive bike bicycle cycle motorbike bus subway vehicle coche carro conducir bici
        bicicleta moto autobus vehiculo
    """,
    "money": """
        money budget afford price cost spend expensive cheap salary debt loan mortgage euros dollars dinero
        presupuesto precio cuesta gastar barato sueldo deuda prestamo hipoteca dolares
    """,
    "clothes": """
        clothes wear outfit size shoe boot sneakers shirt jacket coat dress trousers jeans sweater wool ropa
        talla zapato zapatilla botas camisa camiseta chaqueta abrigo vestido pantalon jersey lana
    """,
    "family": """
        family girl boy wife husband spouse girlfriend boyfriend married child kid daughter baby mother mum
        mom father dad parents sister brother sibling grandma grandmother grandpa grandfather aunt uncle
        cousin familia niña esposa marido novia hijo hija madre mama padre papa hermano abuelo tia tio
    """,
    "pets": """
        pet animal dog puppy pup cat kitten rabbit hamster parrot turtle vet mascota perro cachorro gato
        conejo loro tortuga veterinario
    """,
    "work": """
        job work career profession occupation employer boss colleague trabajo empleo profesion dedico jefe
        empresa
    """,
    "home": """
        live address apartment neighbourhood neighborhood hometown deliver delivery shipping vivir direccion
        domicilio apartamento barrio mudarse entrega envio
    """,
    "contact": """
        contact phone email whatsapp sms notify contactar telefono correo avisar
    """,
    "music": """
        music song band concert album playlist listen instrument guitar piano violin jazz musica cancion
        concierto escuchar instrumento guitarra
    """,
}


_RESTRICTIONS = frozenset(
    terms("""
        allergic allergy intolerant intolerance vegan vegetarian pescatarian gluten lactose coeliac celiac
        diabetic diabetes halal kosher pregnant asthma wheelchair sober teetotal alergico alergia
        intolerante intolerancia vegano vegetariano lactosa celiaco diabetico embarazada asma abstemio
    """)
)


def _bits_by_term() -> dict[str, int]:
    bits: dict[str, int] = {}
    for place, listed in enumerate(_WORDS.values()):
        for term in terms(listed):
            bits[term] = bits.get(term, 0) | 1 << place
    return bits


_BITS = _bits_by_term()


def topics_of(said: Iterable[str]) -> int:
    """The topics that these terms touch, one bit each."""
    bits = 0
    for term in _BITS.keys() & said:
        bits |= _BITS[term]
    return bits


def restricted_topics(said: Iterable[str]) -> int:
    """The topics in which these terms rule options out, as an allergy does in food."""
    return topics_of(_RESTRICTIONS.intersection(said))
