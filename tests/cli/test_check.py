import tomllib

import pytest

SAMPLE = '[adigma]\nhourglass_seconds = 45\nsquares = ["say Café!", "Gain  2"]\n'


def test_the_printed_settings_read_back_the_same(command):
    status, printed, _ = command("check", table_toml=SAMPLE)
    applied = tomllib.loads(printed)
    assert (status, applied["adigma"]["hourglass_seconds"], applied["pins"]["buzzer"]) == (
        0,
        45,
        12,
    )
    assert command("check", table_toml=printed) == (0, printed, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_from_other_editors_read_like_any_other(command, encoding, newline):
    saved = SAMPLE.replace("\n", newline).encode(encoding)
    assert command("check", table_toml=saved) == command("check", table_toml=SAMPLE)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (
            "[adigma]\nhourglas_seconds = 3",
            ': [adigma] has no setting "hourglas_seconds". Did you mean "hourglass_seconds"?',
        ),
        ("[adigme]", 'Did you mean "adigma"?'),
        ("hourglass_seconds = 3", "Move it under [adigma]."),
        ("adigma = 3", "Write them under a line [adigma]."),
        ("adigma.hourglass_seconds = 0", "cannot be 0. Use a whole number from 1 to 3600"),
        ("adigma.hourglass_seconds = true", "cannot be true."),
        ('adigma.hourglass_seconds = "30"', "without quotes"),
        ("adigma.squares = []", "lists 0 squares. List 1 to 99."),
        ('adigma.squares = ["halve", "gain"]', '"gain" as square 2. Give an amount'),
        ('adigma.squares = ["back -2"]', "Give an amount from 1"),
        ('adigma.squares = ["doubel"]', 'Did you mean "double"?'),
        ('adigma.squares = ["say"]', 'Follow "say" with a text'),
        ("pins.menu = 12", "[pins] menu and buzzer both use GPIO 12. Give each a pin of its own."),
        ("pins.menu = 2", "menu and the display's I2C bus both use GPIO 2"),
        ('display.bus = "spi"\npins.roll = 24', "SPI bus both use GPIO 24"),
        ("pins.menu = 40", "a BCM number from 2 to 27"),
        ("display.rotate = 90", "Use 0 or 180."),
        ("display.rotate = false", "Use 0 or 180."),
        ("\n[buzzer]\nkind = active", ':3: "kind = active" is not valid TOML. Invalid value'),
        ("[buzzer]\nkind = “active”", "(at line 2, column 8)"),
        ("[pins]\nmenu = 4\nmenu = 4", "Cannot overwrite a value"),
        ("a = " + "[" * 5000, "too deeply nested"),
        ("#" * 1_100_000, "over the limit of 1 MiB"),
        ("PK\x03\x04\0\0", ":1: is not UTF-8 text"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_setting_gets_one_line_with_the_place_and_the_fix(command, settings, message):
    status, printed, error = command("check", table_toml=settings)
    assert (status, printed, error.count("\n")) == (2, "", 1)
    assert error.startswith("table.toml:")
    assert message in error


def test_a_missing_file_is_named(command):
    status, _, error = command("check", "--config", "nowhere.toml")
    assert (status, error.startswith("nowhere.toml: cannot be read")) == (2, True)


def test_scripts_are_checked_too(command):
    status, _, error = command("check", "game.txt", game_txt="press 1\npres 2")
    assert (status, error) == (2, 'game.txt:2: there is no act "pres". Did you mean "press"?\n')
