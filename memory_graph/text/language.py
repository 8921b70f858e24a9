"""Tell English from Spanish by their commonest words."""

import re
from typing import Literal

from memory_graph.text.plain import plain

Language = Literal["en", "es"]

# Words that both languages use ("a", "no", "me", "he", "has", "son") are in neither list.
_ENGLISH = re.compile(
    r"\b(?:i|my|the|and|is|are|am|was|were|to|of|in|on|at|for|with|it|you|your|we|our|that|this|not|do|does"
    r"|have|had|will|would|can|what|how|but|an|from|they|their|she|her|his|be|by|hi|hello|thanks|yes|please"
    r"|user|im|ive|dont|cant|likes|loves|lives|works|prefers|\w{2,20}ing)\b|(?<=\w)'(?:s|t|m|ll|ve|re|d)\b"
)
_SPANISH = re.compile(
    r"\b(?:el|la|los|las|de|del|al|que|y|en|un|una|unos|unas|es|soy|somos|estoy|esta|este|esto|eso|mi|mis|su"
    r"|sus|tu|te|se|le|les|lo|nos|yo|por|para|con|sin|pero|como|muy|mas|ya|si|hola|gracias|vale|tengo|tiene"
    r"|vivo|vive|quiero|gusta|gustan|encanta|encantan|hoy|ayer|manana|cuando|donde|porque|tambien|nunca"
    r"|siempre|hay|hace|voy|trabajo|trabaja|prefiero|prefiere|odio|odia|tomo|toma|bebo|bebe|fumo|fuma|hablo"
    r"|habla|juego|juega|estudio|estudia|uso|usa|buenas|buenos|listo|usuario|\w{2,20}(?:cion|mente|amos))\b"
)
_SPANISH_MARKS = re.compile(r"[¿¡]|\b[a-z]{0,20}[áéíóúñ]")
_SAMPLE = 2000


def language_of(text: str) -> Language:
    """The likelier of the two languages; English when nothing tells them apart."""
    sample = text[:_SAMPLE]
    words = plain(sample)
    # Capitalised words are mostly names, which say little: "I live in Los Ángeles".
    spanish = _weight(_SPANISH, words, sample) + 0.6 * len(_SPANISH_MARKS.findall(sample))
    return "es" if spanish > _weight(_ENGLISH, words, sample) else "en"


def _weight(common: re.Pattern[str], words: str, sample: str) -> float:
    return sum(
        0.4 if found.start() and sample[found.start() : found.end()].istitle() and found[0] != "i" else 1.0
        for found in common.finditer(words)
    )
