"""Logs as JSON lines. They hold ids, names of fields and kinds of error: no key, and nothing that was said."""

import json
import logging
import sys
from contextvars import ContextVar
from datetime import UTC, datetime

from memory_graph.model.errors import for_the_log
from memory_graph.settings import Settings

log_fields: ContextVar[dict[str, object] | None] = ContextVar("log_fields", default=None)

_OWN_LOGGERS = ("graph_api", "jobs", "memory_graph")


def add_log_fields(**fields: object) -> None:
    """Adds these fields to every later log line of this request."""
    if (current := log_fields.get()) is not None:
        current.update(fields)


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A library's arguments may be anything that passed through it, so only its template is kept.
        own = record.name.startswith(_OWN_LOGGERS)
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage() if own else str(record.msg).partition("\n")[0],
            **(log_fields.get() or {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["error"] = for_the_log(record.exc_info[1])
        return json.dumps(line)


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    level = settings.log_level or ("warning" if sys.stderr.isatty() else "info")
    for name in _OWN_LOGGERS:
        logging.getLogger(name).setLevel(level.upper())
