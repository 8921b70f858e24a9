"""How each kind of item reads in a prompt. Manifests store the result, so these templates may change."""

from datetime import datetime, tzinfo

from memory_graph.model.conversations import Message, Reference
from memory_graph.model.derived import Derived
from memory_graph.model.memories import Memory
from memory_graph.model.parts import Line, as_data
from memory_graph.model.vocabulary import MemoryKind, Role


def day(moment: datetime, zone: tzinfo) -> str:
    return moment.astimezone(zone).date().isoformat()


def memory_line(memory: Memory, zone: tzinfo) -> Line:
    # Of two instructions the model prefers the later, and one that is said again is the later.
    said_at = memory.last_seen_at if memory.essential else memory.learned_at
    notes = [] if memory.of_agent else [day(said_at, zone)]
    if memory.kind == MemoryKind.TRAJECTORY:
        notes = ["trajectory"]
    if memory.essential and not memory.of_agent:
        notes.append("essential")
    if memory.state:
        notes.append(f"{memory.state.lower()} commitment")
    if memory.due_at:
        notes.append(f"due {day(memory.due_at, zone)}")
    if not memory.confirmed and memory.kind != MemoryKind.TRAJECTORY:
        notes.append("inferred")
    if memory.sources and not memory.by_builder and all(source.from_tool for source in memory.sources):
        notes.append("from a tool")
    prefix = f"- [{', '.join(notes)}] " if notes else "- "
    return Line(memory.owner_id, memory.id, prefix, as_data(memory.text))


def excerpt_line(message: Message, passage: str, zone: tzinfo) -> Line:
    speaker = as_data(message.name or ("The user" if message.role == Role.USER else "You"))
    return Line(
        message.owner_id, message.id, f"- [{day(message.at, zone)}] {speaker} said: ", as_data(passage)
    )


def reference_line(reference: Reference) -> Line:
    text = f"{reference.name} ({reference.kind}): {reference.locator}"
    return Line(reference.owner_id, reference.id, "- ", as_data(text))


def derived_line(derived: Derived, label: str, text: str | None = None) -> Line:
    return Line(derived.owner_id, derived.id, f"- [{label}] ", as_data(text or derived.text))


def frame_line(owner_id: str, text: str) -> Line:
    """Text that renders no item: instructions, a tag, the date."""
    return Line(owner_id, owner_id, "", text)
