"""Keeps stored text from running as a formula in a spreadsheet."""

import re

# A spreadsheet may split a cell at any of these, by its locale or its guess.
_FORMULA = re.compile(r"""(^|[;,\t\r\n])(?=[\s"]{0,20}[=+\-@＝＋－＠]|\s{20})""")


def as_cell(text: str) -> str:
    """The text as a cell that no spreadsheet takes for a formula."""
    return _FORMULA.sub(r"\1'", text)
