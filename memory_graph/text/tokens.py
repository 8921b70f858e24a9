"""Token counts for budgets. They are estimates, since Rastro does not know the caller's tokenizer."""


def count_tokens(text: str) -> int:
    """Four bytes a token. Counting bytes keeps the estimate fair for scripts that tokenize densely."""
    return (len(text.encode()) + 3) // 4
