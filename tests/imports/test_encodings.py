import codecs
import io
import tracemalloc

import pytest

from memory_graph.files.encodings import open_text, read_text
from memory_graph.model.errors import FileError, StartupError

SAVED_AS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-16-le with a mark": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16-be with a mark": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
}
ROW = "user,Hello\n"


def decoded(data, encoding=None):
    with open_text("chat.csv", lambda: io.BytesIO(data), encoding) as text:
        return text.read()


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(
    "said",
    ["Hi", "Sí", "¿Qué?", "Größe", "Où ça", "“5 €”", "café’", '<meta charset="iso-8859-2"> año'],
)
def test_short_file_is_read_however_it_was_saved(saved, said):
    assert decoded(saved(f"user,{said}")) == f"user,{said}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("said", ["こんにちは", "Привет", "สวัสดี", "😀"])
def test_unicode_file_may_be_in_any_script(encoding, said):
    table = f"role,text\nuser,{said * 500}"
    assert decoded(table.encode(encoding)) == table


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [(1 << 20) - 1, 1 << 20, 3_000_000])
def test_first_accent_may_come_late(encoding, before):
    text = "a" * before + "ñu"
    assert decoded(text.encode(encoding))[before:] == "ñu"


@pytest.mark.parametrize("control", ["\0", "\x1b[0m", "\t"])
def test_control_character_after_the_first_accent_is_kept(control):
    assert decoded(f"user,Sí{control}".encode("cp1252")) == f"user,Sí{control}"


def test_stray_zero_byte_does_not_make_a_file_utf_16():
    assert decoded("user,a\0b,Sí".encode()) == "user,a\0b,Sí"


@pytest.mark.parametrize("rows_between", [0, 1, 100_000])
def test_mixed_encodings_are_refused_at_the_line_where_they_change(rows_between):
    data = ("role,text\nuser,Sí\n" + ROW * rows_between).encode() + "Él,Adiós".encode("cp1252")
    with pytest.raises(FileError, match="UTF-8 up to here") as refused:
        decoded(data)
    assert refused.value.line == rows_between + 3


def test_mixed_encodings_in_one_line_are_refused():
    with pytest.raises(FileError, match="Line 1: The file is UTF-8 up to here"):
        decoded('["Sí",'.encode() + '"Adiós"]'.encode("cp1252"))


def test_given_encoding_is_used_and_named_when_it_does_not_fit():
    assert decoded("Привет".encode("cp1251"), "cp1251") == "Привет"
    with pytest.raises(FileError, match=r"chat\.csv is not text in utf-8"):
        decoded("Привет".encode("cp1251"), "utf-8")


def test_big_file_is_never_held_whole(tmp_path):
    (path := tmp_path / "big.csv").write_bytes((ROW * 2_000_000 + "user,Sí").encode("cp1252"))
    decoded("Sí".encode("cp1252"))  # Loads chardet's models, which are no part of the file.
    tracemalloc.start()
    try:
        with open_text(path.name, lambda: path.open("rb")) as text:
            while piece := text.read(1 << 16):
                last = piece
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert last.endswith("user,Sí")
    assert peak < path.stat().st_size / 10


def test_statement_file_that_is_not_text_is_refused(tmp_path):
    (path := tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x81\x8d")
    with pytest.raises(StartupError, match="is not a text file"):
        read_text(path)
