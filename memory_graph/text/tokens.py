"""Token counts for budgets. They are estimates, since Rastro does not know the caller's tokenizer."""

from collections.abc import Iterable


def count_tokens(text: str) -> int:
    """The tokens in the text, at four bytes each. Bytes keep it fair for scripts that tokenize densely."""
    return (len(text.encode()) + 3) // 4


def as_many_as_fit(texts: Iterable[str], tokens: int) -> list[str]:
    kept = []
    for text in texts:
        if (cost := count_tokens(f"{text} ")) <= tokens:
            kept.append(text)
            tokens -= cost
    return kept
