"""Checks a session against its sealed chain."""

import hmac
import zlib
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import ValidationError

from memory_graph.model.base import Record
from memory_graph.model.chain import Chain, message_event
from memory_graph.model.conversations import Message, Session, Turn, reply_of
from memory_graph.model.erasures import Erasure
from memory_graph.model.manifest import Contents, Manifest, manifest_event
from memory_graph.model.parts import Part
from memory_graph.model.seals import erasure_seal, expiry_seal, is_unaltered, kept_digest
from memory_graph.store.database import Database, Row
from memory_graph.store.nodes import read_node, read_nodes
from memory_graph.traces.injections import contents_among


@dataclass(frozen=True)
class Verification:
    intact: bool
    first_broken_turn_index: int | None
    detail: str


class _Broken(Exception):
    def __init__(self, turn_index: int | None, detail: str) -> None:
        self.verification = Verification(False, turn_index, detail)


@dataclass(frozen=True)
class _StoredTurn:
    record: Turn
    id: str
    index: int
    messages: list[Message]
    manifests: list[Manifest]
    edges: list[list[Any]]


@dataclass(frozen=True)
class _SealChecker:
    key: bytes
    contents: Contents
    erasure_ids: set[str]
    """Of the erasures that are on record, under a good seal."""

    def vouches_for(self, content: Message | Part) -> bool:
        on_record = content.erasure_id is None or content.erasure_id in self.erasure_ids
        return on_record and is_unaltered(self.key, content)


Finder = Callable[[Iterable[str]], Awaitable[Mapping[str, Record]]]


async def verify_session(database: Database, key: bytes, session_id: str) -> Verification:
    """Checks a session. A break must show twice, since what a chain names can expire just after it is read."""

    async def check() -> Verification:
        rows = await database.read("traces/read_chain", id=session_id)
        if not rows and not await read_node(database, session_id):
            return Verification(True, None, "It has just expired, and nothing is left to check.")
        return await verify_chain(rows[0], key, partial(read_nodes, database))

    first = await check()
    return first if first.intact else await check()


async def verify_chain(row: Row, key: bytes, find: Finder) -> Verification:
    """Checks a session's row, as `read_chain` gives it, against its seals.

    `find` looks up the parts, messages and erasures that the row names.
    """
    try:
        session, turns = Session.model_validate(row["session"]), [_parse(each) for each in row["turns"]]
        sent = await find({each for turn in turns for m in turn.manifests for each in m.detail.content_ids()})
        contents = contents_among(sent)
        held = (*contents.values(), *(message for turn in turns for message in turn.messages))
        erasures = await find({each.erasure_id for each in held if each.erasure_id})
        sealed = {
            e.id for e in erasures.values() if isinstance(e, Erasure) and e.seal == erasure_seal(key, e)
        }
        check = _problems_since_expiry if session.prompts_expired_at else _problems
        problems = sorted(
            check(session, turns, _SealChecker(key, contents, sealed)),
            key=lambda problem: problem[0] or 1e9,
        )
        if problems:
            raise _Broken(*problems[0])
    except _Broken as broken:
        return broken.verification
    except ValidationError:
        return Verification(False, None, "This session, or a part of one of its prompts, cannot be read.")
    since = (
        f" They were resealed on import, on {session.resealed_at:%Y-%m-%d}." if session.resealed_at else ""
    )
    return Verification(True, None, _intact(session) + since)


def _intact(session: Session) -> str:
    if at := session.transcript_expired_at:
        return f"Its prompts and transcript expired on {at:%Y-%m-%d}. What is left of it matches its seals."
    if at := session.prompts_expired_at:
        return f"Its prompts expired on {at:%Y-%m-%d}. All its messages match their seals."
    return f"All {session.event_count} messages and manifests match their seals."


def _parse(row: Row) -> _StoredTurn:
    try:
        record = Turn.model_validate(row["turn"])
        messages = [Message.model_validate(each) for each in row["messages"]]
        manifests = sorted(map(Manifest.model_validate, row["manifests"]), key=lambda each: each.position)
        for manifest in manifests:
            manifest.detail  # noqa: B018 - unpacking it is the test.
    except (ValueError, TypeError, KeyError, zlib.error):
        raise _Broken(row["index"], f"A record of turn {row['index']} cannot be read.") from None
    return _StoredTurn(record, row["id"], row["index"], messages, manifests, row["edges"])


