"""Token counts for budgets. They are estimates, since Rastro does not know the caller's tokenizer."""

from collections.abc import Iterable

_BYTES_IN_A_TOKEN = 4


def count_tokens(text: str) -> int:
    """The tokens in the text, at four bytes each. Bytes keep it fair for scripts that tokenize densely."""
    return (len(text.encode()) + _BYTES_IN_A_TOKEN - 1) // _BYTES_IN_A_TOKEN


def as_many_as_fit(texts: Iterable[str], tokens: int) -> list[str]:
    kept = []
    for text in texts:
        if (cost := count_tokens(f"{text} ")) <= tokens:
            kept.append(text)
            tokens -= cost
    return kept


def shortened(sentence: str, tokens: int) -> str:
    """Returns as much of the sentence as fits, cut at a space if its latter half has one."""
    start = sentence.encode()[: max(tokens - 1, 0) * _BYTES_IN_A_TOKEN].decode(errors="ignore")
    words = start.rpartition(" ")[0]
    return f"{words if len(words) > len(start) // 2 else start}…" if start else ""
