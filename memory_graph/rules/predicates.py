"""A clause once its grammar is understood, and the rules that say which ones are worth remembering."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from memory_graph.rules.patterns import pattern


@dataclass(frozen=True, slots=True)
class Predicate:
    """`text` is how it would be remembered. `core` is what rules match: the bare, affirmative predicate."""

    text: str
    core: str
    # The relative or pet it is about, as the user named them; None for the user.
    about: str | None = None
    negated: bool = False
    # "No longer", "gave up": it was true before.
    ended: bool = False
    habitual: bool = False


class Needs(Enum):
    """What else a statement must have before its rule applies."""

    NOTHING = auto()
    HABIT = auto()
    # An event stays true, so it may have happened "today"; a state that holds only today is passing.
    EVENT = auto()
    PAST_DATE = auto()
    COMING_DATE = auto()


@dataclass(frozen=True, slots=True)
class Rule:
    """`topic` and `value` are templates over the pattern's groups. "yes" turns to "no" under negation."""

    pattern: re.Pattern[str]
    tags: tuple[str, ...]
    topic: str | None
    value: str
    needs: Needs
    # Whether a plain denial is durable too: "I don't eat meat" is, "I'm not a doctor" is not.
    deniable: bool


def rule(
    tags: str,
    source: str,
    topic: str | None = None,
    value: str = "yes",
    *,
    needs: Needs = Needs.NOTHING,
    deniable: bool = False,
) -> Rule:
    return Rule(pattern(rf"(?:{source})(?![\w'])"), tuple(tags.split()), topic, value, needs, deniable)
