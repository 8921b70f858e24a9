import asyncio
from datetime import datetime
from typing import Any

import strawberry
from strawberry import Parent
from strawberry.scalars import JSON

from graph_api.context import Info
from graph_api.schema.common import Node, described
from graph_api.schema.fields import node_field
from graph_api.schema.links import FactType, MemoryType, TurnType
from graph_api.schema.recall import Signal
from memory_graph.model import assembly
from memory_graph.model import manifest as records
from memory_graph.model.attachments import RecordedAttachment
from memory_graph.model.derived import Digest
from memory_graph.model.injections import Injection as InjectionRecord
from memory_graph.model.injections import injections_of
from memory_graph.model.memories import Memory
from memory_graph.model.vocabulary import Caller, Delivery, Layer, Omission, Reception
from memory_graph.traces.injections import KnowledgeDelivery as KnowledgeDeliveryRecord
from memory_graph.traces.injections import Signal as SignalRecord
from memory_graph.traces.injections import (
    knowledge_deliveries,
    read_manifests,
    signals_of,
)
from memory_graph.traces.reception import Asked, SentText, read_receptions, read_sent_inside


@strawberry.type(description="One item in one turn's prompt.")
class Injection:
    layer: Layer = described("The part of the prompt that it was sent in.")
    text: str = described("The item's text as this turn received it.")
    label: str = described("What stood before the text: a bullet, and any date or speaker.")
    revision: int | None = described("Which revision of a memory it was. Null for other items.")
    rank: int = described("Its place in its layer, from 1.")
    score: float | None = described("Null in layers that are sent whatever the message is about.")
    turn = node_field(TurnType, "turn_id", "The turn that received it.")
    item = node_field(Node, "item_id", "The item as it is now. An excerpt's is its message.")

    @strawberry.field(graphql_type=list[Signal], description="What the score was made of.")
    @staticmethod
    async def signals(injection: Parent[InjectionRecord], info: Info) -> list[SignalRecord]:
        at_hand = injection.thousandths is not None or injection.score is None
        manifests = [] if at_hand else await info.context.loaders.load(read_manifests, injection.turn_id)
        return signals_of(injection, manifests)


@strawberry.type(description="An item that was considered for a prompt and left out.")
class OmittedItem:
    reason: Omission = described("Why.")
    score: float | None = described("Its score, if it was ranked.")
    item = node_field(Node, "item_id", "The item as it is now.")


@strawberry.type(description="How one piece of agent knowledge reached a prompt.")
class KnowledgeDelivery:
    delivery: Delivery = described("Whole, left to the digest, or neither.")
    fact = node_field(FactType, "fact_id", "The fact as it is now.")

    @strawberry.field(description="INSIDE if the digest says it, and STOOD_FOR if that has no room for it.")
    @staticmethod
    async def reception(sent: Parent[KnowledgeDeliveryRecord], info: Info) -> Reception:
        if sent.delivery == Delivery.DIGEST and sent.digest:
            return (
                await info.context.loaders.load(read_receptions, Asked(sent.fact_id, (sent.digest,)))
            ).reception
        return Reception.ITSELF if sent.delivery == Delivery.WHOLE else Reception.NOT_SENT


@strawberry.type(description="The tokens that one part of a prompt took.")
class TokenShare:
    part: str = described("A layer's name, or INSTRUCTIONS, TRANSCRIPT, TURN or TOOLS.")
    tokens: int = described("Its tokens.")


@strawberry.type(description="The user's facts in a prompt.")
class PinnedFacts:
    pinned_fact_ids: list[strawberry.ID] = described(
        "Exactly those, from any layer. Agent knowledge is not among them."
    )


@strawberry.type(description="The compacted form of a session's older turns.")
class CompactionPreview:
    preview: str = described("As this prompt received it.")


@strawberry.type(description="An image, sound or file that a caller sent. Rastro keeps none of its content.")
class Attachment:
    kind: str = described("`image`, `audio`, `video` or `file`.")
    media_type: str | None = described(
        "Such as `image/png`. Null if the caller gave only an address or an id."
    )
    sha256: str = described("Of its bytes, or else of the JSON that named it.")
    sent: bool = described("Whether the model got it. If not, it got the placeholder.")


