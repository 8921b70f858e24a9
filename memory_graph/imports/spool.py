"""All that a file holds, in a temporary database, where it can be grouped and ordered in bounded memory."""

import json
import sqlite3
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from datetime import UTC, datetime

from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.imports.reading import Entry, FactEntry, When, shown
from memory_graph.model.conversations import ToolCall
from memory_graph.model.errors import FileError, Question
from memory_graph.model.vocabulary import DateOrder, Role

_TABLES = """
CREATE TABLE message (
  place INTEGER PRIMARY KEY, line, conversation, user, role, loose, dmy, mdy, dmy_seconds, mdy_seconds, at, seconds
);
CREATE TABLE content (place INTEGER PRIMARY KEY, text, details);
CREATE TABLE reply (place INTEGER PRIMARY KEY, id UNIQUE, parent);
CREATE TABLE fact (place INTEGER PRIMARY KEY, line, id, user, text, tags, metadata, dmy, mdy, expires_dmy, expires_mdy);
"""
# A thread is named after its first message. An agent's reply belongs to the nearest customer above it.
_THREAD_REPLIES = """
CREATE INDEX replies ON reply (parent);
WITH RECURSIVE thread (place, id, root, customer) AS (
  SELECT place, id, iif(parent = '', id, parent), user FROM reply JOIN message USING (place)
  WHERE parent NOT IN (SELECT id FROM reply)
  UNION ALL
  SELECT reply.place, reply.id, root, coalesce(user, customer)
  FROM thread JOIN reply ON parent = thread.id JOIN message ON message.place = reply.place
)
UPDATE message SET conversation = root, user = customer FROM thread WHERE thread.place = message.place;
CREATE TABLE to_nobody AS SELECT place, line FROM reply JOIN message USING (place)
WHERE user IS NULL AND conversation NOT IN (SELECT conversation FROM message WHERE role = 'USER');
DELETE FROM message WHERE place IN (SELECT place FROM to_nobody);
"""
# In a helpdesk's export, an agent's rows may name the agent or nobody. They go with the customer's row before them.
_GIVE_ROWS_TO_CUSTOMERS = """
CREATE INDEX customers_rows ON message (conversation, place) WHERE role = 'USER' AND user IS NOT NULL;
CREATE TABLE customer AS SELECT DISTINCT conversation, user FROM message WHERE role = 'USER' AND user IS NOT NULL;
CREATE INDEX customers ON customer (conversation, user);
UPDATE message SET user = coalesce(
  (SELECT user FROM message AS other WHERE conversation = message.conversation AND place < message.place
    AND role = 'USER' AND user IS NOT NULL ORDER BY place DESC LIMIT 1),
  (SELECT user FROM message AS other WHERE conversation = message.conversation
    AND role = 'USER' AND user IS NOT NULL ORDER BY place LIMIT 1),
  user
)
WHERE (conversation <> '' OR role <> 'USER')
  AND NOT EXISTS (SELECT 1 FROM customer WHERE conversation = message.conversation AND user = message.user);
"""
# A message with no time takes its neighbour's. Rows with no conversation make one for each user and day. In a file
# that has the newest first, so do messages that share a time.
_ORDER = """
CREATE INDEX timed_rows ON message (user, conversation, place) WHERE dmy IS NOT NULL;
UPDATE message SET (at, seconds) = (SELECT at, seconds FROM message AS timed WHERE timed.place = coalesce(
  (SELECT max(place) FROM message AS other WHERE user = message.user AND conversation = message.conversation
    AND dmy IS NOT NULL AND place < message.place),
  (SELECT min(place) FROM message AS other WHERE user = message.user AND conversation = message.conversation
    AND dmy IS NOT NULL)
)) WHERE at IS NULL;
UPDATE message SET conversation = char(0) || 'day ' || substr(at, 1, 10) WHERE conversation = '' AND at IS NOT NULL;
CREATE TABLE conversation AS
SELECT user, conversation, count(*) AS size, min(seconds) AS began, min(place) AS first, max(place) AS last
FROM message GROUP BY user, conversation;
ALTER TABLE conversation ADD direction;
UPDATE conversation SET direction = iif(
  (SELECT seconds FROM message WHERE place = first) > (SELECT seconds FROM message WHERE place = last), -1, 1
);
CREATE TABLE ordered AS
SELECT conversation.rowid AS number, place, row_number() OVER (
  PARTITION BY conversation.rowid ORDER BY iif(loose, seconds, 0), iif(loose, direction * place, place)
) AS position
FROM message JOIN conversation USING (user, conversation);
CREATE INDEX in_order ON ordered (number, position);
"""


@dataclass(frozen=True)
class SpooledConversation:
    number: int
    user: str
    name: str | None
    size: int


@dataclass(frozen=True)
class SpooledFact:
    line: int
    id: str
    text: str
    tags: list[str]
    at: datetime | None
    expires_at: datetime | None
    metadata_json: str | None


