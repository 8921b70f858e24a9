"""Reads a content part that holds an image, sound or file."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from memory_graph.model.attachments import Attachment, kind_of_part

_DATA_URL = re.compile(r"data:([\w.+-]{1,100}/[\w.+-]{1,100})[^,]{0,200};base64,")
_ADDRESS = re.compile(r"https?://\S+")
_NAME = re.compile(r"[\w.-]{1,200}")


def read_attachment(part: Mapping[str, Any]) -> Attachment:
    """Returns the attachment with its part written anew, so that no address can ride along beside its data."""
    part_type = part["type"]
    given = part.get(part_type, part)
    kind, (source, held) = kind_of_part(part_type), _source_in(part_type, given)
    media_type, data = _inline_data(source)
    address = source if _ADDRESS.fullmatch(source) else None
    is_an_id = isinstance(held, dict) and "file_id" in held and _NAME.fullmatch(source)
    hashed = json.dumps(given, sort_keys=True).encode() if data is None else data
    readable = {"type": part_type, part_type: held} if data or address or is_an_id else {}
    return Attachment(kind, media_type, hashlib.sha256(hashed).hexdigest(), readable, address)


def _source_in(part_type: str, given: object) -> tuple[str, object]:
    """Returns the attachment's data URL, address or id, and what its part holds with no other source."""
    match part_type, given:
        case "image_url", {"url": str(url), "detail": str(detail)} if _NAME.fullmatch(detail):
            return url, {"url": url, "detail": detail}
        case "image_url" | "audio_url" | "video_url", str(url) | {"url": str(url)}:
            return url, {"url": url}
        case "document_url", str(url):
            return url, url
        case "input_audio", {"data": str(data), "format": str(subtype)}:
            return f"data:audio/{subtype};base64,{data}", {"data": data, "format": subtype}
        case "file", {"file_data": str(url), "filename": str(name)} if url.startswith("data:"):
            return url, {"file_data": url, "filename": name}
        case "file", {"file_data": str(url)} if url.startswith("data:"):
            return url, {"file_data": url}
        case "file", {"file_id": str(source)} | {"file_data": str(source)}:
            return source, {"file_id": source}
    return "", None


def _inline_data(source: str) -> tuple[str | None, bytes | None]:
    """Returns a data URL's media type and bytes."""
    if not (found := _DATA_URL.match(source)):
        return None, None
    with suppress(ValueError):
        return found[1], base64.b64decode("".join(source[found.end() :].split()), validate=True)
    return found[1], None
