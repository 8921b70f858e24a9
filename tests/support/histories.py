"""A small history of facts and chat, with a question for each fact."""

FACTS = {
    "en": {
        "allergy": "Is allergic to peanuts.",
        "home": "Lives in Lisbon.",
        "dog": "Has a dog called Bruno.",
        "job": "Works as a nurse.",
        "language": "Is learning Japanese.",
    },
    "es": {
        "allergy": "Es alérgica a los cacahuetes.",
        "home": "Vive en Sevilla.",
        "dog": "Tiene un perro que se llama Bruno.",
        "job": "Trabaja de enfermera.",
        "language": "Está aprendiendo japonés.",
    },
}


QUESTIONS = {
    "en": {
        "allergy": "what should I order for dinner?",
        "home": "Where do I live?",
        "dog": "What's my pet's name?",
        "job": "What do I do for a living?",
        "language": "Which language am I studying?",
    },
    "es": {
        "allergy": "¿Qué pido para cenar?",
        "home": "¿Dónde vivo?",
        "dog": "¿Cómo se llama mi mascota?",
        "job": "¿A qué me dedico?",
        "language": "¿Cómo va mi japonés?",
    },
}


CHAT = {
    "laptop": "My laptop's battery drains in an hour.",
    "garden": "The tomatoes in the garden are finally ripe.",
    "refund": "The refund for the kettle still hasn't arrived.",
    "pleasantry": "Ok, thanks!",
}


MODELS = ["english", "multilingual"]


def fill(history, language="en"):
    for id, text in FACTS[language].items():
        history.fact(id, text)
    for id, text in CHAT.items():
        history.message(id, text)
    return history