@strawberry.type(description="What one call to the model was sent, and why. It is written before the call.")
class Manifest:
    number: int = described("Which of its turn's calls it is, from 1.")
    at: datetime = described("When the prompt was built.")
    caller: Caller = described("Who called the model.")
    model: str | None = described("The model, if Rastro called it.")
    token_count: int = described("The prompt's size, estimated at four bytes of UTF-8 a token.")
    token_budget: int = described(
        "RASTRO_PROMPT_TOKEN_BUDGET as it stood. It bounds memory, and nothing of the caller's."
    )

    @strawberry.field(
        graphql_type=JSON,
        description="The prompt exactly as sent, in OpenAI chat format, but with a placeholder for each attachment.",
    )
    @staticmethod
    async def messages(manifest: Parent[records.Manifest], info: Info) -> list[dict[str, Any]]:
        return assembly.assemble(manifest.detail, await info.context.loaders.contents(manifest))

    @strawberry.field(graphql_type=JSON | None, description="The tool definitions that went with it.")
    @staticmethod
    async def tools(manifest: Parent[records.Manifest], info: Info) -> Any:
        return assembly.tools_of(manifest.detail, await info.context.loaders.contents(manifest))

    @strawberry.field(
        graphql_type=JSON, description="The caller's options for the model, such as `temperature`."
    )
    @staticmethod
    async def options(manifest: Parent[records.Manifest], info: Info) -> dict[str, Any]:
        return assembly.options_of(manifest.detail, await info.context.loaders.contents(manifest))

    @strawberry.field(
        graphql_type=list[Attachment], description="The images, sound and files in it, in order."
    )
    @staticmethod
    async def attachments(manifest: Parent[records.Manifest], info: Info) -> list[RecordedAttachment]:
        return assembly.attachments_of(manifest.detail, await info.context.loaders.contents(manifest))

    @strawberry.field(graphql_type=list[Injection], description="Every item in it, in the order sent.")
    @staticmethod
    async def injections(manifest: Parent[records.Manifest], info: Info) -> list[InjectionRecord]:
        return injections_of(manifest, await info.context.loaders.contents(manifest))

    @strawberry.field(
        graphql_type=list[KnowledgeDelivery],
        description="Every fact that the agent had in force, oldest first.",
    )
    @staticmethod
    async def knowledge(manifest: Parent[records.Manifest], info: Info) -> list[KnowledgeDeliveryRecord]:
        digest = await info.context.loaders.find(Digest, next(iter(manifest.detail.items("digest")), None))
        return knowledge_deliveries(manifest, digest)

    @strawberry.field(
        graphql_type=list[MemoryType],
        description="The memories that it had only inside a derived text or an excerpt, as they are now.",
    )
    @staticmethod
    async def sent_inside(manifest: Parent[records.Manifest], info: Info) -> list[Memory]:
        loaders = info.context.loaders
        sent = injections_of(manifest, await loaders.contents(manifest))
        ids = await loaders.load(read_sent_inside, tuple(map(SentText.of, sent)))
        return await asyncio.gather(*(loaders.get(Memory, each) for each in ids))

    @strawberry.field(description="How many of the user's facts are in it.")
    @staticmethod
    def fact_count(manifest: Parent[records.Manifest]) -> int:
        return len(manifest.detail.user_items("fact"))

    @strawberry.field(description="How many commitments are in it.")
    @staticmethod
    def commitment_count(manifest: Parent[records.Manifest]) -> int:
        return len(manifest.detail.user_items("commitment"))

    @strawberry.field(description="The user's facts in it.")
    @staticmethod
    def l3(manifest: Parent[records.Manifest]) -> PinnedFacts:
        return PinnedFacts(pinned_fact_ids=list(map(strawberry.ID, manifest.detail.user_items("fact"))))

    @strawberry.field(description="This session's compaction, if the prompt had one.")
    @staticmethod
    async def l5(manifest: Parent[records.Manifest], info: Info) -> CompactionPreview | None:
        sent = await _in_layer(manifest, Layer.COMPACTION, info)
        return CompactionPreview(preview=sent[0].text) if sent else None

    @strawberry.field(
        graphql_type=list[Injection], description="Earlier sessions' summaries in it, the latest first."
    )
    @staticmethod
    async def session_summaries(manifest: Parent[records.Manifest], info: Info) -> list[InjectionRecord]:
        return await _in_layer(manifest, Layer.SESSION_SUMMARY, info)

    @strawberry.field(description="The score that an item needed to be recalled. Null if nothing was ranked.")
    @staticmethod
    def cut_off(manifest: Parent[records.Manifest]) -> float | None:
        return manifest.detail.cut_off

    @strawberry.field(
        graphql_type=list[OmittedItem], description="The best 20 that were ranked and not sent."
    )
    @staticmethod
    def near_misses(manifest: Parent[records.Manifest]) -> list[records.Omitted]:
        return manifest.detail.near_misses

    @strawberry.field(
        graphql_type=list[OmittedItem],
        description="What bore on the message, or would have been sent, but was kept out.",
    )
    @staticmethod
    def exclusions(manifest: Parent[records.Manifest]) -> list[records.Omitted]:
        return manifest.detail.exclusions

    @strawberry.field(description="How many earlier turns were neither replayed nor compacted yet.")
    @staticmethod
    def omitted_turn_count(manifest: Parent[records.Manifest]) -> int:
        return manifest.detail.omitted_turn_count

    @strawberry.field(description="Where its tokens went. They add up to `tokenCount`.")
    @staticmethod
    def token_shares(manifest: Parent[records.Manifest]) -> list[TokenShare]:
        return [TokenShare(part=part, tokens=n) for part, n in manifest.detail.tokens.items() if n]


async def _in_layer(manifest: records.Manifest, layer: Layer, info: Info) -> list[InjectionRecord]:
    sent = injections_of(manifest, await info.context.loaders.contents(manifest))
    return [each for each in sent if each.layer == layer]
