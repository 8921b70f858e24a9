from typing import Any

import strawberry
from strawberry import ID, Parent

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.fields import nodes_field
from graph_api.schema.manifests import Injection
from memory_graph.investigation import why_not
from memory_graph.investigation.difference import Difference, difference
from memory_graph.model.conversations import Turn
from memory_graph.model.vocabulary import Reception, Verdict
from memory_graph.traces.injections import StoredContents


@strawberry.type(description="Why a turn did or did not receive a memory, as things stood then.")
class Explanation:
    verdict: Verdict = described("Why it was not sent itself, unless this is INJECTED.")
    reception: Reception = described("Whether it was sent itself, inside another text, or not at all.")
    inside = nodes_field(list[Node], "inside_ids", "The items that said it, if it was sent INSIDE.")
    detail: str = described("In a sentence.")
    revision: int | None = described("The revision that it had then.")
    score: float | None = described("Its score, if it was ranked and the turn kept that.")
    score_at_most: float | None = described("A bound on a score that was not kept.")
    cut_off: float | None = described("The score that it needed, where ranking decided.")
    carried_by: list[Node] = described(
        "Portraits, digests and summaries in the prompt that were written from it, whether they say it or not."
    )


@strawberry.type(description="An item that two prompts had in different words or layers.")
class ChangedInjection:
    before: Injection = described("In the other turn's prompt.")
    after: Injection = described("In this turn's.")


@strawberry.type(description="What a turn's prompt has that another's lacks, transcripts aside.")
class ManifestDiff:
    added: list[Injection] = described("Only in this turn's.")
    removed: list[Injection] = described("Only in the other's.")
    changed: list[ChangedInjection] = described(
        "In both, but not alike. A rank or a score alone is no change."
    )
    unchanged_count: int = described("How many items are alike in both.")
    instructions_changed: bool = described("Whether the agent's instructions differ.")
    tools_changed: bool = described("Whether the tool definitions do.")
    model_changed: bool = described("Whether the model does.")
    token_change: int = described("This prompt's tokens less the other's.")


def why_not_field() -> Any:
    async def explanation(turn: Parent[Turn], info: Info, memory_id: ID) -> why_not.Explanation | None:
        return await info.context.loaders.load(why_not.explain, why_not.WhyNotQuestion.of(turn, memory_id))

    description = (
        "Whether it received a memory, portrait, summary or digest, and why not. Null if that is unknown."
    )
    return strawberry.field(explanation, graphql_type=Explanation | None, description=description)


def diff_field() -> Any:
    async def diff(turn: Parent[Turn], info: Info, against: ID) -> Difference | None:
        loaders = info.context.loaders
        other = await loaders.find(Turn, against)
        before, after = await loaders.manifest(other) if other else None, await loaders.manifest(turn)
        if not before or not after:
            return None
        contents = StoredContents({**await loaders.contents(before), **await loaders.contents(after)})
        return difference(before, after, contents)

    description = "How its latest manifest differs from another turn's. Null unless both have one."
    return strawberry.field(diff, graphql_type=ManifestDiff | None, description=description)
