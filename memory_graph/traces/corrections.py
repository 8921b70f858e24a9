"""Corrections: a user's message that seems to deny a memory which the reply before it drew on, or the reply."""

from collections.abc import Sequence
from dataclasses import dataclass

from memory_graph.entailment.corrections import find_dissent
from memory_graph.model.base import surviving
from memory_graph.model.conversations import Turn
from memory_graph.model.uses import Use
from memory_graph.model.vocabulary import Role, UseRelation
from memory_graph.services import Services
from memory_graph.store.database import Database, Runner
from memory_graph.store.positions import read_position
from memory_graph.traces.injections import read_contents
from memory_graph.traces.use_search import search_turn

_MOST_JUDGED = 4


@dataclass(frozen=True)
class Correction:
    turn_id: str
    corrected_id: str
    item_ids: list[str]

    async def save(self, runner: Runner) -> None:
        await runner.run("doubts/save_correction", **vars(self))


async def find_correction(services: Services, turn_id: str) -> Correction | None:
    """Judges a turn's message against the memories that the reply before it used most."""
    position = await read_position(services.database, turn_id=turn_id)
    message = position.messages[0]
    place = position.session.place_before(message.turn_index)
    if not place.index or message.role != Role.USER or message.withholds(0, len(message.text)):
        return None
    rows = await services.database.read(
        "doubts/read_turn_to_correct", session_id=place.session_id, index=place.index
    )
    if not rows:  # It has expired.
        return None
    [before] = rows
    uses = [Use.model_validate(each) for each in before["uses"]]
    # Searches run side by side, so the earlier turn's may not have ended.
    if before["pending"] and (search := await search_turn(services, before["id"])):
        uses = search.uses
    item_ids = await _corrected_items(services, message.text, uses)
    return Correction(turn_id, before["id"], item_ids) if item_ids else None


async def _corrected_items(services: Services, said: str, uses: Sequence[Use]) -> list[str]:
    """Returns the memories whose use was wrong. To deny one that the reply went against is to agree with the reply."""
    of_memories = sorted((use for use in uses if use.revision), key=lambda use: -use.score)
    drawn_on = [use for use in of_memories if use.relation == UseRelation.DRAWS_ON][:_MOST_JUDGED]
    gone_against = [use for use in of_memories if use.relation == UseRelation.CONTRADICTS][:_MOST_JUDGED]
    if not (judged := drawn_on + gone_against):
        return []
    sent = await read_contents(services.database, [use.part_id for use in judged])
    dissent = await find_dissent(services.entailment, said, [sent[use.part_id].text for use in judged])
    denied = (use for n, use in enumerate(drawn_on) if n in dissent.denied)
    return [use.item_id for use in (judged if dissent.is_bare else denied)]


async def read_corrections(database: Database, uses: Sequence[tuple[str, str]]) -> list[Turn | None]:
    """Reads the turn that corrected each use, which is given by the ids of its turn and its item."""
    rows = await database.read("doubts/read_corrections", uses=uses)
    return [next(surviving(Turn.model_validate, row["turns"]), None) for row in rows]
