"""What every Python program here is given."""

import sys

from pydantic import BaseModel

WAY, *MESSAGES = sys.argv[1:]
MODEL = "gpt-5"
INSTRUCTIONS = "Be brief."


class Stock(BaseModel):
    item: str
    count: int

    def __str__(self):
        return f"{self.count} of {self.item}"


def stock(item: str) -> str:
    """Says how many are in stock."""
    return f"3 {item}s"


def hear(piece):
    if piece:
        print(piece, end="|")
