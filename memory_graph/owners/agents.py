"""Creating and updating agents."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic.alias_generators import to_camel

from memory_graph.model.checks import TextLimit, checked_label, invalid, optional_label
from memory_graph.model.conversations import Agent
from memory_graph.model.errors import ErrorCode, Refusal, not_found, stale
from memory_graph.model.ids import kind_of, new_id
from memory_graph.model.retention import RETENTION_EVERY, Retention
from memory_graph.safety.personal import pattern_fault
from memory_graph.services import Services
from memory_graph.store.database import Database
from memory_graph.store.nodes import require
from memory_graph.store.paging import Listing

AGENTS = Listing("owners/list_agents", (str,), Agent.model_validate)

_LONGEST_GUIDANCE = 4000
_MOST_PATTERNS = 50
_MOST_TOOLS = 200
_MOST_DAYS = 36_500


async def create_agent(services: Services, details: Mapping[str, Any], agent_id: str | None = None) -> Agent:
    agent_id = agent_id or new_id("agent")
    agent = Agent(id=agent_id, agent_id=agent_id, created_at=services.now(), **_checked(services, details))
    await services.database.run("owners/create_agent", agent=agent.properties())
    return agent


async def update_agent(
    services: Services, agent_id: str, details: Mapping[str, Any], expected_revision: int | None
) -> Agent:
    """Changes the details that are given, from the next prompt on. None clears one."""
    changes = _checked(services, details)
    rows = await services.database.run(
        "owners/update_agent",
        id=agent_id,
        changes=changes,
        expected_revision=expected_revision,
        retention_names=list(Retention.model_fields),
    )
    if not rows:
        raise not_found("agent", "id")
    agent = Agent.model_validate(rows[0]["agent"])
    if rows[0]["stale"]:
        raise stale(agent.revision)
    return agent


async def find_agent(database: Database, id_or_name: str, field: str) -> Agent:
    if kind_of(id_or_name) == "agent":
        async for agent in AGENTS.every(database, id_or_name):
            return agent
    named = [agent async for agent in AGENTS.every(database, "all") if agent.name == id_or_name]
    if len(named) > 1:
        raise invalid(field, f"{len(named)} agents have this name. Give the id of one as `{field}`.")
    if not named:
        raise no_such_agent(field)
    return named[0]


def no_such_agent(field: str) -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, f"No agent has this id or name. Check `{field}`.", field)


def _checked(services: Services, details: Mapping[str, Any]) -> dict[str, Any]:
    checked: dict[str, Any] = {}
    for name, value in details.items():
        match name:
            case "name":
                checked[name] = checked_label(value or "", "name")
            case "instructions":
                checked[name] = services.settings.message_limit.check(value or "", name, may_be_empty=True)
            case "type_label":
                checked[name] = optional_label(value, "typeLabel")
            case "model":
                checked[name] = optional_label(value, "model")
            case "memory_guidance":
                checked[name] = TextLimit(_LONGEST_GUIDANCE).check(
                    value or "", "memoryGuidance", may_be_empty=True
                )
            case "never_remember":
                checked[name] = list(dict.fromkeys(value or ()))
            case "never_remember_patterns":
                checked[name] = _checked_patterns(value or ())
            case "trusted_tools":
                checked[name] = _checked_tools(value or ())
            case "finds_uses":
                checked[name] = value is not False
            case "users_manage_memory":
                checked[name] = bool(value)
            case "retention":
                retention = checked_retention(value)
                due_at = services.now() + RETENTION_EVERY if retention.expires_anything else None
                checked |= vars(retention) | {"retention_due_at": due_at}
            case _:
                raise TypeError(f"An agent has no detail called {name}.")
    return checked


def checked_retention(given: Mapping[str, int | None] | None) -> Retention:
    retention = Retention.model_validate(given or {})
    for name, days in retention:
        if days is not None and not 1 <= days <= _MOST_DAYS:
            field = f"retention.{to_camel(name)}"
            raise invalid(
                field, f"`{field}` is from 1 to {_MOST_DAYS:,} days. Leave it out to keep for ever."
            )
    return retention


def _checked_tools(names: Sequence[str]) -> list[str]:
    if len(names) > _MOST_TOOLS:
        raise invalid("trustedTools", f"An agent trusts at most {_MOST_TOOLS} tools.")
    checked = (checked_label(name.strip(), f"trustedTools.{i}") for i, name in enumerate(names))
    return list(dict.fromkeys(checked))


def _checked_patterns(patterns: Sequence[str]) -> list[str]:
    if len(patterns) > _MOST_PATTERNS:
        raise invalid(
            "neverRememberPatterns", f"An agent has at most {_MOST_PATTERNS} patterns. Join some with |."
        )
    for i, pattern in enumerate(patterns):
        field = f"neverRememberPatterns.{i}"
        if fault := pattern_fault(checked_label(pattern, field)):
            raise invalid(field, fault)
    return list(patterns)


async def one_or_all(database: Database, agent_id: str | None) -> list[Agent]:
    """Returns the agent that a command's `--agent` names, or every agent."""
    if agent_id is None:
        return [each async for each in AGENTS.every(database, "all")]
    return [await require(database, Agent, agent_id, "--agent")]
