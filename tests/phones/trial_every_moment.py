"""Every moment of every game, in every language and under axe: make test-phones"""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tablekeeper import translations
from tests.phones.checks import WATCH_VIEWS, catch_up, layout_faults, words_on
from tests.phones.moments import NAMES, evening
from tests.pseudo_language import PSEUDO, pseudo
from tests.web.seats import touch
from tools.translations import template

__all__ = ["pseudo"]

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.timeout(1200)]

NARROW_PHONE = (360, 553)
PLAIN_NAMES = {seat: f"Player{seat}" for seat in NAMES}
#: Names of players, languages and paper sizes, and dice notation.
SAME_IN_EVERY_LANGUAGE = re.compile(r"Player\d|Tablekeeper|^(en|xx|Letter|\dd\dk[hl]\d)$")

#: The browser writes dates in the page's language, and like this in one that it does not know.
BROWSERS_DATE = re.compile(r"\d{4} M\d\d \d+, \w{3}")


def faults_in(guests, check, names=NAMES, **options):
    """What `check(page)` finds on a phone, a shared phone and a TV, through a whole evening."""
    options["script"] = WATCH_VIEWS
    own = guests.phone({1: names[1]}, NARROW_PHONE, **options)
    shared = guests.phone({seat: names[seat] for seat in (2, 3, 4)}, NARROW_PHONE, **options)
    tv = guests.tv(device=1, **options)
    faults = {}

    def look(moment, page):
        faults.update({fault: moment for fault in check(page) if fault not in faults})

    for moment, page in _side_screens(own, guests.phone(None, NARROW_PHONE, device=1, **options)):
        look(moment, page)
    for moment in evening(guests.site, names):
        for page in (own, shared, tv):
            catch_up(page, guests.site)
            look(moment, page)
    for moment, page in _join_and_judge(guests, options.get("locale", "en")):
        look(moment, page)
    return faults


def _side_screens(seated, newcomer):
    yield "seats", newcomer
    touch(newcomer.locator(".choice").last)
    newcomer.wait_for_selector("form")
    yield "name", newcomer
    newcomer.close()
    for name, opener, shown in (
        ("options", ".seat-header .tool:last-child", "[role=switch]"),
        ("leaving", ".controls > button:last-of-type", "dialog"),
        ("options", "dialog .quiet", "[role=switch]"),
        ("invitation", ".controls > button:first-of-type", ".invitation"),
        ("lobby", ".seat-header .tool:last-child", ".prompt"),
    ):
        touch(seated.locator(opener))
        seated.wait_for_selector(shown)
        yield name, seated


def _join_and_judge(guests, locale):
    site, pages = guests.site, guests.pages
    joining = pages.phone(f"{site.lan_url}/join", device=guests.devices[1], locale=locale)
    joining.wait_for_selector("input")
    yield "join", joining
    site.play("keys 1 *2#1")
    judge = pages.phone(f"{site.url}/judge", device=guests.machine, locale=locale)
    judge.wait_for_selector(".tabs a")
    for index, tab in enumerate(judge.locator(".tabs a").all()):
        tab.tap()
        tab.and_(judge.locator("[aria-current]")).wait_for()
        yield f"judge, tab {index + 1}", judge


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_nothing_is_cut_off_at_360_px(table, language):
    assert faults_in(table(stored=True), layout_faults, locale=language) == {}


def test_a_pseudo_language_leaves_no_text_untranslated(table, pseudo, monkeypatch):
    """A script's message is marked only if Babel finds it, as for a real language."""
    catalogue = template()
    for message in filter(lambda each: each.id, catalogue):
        forms = tuple(map(pseudo.gettext, message.id)) if message.pluralizable else None
        message.string = forms or pseudo.gettext(message.id)
    monkeypatch.setattr(translations, "LANGUAGES", ("en", PSEUDO))
    monkeypatch.setattr(translations, "read_catalogue", lambda _language: catalogue)
    monkeypatch.setattr(translations, "language_name", str)

    def untranslated(page):
        for text in words_on(page):
            bare = SAME_IN_EVERY_LANGUAGE.sub("", BROWSERS_DATE.sub("", text))
            while (outside := re.sub("⟦[^⟦⟧]*⟧", "", bare)) != bare:
                bare = outside
            if re.search("[A-Za-z]{2}", bare):
                yield text

    assert faults_in(table(stored=True), untranslated, PLAIN_NAMES, locale=PSEUDO) == {}


def test_axe_finds_nothing_serious(table):
    assert faults_in(table(stored=True), _serious_violations) == {}


def test_axe_finds_nothing_serious_on_the_virtual_table(start_daemon, network, pages):
    page = pages.open(start_daemon(network=network).url, device=network.table)
    page.wait_for_selector("canvas")
    assert _serious_violations(page) == []


def _serious_violations(page):
    return [
        f"{violation['id']}: {node['html'][:120]}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
