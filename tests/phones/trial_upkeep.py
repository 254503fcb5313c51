"""The Wi-Fi, backups and the doctor on a small phone."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.phones.checks import layout_faults
from tests.web.daemon import until

pytestmark = pytest.mark.browser

CAFE, PASSWORD = '<b>Zoë\'s "Café" {am} Marktplatz', " it's: \\ ñ $HOME "


def open_part(guests, name, **options):
    page = guests.phone({1: "Ada"}, **options)
    page.goto(f"{guests.site.lan_url}/judge#table")
    page.get_by_role("link", name=name).tap()
    return page


def say_yes_at_the_table(site, page):
    expect(page.get_by_role("alertdialog")).to_contain_text("on the table itself")
    site.play("press glass")


def faults_on(page):
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    return layout_faults(page) + [each["id"] for each in violations if each["impact"] != "minor"]


def test_a_password_is_mistyped_and_put_right(table):
    site = (guests := table(radio=True)).site
    site.radio.routers = {CAFE: PASSWORD, "Office": "", "Open": ""}
    site.radio.kinds = {"Office": "unsupported", "Open": "open"}
    site.wait(90)
    page = open_part(guests, "Wi-Fi")
    expect(page.get_by_role("heading", name="On its own Wi-Fi")).to_be_visible()
    expect(page.get_by_role("button", name="Office")).to_be_disabled()
    assert faults_on(page) == []

    def join_with(password):
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Join this network").tap()

    page.get_by_role("button", name=CAFE).tap()
    join_with("short")
    expect(page.get_by_role("alert").last).to_contain_text("8 to 63")
    page.get_by_label("Show what I type").check()
    expect(page.get_by_label("Password")).to_have_value("short")
    assert faults_on(page) == []
    join_with("wrong password")
    say_yes_at_the_table(site, page)
    expect(page.get_by_role("heading", name=f"The table is joining {CAFE}.")).to_be_visible()
    assert faults_on(page) == []
    site.wait(60)
    expect(page.get_by_role("alert").first).to_contain_text("The password is wrong.")

    page.get_by_role("button", name=CAFE).tap()
    expect(page.get_by_label("Password")).to_have_value("")
    join_with(PASSWORD)
    say_yes_at_the_table(site, page)
    until(lambda: site.phones.wifi.task)
    site.wait(30)
    expect(page.get_by_role("heading", name=f"On {CAFE}")).to_be_visible()
    assert site.radio.known[CAFE] == PASSWORD
    guests.pages.expect_errors(r"403.*/judge/wifi/join")


def test_a_backup_is_downloaded_and_restored_on_another_table(table, tmp_path):
    old = table("name 2 Ben; press 2; press 3; keys 2 ##; press menu", stored=True)
    old.site.play("keys 2 *5#; keys 2 *")
    page = open_part(old, "Backup")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").tap()
        say_yes_at_the_table(old.site, page)
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert file.match("tablekeeper-2???-??-??.zip")

    new = table(stored=True)
    page = open_part(new, "Backup")
    (huge := tmp_path / "film.mp4").touch()
    os.truncate(huge, 200_000_001)
    page.locator("#backup-file").set_input_files(huge)
    expect(page.get_by_role("alert").last).to_contain_text("over 200 MB")
    page.locator("#backup-file").set_input_files(file)
    page.get_by_role("button", name="Restore it").tap()
    say_yes_at_the_table(new.site, page)
    expect(page.get_by_text("Plays: 1. People: 2.")).to_be_visible()
    assert faults_on(page) == []


def test_the_doctor_and_each_part_in_german(table):
    guests = table(stored=True, radio=True)
    page = open_part(guests, "Tisch prüfen", locale="de")
    page.get_by_role("button", name="Jetzt prüfen").tap()
    until(lambda: guests.site.wait(1) or page.get_by_text("has joined a Wi-Fi").is_visible())
    assert [each for each in faults_on(page) if "broken word" not in each] == []  # a path may wrap
    for part, words in (("WLAN", "Im Netz Home"), ("Sicherung", "Sicherung wählen")):
        page.get_by_role("link", name="Zurück").tap()
        page.get_by_role("link", name=part).tap()
        expect(page.get_by_text(words)).to_be_visible()
        assert faults_on(page) == []
