"""A `table.toml` that cannot be parsed is told the true cause."""

import pytest

from tablekeeper.errors import BadInput
from tablekeeper.settings.file import parse_settings

MISTAKES = {
    'squares = ["say Shout "Hooray" twice"]': 'Write \\" for a quote inside a text.',
    'squares = ["say Shout "Hooray"", "halve"]': 'Write \\" for a quote inside a text.',
    'title = "The "big" one"': 'Write \\" for a quote inside a text.',
    'squares = ["say Shout ""Hooray"""]': 'Write \\" for a quote inside a text.',
    "squares = ['say It's you']": "holds an apostrophe",
    'squares = ["say It’s you" "halve"]': "Put a comma between",
    'squares = ["double""halve"]': "Put a comma between",
    'squares = [\n"halve"\n"say It’s “you”"]': "Put a comma between",
    "squares = [“halve”]": "Use straight quotes",
    'kind = "active”\n': "Close the text with a straight quote",
    "show_totals = True": "Write true with no capital letters.",
    "show_totals = FALSE  # it’s off": "Write false with no capital letters.",
    'ports = ["C:\\ports"]': "Write \\\\ for each \\",
    "rounds =\u00a03": "invisible character",
    "passes = { 2 = [4] 3 = [2] }": "with commas between items",
    "passes = { 2 = [4], 2 = [2] }": "set twice",
    "rounds = 0x" + "f" * 9000: ":2: a name or a number is too long",
    "rounds = " + "9" * 9000: ":2: a name or a number is too long",
    "a." * 2000 + "b = 1": ":2: is too deeply nested",
    '"a" . ' * 200_000 + "b = 1": ":2: is too deeply nested",
    "[" + "a." * 20_000 + "b]": ":2: is too deeply nested",
    "a = " + "{ a = " * 400: ":2: is too deeply nested",
}


@pytest.mark.parametrize("line", MISTAKES, ids=lambda line: line[:30])
def test_a_mistake_is_told_its_own_fix(line):
    with pytest.raises(BadInput) as error:
        parse_settings(f"[game]\n{line}", "table.toml")
    assert MISTAKES[line] in str(error.value)


def test_the_limits_leave_texts_and_comments_alone():
    text = "[[[. " * 100
    settings = f"a = \"{text}\\\"\"  # {text}\nb = '''\n{text}'''\nc = [{'1.5, ' * 100}]"
    assert parse_settings(settings, "") == {"a": f'{text}"', "b": text, "c": [1.5] * 100}
