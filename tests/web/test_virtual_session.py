"""What the virtual table's page can do, in virtual time."""

import random

import pytest
from tablekeeper_pig import Pig

from tablekeeper.api.gestures import BUTTONS
from tablekeeper.api.places import SEATS
from tablekeeper.api.refusals import Refused
from tablekeeper.engine import Answer
from tablekeeper.engine.commands.choices import SetHouseRules
from tablekeeper.errors import BadInput
from tablekeeper.games import GAMES
from tablekeeper.games.die.web.top import DieTop
from tablekeeper.journal import history
from tablekeeper.virtual import recorder
from tablekeeper.virtual.reset_scripts import keys_to_choose
from tablekeeper.virtual.session import VirtualSession
from tests.journal.stored import journal_in
from tests.rig import Rig

KEYS = [game.key for game in GAMES]
SOLVING = "press 1; press 2; keys 1 ##"
MEDIUMS = "keys 1 3; press 1; press 2; press 4; keys 1 #"


@pytest.fixture(autouse=True)
def no_top_raises(caplog):
    """The table carries on without a top that does, so a test might not notice."""
    yield
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


def refused(words):
    return pytest.raises(Refused, check=lambda refusal: words in str(refusal.advice))


class Person(Rig):
    """`before` is played before anybody opens the page."""

    def __init__(self, settings="", before="", **options):
        super().__init__(settings, **options)
        self.play(before)
        self.session = VirtualSession(self.hands)

    def does(self, lines, pause=1.0):
        """Acts, and also `move ITEM SPOT` and `chore`."""
        for line in lines.split(";"):
            verb, *words = line.split()
            if verb == "move":
                self.session.move(*words)
            elif verb == "chore":
                self.session.do_chore()
            elif verb != "wait":
                self.session.act(line)
            self.clock.advance(float(words[0]) if verb == "wait" else pause)
        return self

    @property
    def sees(self):
        return self.table.shown.wording().apply(self.session.view())

    @property
    def items(self):
        return {item.id: item for item in self.session.view().layout.items}

    def restarts(self):
        """As a new process would, which remembers only what is stored."""
        self.session.close()
        del self.hands.on_boot[-2:]
        self.play("power-cut")
        self.session = VirtualSession(self.hands)
        return self.does("press menu")

    def lying(self, spot):
        return [item for item in self.items.values() if item.at == spot]

    def watch_to_the_end(self):
        captions = []
        while demo := self.sees.demo:
            captions.append(demo.caption)
            self.clock.advance(0.5)
        return list(dict.fromkeys(captions))

    def replayed(self, settings=""):
        """The script that it would save, once that has played to the same report."""
        self.clock.advance(2)
        script = self.session.recorder.script()
        again, report = Rig(settings, seed=99).play(script).report, self.report
        if report["hourglass"]:
            left = report["hourglass"]["seconds_left"]
            report["hourglass"]["seconds_left"] = pytest.approx(left, abs=0.01)
        for seat in report["seats"].values():
            for clock in seat.keys() & {"seconds_left", "seconds_used", "longest_turn"}:
                seat[clock] = pytest.approx(seat[clock], abs=0.05)
        assert again == report
        return script


def test_quick_hands_lose_no_press_and_no_tap():
    person = Person().does("keys 1 2; press 1; keys 1 #", pause=0)
    for _ in range(5):
        person.does("keys 1 3; press 1", pause=0)
    person.does("wait 3")
    assert len(person.report["rolls"]) == 5


def test_an_envelope_snatched_straight_back_still_arrives():
    person = Person(before=SOLVING).does("move envelope-1 pad-1; keys 1 0")
    person.does("move envelope-1 hand-1; wait 0.05; move envelope-1 pad-1; wait 1", pause=0.7)
    assert person.report["seats"]["1"]["holding"] == 1
    person.does("keys 1 0; move envelope-1 hand-1; move envelope-1 pad-1; wait 1", pause=0.1)
    assert person.report["seats"]["1"]["holding"] == 1


def test_a_piece_joins_from_the_pad_and_then_stands_on_the_origin():
    person = Person().does("move piece-2 pad-2", pause=0.3)
    assert person.items["piece-2"].at == "pad-2"
    person.does("wait 1")
    assert list(person.report["seats"]) == ["2"]
    assert person.items["piece-2"].at == "path-0"


