from importlib.resources import files

import pytest

from tests.rig import Rig

pytestmark = pytest.mark.slow


def test_the_demo_plays_to_a_winner_within_five_minutes():
    rig = Rig()
    began = rig.clock.now()
    cues = rig.cues(files("tablekeeper.games.mediums").joinpath("demo.txt").read_text("utf-8"))
    assert (rig.report["game"], len(rig.report["winners"])) == ("mediums", 1)
    assert not {"refused", "warning"} & {cue for cue, _ in cues}
    assert rig.clock.now() - began < 300
