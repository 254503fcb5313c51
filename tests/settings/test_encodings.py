"""A text file is UTF-8. Any other is refused, with its line and how to save it."""

import pytest

from tablekeeper.errors import BadInput
from tablekeeper.textfile import decoded

TEXT = "Málaga, Zoë: it’s €3 for Ágata, voilà\nСколько? Πόσα; Łódź 水曜日\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_utf_8_reads_with_or_without_its_mark(encoding, newline):
    assert decoded(TEXT.replace("\n", newline).encode(encoding), "file") == TEXT


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("one\r\ntwo\r\nCafé".encode("cp1252"), 3),
        ("one\rСпой".encode("cp1251"), 2),
        ("one\n".encode("utf-8-sig") + "É".encode("cp1252"), 2),
        ("one\ntwo".encode("utf-16"), 1),
        ("one\ntwo".encode("utf-16-le"), 1),
        (b"one\n" + "two".encode("utf-16-le"), 2),
        (b"PK\x03\x04\0\0", 1),
    ],
)
def test_any_other_file_gets_one_sentence(data, line):
    with pytest.raises(BadInput) as error:
        decoded(data, "file")
    fix = 'save the file as UTF-8 (in a spreadsheet, as "CSV UTF-8")'
    assert str(error.value) == f"file:{line}: is not UTF-8 text, so {fix}."


def test_a_markdown_fence_is_left_out_and_the_lines_keep_their_numbers():
    assert decoded(b"```toml\r\na = 1\r\n```\r\n", "file") == "\na = 1\n"