def advancing(settings=""):
    return Person(settings, f"{SOLVING}; keys 1 12345; press 1; keys 1 5#; keys 2 5#; press 1")


def test_a_square_is_secret_until_it_is_turned_and_then_is_what_the_game_gets():
    person = advancing().does("move piece-1 path-3; keys 2 0#; press 1")
    assert not any("number" in item.look for item in person.lying("path-3"))
    assert [item.id for item in person.items.values() if item.wanted] == ["square-at-3"]
    printed = person.does("move square-at-3 path-3").items["square-at-3"].look["number"]
    person.does("move square-at-3 pad-2")
    assert person.view.scene.uncovered[0].number == printed
    assert person.items["square-at-3"].at == "path-3"


def test_a_typed_square_takes_the_place_of_the_one_that_lay_there():
    person = advancing().does("keys 1 3#; keys 2 4#; press 1; keys 1 20#; move square-at-4 path-4")
    assert person.items["square-at-3"].look["number"] == 20
    assert person.items["square-at-4"].look["number"] != 20


def test_a_piece_goes_only_as_far_as_its_coins():
    person = advancing()
    with refused("cannot go there"):
        person.does("move piece-1 path-6")
    assert person.does("keys 1 9; move piece-1 path-5").view.scene.players[0].entry == 5


def test_cards_are_dealt_and_passed_to_the_right_unseen():
    person = Person().does(MEDIUMS)
    assert [len(person.lying(f"hand-{seat}")) for seat in SEATS] == [8, 8, 0, 8, 0, 0, 0, 0]
    assert len(person.lying("deck")) == 12
    assert not any(card.look for card in person.lying("deck"))
    given = [card.id for card in person.lying("hand-2")[:4]]
    for card in given:
        person.does(f"move {card} hand-1")
    assert not any(person.items[card].look for card in given)
    person.does("chore")
    assert all(person.items[card].at == "hand-1" and person.items[card].look for card in given)
    assert [len(person.lying(f"hand-{seat}")) for seat in (1, 2, 4)] == [8, 8, 8]


def test_a_refused_card_returns_to_the_hand_and_an_undone_one_too():
    person = Person().does(f"{MEDIUMS}; chore")
    early, card = person.lying("hand-2")[0], person.lying("hand-1")[0]
    person.does(f"move {early.id} pad-2")
    assert person.report["refused"] == "not-your-turn"
    assert person.items[early.id].at == "hand-2"
    person.does(f"move {card.id} pad-1")
    assert person.items[card.id].at == f"played-{card.look['colour']}"
    person.does("press menu; keys 1 *21")
    assert person.items[card.id].at == "hand-1"


def test_a_typed_move_carries_the_token_so_that_the_board_never_differs():
    person = Person().does(f"{MEDIUMS}; keys 1 1; keys 1 4#; keys 2 1")
    assert person.items["token-red-1"].at == "space-red-4"
    assert "space-red-4" not in person.items["token-red-2"].goes
    person.does("move token-red-2 space-red-5; keys 4 2")
    assert person.report["seats"]["2"]["tokens"]["red"] == 5


@pytest.mark.slow
def test_a_whole_game_of_the_mediums_can_be_played_by_dragging_what_glows():
    person = Person().does(MEDIUMS)
    while person.view.phase != "over":
        glowing = [item for item in person.items.values() if item.wanted]
        if person.session.view().layout.chore:
            person.does("chore")
        elif glowing:
            person.does(f"move {glowing[0].id} {glowing[0].goes[0]}")
        elif person.view.phase == "play":
            person.does(f"keys {person.report['turn']} #")
        else:
            assert not person.does("press 1; wait 1").hands.tokens
        assert person.report["refused"] is None
    assert person.report["round"] == 3
    person.replayed()


def test_an_envelope_that_is_taken_by_key_goes_to_that_hand_and_back():
    person = Person().does(f"{SOLVING}; keys 1 3")
    assert person.items["envelope-3"].at == "hand-1"
    assert person.does("keys 2 3#").items["envelope-3"].at == "hand-2"
    assert person.does("keys 2 0").items["envelope-3"].at == "dock-3"
    person.does("keys 1 4; move envelope-4 dock-4; wait 1")
    assert (person.items["envelope-4"].at, person.report["seats"]["1"]["holding"]) == (
        "dock-4",
        None,
    )
    person.does("move envelope-5 pad-1; keys 2 5#; wait 1")
    assert (person.items["envelope-5"].at, "envelope-5" in person.hands.places) == ("hand-2", False)
    person.replayed()


