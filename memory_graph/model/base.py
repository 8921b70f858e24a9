"""The base of everything that is read from the graph or written to it."""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

T = TypeVar("T")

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


class Deleted(Exception):
    """A node was deleted while a statement read it, so it came with some of its properties, or none."""


def surviving(parse: Callable[[Any], T], found: Iterable[Any]) -> Iterator[T]:
    """Parses what a statement read, but for the nodes that were deleted meanwhile, and so lack properties."""
    for properties in found:
        try:
            yield parse(properties)
        except Deleted:
            pass
        except ValidationError as error:
            if any(each["type"] != "missing" for each in error.errors()):
                raise
