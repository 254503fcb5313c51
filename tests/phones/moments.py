"""An evening that passes through every phase of every game, with awkward names."""

from tablekeeper.engine.commands.choices import SetHouseRules
from tablekeeper.engine.commands.lobby import ChooseGame
from tests.mediums.table import DECK, type_turns

NAMES = {1: "Zoë", 2: "Maximiliána-Þórunn Ñúñez de la Peña", 3: "<b>x</b>", 4: "Ravi", 5: "W" * 40}


def _solve(site, shouter, first=1):
    keys = "".join(f"{envelope}0" for envelope in range(first, 6))
    site.play(f'keys {shouter} {keys}; press {shouter}; expect phase "grade"')


def _uncover(site):
    while site.view.phase == "uncover":
        site.play("press roll")


def _adigma_round(site, points):
    site.play("keys 1 #")
    _solve(site, 3)
    site.play(";".join(f"keys {seat} {points[seat - 1]}#" for seat in NAMES) + "; press 1")
    for player in site.view.scene.players:
        site.play(f"keys {player.seat} {min(player.coins // 2, 21 - player.square)}#")
    site.play("press 1")
    _uncover(site)


def evening(site, names=NAMES):
    """Plays on, yielding the name of each moment that is worth a look."""
    yield "lobby-empty"
    site.play(";".join(f"press {seat}; name {seat} {name}" for seat, name in names.items()))
    yield "lobby"
    site.play("press roll; press glass; wait 8")
    yield "lobby-toys"
    site.play("keys 1 #")
    yield "adigma-prepare"
    for points in ((5, 3, 8, 2, 4), (2, 7, 3, 6, 5), (6, 4, 1, 3, 7)):
        _adigma_round(site, points)
    site.play("keys 1 #203; keys 4 1; keys 2 3; keys 5 3; wait 9")
    yield "adigma-solve"
    site.play("wait 30")
    yield "adigma-overdue"
    site.play("keys 1 0; keys 2 0; keys 4 0; keys 5 0; keys 1 102030405")
    yield "adigma-shout"
    site.play("press 1; keys 2 4#; keys 4 11#")
    yield "adigma-grade"
    site.play("keys 1 5#; keys 3 0#; keys 5 40#")
    yield "adigma-confirm"
    site.play("press 1; keys 2 1#")
    yield "adigma-advance"
    site.play("keys 1 2#; keys 3 1#; keys 4 0#; keys 5 3#; press 1")
    yield "adigma-uncover"
    site.play("press menu")
    yield "paused"
    site.play("keys 1 *")
    yield "menu"
    site.play("keys 1 1")
    _uncover(site)
    while site.view.phase != "over":
        _adigma_round(site, (9, 6, 5, 4, 12))
    yield "adigma-over"
    yield from _light_adigma(site)
    yield from _divinare(site)
    yield from _score_only_mediums(site)
    yield from _any_game(site)


def _light_adigma(site):
    site.play("keys 1 *")
    site.call(lambda: site.rig.table.submit(SetHouseRules("adigma", {"track_envelopes": False})))
    site.play("keys 1 ##; press glass; wait 9")
    yield "adigma-light"
    site.play("press menu; keys 1 *5")
    yield "menu-end"
    site.play("keys 1 #")


def _score_only_mediums(site):
    site.play("keys 1 *")
    site.call(lambda: site.rig.table.submit(SetHouseRules("mediums", {"track_turns": False})))
    site.play("keys 1 #")
    yield "mediums-light"
    site.play("keys 1 #4#")
    yield "mediums-counts"
    site.play("keys 1 5#7#4#5#")
    yield "mediums-tally"
    site.play("keys 1 7#8#; keys 2 3#4#6#7#; keys 3 0#0#0#0#; keys 4 1#2#3#5#")
    yield "mediums-tallied"
    site.play("press 1")
    yield "mediums-next-round"
    site.play("press menu; keys 1 *5#")


def _any_game(site):
    site.play("keys 1 *44")
    yield "lobby-presets"
    site.call(lambda: site.rig.table.submit(ChooseGame("any")))
    site.play("keys 1 #; press roll; keys 1 12#; wait 9")
    yield "any-turn"
    site.play("press 1; keys 2 7#; press menu; keys 1 *5#")
    yield "any-over"


def _divinare(site):
    site.play("keys 1 *2#")
    yield "die-first"
    for roll in range(11):
        guesses = (f"keys {seat} {(roll * seat + seat) % 7}" for seat in NAMES)
        site.play(f"{';'.join(guesses)}; press roll")
    site.play("keys 2 3; wait 9")
    yield "die-guess"
    site.play("keys 1 1; keys 3 0; keys 4 2; keys 5 6")
    yield "die-roll"
    site.play("press menu; keys 1 *5#")
    yield "die-over"
    site.play("keys 5 *0; keys 1 3#")
    yield "mediums-deal"
    deck = DECK[::3] + DECK[1::3] + DECK[2::3]
    site.call(lambda: type_turns(site.rig, deck[:12]))
    site.play("keys 1 3")
    yield "mediums-move"
    site.play(f"keys 1 {site.view.scene.move.open[-1]}#")
    site.call(lambda: type_turns(site.rig, deck[13:]))
    yield "mediums-scored"
    for turn in range(3):
        site.play("press 1")
        site.call(lambda turn=turn: type_turns(site.rig, deck[turn:] + deck[:turn]))
    yield "mediums-over"
