"""Agent knowledge in a prompt: the newest whole, the older through a digest, and none unaccounted for."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from memory_graph.cache.working_set import WorkingSet
from memory_graph.model.derived import Digest
from memory_graph.model.lines import derived_line
from memory_graph.model.manifest import Omitted, rounded
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import Omission
from memory_graph.prompts.layers import Choice, Section, choice_of
from memory_graph.ranking.ranking import Query, rank
from memory_graph.safety.screen import Screen

DIGEST_LABEL = "older notes"


def newest_first(knowledge: WorkingSet, now: datetime) -> list[Memory]:
    usable = (fact for fact in knowledge.by_priority() if fact.usable(now))
    return sorted(usable, key=lambda fact: (fact.touched_at, fact.id), reverse=True)


def digest_room(room: int) -> int:
    return room // 4


def split_knowledge(knowledge: WorkingSet, now: datetime, room: int) -> tuple[Section, list[Memory]]:
    """The facts that stay whole, and the older ones. Past the budget, half of it goes to the essential and newest."""
    newest = newest_first(knowledge, now)
    facts = sorted(newest, key=lambda fact: not fact.essential)
    places = {fact.id: place for place, fact in enumerate(newest)}
    for share in (room, room // 2):
        section = Section(share)
        fitting = next(
            (i for i, fact in enumerate(facts) if not section.offer(choice_of(fact, knowledge))), None
        )
        section.chosen.sort(key=lambda choice: places[choice.line.item_id])
        if fitting is None:
            return section, []
    return section, facts[fitting:]


def current_digest(knowledge: WorkingSet) -> Digest | None:
    return next((each for each in knowledge.derived.values() if isinstance(each, Digest)), None)


def fill_knowledge(knowledge: WorkingSet, screen: Screen, query: Query, now: datetime, room: int) -> Section:
    section, older = split_knowledge(knowledge, now, room)
    if not older:
        return section
    section.room = room
    covered: Sequence[str] = ()
    if digest := current_digest(knowledge):
        if screen.outdates(digest.text, digest.basis):
            section.omitted.append(Omitted(digest.id, Omission.WITHHELD, of_agent=True))
        elif section.offer(Choice(derived_line(digest, DIGEST_LABEL))):
            covered = digest.source_ids
        else:
            section.omitted.append(Omitted(digest.id, Omission.OVER_BUDGET, of_agent=True))

    # A digest loses detail, so what is left of the room goes to older facts that match the message.
    unsent = {fact.id: fact for fact in older}
    ranking = rank(knowledge.index, replace(query, seeks_knowledge=True))
    for hit in ranking:
        if hit.score < ranking.cut_off:
            break
        if fact := unsent.get(hit.item_id):
            matched = choice_of(fact, knowledge)._replace(score=rounded(hit.score), signals=hit.signals)
            if not section.offer(matched):
                break
            del unsent[fact.id]
    section.omitted += [
        Omitted(each, Omission.OVER_BUDGET, of_agent=True) for each in sorted(unsent.keys() - covered)
    ]
    return section
