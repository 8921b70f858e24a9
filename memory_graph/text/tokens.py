"""Token counts for budgets. They are estimates, since Rastro does not know the caller's tokenizer."""


def count_tokens(text: str) -> int:
    """The tokens in the text, at four bytes each. Bytes keep it fair for scripts that tokenize densely."""
    return (len(text.encode()) + 3) // 4
