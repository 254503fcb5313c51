import io
import json

import pytest
from PIL import Image


def play(command, script, *flags):
    return command("play", "game.txt", *flags, game_txt=script)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("keys 9 1", 'there is no seat "9". Use 1, 2, 3, 4, 5, 6, 7, 8 or table.'),
        ("keys 1 1a", 'there is no key "a". Use 0 to 9, * and #.'),
        ("keys 1", 'Write it like "keys 2 12#".'),
        ("press 1 2", 'Write it like "press 2".'),
        ("press rol", 'Did you mean "roll"?'),
        ("put envelope-6 pad-1", "Use envelope-1 to envelope-5."),
        ("put envelop-2 pad-1", 'Did you mean "envelope-2"?'),
        ("put square-21 pad-1", "Use square-1 to square-20."),
        ("put square-1 dock", "square-1 has no dock."),
        ("token green 2 on", "Use 3 to 10."),
        ("wait -1", "not a number of seconds"),
        ("wait nan", "not a number of seconds"),
        ("wait 1,5", 'Write it like "wait 12.5".'),
        ("wait 1e9", "passes 7 days"),
        ("unplug seat-9", "there is no device"),
        ("expect phase solve", '"solve" is not JSON'),
        ("expect die NaN", "is not JSON"),
        ("report now", 'Write it like "report".'),
    ],
)
def test_a_bad_line_stops_the_script_before_it_starts(command, line, message):
    status, printed, error = play(command, f"report\n\n# a comment\n{line}\n")
    assert (status, printed, error.count("\n")) == (2, "", 1)
    assert error.startswith("game.txt:4: ")
    assert message in error


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('expect phase "over"', 'expected phase to be "over", but it is "lobby".'),
        ("expect paused 0", "expected paused to be 0, but it is false."),
        ("expect seats.1.score null", "but the report has nothing there."),
        ("expect winners.0 1", "but the report has nothing there."),
    ],
)
def test_a_failed_expectation_gives_the_line_and_both_values(command, line, message):
    status, _, error = play(command, f"wait 1\n{line}")
    assert (status, error.startswith("game.txt:2: "), message in error) == (1, True, True)


def test_a_script_from_notepad_on_standard_input(command, monkeypatch):
    saved = "Press 1\r\n\tNAME 1 Zoë \r\nreport\r\n".encode("utf-8-sig")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(saved)))
    status, printed, _ = command("play", "-")
    assert (status, json.loads(printed)["seats"]) == (
        0,
        {"1": {"name": "Zoë", "people": ["Zoë"], "score": 0}},
    )


def test_a_seed_repeats_the_rolls(command):
    script = "press roll\nreport\n" * 12
    first, again, other = (play(command, script, "--seed", seed) for seed in "112")
    assert first == again != other


def test_games_are_kept_only_with_data(command, tmp_path):
    play(command, "press 1\npress 2\nkeys 1 #")
    assert [path.name for path in tmp_path.iterdir()] == ["game.txt"]
    play(command, "press 1\npress 2\nkeys 1 #", "--data", "kept")
    assert play(command, 'expect phase "prepare"\nexpect paused true', "--data", "kept")[0] == 0


def test_the_screen_is_saved(command, tmp_path):
    assert play(command, "screen the lobby.png")[0] == 0
    with Image.open(tmp_path / "the lobby.png") as picture:
        assert (picture.size, picture.getbbox() is not None) == ((128, 64), True)
    status, _, error = play(command, "screen nowhere/a.png")
    assert (status, "game.txt:1: nowhere/a.png cannot be written" in error) == (2, True)


def test_a_bad_flag_gets_one_line(command):
    status, _, error = command("run", "--seed", "1")
    assert (status, error.count("\n"), "--seed" in error) == (2, 1, True)


def test_without_gpio_run_names_the_virtual_table(command, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr("tablekeeper.devices.gpio.chip_labels", dict)
    status, _, error = command("run", "--data", "kept")
    assert (status != 0, error.count("\n"), "--virtual" in error) == (True, 1, True)


def test_a_comment_after_a_name_is_kept_with_a_warning(command, caplog):
    script = 'press 1\nname 1 Ann  # the judge\nexpect seats.1.name "Ann # the judge"\n'
    assert command("play", "game.txt", game_txt=script)[0] == 0
    assert "game.txt:2" in caplog.text
    assert "A comment needs a line of its own" in caplog.text


@pytest.mark.parametrize("line", ["press 1 # joins", "keys 1 12#  # her points"])
def test_a_comment_after_another_act_is_named_as_the_cause(command, line):
    status, _, errors = command("play", "game.txt", game_txt=line)
    assert (status, "A comment needs a line of its own" in errors) == (2, True)


def test_a_script_can_warn_its_reader(command, caplog):
    assert command("play", "game.txt", game_txt="warn This checks nothing.")[0] == 0
    assert "game.txt:1: This checks nothing." in caplog.text
