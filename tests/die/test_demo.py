from importlib.resources import files

import pytest

from tests.rig import Rig

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_demo_plays_to_the_end_however_the_die_falls(seed):
    rig = Rig(seed=seed)
    cues = rig.cues(files("tablekeeper.games.die").joinpath("demo.txt").read_text("utf-8"))
    assert (rig.report["game"], rig.report["phase"]) == ("die", "over")
    assert len(rig.report["rolls"]) == 6
    assert not {"refused", "warning"} & {cue for cue, _ in cues}