def test_a_square_that_is_face_down_shows_no_number():
    square = advancing().items["square-at-3"]
    assert (square.look, str(square.label)) == ({}, "A square, face down")


def test_things_can_go_on_the_pad_in_the_middle():
    person = Person().does("move piece-2 pad-table; wait 1; move piece-4 pad-table; wait 1")
    person.does("keys table 3#; chore")
    person.does(f"move {person.lying('hand-2')[0].id} pad-table; keys table 0#")
    assert sum(person.report["played"].values()) == 1
    assert "put piece-2 pad-table" in person.replayed()


def test_the_token_of_an_undone_card_is_put_back():
    person = Person().does(f"{MEDIUMS}; keys 1 2; move token-blue-1 space-blue-2")
    person.does("press menu; keys 1 *21; wait 1")
    assert (person.items["token-blue-1"].at, person.hands.tokens) == ("space-blue-0", set())
    person.replayed()


def test_a_token_on_the_wrong_board_glows_until_it_is_put_back():
    person = Person().does(f"{MEDIUMS}; keys 1 2; move token-red-1 space-red-3")
    assert person.items["token-red-1"].wanted
    assert person.sees.layout.chore == "Put the tokens back"
    assert not person.does("chore").hands.tokens


def test_a_pass_names_its_receiver_and_is_asked_for_only_until_it_is_done():
    person = Person().does(f"name 4 Dee; {MEDIUMS}")
    person.does(f"move {person.lying('hand-1')[0].id} hand-4")
    layout = person.sees.layout
    assert layout.prompts[1] == "Pass 3 cards to Dee: give before you look."
    assert layout.tip == "Drag 3 cards from Seat 1's hand to Dee's."
    prompts = person.does("chore").sees.layout.prompts
    assert prompts == {1: "Play a card.", 2: "It is Seat 1's turn.", 4: "It is Seat 1's turn."}


@pytest.mark.parametrize("settings", ["", "mediums.track_turns = false"], ids=["full", "light"])
def test_a_restart_keeps_every_hand_and_pass_and_token(settings):
    person = Person(settings).does(MEDIUMS)
    for card in person.lying("hand-2")[-4:]:
        person.does(f"move {card.id} hand-1")
    before = person.items
    assert person.restarts().items == before
    card = person.does("chore").lying("hand-1")[0]
    colour = card.look["colour"]
    person.does(f"move {card.id} {card.goes[0]}; move token-{colour}-1 space-{colour}-5")
    person.does("move token-red-4 space-red-2" if settings else "wait 1")
    before = person.items
    assert person.restarts().items == before


def test_a_light_round_of_the_mediums_is_scored_as_it_lies():
    person = Person("mediums.track_turns = false").does(f"{MEDIUMS}; chore")
    for _ in range(14):
        card = next(item for item in person.does("chore").items.values() if item.wanted)
        person.does(f"move {card.id} {card.goes[0]}")
    person.does("move token-blue-2 space-blue-5; move token-red-4 space-red-3; keys 1 #; chore")
    report = person.does("wait 5").report
    assert (report["phase"], report["seats"]["2"]["tokens"]["blue"]) == ("scored", 5)
    assert report["played"] == {c: len(person.lying(f"played-{c}")) for c in report["played"]}
    assert not person.does("press 1; wait 1").hands.tokens


def test_an_unplugged_seat_is_not_told_to_act():
    person = Person().does("press 1; press 2; keys 1 #; unplug seat-1; wait 4")
    assert person.sees.layout.tip.startswith("Seat 1's keypad is unplugged.")
    assert person.does("keys table #").report["phase"] == "solve"


