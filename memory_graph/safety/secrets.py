"""Find keys, tokens, passwords and card numbers in a text.

Scanners made for source code miss what people tell an assistant ("mi clave es ...") and take order numbers
for keys, so the rules here are written for conversation.
"""

from memory_graph.safety.cards import find_cards
from memory_graph.safety.findings import Finding, merged
from memory_graph.safety.keys import find_keys
from memory_graph.safety.passwords import find_passwords
from memory_graph.safety.shapes import is_known_word
from memory_graph.text.plain import plain

_SHORTEST_PASSPHRASE = 3


def find_secrets(text: str) -> list[Finding]:
    """The secret values alone, without the words that introduce them; in order and not overlapping."""
    words = plain(text)
    return merged([*find_keys(text, words), *find_cards(words), *find_passwords(text, words)])


def is_doubtful(secret: str) -> bool:
    """Whether a find is a known word or two, which the user may say again and mean nothing secret by."""
    words = secret.replace("-", " ").split()
    return len(words) < _SHORTEST_PASSPHRASE and all(map(is_known_word, words))
