"""What each release offered and stored, as `scripts/releases/record.py` recorded it."""

import json
import lzma
from pathlib import Path

import pytest

RELEASES = [
    "17293ca",
]

FIXTURES = Path(__file__).parent / "fixtures"

each_release = pytest.mark.parametrize("release", [FIXTURES / name for name in RELEASES], ids=RELEASES)


def unpacked(file):
    return lzma.decompress(file.read_bytes())


def recording_of(release):
    return json.loads(unpacked(release / "recording.json.xz"))
