"""The digest of the agent knowledge that is too old to be sent whole."""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from memory_graph.model.derived import Digest
from memory_graph.model.ids import new_id
from memory_graph.model.vocabulary import Delivery
from memory_graph.prompts.knowledge import current_digest, digest_room, newest_first, split_knowledge
from memory_graph.queue.lanes import Attempt
from memory_graph.services import Services
from memory_graph.text.language import language_of
from memory_graph.text.terms import fold, terms
from memory_graph.text.tokens import as_many_as_fit, count_tokens
from memory_graph.tiers.writing import WritingContext, is_withheld
from memory_graph.traces.injections import KnowledgeDelivery, deliveries_of

INSTRUCTIONS = """\
Condense an assistant's notes on its policies and offers. "material" holds notes, and "so_far" the digest of \
those before them, which you extend. Keep rules, numbers and exceptions exact, and merge what is alike. Where \
there is no room for a note, name its subject. Reply with JSON: {"digest": "..."}, in at most %d words."""

_LABEL_TOKENS = 6
_SUBJECTS = {"en": "Other notes cover", "es": "Otras notas tratan de"}


class Reply(BaseModel):
    digest: str


async def write_digest(attempt: Attempt) -> None:
    context = await WritingContext.open(attempt)
    budget = attempt.services.settings.knowledge_tokens
    old, (_, older) = (
        current_digest(context.knowledge),
        split_knowledge(context.knowledge, context.now, budget),
    )
    if not older:
        return await (context.replace(None, old) if old else context.finish_unchanged())
    room = digest_room(budget) - _LABEL_TOKENS
    extendable = old is not None and context.can_extend(old) and count_tokens(old.text) <= room
    covered = set(old.source_ids) if old and extendable else set()
    if covered >= {fact.id for fact in older}:
        return await context.finish_unchanged()

    if context.model:
        so_far = Reply(digest=old.text) if old and extendable else None
        added = [context.screen.policy.redact(fact.text) for fact in older if fact.id not in covered]
        reply = await context.fold(INSTRUCTIONS % (room * 0.6), Reply, added, so_far)
        text = context.clean(reply.digest, room)
    else:
        text, covered = (
            context.clean(_extract([context.screen.policy.redact(f.text) for f in older], room), room),
            set(),
        )
    sources = tuple(sorted(covered | {fact.id for fact in older}))
    return await context.replace(
        Digest(id=new_id("digest"), text=text, source_ids=sources, **context.common_fields()), old
    )


def _extract(notes: Sequence[str], room: int) -> str:
    """Writes a digest with no model: as many notes as fit in half the room, then the subjects of the rest."""
    quoted = as_many_as_fit(notes, room if count_tokens(" ".join(notes)) + len(notes) <= room else room // 2)
    rest = [note for note in notes if note not in quoted]
    if not rest:
        return " ".join(quoted)
    words = [word.lower() for note in rest for word in note.replace(".", " ").replace(",", " ").split()]
    keywords = Counter(word for word in words if word.isalpha() and len(word) > 3 and terms(fold(word)))
    opening = f"{_SUBJECTS[language_of(' '.join(rest))]}:"
    left = room - count_tokens(" ".join([*quoted, opening])) - len(quoted) - 2
    subjects = as_many_as_fit((f"{word}," for word, _ in keywords.most_common()), left)
    return " ".join([*quoted, opening, *subjects]).removesuffix(",") + "."


async def current_deliveries(services: Services, agent_id: str) -> list[KnowledgeDelivery]:
    """Returns how each fact in force would reach a prompt whose message matches none of them."""
    knowledge, now = await services.working_sets.current(agent_id), services.now()
    _, older = split_knowledge(knowledge, now, services.settings.knowledge_tokens)
    digest = current_digest(knowledge)
    covered = set(digest.source_ids if digest and not await is_withheld(services, digest) else ())
    ways = {fact.id: Delivery.WHOLE for fact in newest_first(knowledge, now)}
    ways |= {fact.id: Delivery.DIGEST if fact.id in covered else Delivery.LEFT_OUT for fact in older}
    return deliveries_of(ways, digest)
