"""The shelf, as a page's requests reach it."""

from tablekeeper.records.model import ShelfGame, new_id
from tests.web.client import Client, guest


def test_a_seat_adds_a_game_but_changing_or_deleting_one_needs_a_press(site):
    watcher, ann = (guest(site.port, site.invite(), *who).page for who in ((), (1, "Ann")))
    new = {"game": "any", "preset": "Co-op", "name": "Fireworks"}
    assert watcher.ask("newgame", **new) == "Take a seat first."
    assert ann.ask("newgame", **new) is None
    assert site.view.preset.about == "You win or lose together."
    assert "is taken" in ann.ask("newgame", **new)
    which = {"game": "any", "preset": site.view.preset.key}
    assert "at the table first" in ann.ask("changegame", **which, name="Gone", rules={})
    assert "at the table first" in ann.ask("removegame", **which)
    assert ann.ask("allow", purpose="records") is None
    site.play("press glass")
    assert ann.ask("removegame", **which) is None
    assert ann.ask("showgame", **which) == "This table has no such game."


def test_a_press_sends_a_page_little_with_eight_seats_and_a_long_shelf(site):
    def stock():
        games = (ShelfGame(new_id(), f"{number:ä<120}", rules={}) for number in range(2000))
        site.rig.table.records.adopt(games)

    site.call(stock)
    site.play("".join(f"press {seat}; name {seat} {seat:x<40};" for seat in range(1, 8)))
    page, sizes = Client(site.port, here=True).open("/live?judge&language=de"), []
    for press in ("press 8", *["keys 1 4"] * 10):
        page.now("view")
        page.heard.clear()
        site.play(press)
        page.now("view")
        sizes.append(sum(len(text.encode()) for text in page.heard))
    assert len(site.view.preset.label) == 120
    assert 0 < min(sizes) <= max(sizes) <= 8000
