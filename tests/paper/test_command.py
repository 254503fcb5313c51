"""`tablekeeper print` as a command: its parts, its flags and its file."""

import subprocess
import sys

import pytest

from tablekeeper.cli.main import main
from tablekeeper.games import GAMES
from tablekeeper.printing.kit import part_names
from tests.paper.kit import printed, refusal
from tests.paper.reader import Pdf
from tests.programs import ROOT


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "nothing"))
    (tmp_path / "table.toml").write_text("[die]\nrounds = 7")
    return tmp_path


def test_it_uses_the_settings_in_force_and_replaces_an_earlier_kit(here, capsys):
    assert main(["print", "table-pads"]) == main(["print", "die"]) == 0
    assert "lasts 7 rolls" in Pdf((here / "tablekeeper-kit.pdf").read_bytes()).page(1).words
    assert "Wrote 1 page of A4 to tablekeeper-kit.pdf." in capsys.readouterr().out
    assert sorted(path.name for path in here.iterdir()) == ["table.toml", "tablekeeper-kit.pdf"]


def test_standard_output_gets_the_pdf_and_nothing_else(here, capsysbinary):
    assert main(["print", "die", "--output", "-"]) == 0
    out, err = capsysbinary.readouterr()
    assert (out[:4], out.rstrip()[-5:]) == (b"%PDF", b"%%EOF")
    assert b"Wrote 1 page" in err


@pytest.mark.parametrize(
    ("output", "words"),
    [("table.toml", "is not a PDF"), ("nowhere/kit.pdf", "cannot be written"), (".", "directory")],
)
def test_an_output_that_cannot_be_used_harms_nothing(here, capsys, output, words):
    assert main(["print", "die", "--output", output]) == 2
    assert words in capsys.readouterr().err
    assert [path.read_text() for path in here.iterdir()] == ["[die]\nrounds = 7"]


def test_an_output_that_links_to_itself_is_refused(here, capsys):
    (here / "kit.pdf").symlink_to("kit.pdf")
    assert main(["print", "die", "--output", "kit.pdf"]) == 2
    assert "cannot be written" in capsys.readouterr().err


def test_parts_are_named_in_any_case_and_order_and_come_once():
    pdf = printed("Table-Pads,DIE", "die-guide")
    assert [page.strings[0] for page in pdf] == ["Tablekeeper", "Seat 1", "The Die"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["adigma-envelops"], 'Did you mean "adigma-envelopes"?'),
        (["boards"], "Use mediums-boards."),
        (["--paper", "a3"], "letter"),
        (["--level", "brutal"], "easy"),
        (["--rounds", "0"], "from 1 to 200"),
        (["--rounds", "9" * 5000], "from 1 to 200"),
        (["--kinds", "mase"], 'Did you mean "maze"?'),
        (["--kinds", ","], "there is no kind"),
        (["--players", "9"], "--players"),
        (["--language", "tlh"], "--language"),
        (["--data", "nowhere"], "nowhere"),
        (["--name", "Ada"] * 9, "There are 8 seats"),
        (["table", "--build", "phones"], "needs no paper"),
        (["--seed", "x"], "is not a whole number"),
        (["--seats", "1,9"], "Write seats from 1 to 8"),
        (["--challenges", "missing.csv"], "missing.csv: cannot be read"),
        (["die", "--challenges", "own.csv"], "--challenges changes nothing in these parts"),
    ],
)
def test_a_bad_argument_is_refused_with_the_fix(arguments, words):
    assert words in refusal(*arguments)


def test_the_manual_names_every_part():
    manual = (ROOT / "docs" / "paper-kit.md").read_text()
    assert [name for name in part_names(GAMES) if f"`{name}`" not in manual] == []


@pytest.mark.slow
def test_a_running_daemon_has_imported_none_of_the_kit(tmp_path):
    flags = ["run", "--virtual", "--port", "0", "--data", str(tmp_path)]
    start = f"from tablekeeper.cli.main import main; main({flags})"
    with (tmp_path / "imports").open("w+") as log:
        command = [sys.executable, "-u", "-v", "-c", start]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=log) as daemon:
            ready = any(b"http://" in line for line in daemon.stdout)
            daemon.kill()
        log.seek(0)
        modules = [line.split("'")[1] for line in log if line.startswith("import '")]
    assert ready
    assert "tablekeeper.games.adigma.game" in modules
    kit = ("printing", "paper", "print_kit", "reportlab", "font_source_sans_pro")
    found = {module for module in modules if set(module.split(".")) & set(kit)}
    assert found <= {"tablekeeper.printing", "tablekeeper.printing.tonight"}
