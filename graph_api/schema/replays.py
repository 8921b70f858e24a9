from typing import Any

import strawberry
from strawberry import Parent
from strawberry.scalars import JSON

from graph_api.schema.common import described
from graph_api.schema.manifests import Injection
from graph_api.schema.payloads import Outcome, Payload, subject


def _of_the_replay(name: str, graphql_type: object, description: str) -> Any:
    def value(outcome: Parent[Outcome]) -> object:
        return getattr(outcome.subject, name, None)

    return strawberry.field(value, graphql_type=graphql_type, description=description)


@strawberry.type(
    description="A past turn's prompt, altered and sent again. A tool call reads as name(arguments)."
)
class ReplayPayload(Payload):
    reply: object = _of_the_replay("reply", str | None, "What the model answers now.")
    original_reply: object = _of_the_replay("original_reply", str | None, "What it answered then.")
    control_reply: object = _of_the_replay(
        "control_reply", str | None, "Its answer now to the unchanged prompt."
    )
    messages: object = _of_the_replay(
        "messages", JSON | None, "The altered prompt, even if no model answered."
    )
    altered: object = _of_the_replay(
        "altered",
        list[Injection] | None,
        "The lines that were removed, cut or reworded, as the turn had them.",
    )


@strawberry.input(description="Other words for something in the prompt.")
class RewordingInput:
    id: strawberry.ID = described("The item.")
    text: str = described("What to send in its place.")


@strawberry.type(description="The model's answer with some items, and their echoes, left out.")
class Trial:
    left_out: list[Injection] = described("One item, or a group that the bound left no calls to split.")
    reply: str = described("The answer.")
    change: float = described("From 0 to 1: how far it is from the nearest control.")
    changed_the_answer: bool = described("Whether that is more than the controls differ from each other.")


@strawberry.type(description="Which items of a prompt changed its answer.")
class Attribution:
    suspects: list[Trial] = described(
        "The smallest trials that changed the answer, the greatest change first."
    )
    trials: list[Trial] = described("Every trial, in the order run.")
    original_reply: str | None = described("What the model answered then.")
    control_replies: list[str] = described(
        "Its answers now to the unchanged prompt. Check that they show the fault."
    )
    variation: float = described("How far those are from each other.")
    model_calls: int = described("How many calls it took, the controls included.")


@strawberry.type(description="The result of an attribution.")
class AttributionPayload(Payload):
    attribution: object = subject(Attribution | None)
