"""Each page reads the table in its own language."""

import gzip
import http.client
import json
import re

import pytest

from tablekeeper import translations
from tablekeeper.web import languages
from tablekeeper.web.routes import STATIC
from tests.web.client import Client, guest

pytestmark = pytest.mark.slow

POLISH = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\n"
"Language-Team: Polski\n"
"Plural-Forms: nplurals=3; "
"plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

#: web/static/history/history.js
msgid "{count} game"
msgid_plural "{count} games"
msgstr[0] "{count} gra"
msgstr[1] "{count} gry"
msgstr[2] "{count} gier"

#: engine/events.py
msgid "Paused."
msgstr "Pauza."

#: web/static/judge/judge.js
msgid "Rules"
msgstr ""
"""


def catalogue(client, wanted):
    return json.loads(client.get(f"/catalogue.json?languages={wanted}").text)


def test_a_page_gets_the_first_language_that_the_table_has_or_else_the_tables_own(site):
    site.invite()
    stranger = Client(site.port)
    assert catalogue(stranger, "fr-FR,DE-at,es")["language"] == "de"
    assert catalogue(stranger, "fr,../x")["language"] == "en"
    assert Client(site.port, here=True).open().ask("language", language="es") is None
    assert catalogue(stranger, "fr")["language"] == site.view.language == "es"
    assert catalogue(stranger, "en")["messages"] == {}


def test_the_catalogue_has_the_scripts_messages_and_the_rule_for_plurals(
    site, tmp_path, monkeypatch
):
    (tmp_path / "pl.po").write_text(POLISH)
    monkeypatch.setattr(translations, "_folders", [tmp_path])
    monkeypatch.setattr(translations, "LANGUAGES", ("pl",))
    monkeypatch.setattr(translations, "language_name", str)
    monkeypatch.setattr(languages, "_for_pages", languages._for_pages.__wrapped__)
    polish = catalogue(Client(site.port, here=True), "pl")
    assert polish["messages"] == {"{count} game": ["{count} gra", "{count} gry", "{count} gier"]}
    assert [polish["plurals"][count] for count in (1, 2, 5, 12, 22, 101)] == [0, 1, 2, 2, 1, 2]


def test_a_seats_catalogue_lacks_only_what_other_pages_say(site):
    here = Client(site.port, here=True)
    whole, own = (catalogue(here, f"de&page={page}")["messages"] for page in ("/judge", "/seat"))
    assert len(own) < 0.7 * len(whole)
    assert "Round {number}" in own
    games = (each for each in STATIC.parents[1].glob("games/*/web/*.js") if "top" not in each.name)
    for script in (*STATIC.glob("*.js"), *STATIC.glob("seat/*"), *STATIC.glob("history/*"), *games):
        assert not re.search(r'from "[./\w]*/(judge|table)/', script.read_text()), script


def test_a_plug_ins_script_gets_a_message_that_the_table_uses_elsewhere(
    site, tmp_path, monkeypatch
):
    (tmp_path / "de.po").write_text('#: web/pages.js\nmsgid "Paused."\nmsgstr "Pause."\n')
    monkeypatch.setattr(languages, "_for_pages", languages._for_pages.__wrapped__)
    here = Client(site.port, here=True)
    assert "Paused." not in catalogue(here, "de&page=/seat")["messages"]
    monkeypatch.setattr(translations, "_folders", [*translations._folders, tmp_path])
    assert "Paused." in catalogue(here, "de&page=/seat")["messages"]


def test_one_phone_reads_another_language_while_the_table_keeps_its_own(pseudo, site):
    code = site.invite()
    english, other = (
        guest(site.port, code, 1).page,
        guest(site.port, code, path="/live?language=de"),
    )
    other.page.now("view")
    site.play("press roll; wait 1")

    def told(page):
        you, view = page.now("you"), page.latest["view"]["view"]
        refusal = page.ask("handon", seat=3)
        return view["headline"], page.latest["event"]["text"], refusal, you["not_judge"] or ""

    assert all(text.startswith("⟦") for text in told(other.page))
    assert not any("⟦" in text for text in (*told(english), site.view.headline))
    assert Client(site.port).get("/join?language=de", body=b"1").text.startswith("⟦")


def test_files_go_out_compressed_and_only_once(site):
    link = http.client.HTTPConnection("127.0.0.1", site.port)
    link.request("GET", "/static/dom.js", headers={"accept-encoding": "gzip"})
    reply = link.getresponse()
    here = Client(site.port, here=True)
    assert gzip.decompress(reply.read()).decode() == here.get("/static/dom.js").text
    assert here.get("/static/dom.js", {"if-none-match": reply.headers["etag"]}).status == 304
    link.close()


def test_a_catalogue_that_the_browser_has_is_not_sent_again(site):
    here = Client(site.port, here=True)
    known = {"If-None-Match": here.get("/catalogue.json?languages=de").headers["etag"]}
    replies = [here.get(f"/catalogue.json?languages={code}", known) for code in ("de", "es")]
    assert [reply.status for reply in replies] == [304, 200]
