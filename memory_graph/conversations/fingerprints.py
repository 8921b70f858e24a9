"""Keys by which a client's request is known again. They hold nothing of it, so they can outlive an erasure."""

import json
import re
from collections.abc import Sequence

from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.model.calls import CallSetup
from memory_graph.model.ids import fingerprint


def of_setup(trace_key: bytes, scope_id: str, setup: CallSetup) -> str:
    """Returns the key of a request's system message, instructions and attachments.

    Digits do not count: many tell the time.
    """
    system = re.sub(r"\d+", "", "\n\n".join(filter(None, (setup.instructions, setup.system))))
    hashes = [each.sha256 for _, _, attachments in setup.attachments for each in attachments]
    return fingerprint(trace_key, f"setup:{scope_id}", json.dumps([system, hashes]))


def of_turns(trace_key: bytes, scope_id: str, label: str, turns: Sequence[Sequence[IncomingMessage]]) -> str:
    texts = [[each.text for each in said] for said in turns]
    return fingerprint(trace_key, f"request:{scope_id}", json.dumps([label, texts]))
