"""Files in each encoding read right, or are refused with the true cause."""

import pytest

from tablekeeper.errors import BadInput
from tablekeeper.settings.file import read_settings
from tablekeeper.textfile import read_text

TEXT = "Málaga, Zoë: it’s €3 for Ágata, voilà\nСколько? Πόσα; Łódź 水曜日\n"
WESTERN = [
    "¿Cuántos años tiene el niño? ¡Olé!",
    "Où est la sœur de ton père, à Noël ? Peut-être sûr",
    "Größe, „Ä“ und „Spaß“",
    "Perché è così? Più in là, però",
    "Você e a irmã não põem AMANHÃ…",
    "Træk et kort, gå på øen",
    "Hyvää päivää, 3 m² for £5 – ½ off",
]


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (path := tmp_path / "file").write_bytes(data)
        return path

    return save


def refusal(path, read=read_text):
    with pytest.raises(BadInput) as error:
        read(path)
    return str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_unicode_reads_with_or_without_its_mark(saved, encoding, newline):
    assert read_text(saved(TEXT.replace("\n", newline).encode(encoding))) == TEXT


def test_text_that_was_encoded_twice_is_repaired_wholly_or_in_part(saved):
    twice = TEXT.encode().decode("latin-1")
    assert read_text(saved(twice.encode())) == TEXT
    assert read_text(saved("MÃ¡laga, Zoë, itâ€™s CAFÃ‰".encode())) == "Málaga, Zoë, it’s CAFÉ"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_western_text_is_never_taken_for_garbled(saved, text, encoding):
    assert read_text(saved(text.encode(encoding))) == text


@pytest.mark.parametrize("first", ["utf-8", "utf-8-sig"])
def test_lines_from_two_editors_each_read_right(saved, first):
    data = "Ángel “Í”\n".encode(first) + "Zoë\n".encode("cp1252") + "É\n".encode(first)
    assert read_text(saved(data)) == "Ángel “Í”\nZoë\nÉ\n"


@pytest.mark.parametrize("pair", [("utf-8", "utf-16-le"), ("utf-16", "utf-8")])
@pytest.mark.parametrize("second", ["rounds = 3\n", "rounds = 12\n"])
def test_utf_16_that_was_joined_to_another_encoding_is_called_so(saved, pair, second):
    data = "[die]\n".encode(pair[0]) + second.encode(pair[1])
    assert "mixes two encodings" in refusal(saved(data))


@pytest.mark.parametrize(
    ("text", "encoding", "words"),
    [
        ("Спой песню", "cp1251", '"Спой" seems to be in the encoding Windows-1251'),
        ("Пой", "cp1251", "Windows-1251"),
        ("Zaśpiewaj piosenkę", "cp1250", '"Zaśpiewaj" seems to be in the encoding Windows-1250'),
        ("Zazpívej písničku", "cp1250", "Windows-1250"),
        ("Łódź", "cp1250", "Windows-1250"),
        ("Lépj előre", "cp1250", "Windows-1250"),
        ("Cântă şi dansează", "cp1250", "Windows-1250"),
        ("Málaga", "mac_roman", 'has garbled letters, "M‡laga"'),
    ],
)
def test_another_code_page_is_refused_by_name_but_not_in_a_comment(saved, text, encoding, words):
    message = refusal(saved(f'[a]\nb = "say {text}"'.encode(encoding)), read_settings)
    assert "file:2: is not Unicode" in message
    assert words in message
    assert read_settings(saved(f"# {text}\nb = 1  # {text}".encode(encoding))) == {"b": 1}


def test_a_word_that_two_code_pages_read_differently_gets_a_warning(saved, caplog):
    assert read_text(saved("Café".encode("cp1252"))) == "Café"
    assert caplog.messages == []
    assert read_text(saved("Hola\nEspaña".encode("cp1252"))) == "Hola\nEspaña"
    assert 'file:2: is not Unicode, so "España" is a guess' in caplog.text


@pytest.mark.parametrize("data", [b"PK\x03\x04\0\0", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\0" * 64])
def test_other_files_are_not_text(saved, data):
    assert "is not a text file" in refusal(saved(data))


def test_a_stray_zero_byte_is_given_its_line(saved):
    assert "file:2: has a zero byte" in refusal(saved(b"one\ntw\0o\n"))


def test_a_markdown_fence_is_left_out_and_the_lines_keep_their_numbers(saved):
    assert read_text(saved(b"```toml\r\na = 1\r\n```\r\n")) == "\na = 1\n"