@pytest.mark.parametrize(
    ("script", "tip"),
    [
        (
            f"{MEDIUMS}; chore; unplug pad-1",
            "Seat 1's pad is unplugged. Plug it in, or use their keys.",
        ),
        (f"{MEDIUMS}; keys 1 2; move token-blue-1 space-blue-2; unplug pad-2", "Seat 2's pad is"),
        (f"{SOLVING}; keys 1 3; keys 2 3; unplug pad-2", "Seat 2's pad is unplugged."),
        (f"{SOLVING}; keys 1 3; keys 2 3; unplug seat-2", "Seat 2's keypad and pad are unplugged."),
        ("keys 1 2; press 1; press 7; keys 1 #; unplug seat-7", "Seat 7's keypad and pad are"),
        ("press 1; press 2; keys 1 #; unplug seat-1; unplug table", "Seat 1's keypad and pad are"),
        (f"{SOLVING}; press menu; keys 2 *; unplug seat-2", "Seat 2's keypad is unplugged."),
    ],
)
def test_no_hint_points_at_a_part_that_cannot_serve_that_player(script, tip):
    assert Person().does(f"{script}; wait 4").sees.layout.tip.startswith(tip)


def glowing(person):
    return [item.id for item in person.items.values() if item.wanted and item.kind == "token"]


TWO_BLUE = f"{MEDIUMS}; keys 1 2; move token-blue-1 space-blue-2; keys 2 2"


def test_the_token_that_the_hint_names_is_the_one_that_glows():
    person = Person().does(f"{TWO_BLUE}; move token-blue-1 space-blue-3")
    assert person.sees.layout.tip == "Put Seat 1's blue token on 2."
    assert glowing(person) == ["token-blue-1"]
    person.does("move token-blue-1 space-blue-2; move token-red-4 space-red-3")
    assert person.sees.layout.tip == "Put Seat 4's red token in the centre."
    assert glowing(person) == ["token-red-4"]
    assert person.does("chore").sees.layout.tip.startswith("Drag Seat 2's token")
    assert glowing(person) == ["token-blue-2"]


def test_after_an_undone_card_only_its_token_goes_back_and_nobody_is_asked_to_move_it():
    person = Person().does(f"{TWO_BLUE}; move token-blue-2 space-blue-3; press menu; keys 1 *21")
    assert [person.items[f"token-blue-{seat}"].look["space"] for seat in (1, 2)] == [2, 0]
    assert person.sees.layout.tip == "Drag a card from Seat 2's hand to their pad."
    assert person.view.notice is None


def test_a_token_that_is_dragged_to_the_centre_counts():
    person = Person().does(f"{TWO_BLUE}; move token-blue-2 space-blue-3")
    person.does("move token-blue-2 space-blue-0")  # a second thought: it may not stay there
    assert (person.report["refused"], person.report["turn"]) == (None, 2)
    person.does("keys 2 3#; keys 4 11#; keys 1 2; keys 1 5; move token-blue-1 space-blue-0")
    assert (person.report["seats"]["1"]["tokens"]["blue"], person.report["turn"]) == (0, 2)
    person.replayed()


def test_a_token_counts_while_the_boards_are_unplugged():
    person = Person().does(
        f"{MEDIUMS}; unplug boards; wait 4; keys 1 2; move token-blue-1 space-blue-5"
    )
    assert (person.report["seats"]["1"]["tokens"]["blue"], person.report["turn"]) == (5, 2)


@pytest.mark.parametrize("steps", [2, 3, 4])
def test_undoing_and_redoing_across_a_pass_leaves_every_hand_as_it_was(steps):
    person = Person().does("keys 1 3; press 1; press 2; press 3; press 4; keys 1 #")
    while len(person.view.scene.cards) < 9:  # the second pass follows the eighth card
        if person.sees.layout.chore:
            for giver, receiver in ((1, 4), (2, 1), (3, 2), (4, 3)):
                while cards := [
                    c for c in person.lying(f"hand-{giver}") if f"hand-{receiver}" in c.goes
                ]:
                    person.does(f"move {cards[-1].id} hand-{receiver}")
        item = next(item for item in person.items.values() if item.wanted)
        person.does(f"move {item.id} {item.goes[0]}")
    before = person.does("wait 1").items
    person.does(f"press menu; keys 1 *{'2' * steps}; keys 1 {'3' * steps}; keys 1 1; wait 1")
    assert person.items == before