class Spool:
    def __init__(self) -> None:
        # A private file, which is gone as soon as it is closed or the process dies. A server fills it on one
        # thread, and only then reads it on another.
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.executescript(f"PRAGMA journal_mode = OFF; {_TABLES}")
        self._order = DateOrder.DMY

    def close(self) -> None:
        self._db.close()

    def add(self, entry: Entry | FactEntry) -> None:
        if isinstance(entry, FactEntry):
            fact = entry.line, entry.id, entry.user, entry.text, json.dumps(entry.tags), entry.metadata_json
            times = *_written(entry.when), *_written(entry.expires)
            self._db.execute("INSERT INTO fact VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*fact, *times))
            return
        incoming, when = entry.incoming, entry.when
        seconds = (_seconds(when.day_first), _seconds(when.month_first)) if when else (None, None)
        row = (
            entry.line,
            entry.conversation,
            entry.user,
            incoming.role.value,
            entry.loose,
            *_written(when),
            *seconds,
        )
        added = self._db.execute(
            "INSERT INTO message VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", row
        )
        details = (
            incoming.name,
            list(map(astuple, incoming.tool_calls)),
            incoming.tool_call_id,
            incoming.external_id,
        )
        self._db.execute(
            "INSERT INTO content VALUES (?, ?, ?)", (added.lastrowid, incoming.text, json.dumps(details))
        )
        if entry.parent is not None:
            link = added.lastrowid, entry.conversation, entry.parent
            if not self._db.execute("INSERT OR IGNORE INTO reply VALUES (?, ?, ?)", link).rowcount:
                raise FileError(entry.line, f"An earlier row has the id {shown(link[1])} too. Keep only one.")

    def settle(self, order: DateOrder, user: str | None) -> None:
        """Decides whose each entry is, when it was, and its place in its conversation, once all are added."""
        self._order = order
        self._db.executescript(
            f"UPDATE message SET at = {order}, seconds = {order}_seconds; {_THREAD_REPLIES} {_GIVE_ROWS_TO_CUSTOMERS}"
        )
        self._give_to(user)
        self._db.executescript(_ORDER)

    def _give_to(self, user: str | None) -> None:
        both = "(SELECT line, user FROM message UNION ALL SELECT line, user FROM fact)"
        [(nobodys,)] = self._db.execute(f"SELECT min(line) FROM {both} WHERE user IS NULL")
        named = self._db.execute(
            f"SELECT user, min(line) FROM {both} WHERE user NOT NULL GROUP BY 1 ORDER BY 2 LIMIT 2"
        )
        users = named.fetchall()
        if user is None and nobodys:
            raise FileError(
                nobodys, "Nothing says whose this is. Give --user, or --column user=HEADER.", Question("user")
            )
        if user is not None and len(users) > 1 and not nobodys:
            (first, _), (second, line) = users
            cause = f"This is {shown(second)}, and the file also has {shown(first)}."
            raise FileError(
                line,
                f"{cause} Leave out --user to keep them apart, or give --column user= to join them.",
                Question("severalUsers", second),
            )
        for table in ("message", "fact") if user is not None else ():
            self._db.execute(f"UPDATE {table} SET user = ? WHERE user IS NULL OR ?", (user, not nobodys))

    def count(self, table: str) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])

    def user_count(self) -> int:
        return self.count("(SELECT user FROM conversation UNION SELECT user FROM fact)")

    def span(self) -> tuple[datetime, datetime] | None:
        first, last = self._db.execute("SELECT min(seconds), max(seconds) FROM message").fetchone()
        return (
            None if first is None else (datetime.fromtimestamp(first, UTC), datetime.fromtimestamp(last, UTC))
        )

    def facts_by_user(self) -> list[int]:
        return [size for (size,) in self._db.execute("SELECT count(*) FROM fact GROUP BY user")]

    def lines_to_nobody(self) -> Iterator[int]:
        return (line for (line,) in self._db.execute("SELECT line FROM to_nobody"))

    def undated_lines(self) -> Iterator[int]:
        rows = self._db.execute(
            "SELECT line FROM message WHERE at IS NULL UNION ALL SELECT line FROM fact WHERE dmy IS NULL"
        )
        return (line for (line,) in rows)

    def conversations(self) -> Iterator[SpooledConversation]:
        """Every conversation, the oldest first, so that sessions are numbered in the order they happened."""
        rows = self._db.execute(
            "SELECT rowid, user, conversation, size FROM conversation ORDER BY began NULLS LAST, first"
        )
        for number, user, name, size in rows:
            yield SpooledConversation(number, user, None if name[:1] in ("", "\0") else name, size)

    def messages(self, conversation: SpooledConversation, start: int, most: int) -> list[IncomingMessage]:
        rows = self._db.execute(
            "SELECT role, text, details, at FROM ordered JOIN message USING (place) JOIN content USING (place) "
            "WHERE number = ? AND position > ? ORDER BY position LIMIT ?",
            (conversation.number, start, most),
        )
        said = []
        for role, text, details, at in rows:
            name, calls, call_id, external_id = json.loads(details)
            tool_calls = tuple(ToolCall(*call) for call in calls)
            said.append(IncomingMessage(Role(role), text, name, tool_calls, call_id, external_id, _read(at)))
        return said

    def facts(self) -> Iterator[tuple[str, SpooledFact]]:
        """Every fact with its user, one user after another."""
        columns = f"user, line, id, text, tags, metadata, {self._order}, expires_{self._order}"
        for user, line, id, text, tags, metadata, at, expires in self._db.execute(
            f"SELECT {columns} FROM fact ORDER BY user, place"
        ):
            yield user, SpooledFact(line, id, text, json.loads(tags), _read(at), _read(expires), metadata)


def _written(when: When | None) -> tuple[str | None, str | None]:
    return (when.day_first.isoformat(), when.month_first.isoformat()) if when else (None, None)


def _read(written: str | None) -> datetime | None:
    return datetime.fromisoformat(written) if written else None


def _seconds(moment: datetime) -> float:
    """Unix time, for ordering only: a time with no zone is UTC here, and in its user's zone once stored."""
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
