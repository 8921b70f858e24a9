"""A search of a user's memory that is recorded as a turn, since its results usually go into a prompt."""

from typing import NamedTuple

from memory_graph.conversations.appending import TurnResult
from memory_graph.conversations.incoming import IncomingMessage, checked_message
from memory_graph.conversations.sessions import Opening, open_session
from memory_graph.conversations.turns import record_turn
from memory_graph.memories.recall import check_limit
from memory_graph.model.checks import optional_label
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.ids import lookup_key
from memory_graph.model.injections import Injection, injections_of
from memory_graph.model.metadata import Metadata
from memory_graph.model.recall_filter import RecordedSearch
from memory_graph.model.vocabulary import Channel, Role, SessionMode
from memory_graph.owners.users import ensure_user
from memory_graph.prompts.filtering import matching_metadata
from memory_graph.services import Services
from memory_graph.traces.injections import read_contents, read_manifests


class SearchResult(NamedTuple):
    injection: Injection
    metadata: Metadata | None


class Searched(NamedTuple):
    turn: TurnResult
    results: list[SearchResult]


async def search_as_a_turn(
    services: Services,
    agent_id: str,
    user_external_id: str,
    query: str,
    search: RecordedSearch,
    key: str | None = None,
) -> Searched:
    """Returns just what the turn's manifest holds. Nothing is learned from the query."""
    incoming = checked_message(IncomingMessage(Role.USER, query), "query", services.settings, "query")
    check_limit(search.limit)
    key = optional_label(key, "idempotencyKey")
    user = await ensure_user(services, agent_id, user_external_id)
    opening = Opening(agent_id, user.id, SessionMode.LIVE, channel=Channel.SEARCH)
    session = await open_session(services, opening, running=True)
    key = key and lookup_key(session.id, key)
    turn = await record_turn(services, session.id, [incoming], Channel.SEARCH, key, search)
    if not incoming.says_the_same_as(turn.messages[0]):
        raise Refusal(
            ErrorCode.CONFLICT, "This key was used for another query. Give a new key.", "idempotencyKey"
        )

    manifest = turn.manifest or (await read_manifests(services.database, [turn.id]))[0][-1]
    contents = manifest.contents or await read_contents(services.database, manifest.detail.content_ids())
    memory = await services.working_sets.at_least(user.id, manifest.user_counter, user.zone)
    results = []
    for sent in injections_of(manifest, contents):
        item = memory.memories.get(sent.item_id) or memory.messages.get(sent.item_id)
        metadata = matching_metadata(memory, item, search.filter.metadata) if item else None
        results.append(SearchResult(sent, metadata))
    return Searched(turn, results)
