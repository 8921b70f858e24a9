from typing import Annotated

import strawberry
from strawberry import ID, UNSET

from graph_api.context import Info
from graph_api.schema.payloads import mutation
from graph_api.schema.replays import AttributionPayload, ReplayPayload, RewordingInput
from memory_graph.investigation.attribution import Attribution, attribute
from memory_graph.investigation.replay import Replay, replay


@strawberry.type
class ReplayMutations:
    @mutation(
        ReplayPayload, "Reruns a past turn's prompt without these memories. Changes no history and no memory."
    )
    async def turn_replay(
        self,
        info: Info,
        turn_id: ID,
        without: list[ID] = [],  # noqa: B006 - the schema's default, which is never changed.
        reword: list[RewordingInput] | None = UNSET,
        control: Annotated[bool, strawberry.argument("Also send the unchanged prompt.")] = False,
    ) -> Replay:
        reworded: dict[str, str] = {each.id: each.text for each in reword or ()}
        return await replay(info.context.services, turn_id, without, reworded, control)

    @mutation(AttributionPayload, "Leaves a past turn's memories out, to find which changed the answer.")
    async def turn_attribute(self, info: Info, turn_id: ID, max_model_calls: int = 30) -> Attribution:
        return await attribute(info.context.services, turn_id, max_model_calls)