def test_a_plug_in_with_no_top_is_played_by_keys():
    person = Person(plugins=[Pig])
    person.session.choose("pig")
    person.does("wait 1; press 1; press 2; keys 1 #")
    seen = person.sees
    assert (seen.game, seen.has_drawing, seen.has_demo, seen.layout.items) == (
        "pig",
        False,
        False,
        (),
    )


def test_a_top_that_raises_costs_only_its_things(monkeypatch, caplog):
    monkeypatch.setattr(DieTop, "lay", lambda top, glance: 1 / 0)
    person = Person().does("keys 1 2; press 1; keys 1 #")
    assert (person.sees.layout.tip, person.does("keys 1 3; press 1").report["round"]) == ("", 2)
    assert "cannot show the things of die" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    ("chosen", "wanted", "keys"),
    [("a", "c", "3"), ("a", "k", "999"), ("k", "i", "9"), ("j", "i", "99")],
)
def test_the_ninth_key_steps_through_the_rest_of_the_games(chosen, wanted, keys):
    assert keys_to_choose("abcdefghijk", chosen, wanted) == keys


def test_a_demo_asks_before_it_takes_names_and_does_not_count(tmp_path):
    person = Person(journal=journal_in(tmp_path)).does("name 3 Ann; name 5 Ben; press 5")
    assert person.sees.names_at_stake == ("Ann", "Ben")
    with pytest.raises(Refused):
        person.session.start_demo("die")
    person.session.start_demo("die", confirmed=True)
    person.watch_to_the_end()
    assert person.sees.names_at_stake == ()
    person.does("keys 1 *; keys 1 #3").close()
    assert [game.demo for game in history.games(tmp_path)] == [True, False]


@pytest.mark.parametrize("how", ["held", "more"])
def test_a_script_says_that_it_cannot_replay_the_service_menu(how, caplog):
    person = Person().does(SOLVING)
    if how == "held":
        person.session.hold_menu()
    else:
        person.does("press menu; keys 1 *0")
    assert "held menu button or set-up" in person.does("wait 3").sees.script_flaws[0]
    Rig().play(person.session.recorder.script())
    assert "This script checks nothing. A held menu" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("game", KEYS)
def test_all_that_a_demo_shows_can_be_translated(game, pseudo):
    person, shown = Person(), set()
    person.session.start_demo(game)
    while (seen := person.table.shown.wording("xx").apply(person.session.view())).demo:
        layout = seen.layout
        shown |= {seen.demo.caption, layout.tip, layout.chore, *layout.prompts.values()}
        shown |= {item.label for item in layout.items}
        person.clock.advance(3)
    assert len(shown) > 5
    assert [text for text in shown if text and not text.startswith("⟦")] == []


MESSES = {
    "fresh": "",
    "paused": f"{SOLVING}; put envelope-2 pad-1; keys 2 2; press menu; keys 3 *4; unplug seat-1",
    "tokens": f"{MEDIUMS}; put red-1 pad-1; token red 3 on; token blue 7 on; unplug boards",
    "over": "keys 1 2; press 5; keys 5 #; press menu; keys 5 *5#; press menu; keys 1 *65",
    "glass": "press 3; press 5; press glass; lift envelope-4",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "mess"),
    [(game, "paused") for game in KEYS] + [(KEYS[0], mess) for mess in MESSES if mess != "paused"],
)
def test_a_demo_plays_a_whole_game_from_any_state(game, mess):
    person = Person(before=MESSES[mess])
    person.session.start_demo(game, confirmed=True)
    person.session.set_demo_fast(mess == "fresh")
    assert len(person.watch_to_the_end()) > 5
    assert not person.sees.trouble
    assert (person.report["game"], person.report["phase"]) == (game, "over")
    assert person.report["winners"]
    person.replayed()


def test_a_demo_ends_nobodys_game_unasked():
    person = Person().does(SOLVING)
    assert person.session.view().game_at_stake
    for start in (person.session.start_demo, person.session.choose):
        with refused("Somebody is playing"):
            start("die")
    assert person.does("wait 10").report["phase"] == "solve"


