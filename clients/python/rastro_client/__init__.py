"""A client for Rastro, a self-hosted memory backend for AI agents."""

from rastro_client.clients import AsyncRastro, Rastro
from rastro_client.errors import RastroError
from rastro_client.records import Added, Change, Fact, Injection, Result, Source, Trace, Turn, Use

__all__ = [
    "Added",
    "AsyncRastro",
    "Change",
    "Fact",
    "Injection",
    "Rastro",
    "RastroError",
    "Result",
    "Source",
    "Trace",
    "Turn",
    "Use",
]
