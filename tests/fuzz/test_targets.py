"""The fuzzer runs outside CI, so this keeps its targets working."""

from importlib import import_module

import pytest

from tests.fuzz import targets


def test_the_parsers_each_have_a_target():
    assert {"csv", "nodes", "script", "settings"} <= set(targets())


@pytest.mark.parametrize("name", targets())
def test_a_target_raises_nothing_for_its_seeds_whole_or_cut_short(name):
    target = import_module(targets()[name])
    assert target.SEEDS
    for seed in target.SEEDS:
        for end in (len(seed), len(seed) // 2, 0):
            target.fuzz(seed[:end])
