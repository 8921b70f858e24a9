"""What a key may ask for in a conversation, beyond the ids that it may name."""

from memory_graph.model.conversations import Agent, User
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.ids import kind_of
from memory_graph.model.keys import ApiKey
from memory_graph.model.vocabulary import KeyRole, SessionMode
from memory_graph.owners.agents import find_agent, no_such_agent
from memory_graph.store.database import Database
from memory_graph.store.nodes import require

_NO_ANSWER = "The agent cannot answer just now. Try again shortly."


async def user_to_start_for(
    database: Database, key: ApiKey, mode: SessionMode, user_external_id: str | None
) -> str | None:
    """Returns the external id of the user to start a session for, or refuses the mode or the user.

    An END_USER token needs no `userExternalId`, and takes no other than its own.
    """
    if mode not in key.modes:
        raise Refusal(ErrorCode.FORBIDDEN, f"A {key.role} key cannot start a {mode} session.", "mode")
    if key.user_id is None:
        return user_external_id
    own = await require(database, User, key.user_id, "userExternalId")
    if own.erasure_id or user_external_id not in (None, own.external_id):
        raise Refusal(ErrorCode.FORBIDDEN, "This token is another user's.", "userExternalId")
    return own.external_id


async def agent_for(database: Database, key: ApiKey, named: str, field: str) -> Agent:
    """Returns the agent that a request is for.

    An ADMIN key names one by id or name. Any other key has its own, whatever else a client calls it.
    """
    if not key.agent_id:
        return await find_agent(database, named, field)
    if kind_of(named) == "agent" and named != key.agent_id:
        raise no_such_agent(field)
    return await require(database, Agent, key.agent_id, field)


def check_may_offer_tools(key: ApiKey, tools: object) -> None:
    """Refuses tools from an END_USER token.

    A tool's description is an instruction to the model, and its arguments a way out for memory.
    """
    if tools and key.role == KeyRole.END_USER:
        raise Refusal(ErrorCode.FORBIDDEN, "An END_USER token cannot give the model tools.", "tools")


def message_for(key: ApiKey, refusal: Refusal) -> str:
    """Returns what this key is told of a refusal. An end user learns nothing of the model or its prompt."""
    private = key.role == KeyRole.END_USER and refusal.code.startswith("MODEL")
    return _NO_ANSWER if private else refusal.message
