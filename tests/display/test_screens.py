"""What the screens say. `read` also checks that no word is cut off or undrawable."""

import re

import pytest
import zxingcpp
from msgspec.structs import replace
from PIL import ImageOps
from tablekeeper_pig import Pig

from tablekeeper.api.questions import Action, Question
from tablekeeper.api.view import Fault, Notice, Poster
from tablekeeper.engine.commands.daemon import Open
from tablekeeper.outputs.display import pause
from tablekeeper.outputs.display.compose import compose
from tests.display.moments import (
    AWKWARD,
    EVENINGS,
    FAMILY,
    INVITATION,
    PAIR,
    SAYING,
    PosterMode,
    moments,
    seated,
)
from tests.display.panel_rig import challenged
from tests.display.reader import read, read_over_time

#: Who does what next, however long the names are.
INSTRUCTIONS = {
    "lobby": "The Judge presses # to start",
    "die": "Press roll",
    "timer": "19|glass button stops",
    "prepare": ": (put a new card in each envelope, then press|new cards, then) #",
    "solve": "then big button",
    "lifted": r"Lifted 2\? Lay it on your pad",
    "challenge": "3 .* challenges ",
    "refused": "still needs envelopes 2, 4 and 5",
    "fault": r"Seat \d is unplugged",
    "paused": r"sand waits at 0:0\d Menu button: play on Press \* for the menu",
    "moved": "Envelope 4 left its dock",
    "menu": "1 Resume 2 Undo the release 4 Correct 5 End game 6 Lend keys 7 Mute",
    "menu-seats": r"Correct whom\? 1 .* 2 .* \* Back",
    "menu-number": "type it, then #. 12",
    "menu-end": "# End the game",
    "menu-more": "More 1 ",
    "overdue": "Time up! .*: Hand envelope 3 to ",
    "offered": "(?i)take (it|✉3)",
    "shout": "Adigma! .* shouts Pass notepads to the right .*: read the answers",
    "grade": r"gives .* \? .*Type the points, then #",
    "grade-typing": "^.{,16} gives .{,16} 12 ",
    "grade-done": "big button",
    "bonus": "1 extra coin",
    "advance": "buys 3 .* buys 5 .*how many",
    "advance-done": "big button",
    "menu-redo": "2 Undo .* advance 3 Redo .* advance",
    "uncover": r"^Turn over the square under .*'s piece. Tap it, or type the number on it and #",
    "uncover-typing": "The number on it: 1_ Then #",
    "surprise": r"×2 Double your coins .* now has \d+ coins",
    "power-cut": "The power is back.*Menu button: play on",
    "loan": "Keypad 1 lent to ",
    "over": r"wins! .*Press \* for the lobby",
    "invitation": "Scan to join 192.168.100.200 :8080 123 456",
    "light-lobby": "Light Adigma",
    "which-seat": r"Which seat\?",
    "light-solve": r"press #.* Done\? Big button, then your seat's number",
    "light-glass": "# stops the sand",
    "light-time-up": "Time is up!",
    "light-graded": "(# if OK|then press #)",
    "held-menu": "Menu 1 Resume 2 Undo",
    "die-ready": "big button to roll",
    "die-hit": "got it!",
    "die-missed": "Nobody got it",
    "presets": "4 Any game.*Key 4 again",
    "preset": r"^4 (Any game )?Chess 3\+2",
    "no-pads": r"Play the light way\?",
    "deal": r"Deal \d+ cards each Pass \d cards to the right .* plays first",
    "receiver": " → ",
    "landed": ": play a card",
    "stray": "Put the token on red 2 back in the centre",
    "light-deal": "Pass half at .* After the last card: #",
    "count": r"How many blue cards were played\? red 4 blue 5_",
    "space": r"Where is .* green token\? red 1 blue 4 green _",
    "scored-red": "Red: 4 cards .* Big button: next round",
    "plug-in": "rolls",
    "plug-in-rolled": "has 5 at stake",
    "plug-in-over": "No winner",
}
ODD = ("", "李明", "W" * 40, "W" * 39)


@pytest.mark.slow
@pytest.mark.parametrize("names", [PAIR, FAMILY, AWKWARD, ODD], ids=["two", "five", "long", "odd"])
def test_every_moment_of_an_evening_says_what_to_do_next(names):
    said = {moment: read(rig) for evening in EVENINGS for moment, rig in moments(evening, names)}
    for moment, instruction in INSTRUCTIONS.items():
        assert re.search(instruction, said[moment]), (moment, said[moment])


def test_the_strip_names_whom_the_tables_keypad_acts_for():
    rig = seated(PAIR).play("keys 1 2#")
    assert "Zoë Guess: keys" not in read(rig)
    assert "Ben Guess: keys" in read(rig.play("keys table 3"))
    readings = read_over_time(rig.play("unplug boards; wait 9"), 7)
    assert any("The keypad is Ben's" in each for each in readings)


