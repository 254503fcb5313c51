"""The kinds of value that a section reads, and how they are written out again."""

import tomllib

import pytest

from tablekeeper.api.section import Section
from tablekeeper.api.setting import BadSetting
from tablekeeper.errors import BadInput
from tablekeeper.settings.file import as_toml, parse_settings
from tablekeeper.translations import wording

SEATS = range(1, 6)
PASSWORD = "hunter2"


def read(text):
    root = Section(parse_settings(text, "table.toml"), "table.toml")
    game, broker = root.section("game"), root.section("mqtt")
    presets = game.section("presets")
    values = {
        "seconds": game.integer("seconds", 30, 1, 99),
        "hands": game.integers("hands", (), 1, 9),
        "turn": game.choice("turn", 0, (0, 180)),
        "extra": game.by_seat("extra_seconds", {}, SEATS, 0, 99),
        "presets": {name: presets.section(name).text("dice", "d6", 10) for name in presets},
        "host": broker.text("host", ""),
        "password": broker.secret("password"),
    }
    root.finish()
    return values, as_toml(root.applied())


def refusal(text):
    with pytest.raises(BadInput) as error:
        read(text)
    return str(error.value)


def test_sections_that_the_user_named_and_numbers_by_seat_read_back_the_same():
    values, written = read("""
        game.extra_seconds = { 3 = 15, 1 = 5.0 }
        [game.presets."Rummy night"]
        dice = "2d6"
        [game.presets.'Ça "va".2']
    """)
    assert values["extra"] == {3: 15, 1: 5}
    assert values["presets"] == {"Rummy night": "2d6", 'Ça "va".2': "d6"}
    assert "extra_seconds = { 3 = 15, 1 = 5 }" in written
    assert read(written) == (values, written)


def test_a_whole_number_may_have_a_point():
    values, written = read("[game]\nseconds = 45.0\nhands = [2.0, 4]\nturn = 1.8e2")
    assert repr([values["seconds"], values["hands"], values["turn"]]) == "[45, (2, 4), 180]"
    assert "seconds = 45\n" in written


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("game.seconds = 45.5", "cannot be 45.5. Use a whole number"),
        ("game.seconds = 1e30", "cannot be 1e+30."),
        ("game.extra_seconds = 15", "Write it like this: extra_seconds = { 5 = 15 }."),
        ("game.extra_seconds = { 6 = 1 }", 'names the seat "6". The seats are 1, 2, 3, 4 and 5.'),
        ("game.extra_seconds = { 2 = 100 }", "for seat 2 cannot be 100. Use a whole"),
        ('game.presets."A b".dice = 6', '[game.presets."A b"] dice cannot be 6. Use one line'),
        ('game.presets.a.dice = "one\\ntwo"', "Use one line of up to 10 letters"),
        ('game.presets."A b" = 1', 'Write them under a line [game.presets."A b"].'),
    ],
)
def test_a_bad_value_is_refused_with_its_place_and_the_fix(text, words):
    assert words in refusal(text)


def test_a_refusal_gives_a_form_its_field_and_a_reason_without_file_syntax():
    with pytest.raises(BadSetting) as error:
        read('game.presets."a.b".dice = 6')
    assert error.value.path == ("game", "presets", "a.b", "dice")
    assert wording("en", for_pages=True)(error.value.advice).endswith(
        "dice” cannot be 6. Use one line of up to 10 letters."
    )
    assert str(error.value).endswith("10 letters, in quotes.")


def test_a_secret_is_read_but_never_written_out():
    values, written = read(f'mqtt.password = "{PASSWORD}"')
    assert values["password"].reveal() == PASSWORD
    assert PASSWORD not in f"{values} {values['password']} {written}"
    assert "# password = (set, but not shown)" in written
    assert "password" not in tomllib.loads(written)["mqtt"]
    assert read("")[0]["password"] is None


@pytest.mark.parametrize(
    "line",
    [
        "password = @",
        "password = “@”",
        'password = "@',
        'password = "@"@"',
        'password = "@\\q"',
        'password: "@"',
        '"password" = @',
        'password =\n"@"',
        'password = """\n@',
        'password = "@"\npassword = "@"',
        'password = ["@"]',
        "pasword = @",
        'pasword = "@"',
        'host = { password = "@" }',
        'host = [{ password = "@" }]',
        'login = { user = me, password = "@" }',
    ],
)
def test_no_mistake_shows_a_secret(line):
    message = refusal("[mqtt]\n" + line.replace("@", PASSWORD))
    assert message.startswith("table.toml:")
    assert PASSWORD not in message


def read_sheet(text):
    def read_row(row):
        return row.text("name", ""), row.integer("per", 1, 1, 9, label="For each")

    root = Section(parse_settings(text, "table.toml"), "table.toml")
    rows = root.section("game").rows("rows", read_row, 2)
    return rows, root


def test_rows_are_names_or_tables_and_read_back_the_same():
    rows, root = read_sheet('game.rows = ["Eggs", { name = "Coins", per = 3 }]')
    assert rows == (("Eggs", 1), ("Coins", 3))
    assert read_sheet(as_toml(root.applied()))[0] == rows
    (setting,) = root.form()
    assert [(each.path, each.high) for each in setting.row] == [(("name",), 200), (("per",), 9)]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ('["A", { name = "B", per = 0 }]', "[game] rows, row 2: per cannot be 0. Use a whole"),
        ('[{ name = "B", pre = 2 }]', '[game] rows, row 1 has no setting "pre". Did you mean'),
        ('["A", "B", "C"]', "[game] rows has 3 rows. Keep 2 at most."),
    ],
)
def test_a_bad_row_is_named(rows, words):
    with pytest.raises(BadSetting) as error:
        read_sheet(f"game.rows = {rows}")
    assert words in str(error.value)
