import re

import pytest

from tablekeeper.api.refusals import Code
from tablekeeper.app.config import configure
from tablekeeper.games import GAMES
from tests.programs import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("hardware/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text())
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_every_setting_and_refusal_is_in_the_manual():
    settings = (ROOT / "docs/settings.md").read_text()
    keys = [key for section in configure({}).applied.values() for key in section]
    assert [
        key for key in keys if f"`{re.sub(r'-[2-4]|(?<=lamp)-[5-7]', '-1', key)}`" not in settings
    ] == []
    scripts = (ROOT / "docs/scripts.md").read_text()
    codes = [*Code, *(code for game in GAMES for code in game.refusals or ())]
    assert [code for code in codes if f"`{code}`" not in scripts] == []


def test_the_tutorial_shows_the_example_as_it_is():
    example = "\n".join(path.read_text() for path in (ROOT / "examples/pig").glob("*.*"))
    tutorial = (ROOT / "docs/writing-a-game.md").read_text()
    blocks = re.findall(r"```(?:python|toml)\n(.*?)```", tutorial, re.DOTALL)
    assert len(blocks) > 5
    assert [block for block in blocks if block not in example] == []