def test_a_time_that_is_up_is_named_beside_another_running_glass():
    rig = seated(FAMILY).play("keys 1 ##1; lift envelope-2; keys 2 1; keys 3 2; wait 31")
    shown = " ".join(read_over_time(rig, 5))
    assert all(words in shown for words in ("Åsa challenges", "Time up for Zoë", "✉1 to Ben"))


def test_the_lobby_reaches_every_one_of_many_games():
    many = [type(f"G{n}", (Pig,), {"key": f"g{n}", "title": f"Game {n}"}) for n in range(5, 13)]
    rig = seated(PAIR, plugins=many)
    for number in range(9, 13):
        shown = read(rig.play("keys 1 9"))
        assert f"9 Game {number}" in shown
        assert "Keys 1-9 choose" in shown


def test_the_challenge_names_both_players_and_everyone_who_waits():
    readings = read_over_time(challenged(), 7)
    assert all("Ben challenges Zoë" in each for each in readings)
    for name in FAMILY[2:]:
        assert any(f"{name} waits for ✉3" in each for each in readings)


def test_a_long_saying_is_shown_to_its_last_word():
    rig = next(rig for moment, rig in moments("adigma", PAIR) if moment == "saying")
    shown = " ".join(read_over_time(rig, rig.view.notice.until - rig.clock.now()))
    assert set(re.findall(r"\w+", SAYING)) <= set(re.findall(r"\w+", shown))


def test_long_advice_is_shown_in_full_and_never_hides_the_seconds():
    rig = challenged(PAIR)
    now, words = rig.clock.now(), [f"word{number}" for number in range(30)]
    view = replace(rig.view, notice=Notice(" ".join(words), "refused", 1, now, now + 12))
    assert set(words) <= set(re.findall(r"\w+", " ".join(read_over_time(rig, 12, view=view))))
    game = rig.config.registry.games["adigma"]
    plain, covered = (compose(each, game, now).image for each in (rig.view, view))
    assert plain.tobytes() != covered.tobytes()
    assert plain.crop((0, 0, 128, 32)).tobytes() == covered.crop((0, 0, 128, 32)).tobytes()


def test_a_notice_goes_by_itself():
    rig = seated(PAIR).play("keys 1 #; keys 2 #")
    assert read(rig, 20) == read(rig, view=replace(rig.view, notice=None)) != read(rig)


def test_each_fault_is_named_in_turn_on_any_screen():
    faults = (Fault("boards", "The boards' chain is broken"), Fault("pad-2", "Seat 2's pad failed"))
    for rig in (seated(PAIR), challenged(PAIR), seated(PAIR).play("press menu; keys 1 *")):
        readings = read_over_time(rig, 6, view=replace(rig.view, faults=faults))
        assert all(any(fault.text in each for fault in faults) for each in readings)
        assert all(any(fault.text in each for each in readings) for fault in faults)


def check_menu(keys, labels):
    options = tuple(map(Action, keys, labels))
    rig = seated(PAIR).play("press menu; keys 1 *")
    holder, *others = rig.view.seats
    view = replace(rig.view, seats=(replace(holder, question=Question("Menu", options)), *others))
    shown = read(rig, view=view)
    assert all(f"{option.id} {option.label}" in shown for option in options)


def test_ten_options_fit_on_one_page():
    labels = ["Resume", "Undo Ben's shout", "Redo Zoë's grade", "Correct", "End game"]
    labels += ["Lend keys", "Sound on", "Join by phone", "Set up", "Shut down"]
    check_menu("1234567890", labels)


def test_options_keep_to_two_columns_while_there_is_room(monkeypatch):
    columns, draw_key = set(), pause.draw_key
    monkeypatch.setattr(pause, "draw_key", lambda c, x, *r: columns.add(x) or draw_key(c, x, *r))
    labels = ["Resume", "Undo square 2", "Correct", "End game", "Lend keys", "Mute"]
    check_menu("124567890", [*labels, "Phones on", "Shut down", "Set-up"])
    assert columns == {0, 64}


@pytest.mark.parametrize("url", [INVITATION.qr, "http://10.0.0.2/j/000001", "http://" + "x" * 90])
def test_a_posters_code_decodes_from_the_panels_pixels(url):
    rig = seated(PAIR)
    rig.table.submit(Open(PosterMode(replace(INVITATION, qr=url))))
    on_a_dark_table = ImageOps.expand(rig.screen().convert("L"), 20).resize((672, 416), 0)
    assert [code.text for code in zxingcpp.read_barcodes(on_a_dark_table)] == [url]


def test_a_code_too_large_for_the_panel_leaves_the_words():
    rig = seated(PAIR)
    rig.table.submit(Open(PosterMode(Poster("Join", ("Ask the host",), "x" * 5000))))
    assert read(rig) == "Join Ask the host"
