"""ChatGPT's `conversations.json`, in which each conversation is a tree of edits and regenerated replies."""

from collections.abc import Iterator, Mapping

from memory_graph.imports.reader import Reader, Setting, label
from memory_graph.imports.reading import Entry, Json
from memory_graph.model.attachments import placeholder
from memory_graph.model.errors import FileError

_SPOKEN = ("text", "multimodal_text")


def read_conversation(conversation: Json, line: int, reader: Reader, unnamed: str) -> Iterator[Entry]:
    name = label(conversation.get("conversation_id") or conversation.get("id"))
    setting = Setting(name or unnamed, None, reader.times.read(conversation.get("create_time"), line))
    try:
        yield from reader.conversation(_shown_messages(conversation, line, reader), line, setting)
    except (KeyError, TypeError, AttributeError):
        title = conversation.get("title") or name
        raise FileError(
            line, f"The conversation {title!r} is not laid out as ChatGPT's are. Export it again."
        ) from None


def _shown_messages(conversation: Json, line: int, reader: Reader) -> Iterator[Json]:
    nodes = conversation["mapping"]
    branch = _active_branch(nodes, conversation.get("current_node"))
    for node_id, node in nodes.items():
        if node.get("message") and node_id not in branch:
            reader.remarks.add("Left out, as messages that were edited away or regenerated", line)
    for message in filter(None, (nodes[node_id].get("message") for node_id in branch)):
        if _was_shown(message):
            fields = {"role": message["author"]["role"], "text": _text(message), "id": message.get("id")}
            yield fields | {"time": message.get("create_time")}
        else:
            reader.remarks.add("Left out, as ChatGPT's hidden messages, reasoning and tool use", line)


def _active_branch(nodes: Mapping[str, Json], leaf: str | None) -> dict[str, None]:
    """The ids of the nodes that the user last saw, from the root to the current node or the latest leaf."""
    if leaf not in nodes:
        parents = {node.get("parent") for node in nodes.values()}
        leaves = (node_id for node_id in reversed(list(nodes)) if node_id not in parents)
        leaf = max(
            leaves, key=lambda each: (nodes[each].get("message") or {}).get("create_time") or 0, default=None
        )
    branch: dict[str, None] = {}
    while leaf is not None and leaf in nodes and leaf not in branch:
        branch[leaf] = None
        leaf = nodes[leaf].get("parent")
    return dict.fromkeys(reversed(branch))


def _was_shown(message: Json) -> bool:
    return (
        message["author"]["role"].lower() in ("user", "assistant")
        and message["content"].get("content_type", "text") in _SPOKEN
        and message.get("recipient") in (None, "all")
        and not (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
    )


def _text(message: Json) -> str:
    """The message's parts as text, with the transcription of any that was spoken."""
    parts = filter(None, message["content"].get("parts") or ())
    texts = [
        p if isinstance(p, str) else p.get("text") or placeholder(p.get("content_type", "")) for p in parts
    ]
    return "\n".join(texts)