def _problems(
    session: Session, turns: list[_StoredTurn], checker: _SealChecker
) -> Iterator[tuple[int | None, str]]:
    indexes = {turn.index for turn in turns}
    missing = [index for index in range(1, session.turn_count + 1) if index not in indexes]
    yield from ((index, f"Turn {index} is missing.") for index in missing)
    for turn in turns:
        yield from ((turn.index, f"{what} of turn {turn.index}.") for what in _altered(turn, checker))

    # A gap after a reply belongs to the next turn; one after anything else, to the turn that it cuts short.
    chain, gap_at = Chain(checker.key, session.id), 1
    events: list[tuple[Message | Manifest, int]] = [(m, turn.index) for turn in turns for m in turn.messages]
    events += [(manifest, turn.index) for turn in turns for manifest in turn.manifests]
    for event, index in sorted(events, key=lambda pair: pair[0].position):
        if event.position != chain.length + 1:
            if not missing:
                yield gap_at, f"A message or manifest of turn {gap_at} is missing."
            return
        gap_at = index + (isinstance(event, Message) and reply_of([event]) is not None)
        if not hmac.compare_digest(seal_event(event, chain, checker.contents), event.seal or b""):
            yield index, f"A {type(event).__name__.lower()} of turn {index} does not match its seal."
            return
    if not missing and not hmac.compare_digest(chain.head_seal, session.head_seal):
        yield gap_at, "The session's end does not match its seal: its last events were removed."


def _problems_since_expiry(
    session: Session, turns: list[_StoredTurn], checker: _SealChecker
) -> Iterator[tuple[int | None, str]]:
    for turn in turns:
        yield from (
            (turn.index, f"{what} of turn {turn.index}.") for what in _altered_messages(turn, checker)
        )
        if turn.manifests or turn.edges:
            yield turn.index, f"Turn {turn.index} has been given a prompt since its own expired."
    kept = kept_digest(
        (turn.record for turn in turns), (message for turn in turns for message in turn.messages)
    )
    if not hmac.compare_digest(expiry_seal(checker.key, session), session.expiry_seal or b""):
        yield (
            None,
            "Its expiry has no good seal: it had been altered before it expired, or no expiry did this.",
        )
    elif kept != session.kept_digest:
        yield None, "A turn or a message was changed or removed after its expiry."


def seal_event(event: Message | Manifest, chain: Chain, contents: Contents) -> bytes:
    if isinstance(event, Message):
        return chain.append(message_event(event))
    if any(content_id not in contents for content_id in event.detail.content_ids()):
        return b"incomplete"
    return chain.append(manifest_event(event, event.detail, contents))


def _altered_messages(turn: _StoredTurn, checker: _SealChecker) -> Iterator[str]:
    if not turn.messages or any((m.turn_id, m.turn_index) != (turn.id, turn.index) for m in turn.messages):
        yield "The messages are not those"
    if not all(map(checker.vouches_for, turn.messages)):
        yield "The text was changed in a message"


def _altered(turn: _StoredTurn, checker: _SealChecker) -> Iterator[str]:
    """Yields each way in which a turn differs from what the chain's digests and its manifests say it holds."""
    yield from _altered_messages(turn, checker)
    # A regenerated turn's message is older than the turn, which began with its first call.
    began = [message.at for message in sorted(turn.messages, key=lambda message: message.position)[:1]]
    if began and turn.record.at not in (*began, *(manifest.at for manifest in turn.manifests[:1])):
        yield "The time was changed"
    expected: dict[tuple[str, int | None], list[Any]] = {}
    for manifest in turn.manifests:
        for part in map(checker.contents.get, manifest.detail.content_ids()):
            if isinstance(part, Part) and not checker.vouches_for(part):
                yield "The text was changed in the prompt"
        for each in manifest.detail.injections:
            edge = [each.item_id, each.item_id, turn.id, each.part_id, each.revision, each.layer, each.rank]
            expected.setdefault((each.item_id, each.revision), [*edge, each.score])
    if len(turn.edges) != len(expected) or any(edge not in turn.edges for edge in expected.values()):
        yield "The INJECTED_IN edges do not match the manifest"
