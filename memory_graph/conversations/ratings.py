"""A thumbs up or down on a reply. It is kept on the turn, which no working set holds, so no model ever has it."""

from memory_graph.model.checks import invalid
from memory_graph.model.conversations import Session, Turn, reply_of
from memory_graph.model.errors import ErrorCode, Refusal, erased, expired
from memory_graph.model.vocabulary import Rating
from memory_graph.services import Services
from memory_graph.store.nodes import require
from memory_graph.traces.transcripts import read_messages


async def rate_turn(services: Services, turn_id: str, rating: Rating | None, comment: str | None) -> Turn:
    """Replaces a turn's rating and its comment. With no rating, it takes both back."""
    comment = services.settings.message_limit.check(comment or "", "comment", may_be_empty=True).strip()
    if comment and not rating:
        raise invalid("rating", "A comment goes with a rating. Give UP or DOWN.")
    turn = await require(services.database, Turn, turn_id, "id")
    session = await require(services.database, Session, turn.session_id, "id")
    if session.deleted_at:
        raise Refusal(ErrorCode.CONFLICT, "This turn's session was deleted.", "id")
    if session.transcript_expired_at:
        raise expired("id")
    [messages] = await read_messages(services.database, [turn.id])
    if not reply_of(messages):
        raise Refusal(ErrorCode.CONFLICT, "This turn has no reply to rate.", "id")
    rows = await services.database.run(
        "conversations/rate_turn", id=turn.id, rating=rating, comment=comment or None, now=services.now()
    )
    if not rows:
        raise erased("turn", "id")
    return Turn.model_validate(rows[0]["turn"])
