from tablekeeper_pig import Pig

from tablekeeper.testing import RandomPlayer, Rig


def test_holding_keeps_the_pot_and_a_one_loses_it():
    with Rig(Pig) as rig:
        rig.start("pig", players=2)
        rig.play("chance 5; press 1; chance 3; press 1; keys 1 #; expect seats.1.score 8")
        rig.play("chance 6; press 2; chance 1; press 2; expect seats.2.score 0; expect turn 1")
        rig.play('press 2; expect refused "not-your-turn"')


def test_any_game_comes_to_a_winner():
    with Rig(Pig, settings="pig.target = 30") as rig:
        RandomPlayer(rig.start("pig", players=3)).finish()
        assert len(rig.report["winners"]) == 1
