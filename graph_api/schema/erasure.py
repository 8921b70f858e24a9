from datetime import datetime
from typing import Any

import strawberry

from graph_api.schema.common import Node, described
from graph_api.schema.fields import loaded_field, node_field, nodes_field
from graph_api.schema.links import MemoryType
from memory_graph.traces.erasures import read_unfinished


@strawberry.type(description="What an erasure would change.")
class ErasurePreview:
    session_count: int = described("Sessions that are emptied.")
    message_count: int = described("Messages that lose some or all of their text.")
    memory_count: int = described("Facts, commitments and trajectories that lose some or all of their text.")
    derived_count: int = described("Summaries, portraits and digests that are blanked.")
    part_count: int = described("Lines of stored prompts that lose some or all of their text.")
    note_count: int = described("Notes, and ratings' comments, that are redacted or removed.")
    reference_count: int = described("References that are redacted.")
    also_erased = nodes_field(list[MemoryType], "also_erased_ids", "Other memories that hold the whole text.")
    possible_paraphrases = nodes_field(
        list[Node],
        "paraphrase_ids",
        "Messages and memories that may say it in other words. No model is sent such a message again.",
    )


@strawberry.type(description="The sealed record of an erasure: what went, when and by whom.")
class Erasure(Node, ErasurePreview):
    at: datetime = described("When.")
    author: str = described("The id of the key that asked for it, `admin` or `retention`.")
    unfinished: bool = described("Whether text is still to go. If it was interrupted, it goes on by itself.")
    subject = node_field(Node, "subject_id", "The tombstone of the memory, user or agent.")


def erasure_field() -> Any:
    return node_field(Erasure | None, "erasure_id", "The latest erasure that took any of its text.")


def unfinished_erasure_field() -> Any:
    description = "Its erasure, from when that begins until the last of its text has gone."
    return loaded_field(Erasure | None, read_unfinished, description)
