"""Finds the changes that would break a program written against a release."""

from math import inf

from graphql import DangerousChangeType, build_schema, find_breaking_changes, find_dangerous_changes

from scripts.releases.surface import LOWER_BOUNDS, UPPER_BOUNDS

# The other dangerous changes are additions, such as a new enum value, which the promise allows.
CHANGED_DEFAULTS = {
    DangerousChangeType.ARG_DEFAULT_VALUE_CHANGE,
    DangerousChangeType.INPUT_FIELD_DEFAULT_VALUE_CHANGE,
}


def schema_breaks(released, current):
    old, new = build_schema(released), build_schema(current)
    defaults = [each for each in find_dangerous_changes(old, new) if each.type in CHANGED_DEFAULTS]
    return [each.description for each in [*find_breaking_changes(old, new), *defaults]]


def surface_breaks(released, current):
    breaks = []
    for part, members in released.items():
        if part in current:
            breaks += [f"{part}: {each}" for each in _member_breaks(members, current[part])]
        else:
            breaks.append(f"{part} is gone")
    return breaks


def _member_breaks(released, current):
    for name, terms in released.items():
        if name in current:
            yield from (f"{name} {each}" for each in _term_breaks(terms, current[name]))
        else:
            yield f"{name} is gone"
    for name, terms in current.items():
        if terms.get("required") and not released.get(name, {}).get("required"):
            yield f"{name} is now required"


def _term_breaks(old, new):
    for value in old.get("accepts", []):
        if value not in new["accepts"]:
            yield f"no longer accepts {value}"
    if not old.get("required") and old.get("default") != new.get("default"):
        yield "has another default"
    for bound in LOWER_BOUNDS:
        if new.get(bound, -inf) > old.get(bound, -inf):
            yield f"has a higher {bound}"
    for bound in UPPER_BOUNDS:
        if new.get(bound, inf) < old.get(bound, inf):
            yield f"has a lower {bound}"
