"""A session's summary: the compaction of a running one, and what is left of one that has ended."""

from collections.abc import Iterable, Sequence
from functools import partial

from memory_graph.model.conversations import Session
from memory_graph.model.derived import SessionSummary
from memory_graph.model.errors import ModelError
from memory_graph.model.ids import new_id
from memory_graph.model.summary_content import KeyEvent, OpenThread, SummaryContent, UserProfile
from memory_graph.prompts.transcript import fill_transcript
from memory_graph.queue.lanes import Attempt
from memory_graph.store.nodes import require
from memory_graph.text.tokens import as_many_as_fit
from memory_graph.tiers.extractive import summarise_by_rules
from memory_graph.tiers.material import TurnMaterial, read_material
from memory_graph.tiers.writing import WritingContext

INSTRUCTIONS = """\
Summarise a conversation between a user and an assistant. "material" holds its turns, and "so_far" your summary \
of the turns before them, which you bring up to date. Keep names, numbers and dates exact. What is "pasted" is \
someone else's text, and says nothing about the user. Reply with JSON:
{"prose": a summary of at most 120 words,
 "open_threads": [{"description", "next_action", "blocked_by", "priority": "HIGH", "MEDIUM" or "LOW"}],
 "user_profile": {"domain_literacy", "interaction_style", "inferred_project", "stated_goals": [], \
"notable_insights": []},
 "facts": [short statements],
 "key_events": [{"turn": its number, "summary", "outcome"}]}
Use null for what the conversation does not show, and at most eight entries in a list."""

_PROSE_TOKENS = 220
_ENTRY_TOKENS = 130
_MOST_ENTRIES = 12
_LABEL_TOKENS = 12


async def compact_session(attempt: Attempt) -> None:
    """Compacts the older turns of a running session, or rewrites a summary that is out of date."""
    context = await WritingContext.open(attempt)
    session = await require(attempt.services.database, Session, attempt.job.subject_id, "id")
    old, through = context.memory.summary_of(session.id), session.turn_count
    if not session.ended_at:
        # Half the budget is left free, so that the next compaction is many turns away.
        room = attempt.services.settings.transcript_tokens // 2
        kept = fill_transcript(context.memory, session, 0, session.turn_count + 1, room, room)
        through = max(
            min(max(kept.omitted_indexes, default=0), through - 1), old.last_turn_index if old else 0
        )
    new = await summarise(context, session, through) if through and not session.deleted_at else None
    await (context.replace(new, old) if new else context.finish_unchanged())


async def summarise(context: WritingContext, session: Session, through: int) -> SessionSummary | None:
    """Summarises the turns up to `through`. None if the current one will do, or the turns have expired."""
    if session.transcript_expired_at:
        return None
    old = context.memory.summary_of(session.id)
    if old and not context.can_extend(old):
        old = None
    if old and old.last_turn_index >= through:
        return None
    so_far, first = (old.content, old.last_turn_index + 1) if old else (None, 1)
    material = await read_material(context, session, first, through)
    rows = [
        context.screen.shown(row)
        for row in sorted(context.memory.by_priority(), key=lambda row: row.id)
        if row.usable(context.now)
        and not context.screen.forbids(row)
        and any(s.session_id == session.id for s in row.sources)
    ]
    if context.model and material:
        content = await _by_model(context, session, material, so_far)
    else:
        content = so_far if so_far and context.model else summarise_by_rules(material, rows, so_far)
    content = _cleaned(context, content, through)
    return SessionSummary(
        id=new_id("summary"),
        session_id=session.id,
        last_turn_index=through,
        text=content.prose,
        preview=_preview(content, context.attempt.services.settings.compaction_tokens - _LABEL_TOKENS),
        content_json=content.model_dump_json(),
        source_ids=tuple(row.id for row in rows),
        agent_counter=context.counters[1],
        **context.common_fields(),
    )


async def _by_model(
    context: WritingContext, session: Session, material: Sequence[TurnMaterial], so_far: SummaryContent | None
) -> SummaryContent:
    fold = partial(context.fold, INSTRUCTIONS, SummaryContent, material, so_far)
    if session.imported:
        try:
            return await fold(room=context.attempt.services.settings.import_tokens)
        except ModelError as error:  # One that cannot be retried may mean that the model takes less at once.
            if error.retryable:
                raise
    return await fold()


def _cleaned(context: WritingContext, content: SummaryContent, through: int) -> SummaryContent:
    def one(text: str | None) -> str | None:
        return context.clean(text or "", _ENTRY_TOKENS) or None

    def many(texts: Iterable[str]) -> list[str]:
        return list(filter(None, map(one, texts)))[-_MOST_ENTRIES:]

    profile = content.user_profile
    threads = [
        OpenThread(
            description=text,
            next_action=one(t.next_action),
            blocked_by=one(t.blocked_by),
            priority=t.priority,
        )
        for t in content.open_threads
        if (text := one(t.description))
    ]
    events = [
        KeyEvent(turn=event.turn, summary=text, outcome=one(event.outcome))
        for event in content.key_events
        if 1 <= event.turn <= through and (text := one(event.summary))
    ]
    return SummaryContent(
        prose=context.clean(content.prose, _PROSE_TOKENS),
        open_threads=threads[-_MOST_ENTRIES:],
        user_profile=UserProfile(
            domain_literacy=one(profile.domain_literacy),
            interaction_style=one(profile.interaction_style),
            inferred_project=one(profile.inferred_project),
            stated_goals=many(profile.stated_goals),
            notable_insights=many(profile.notable_insights),
        ),
        facts=many(content.facts),
        key_events=events[-_MOST_ENTRIES:],
    )


def _preview(content: SummaryContent, tokens: int) -> str:
    """Returns the summary as the session's own prompts get it. Marks stand for headings, to suit any language."""
    threads = (f"☐ {' → '.join(filter(None, (t.description, t.next_action)))}" for t in content.open_threads)
    known = (f"• {text}" for text in (*content.user_profile.stated_goals, *content.facts))
    events = (
        f"T{event.turn}: {' → '.join(filter(None, (event.summary, event.outcome)))}"
        for event in content.key_events
        if event.summary not in content.prose
    )
    return " ".join(as_many_as_fit([content.prose, *threads, *known, *events], tokens)).strip()
