"""Fits a model's JSON to the shape that was asked for, so that one bad part does not cost the rest."""

from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from memory_graph.text.unicode import well_formed_json

Shape = TypeVar("Shape", bound=BaseModel)
Path = tuple[int | str, ...]

_MOST_PASSES = 5


def fields_in(value: Any, shape: type[BaseModel], stands_alone: bool) -> dict[str, Any] | None:
    """Returns the value as an object with the shape's fields and no nulls, or None if it is something else.

    An empty object or a bare list counts only if it `stands_alone`, since prose may mention one.
    """
    match value:
        case dict() if value.keys() & shape.model_fields.keys():
            return None if _is_misnamed(value, shape) else _without(well_formed_json(value), set())
        case {} | [] if not value:
            return {} if stands_alone else None
        case list() if stands_alone and (name := _list_that_takes(value, shape)):
            return fields_in({name: value}, shape, stands_alone)
        case dict() | list() if len(value) == 1:  # A wrapper, such as {"reply": {...}}.
            [inner] = value.values() if isinstance(value, dict) else value
            return fields_in(inner, shape, stands_alone=False)
    return None


def validated(fields: dict[str, Any], shape: type[Shape]) -> tuple[Shape | None, int]:
    """Returns the fields as the shape, and how many malformed parts were left out to make them fit.

    The reply is None if a required field is missing or malformed.
    """
    left_out = 0
    for _ in range(_MOST_PASSES):
        try:
            return shape.model_validate(fields), left_out
        except ValidationError as error:
            faults = {_existing_part(fields, each["loc"]) for each in error.errors()}
        if () in faults:
            break
        fields = _without(fields, faults)
        left_out += len(faults)
    return None, 0


def _existing_part(value: Any, path: Path) -> Path:
    """Returns as much of the path as exists. For a missing field, that is the path of the item that lacks it."""
    for depth, step in enumerate(path):
        keys = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
        if step not in keys:
            return path[:depth]
        value = value[step]
    return path


def _without(value: Any, faults: set[Path], path: Path = ()) -> Any:
    """Returns the value without its nulls and the parts at these paths, so that the defaults apply."""
    if not isinstance(value, dict | list):
        return value
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    kept = {
        key: _without(each, faults, (*path, key))
        for key, each in parts
        if each is not None and (*path, key) not in faults
    }
    return kept if isinstance(value, dict) else list(kept.values())


def _is_misnamed(value: dict[str, Any], shape: type[BaseModel]) -> bool:
    """Whether its only items are under an unknown name, as when a model translates the name of one list."""
    known = shape.model_fields
    if known.keys() <= value.keys() or any(map(value.get, known)):
        return False
    return any(isinstance(each, list) and each and isinstance(each[0], dict) for each in value.values())


def _list_that_takes(items: list[Any], shape: type[BaseModel]) -> str | None:
    """Names the shape's first list whose items have every field that these have."""
    if not all(isinstance(each, dict) for each in items):
        return None
    keys = {key for each in items for key in each}
    for name, field in shape.model_fields.items():
        item: Any = field.annotation
        if get_origin(item) is list:
            while get_args(item):
                item = get_args(item)[0]
            if keys <= set(getattr(item, "model_fields", ())):
                return name
    return None
