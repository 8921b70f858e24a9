"""Finds the turn that a client's tool results go on with.

A call's id does not settle it: some models use one id for every call, and legacy functions have none.
"""

from memory_graph.conversations.branching import take_branch
from memory_graph.conversations.fingerprints import of_setup
from memory_graph.conversations.history_matching import MATCHES, HistoryMatcher, MatchingTurn
from memory_graph.conversations.likeness import Said, begins_with, has_the_calls
from memory_graph.conversations.placing import Placement
from memory_graph.model.calls import CallSetup
from memory_graph.model.conversations import Session
from memory_graph.model.vocabulary import Role
from memory_graph.services import Services
from memory_graph.store.nodes import read_nodes
from memory_graph.traces.injections import contents_among, read_manifests


def after_last_call(current: Said) -> int:
    return max((place for place, incoming in enumerate(current, 1) if incoming.tool_calls), default=0)


async def awaiting_results(
    matcher: HistoryMatcher, setup: CallSetup, name: str | None
) -> MatchingTurn | None:
    """Returns the turn that made these calls, unless it has had other results or has answered another request."""
    current = matcher.current
    if current[-1].role != Role.TOOL:
        return None
    asked = current[: after_last_call(current)]
    [matches] = await matcher.matches([current], MATCHES, calling=asked[-1].tool_calls[0].id)
    for stored in filter(matcher.may_join, matches):
        messages = stored.messages
        same_steps = begins_with(messages, asked if len(messages) == len(asked) else current)
        if stored.session.deleted_at or not (same_steps and has_the_calls(messages, asked)):
            continue
        answered = len(messages) > len(current)
        if answered and not await _had_this_setup(matcher.services, stored, len(current), setup):
            continue
        if await _is_in_this_conversation(matcher, stored, name, answered=answered):
            return stored
    return None


async def place_of(matcher: HistoryMatcher, awaiting: MatchingTurn) -> Placement:
    """Aligns the history with what led up to a turn whose tool loop goes on."""
    session = awaiting.session
    before, named = session.place_before(awaiting.turn.index), session.external_id is not None
    [alignment] = await matcher.aligned(session, [before], named=named)
    return Placement(alignment.counterparts)


async def resumed(
    services: Services, awaiting: MatchingTurn, placement: Placement
) -> tuple[Session, Placement]:
    """Goes back to a turn whose tool loop goes on, if it was replaced meanwhile."""
    if awaiting.turn.replaced_at:
        await take_branch(services, awaiting.session, awaiting.turn.place)
    return awaiting.session, placement


async def _is_in_this_conversation(
    matcher: HistoryMatcher, stored: MatchingTurn, name: str | None, *, answered: bool
) -> bool:
    """A user's client may shorten its history in mid-loop, and the model is then sent that history anyway."""
    if name:
        return name in (stored.session.id, stored.session.external_id)
    return bool(matcher.user_id and not answered) or await matcher.leading_up_to(stored) is not None


async def _had_this_setup(services: Services, stored: MatchingTurn, place: int, setup: CallSetup) -> bool:
    """Whether the call that gave the message at this place had the request's system message, tools and options."""
    turn, answer = stored.turn, stored.messages[place]
    if turn.setup_fingerprint != of_setup(services.trace_key, stored.session.user_id or turn.agent_id, setup):
        return False
    [manifests] = await read_manifests(services.database, [turn.id])
    if not (before := [each.detail for each in manifests if answer.id not in each.detail.content_ids()]):
        return False
    ids = before[-1].tools_part_id, before[-1].options_part_id
    parts = contents_among(await read_nodes(services.database, filter(None, ids)))
    return [parts[id].text if id and id in parts else None for id in ids] == [setup.tools, setup.options]
