"""The types, named without importing them, since a graph's types all lead to one another."""

from typing import TYPE_CHECKING, Annotated

from strawberry import lazy

if TYPE_CHECKING:
    from graph_api.schema.agents import Agent
    from graph_api.schema.claims import Claim
    from graph_api.schema.jobs import Job
    from graph_api.schema.manifests import Injection, Manifest
    from graph_api.schema.memories import Commitment, Fact, Memory, Source, Trajectory
    from graph_api.schema.notes import Note
    from graph_api.schema.reviews import Review
    from graph_api.schema.sessions import Session
    from graph_api.schema.summaries import SessionSummary
    from graph_api.schema.tiers import Digest, Portrait
    from graph_api.schema.turns import Message, Turn
    from graph_api.schema.users import User

AgentType = Annotated["Agent", lazy("graph_api.schema.agents")]
UserType = Annotated["User", lazy("graph_api.schema.users")]
SessionType = Annotated["Session", lazy("graph_api.schema.sessions")]
TurnType = Annotated["Turn", lazy("graph_api.schema.turns")]
MessageType = Annotated["Message", lazy("graph_api.schema.turns")]
ManifestType = Annotated["Manifest", lazy("graph_api.schema.manifests")]
InjectionType = Annotated["Injection", lazy("graph_api.schema.manifests")]
MemoryType = Annotated["Memory", lazy("graph_api.schema.memories")]
FactType = Annotated["Fact", lazy("graph_api.schema.memories")]
CommitmentType = Annotated["Commitment", lazy("graph_api.schema.memories")]
TrajectoryType = Annotated["Trajectory", lazy("graph_api.schema.memories")]
SourceType = Annotated["Source", lazy("graph_api.schema.memories")]
ClaimType = Annotated["Claim", lazy("graph_api.schema.claims")]
JobType = Annotated["Job", lazy("graph_api.schema.jobs")]
NoteType = Annotated["Note", lazy("graph_api.schema.notes")]
ReviewType = Annotated["Review", lazy("graph_api.schema.reviews")]
DigestType = Annotated["Digest", lazy("graph_api.schema.tiers")]
PortraitType = Annotated["Portrait", lazy("graph_api.schema.tiers")]
SummaryType = Annotated["SessionSummary", lazy("graph_api.schema.summaries")]