@pytest.mark.parametrize("by_phone", [False, True])
def test_a_demo_stops_when_somebody_acts_and_the_game_is_then_theirs(by_phone):
    person = Person()
    person.session.start_demo("adigma")
    while not (person.view.phase == "solve" and person.view.scene.players[0].holding):
        person.clock.advance(0.1)
    assert not person.session.view().game_at_stake
    if by_phone:
        person.table.submit(Answer(2, person.view.seat(2).question_id, "5"))
    else:
        person.session.act("keys 2 5")
    assert person.session.view().demo is None
    assert person.session.view().game_at_stake
    seats = person.does("wait 120").report["seats"]
    assert [seats[seat]["held"] for seat in "124"] == [[1], [5], []]


def test_a_phone_may_start_a_game_under_a_demos_hands():
    person = Person()
    person.session.start_demo("mediums")
    while len(person.view.joined) < 2:
        person.clock.advance(0.1)
    person.table.submit(Answer(1, person.view.seat(1).question_id, "#"))
    assert len(person.does("wait 1").lying("hand-1")) == 12


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("adigma", {"squares": ["nothing"] * 20}),
        ("die", {"rounds": 1}),
        ("mediums", {"boards": {"blue": {"spaces": [1, 4], "double": []}}}),
    ],
)
def test_a_demo_that_house_rules_throw_off_course_says_so(game, rules):
    person = Person()
    person.table.submit(SetHouseRules(game, rules))
    person.session.start_demo(game)
    person.watch_to_the_end()
    assert "default rules" in person.sees.trouble


def test_a_demo_keeps_out_of_a_game_that_it_cannot_end():
    every_red = "keys 1 11#; keys 3 12#; keys 1 13#; keys 3 14#; keys 1 15#; keys 3 16#"
    person = Person("pins.menu = false", f"keys 1 3; press 1; press 3; keys 1 #; {every_red}")
    person.session.start_demo("mediums", confirmed=True)
    person.watch_to_the_end()
    assert "wiring" in person.sees.trouble
    assert person.report["played"] == {"red": 6, "blue": 0, "green": 0, "yellow": 0}


def test_choosing_another_game_keeps_the_players_but_not_a_demos():
    person = Person().does(f"name 2 Ann; {SOLVING}")
    person.session.choose("die", confirmed=True)
    assert person.sees.demo.changes_game
    report = person.does("wait 10").report
    assert (report["game"], report["phase"]) == ("die", "lobby")
    assert [seat["name"] for seat in report["seats"].values()] == ["Seat 1", "Ann"]
    person.session.start_demo("die", confirmed=True)
    assert not person.sees.demo.changes_game
    person.watch_to_the_end()
    person.session.choose("mediums")
    assert person.does("wait 10").report["seats"] == {}


def test_the_table_is_off_for_a_moment_and_takes_no_key_until_it_is_back():
    person = Person().does(f"{SOLVING}; move envelope-2 pad-1")
    person.does("power-cut; press menu", pause=0.5)
    assert person.session.view().off
    assert person.view.menu.restarted
    assert not person.does("wait 1").session.view().off
    assert (person.report["paused"], person.report["seats"]["1"]["holding"]) == (False, 2)


@pytest.mark.parametrize(
    "line", ["screen x.png", "chance 6", "wait 9", "report", "", "put red-1 pad-1", "name 1 \x01"]
)
def test_the_page_may_do_only_what_hands_can(line):
    with pytest.raises((BadInput, Refused)):
        Person().session.act(line)


def test_a_flood_of_acts_is_refused_and_the_table_recovers():
    person = Person()
    with refused("too fast"):
        person.does(";".join(["keys 1 7"] * 1000), pause=0)
    assert list(person.does("wait 10; press 3").report["seats"]) == ["3"]


def fumble(person, chance):
    """Mostly something that is on offer, as a curious newcomer would."""
    seat = chance.choice(person.view.joined or person.view.seats)
    keyed = (a.id for a in seat.question.actions if len(a.id) == 1 or a.id in ("big", *BUTTONS))
    offers = [action for action in keyed if action != "0"]
    movable = [item for item in person.items.values() if item.goes]
    roll = chance.random()
    if roll < 0.04:
        device = chance.choice(["seat-2", "boards", "pad-1", "display"])
        cable = f"{'plug' if device in person.hands.unplugged else 'unplug'} {device}"
        return chance.choice([cable, "power-cut", "press menu", "chore", "wait 20", "press 4"])
    if person.view.menu:
        return chance.choice(["press menu", "keys 1 *2", "keys 1 *3"])
    if roll < 0.45 and movable:
        item = chance.choice([item for item in movable if item.wanted] or movable)
        return f"move {item.id} {chance.choice(item.goes)}"
    if (ask := seat.question.number) and (roll < 0.8 or not offers):
        return f"keys {seat.number} {chance.randint(max(ask.low, 0), min(ask.high, 12))}#"
    offer = chance.choice(offers or ["big"])
    if len(offer) == 1:
        return f"keys {seat.number} {offer}"
    return f"press {seat.number if offer == 'big' else offer}"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(7))
