import os

import pytest

from valdsl.diagnostics import ValdslError
from valdsl.limits import Limits
from valdsl.syntax import read_source, source_of

TEXT = "# größe\nseed 1\nloo\n"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_marks_and_line_ends_are_read_alike(tmp_path, mark, line_end):
    path, saved = tmp_path / "a.val", mark + TEXT.replace("\n", line_end)
    path.write_bytes(saved.encode())
    assert read_source(path).text == source_of(saved).text == TEXT
    assert read_source(path).path == path


@pytest.mark.parametrize(
    ("make", "code", "words"),
    [
        (lambda path: None, "bad-argument", "no such file"),
        (lambda path: path.mkdir(), "unsafe-spec", "not a regular file"),
        pytest.param(
            lambda path: os.mkfifo(path),
            "unsafe-spec",
            "not a regular file",
            marks=pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes"),
        ),
        (lambda path: path.write_text("\n" + TEXT, "cp1252"), "syntax", "line 2 has the byte 0xf6"),
        (lambda path: path.write_bytes(b"loo\n\xc3"), "syntax", "has the byte 0xc3"),
        (lambda path: path.write_text(TEXT, "utf-16"), "syntax", "not UTF-8"),
        (lambda path: path.write_bytes(b"\xff" * 101), "too-large", "101 bytes"),
    ],
)
def test_files_that_cannot_be_read(tmp_path, make, code, words):
    make(tmp_path / "a.val")
    with pytest.raises(ValdslError, match=words) as caught:
        read_source(tmp_path / "a.val", Limits(spec_bytes=100))
    assert caught.value.diagnostics[0].code == code


def test_a_file_longer_than_it_claims_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "a.val"
    path.touch()
    empty = path.stat()
    path.write_text("loo")
    with monkeypatch.context() as patch, pytest.raises(ValdslError, match="not a regular file"):
        patch.setattr(type(path), "stat", lambda self: empty)
        read_source(path)
