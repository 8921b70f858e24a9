import pytest

from memory_graph.model.errors import FileError
from tests.imports.conftest import zipped
from tests.imports.test_json import BRANCH, CHATGPT

EXPORT = {
    "conversations.json": [CHATGPT],
    "memories.json": [{"conversations_memory": "Likes bells."}],
    "files/upload.csv": "role,text\nuser,Not mine\n",
    "files/upload.zip": b"not a zip",
    "files/conversations.txt": "",
}


def nested(depth):
    return zipped(
        EXPORT if depth == 1 else {"Invoices/2026.csv": "a,b", "Activity/part.zip": nested(depth - 1)}
    )


def test_an_export_is_found_in_zips_inside_zips(read):
    assert read(nested(4), user="ana") == [("ana", "c1", BRANCH)]
    assert read.remarks[-1].endswith(f"were read: {'Activity/part.zip/' * 3}conversations.json")


def test_an_export_is_found_in_a_folder(read, saved, tmp_path):
    for name, content in EXPORT.items():
        saved(content, f"downloads/chatgpt/{name}")
    saved(b"\0\5\26", "downloads/__MACOSX/conversations.json")

    assert read(tmp_path / "downloads", user="ana") == [("ana", "c1", BRANCH)]


@pytest.mark.parametrize(
    ("content", "limits", "message"),
    [
        (nested(5), {}, "is inside 4 other zips"),
        (nested(1), {"MOST_BYTES": 100}, "unpacks to over"),
        (nested(2), {"MOST_FILES": 6}, "over 6 files"),
        (zipped({"photo.jpg": b""}), {}, "holds no export"),
        (zipped({"a.json": [], "b.json": "[{"}), {}, r"not valid JSON.* The file is b\.json"),
    ],
    ids=["deep", "large", "many", "empty", "broken"],
)
def test_what_is_past_a_limit_or_unreadable_is_refused(read, monkeypatch, content, limits, message):
    for name, value in limits.items():
        monkeypatch.setattr(f"memory_graph.files.sources.{name}", value)

    with pytest.raises(FileError, match=message):
        read(content, user="ana")
