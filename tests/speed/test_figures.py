import pytest

from benchmarks.figures import Figure, markdown, p99


@pytest.mark.parametrize(
    ("figure", "cells"),
    [
        (Figure("A", 34.0, "MiB", 40.0, 0.85), "34.0 MiB | 40.0 MiB | 0.850 | ≤ 0.85 × | met"),
        (
            Figure("A", 35.0, "MiB", 40.0, 0.85),
            "35.0 MiB | 40.0 MiB | 0.875 | ≤ 0.85 × | **missed**",
        ),
        (Figure("A", 10.5, "ms", most=10), "10.5 ms |  |  | ≤ 10 ms | **missed**"),
        (Figure("A", 24.0, "", least=25), "24.0 |  |  | ≥ 25 | **missed**"),
        (Figure("A", 1, "", most=0), "1 |  |  | ≤ 0 | **missed**"),
        (Figure("A", 1200, ""), "1,200 |  |  |  | "),
    ],
)
def test_a_figure_is_judged_by_its_target(figure, cells):
    assert markdown([figure]).splitlines()[-1] == f"| A | {cells} |"


def test_the_99th_percentile_of_a_few_is_the_worst():
    assert (p99(range(1, 55)), p99(range(1, 1001))) == (54, 990)
