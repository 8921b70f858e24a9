"""Every text that one owner has in the database, current or not."""

from dataclasses import dataclass

from memory_graph.model.base import surviving
from memory_graph.model.claims import Claim
from memory_graph.model.conversations import Message, Reference, Session, Turn
from memory_graph.model.derived import Derived, parse_derived
from memory_graph.model.memories import Memory, Note, Revision
from memory_graph.model.parts import Part
from memory_graph.store.database import Runner


class OwnedRevision(Revision):
    memory_id: str
    source_ids: tuple[str, ...]
    """The facts that a machine wrote it from."""


@dataclass(frozen=True)
class OwnerTexts:
    agent_id: str
    owner_id: str
    counter: int
    erased: bool
    sessions: dict[str, Session]
    messages: list[Message]
    memories: list[Memory]
    revisions: list[OwnedRevision]
    derived: list[Derived]
    parts: list[Part]
    references: list[Reference]
    notes: list[Note]
    commented_turns: list[Turn]
    """Those whose rating has a comment."""
    claims: list[Claim]
    """Those that no erasure has blanked yet."""
    tags: list[str]
    """Every tag that any of the memories has had."""


async def read_owner_texts(runner: Runner, owner_id: str) -> OwnerTexts:
    """Reads all of an owner's texts under their lock, so in a transaction nothing is added until it ends."""
    [row] = await runner.run("erasure/read_owner_texts", owner_id=owner_id)
    return OwnerTexts(
        agent_id=row["agent_id"],
        owner_id=owner_id,
        counter=row["counter"],
        erased=row["erased"],
        sessions={each["id"]: Session.model_validate(each) for each in row["sessions"]},
        messages=[Message.model_validate(each) for each in row["messages"]],
        memories=[Memory.model_validate(each) for each in row["memories"]],
        revisions=[OwnedRevision.model_validate(each) for each in row["revisions"]],
        derived=[parse_derived(each) for each in row["derived"]],
        parts=[Part.model_validate(each) for each in row["parts"]],
        references=[Reference.model_validate(each) for each in row["references"]],
        notes=list(surviving(Note.model_validate, row["notes"])),
        commented_turns=[Turn.model_validate(each) for each in row["commented_turns"]],
        claims=[Claim.model_validate(each) for each in row["claims"]],
        tags=row["tags"],
    )
