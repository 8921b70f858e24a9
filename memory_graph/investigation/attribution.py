"""Finds which memories changed a turn's answer, by leaving them out within a bound on model calls."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from memory_graph.investigation.replay import PastCall
from memory_graph.model.checks import invalid
from memory_graph.model.errors import ErrorCode, Refusal
from memory_graph.model.injections import Injection
from memory_graph.services import Services
from memory_graph.text.terms import words

_CONTROLS = 2
_FEWEST_CALLS = _CONTROLS + 2
_MARGIN = 0.02


@dataclass(frozen=True)
class Trial:
    """The answer with some items left out."""

    left_out: Sequence[Injection]
    reply: str
    change: float
    changed_the_answer: bool


@dataclass(frozen=True)
class Attribution:
    original_reply: str | None
    control_replies: list[str]
    variation: float
    trials: list[Trial] = field(default_factory=list)

    @property
    def model_calls(self) -> int:
        return len(self.control_replies) + len(self.trials)

    @property
    def suspects(self) -> list[Trial]:
        """The trials that changed the answer and were not split further, the greatest change first."""
        parts = [{each.item_id for each in trial.left_out} for trial in self.trials]
        finest = (
            t for t, own in zip(self.trials, parts, strict=True) if not any(other < own for other in parts)
        )
        return sorted((t for t in finest if t.changed_the_answer), key=lambda t: (-t.change, len(t.left_out)))


async def attribute(services: Services, turn_id: str, most_calls: int) -> Attribution:
    """Leaves out each item in turn if the bound allows. If not, halves whichever group changed the most."""
    limit = services.settings.max_attribution_calls
    if most_calls < _FEWEST_CALLS:
        raise invalid(
            "maxModelCalls", f"It takes at least {_FEWEST_CALLS} calls, {_CONTROLS} of them as a control."
        )
    if most_calls > limit:
        message = f"`maxModelCalls` is at most {limit}. Lower it, or raise RASTRO_MAX_ATTRIBUTION_CALLS."
        raise Refusal(ErrorCode.TOO_LARGE, message, "maxModelCalls")
    call = await PastCall.of(services, turn_id)
    controls = [await call.answer(call.variant(())) for _ in range(_CONTROLS)]
    result = Attribution(call.original_reply, controls, await _change(services, controls[0], controls[1:]))

    async def leave_out(group: Sequence[Injection]) -> Trial:
        reply = await call.answer(call.variant({each.item_id for each in group}))
        change = await _change(services, reply, controls)
        result.trials.append(Trial(group, reply, change, change > result.variation + _MARGIN))
        return result.trials[-1]

    items = list({each.item_id: each for each in call.injections}.values())
    if len(items) <= most_calls - _CONTROLS:
        for item in items:
            await leave_out([item])
        return result
    groups = [Trial(items, "", 1, True)]
    while groups and result.model_calls + 2 <= most_calls:
        groups.sort(key=lambda trial: (trial.change, -len(trial.left_out)))
        group = groups.pop().left_out
        halves = [await leave_out(half) for half in (group[: len(group) // 2], group[len(group) // 2 :])]
        groups += [half for half in halves if half.changed_the_answer and len(half.left_out) > 1]
    return result


async def _change(services: Services, reply: str, controls: Sequence[str]) -> float:
    """From 0 to 1, how far a reply is from the nearest control: in meaning, in wording and in its numbers.

    Each counts a third. Embeddings alone would call "30 days" and "90 days" the same answer.
    """
    own, *vectors = await services.embed([text or " " for text in (reply, *controls)])
    said, distances = set(words(reply)), []
    for control, vector in zip(controls, vectors, strict=True):
        other = set(words(control))
        numbers = ({word for word in each if word.isdigit()} for each in (said, other))
        distances.append((min(1 - float(own @ vector), 1) + _apart(said, other) + _apart(*numbers)) / 3)
    return round(max(min(distances), 0.0), 3)


def _apart(one: set[str], other: set[str]) -> float:
    return len(one ^ other) / max(len(one | other), 1)
