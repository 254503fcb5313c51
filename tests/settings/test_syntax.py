"""A `table.toml` that cannot be parsed is told the line, and what the parser found."""

import pytest

from tablekeeper.errors import BadInput
from tablekeeper.settings.file import parse_settings

MISTAKES = {
    "show_totals = True": ':2: "show_totals = True" is not valid TOML. Invalid value (at line 2, c',
    'squares = [\n"halve"\n"double"]': ':4: ""double"]" is not valid TOML. Unclosed array',
    'squares = ["halve",': ':2: "squares = ["halve"," is not valid TOML',
    "rounds =\u00a03": '"rounds =\\xa03"',
    "rounds = 0x" + "f" * 9000: ":2: a name or a number is too long",
    "rounds = " + "9" * 9000: ":2: a name or a number is too long",
    "a." * 2000 + "b = 1": ":2: is too deeply nested",
    '"a" . ' * 200_000 + "b = 1": ":2: is too deeply nested",
    "[" + "a." * 20_000 + "b]": ":2: is too deeply nested",
    "a = " + "{ a = " * 400: ":2: is too deeply nested",
}


@pytest.mark.parametrize("line", MISTAKES, ids=lambda line: line[:30])
def test_a_mistake_is_named_with_its_line(line):
    with pytest.raises(BadInput) as error:
        parse_settings(f"[game]\n{line}", "table.toml")
    assert MISTAKES[line] in str(error.value)


@pytest.mark.parametrize(
    "line",
    ["password = hunter2", "pasword: hunter2", 'password =\n"hunter2', 'password = """\nhunter2'],
)
def test_a_line_that_may_hold_a_password_is_not_quoted(line):
    with pytest.raises(BadInput, match="may hold a password") as error:
        parse_settings(f"[mqtt]\n{line}", "table.toml")
    assert "hunter2" not in str(error.value)


def test_the_limits_leave_texts_and_comments_alone():
    text = "[[[. " * 100
    settings = f"a = \"{text}\\\"\"  # {text}\nb = '''\n{text}'''\nc = [{'1.5, ' * 100}]"
    assert parse_settings(settings, "") == {"a": f'{text}"', "b": text, "c": [1.5] * 100}
