"""The harvest: a user's oldest rows are compressed into a new version of their portrait."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from memory_graph.memories.draft import Draft, change_memories
from memory_graph.model.derived import Portrait
from memory_graph.model.ids import new_id
from memory_graph.model.lines import day
from memory_graph.model.memories import Memory, tidy_tags
from memory_graph.model.vocabulary import ChangeKind, JobKind, JobOutcome, MemoryKind, MemoryStatus
from memory_graph.queue.lanes import Attempt, Outdated
from memory_graph.store.database import Runner
from memory_graph.store.paging import Listing, Window
from memory_graph.text.replies import listed
from memory_graph.tiers.ageing import Ages
from memory_graph.tiers.writing import WritingContext

PORTRAITS = Listing("tiers/list_portraits", (int,), Portrait.model_validate)

INSTRUCTIONS = """\
Write a lasting portrait of one user. "material" holds dated things known about them, and "so_far" the portrait \
up to now, which you extend. Keep whatever affects their health or safety, such as an allergy. Reply with JSON: \
{"portrait": prose of at most 140 words, "tags": [up to six lower-case words]}."""

_TOKENS = 250
_MOST_TAGS = 8
_VITAL = {"health", "allergy", "diet"}


class Reply(BaseModel):
    portrait: str
    tags: Annotated[list[str], BeforeValidator(listed)] = []


async def harvest_user(attempt: Attempt) -> None:
    """Ages a user's rows and harvests them or, for a PORTRAIT job, only rewrites an outdated portrait."""
    services, owner_id = attempt.services, attempt.job.owner_id
    ages, harvesting = Ages.at(services.now(), services.settings), attempt.job.kind == JobKind.HARVEST
    if harvesting:  # On its own, so that rows age even while the model is failing.
        await change_memories(services, owner_id, ages.age)
    context = await WritingContext.open(attempt)
    old = context.memory.portrait
    rows = [
        context.screen.shown(row)
        for row in context.memory.by_priority()
        if row.usable(context.now) and not context.screen.forbids(row)
    ]
    harvestable = [row for row in rows if harvesting and ages.is_harvestable(row)]
    still_true = old if old and not context.screen.outdates(old.full_text, old.basis) else None
    sources = [row for row in rows if row.status == MemoryStatus.ARCHIVED] + harvestable
    if still_true is old and {row.id for row in sources} <= set(old.source_ids if old else ()):
        return await context.finish_unchanged()
    new = await _write(context, sources, still_true, harvested=bool(harvestable)) if sources else None

    def archive(draft: Draft) -> None:
        if new:
            context.check_current(draft.working_set, new.full_text, new.basis)
        for row in harvestable:
            if not ages.is_harvestable(draft.memories[row.id]):
                raise Outdated
            draft.change(row, ChangeKind.HARVESTED, status=MemoryStatus.ARCHIVED)

    async def finish(transaction: Runner, _: Draft) -> None:
        await context.save(transaction, new, old)
        await attempt.finish(transaction, JobOutcome.REMEMBERED)

    return await change_memories(services, owner_id, archive, and_then=finish)


async def _write(
    context: WritingContext, sources: Sequence[Memory], still_true: Portrait | None, harvested: bool
) -> Portrait:
    """Writes the next portrait. `still_true` is the current one, if nothing in it has been taken back."""
    covered = set(still_true.source_ids) if still_true and context.model else set()
    if context.model:
        added = sorted((row for row in sources if row.id not in covered), key=lambda row: row.learned_at)
        material = [
            {"said": day(r.learned_at, context.memory.zone), "text": r.text, "state": r.state} for r in added
        ]
        so_far = Reply(portrait=still_true.text, tags=list(still_true.tags)) if still_true else None
        reply = (
            await context.fold(INSTRUCTIONS, Reply, material, so_far) if material or not so_far else so_far
        )
    else:
        reply = _extract(sources)
    [page] = await PORTRAITS.pages(
        context.attempt.services.database, [context.memory.owner_id], Window(1), {}
    )
    last = next(iter(page.nodes), None)
    return Portrait(
        id=new_id("portrait"),
        text=context.clean(reply.portrait, _TOKENS),
        tags=tuple(tag for tag in tidy_tags(reply.tags) if context.clean(tag, _TOKENS) == tag)[:_MOST_TAGS],
        source_ids=tuple(sorted(covered | {row.id for row in sources})),
        version=last.version + 1 if last else 1,
        harvest_count=(last.harvest_count if last else 0) + harvested,
        first_created_at=last.first_created_at if last else context.now,
        supersedes_id=last.id if last else None,
        **context.common_fields(),
    )


def _extract(sources: Sequence[Memory]) -> Reply:
    """Writes a portrait with no model: the facts that affect health first, then those said most."""
    facts = [row for row in sources if row.kind == MemoryKind.FACT]
    facts.sort(
        key=lambda row: (bool(_VITAL & set(row.tags)), len(row.sources), row.last_seen_at), reverse=True
    )
    tags = Counter(tag for row in facts for tag in row.tags)
    return Reply(portrait=" ".join(row.text for row in facts), tags=[tag for tag, _ in tags.most_common()])
