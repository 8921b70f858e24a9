"""Which attachments a model is sent. One that is left out stays a placeholder in the text."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from memory_graph.llm.endpoints import provider_of, speaks_openai
from memory_graph.llm.library import listing_of
from memory_graph.model.attachments import Attachment, kind_of_part
from memory_graph.model.vocabulary import Role

# The parts that LiteLLM can translate for a provider. It drops the others without a word.
_TRANSLATED = {
    "anthropic": {"image_url", "file"},
    "bedrock": {"image_url", "video_url", "file"},
    "deepseek": {"image_url"},
    "ollama": {"image_url"},
}
_OPENAIS_OWN = {"image_url", "input_audio", "file"}
_GEMINI = "gemini", "vertex_ai"
_ABILITIES = {
    "image": ["supports_vision"],
    "audio": ["supports_audio_input"],
    "video": ["supports_video_input", "supports_vision"],
    "file": ["supports_pdf_input", "supports_vision"],
}
_RAREST_FIRST = "video", "file", "audio", "image"
_MEDIA = "(?:image|vision|audio|input_audio|video|file|document|pdf|multi-?modal)"
# Each is about the model, so that one bad attachment switches nothing off for everyone.
_UNABLE = re.compile(
    rf"""not\ a\ multi-?modal | only\ supported\ by\ certain\ models | at\ most\ 0
    | content.?\ must\ be\ a\ string | unsupported\ content\[]
    | (?:unknown\ part\ type|unknown\ variant)\W+{_MEDIA}
    | (?:not\ support|n't\ support|that\ support|required\ for)\ (?:the\ )?{_MEDIA}(?!s?\ (?:format|type|size|url))
    | {_MEDIA}\ input\ is\ not\ supported""",
    re.IGNORECASE | re.VERBOSE,
)


def can_send(model: str, attachment: Attachment, role: Role) -> bool:
    """Whether it would arrive, with no download by LiteLLM, at a model that is not known to lack the ability."""
    provider, part_type = provider_of(model), attachment.part.get("type")
    if not part_type or not _has_a_place(provider, part_type, role):
        return False
    if (listing := listing_of(model)) and not any(map(listing.get, _ABILITIES[attachment.kind])):
        return False
    if attachment.address:
        return _fetches_it_itself(provider, part_type, attachment.address)
    return bool(attachment.media_type) or provider in ("openai", "azure", "anthropic", "mistral")


def _has_a_place(provider: str | None, part_type: str, role: Role) -> bool:
    if role == Role.TOOL:
        return part_type == "image_url" and provider != "deepseek"
    translated = _TRANSLATED.get(provider or "")
    fits = part_type in translated if translated else speaks_openai(provider) or part_type in _OPENAIS_OWN
    return role == Role.USER and fits


def _fetches_it_itself(provider: str | None, part_type: str, address: str) -> bool:
    from litellm.llms.vertex_ai.common_utils import gemini_fetches_url_itself

    if provider in _GEMINI:
        return gemini_fetches_url_itself(address)
    if provider == "anthropic":
        return address.startswith("https://")
    return speaks_openai(provider) and part_type != "file"


def kind_refused(reason: str, messages: Sequence[Mapping[str, Any]]) -> str | None:
    """Returns the kind of attachment that a provider's error says the model cannot take, if it says so."""
    parts = (part for each in messages if isinstance(each["content"], list) for part in each["content"])
    sent = {kind_of_part(part["type"]) for part in parts if part["type"] != "text"}
    suspects = [kind for kind in _RAREST_FIRST if kind in sent]
    if not suspects or not _UNABLE.search(reason):
        return None
    return next((kind for kind in suspects if kind in reason.lower()), suspects[0])
