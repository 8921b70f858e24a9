"""The base of everything that is read from the graph or written to it."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def micros(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


def epoch(moment: datetime) -> tuple[int, int]:
    """The arguments of Cypher's `datetime.fromepoch`. The driver takes long to encode a datetime."""
    seconds, rest = divmod(micros(moment), 1_000_000)
    return seconds, rest * 1000


def _in_utc(value: Any) -> Any:
    if isinstance(value, int):  # Big reads send microseconds, which decode far faster.
        return _EPOCH + value * _MICROSECOND
    if hasattr(value, "to_native"):
        value = value.to_native()
    return value.astimezone(UTC) if isinstance(value, datetime) else value


Moment = Annotated[datetime, BeforeValidator(_in_utc)]


def surviving(found: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A node that is deleted while a statement runs, as a job, note or key can be, is read with no properties."""
    return filter(None, found)


class Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Record(Value):
    """A node. Its fields are its properties, except the `joined` ones, which are read from around it."""

    joined: ClassVar[frozenset[str]] = frozenset()

    id: str
    agent_id: str

    def properties(self, without: str = "") -> dict[str, Any]:
        return {
            name: value for name, value in vars(self).items() if name != without and name not in self.joined
        }
