"""What a key may ask for in a conversation, beyond the ids that it may name."""

from memory_graph.access.records import ApiKey
from memory_graph.conversations.records import User
from memory_graph.errors import ErrorCode, Refusal
from memory_graph.nodes import require
from memory_graph.store.database import Database
from memory_graph.vocabulary import KeyRole, SessionMode

_NO_ANSWER = "The agent cannot answer just now. Try again shortly."


async def user_to_start_for(
    database: Database, key: ApiKey, mode: SessionMode, user_external_id: str | None
) -> str | None:
    """An END_USER token needs no `userExternalId`, and takes no other than its own."""
    if mode not in key.modes:
        raise Refusal(ErrorCode.FORBIDDEN, f"A {key.role} key cannot start a {mode} session.", "mode")
    if key.user_id is None:
        return user_external_id
    own = await require(database, User, key.user_id, "userExternalId")
    if own.erasure_id or user_external_id not in (None, own.external_id):
        raise Refusal(ErrorCode.FORBIDDEN, "This token is another user's.", "userExternalId")
    return own.external_id


def check_may_offer_tools(key: ApiKey, tools: object) -> None:
    """A tool's description is an instruction to the model, and its arguments a way out for memory."""
    if tools and key.role == KeyRole.END_USER:
        raise Refusal(ErrorCode.FORBIDDEN, "An END_USER token cannot give the model tools.", "tools")


def as_told_to(key: ApiKey, refusal: Refusal) -> str:
    """An end user learns nothing of the model, or of what was in its prompt."""
    private = key.role == KeyRole.END_USER and (refusal.code.startswith("MODEL") or refusal.about_the_prompt)
    return _NO_ANSWER if private else refusal.message
