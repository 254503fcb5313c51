"""The history on a small phone and on the TV, as a host and a player would use it."""

import pytest
from playwright.sync_api import expect

from tests.history.logs import Log, years_of_plays
from tests.history.table import Table
from tests.phones.checks import layout_faults
from tests.web.seats import tap

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def go(page, *links):
    for name in links:
        page.get_by_role("link", name=name).first.tap()


def test_a_host_imports_a_file_and_then_adds_a_play_and_puts_it_right(table):
    guests = table(stored=True)
    history = Table(guests.site, guests.machine)
    phone = guests.phone({1: "Ann"})
    tap(phone, "Options")
    go(phone, "History", "Import and export")
    log = Log()
    log.play(MARKUP, {"Ann": 7, MARKUP: 3}, rows=[(MARKUP, [7, 3])], comments=MARKUP)
    file = {"name": "mine.bgsplay", "mimeType": "text/plain", "buffer": log.text().encode()}
    phone.get_by_label("Choose a file").set_input_files(file)
    expect(phone.get_by_text("Now answer “Yes”")).to_be_visible()
    guests.play("press glass")
    expect(phone.get_by_text("Nothing has changed yet")).to_be_visible()
    assert history.read("plays")["count"] == 0
    tap(phone, "Import it")
    expect(phone.get_by_text("mine.bgsplay is imported")).to_be_visible()
    guests.play("wait 5")
    with phone.expect_download() as download:
        tap(phone, "before-import-1.zip")
    assert download.value.path().read_bytes().startswith(b"PK")
    go(phone, "See the plays", MARKUP)
    expect(phone.get_by_role("row", name=MARKUP).last.get_by_role("cell")).to_have_text(["7", "3"])
    expect(phone.locator("main img")).to_have_count(0)

    go(phone, "Plays", "Add a play")
    phone.get_by_role("searchbox", name="Find or name a game").fill("Azul")
    tap(phone, "New: Azul")
    tap(phone, "Ann")
    phone.get_by_role("searchbox", name="Add a player").fill("Ben")
    tap(phone, "New: Ben")
    phone.get_by_label("Score of Ann").fill("4o")
    phone.get_by_label("Score of Ben").fill("30+5")
    guests.pages.expect_errors("status of 400")
    tap(phone, "Save")
    expect(phone.get_by_role("alert").filter(has_text="“4o” is no score for Ann")).to_be_visible()
    phone.get_by_label("Score of Ann").fill("40")
    phone.get_by_label("Notes").press_sequentially("Ben taught it.")
    tap(phone, "Save")
    expect(phone.get_by_text("Won by Ann")).to_be_visible()
    link = phone.get_by_role("link", name="Send to BG Stats").get_attribute("href")
    assert "%22score%22%3A35" in link

    go(phone, "Change this play")
    expect(phone.get_by_label("Notes")).to_have_value("Ben taught it.")
    phone.get_by_label("Score of Ben").fill("53")
    tap(phone, "Save")
    expect(phone.get_by_text("Won by Ben")).to_be_visible()
    assert history.read("plays")["count"] == 2


def test_a_result_and_the_tv_tell_of_the_evening(table):
    guests = table("name 2 Ben; press 2", stored=True)
    phone, tv = guests.phone({1: "Ann"}), guests.tv()
    Table(guests.site, guests.machine).choose("Points")
    guests.play("keys 1 #; keys 1 10#; keys 2 5#; press menu; keys 1 *5#; keys 1 *")
    guests.play("keys 1 #; keys 1 4#; keys 2 12#; press menu; keys 1 *5#")
    for page in (phone, tv):
        expect(page.locator(".honour")).to_have_text("A new record: 12 by Ben. It was 10.")
    expect(phone.get_by_role("link", name="Send to BG Stats")).to_be_visible()
    guests.play("keys 1 *")
    expect(tv.locator(".tonight .played li")).to_have_text(["PointsBen12Ann4", "PointsAnn10Ben5"])
    assert layout_faults(tv) == []


def test_every_page_fits_a_small_phone_in_german(table):
    guests = table(stored=True)
    history = Table(guests.site, guests.machine)
    history.imports(years_of_plays(120))
    phone = guests.phone({1: "Ann"}, locale="de-DE")
    host, game = history.id_of("people", "Host"), history.id_of("games", "Game number 1")
    for path, words in {
        "plays": "120 Partien",
        f"plays?person={host}&game={game}&from=2020-01-01": "Von",
        "play/25": "Summe",
        "change/25": "Speichern",
        "people": "Guest 1",
        f"person/{host}": "Direkter Vergleich",
        "games": "Game number 1",
        f"game/{game}": "Übliche Dauer",
        "exchange": "Datei wählen",
    }.items():
        phone.goto(f"{guests.site.lan_url}/history#/{path}")
        expect(phone.get_by_text(words).first).to_be_visible()
        assert layout_faults(phone) == [], path