def test_whatever_a_person_does_the_saved_script_plays_to_the_same_report(seed):
    chance = random.Random(seed)
    person = Person().does(f"keys 1 {seed % len(KEYS) + 1}; press 1; press 2; keys 1 #")
    for _ in range(200):
        person.does(fumble(person, chance), pause=chance.choice([0.013, 0.107, 0.411, 2.303]))
    assert "\nexpect phase" in person.does("wait 9").replayed()
    tokens = [
        item.at.removeprefix("space-") for item in person.items.values() if item.kind == "token"
    ]
    if person.view.match:  # the lobby shows no tokens, and the next game clears the boards
        assert {space for space in tokens if not space.endswith("-0")} == person.hands.tokens


def test_a_script_keeps_the_pace_of_quick_fingers_while_the_sand_runs():
    settings = "[adigma]\nhourglass_seconds = 5"
    person = Person(settings).does(f"{SOLVING}; keys 1 1; keys 2 1")
    person.does(";".join(["keys 1 8"] * 15), pause=0.1)
    assert "expect overdue []" in person.replayed(settings)


def test_a_script_sets_the_lobby_as_it_was_found():
    before = (
        "keys 1 444; press 2; name 2 Zoë #1; press roll; press menu; keys 1 *445#; press menu;"
        "unplug seat-4; wait 3; press 4"
    )
    person = Person(before=before).does("press glass")
    assert person.report["hourglass"]["seconds_left"] > 40
    assert 'expect seats.2.name "Zoë #1"' in person.replayed()


def test_a_script_replays_a_game_of_somebody_whom_the_table_knew():
    before = "keys 1 2; press 1; name 1 Ann; keys 1 #3; press menu; keys 1 *5#; keys 1 *0"
    script = Person(before=before).does("press 1; name 1 ANN; keys 1 #3").replayed()
    assert '\nexpect seats.1.name "Ann"' in script


def test_a_script_tells_no_secret_total():
    script = Person().does(MEDIUMS).replayed()
    assert "expect seats.1.tokens.red 0" in script
    assert ".score" not in script


def test_a_script_says_why_it_cannot_be_replayed_and_the_next_game_can_be():
    person = Person(before=SOLVING).does("keys 1 3")
    script = person.session.recorder.script()
    assert "\nwarn This script checks nothing. This game began before the table was" in script
    assert person.sees.script_flaws
    assert "\nexpect" not in script
    script = person.does("press menu; keys 1 *5#; keys 1 *; keys 2 ##").replayed()
    assert "#   keys 1 3" in script
    assert "\nwarn" not in script
    assert not person.sees.script_flaws
    person.table.submit(Answer(1, person.view.seat(1).question_id, "2"))
    assert "made on a phone or a page" in person.session.recorder.script()


def test_a_long_evening_keeps_only_its_latest_games(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_BYTES", 1000)
    person = Person().does("keys 1 2; press 1")
    for _ in range(15):
        person.does("keys 1 #; keys 1 3; press 1; press menu; keys 1 *5#; keys 1 *")
    assert len(person.does("keys 1 #3; press 1").replayed()) < 2000
    person.does(";".join(["keys 1 4"] * 200))
    script = person.session.recorder.script()
    assert len(script) < 2000
    assert "too long" in script


def test_chance_and_pace_in_a_script():
    rig = Rig().play("chance 6; chance 2; press roll; expect die 6; power-cut; press roll")
    assert rig.report["die"] == 2
    rig.play("pace 0.2; press glass; keys 1 111; wait 1")
    assert rig.report["hourglass"]["seconds_left"] == pytest.approx(28.2)
    for line in ("chance 0", "chance ٣", "pace -1", "pace"):
        with pytest.raises(BadInput, match="script:1"):
            rig.play(line)
