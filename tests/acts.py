"""Hypothesis strategies for anything that hands can do."""

import tomllib

from hypothesis import strategies as st

from tablekeeper.api.places import split
from tablekeeper.app.config import configure
from tablekeeper.games import GAMES

SHORT_GAMES = """
die.rounds = 4
any.target = 60
[adigma]
squares = ["double", "halve", "lose 9", "back 3", "forward 2", "origin", "say {1}!", "gain 2"]
"""
SHELF = configure(tomllib.loads(SHORT_GAMES)).registry
THINGS = [thing for kind in SHELF.kinds for thing in kind.things] + ["stranger"]

seats = st.integers(1, 8)
envelopes = st.integers(1, 5)

play_lines = st.one_of(
    st.builds("keys {} {}".format, seats, st.text("0123456789*#", min_size=1, max_size=4)),
    st.builds("keys {} {}".format, seats, st.sampled_from([*"1234509#", "12345"])),
    st.builds("keys {} {}#".format, seats, st.integers(0, 21)),
    st.builds("press {}".format, st.sampled_from([*"12345678", "roll", "glass"])),
    st.builds("put envelope-{} pad-{}".format, envelopes, seats),
    st.builds("put envelope-{} dock".format, envelopes),
    st.builds("lift envelope-{}".format, envelopes),
    st.builds(
        "{} {} pad-{}".format, st.sampled_from(["put", "tap"]), st.sampled_from(THINGS), seats
    ),
    st.builds(
        lambda space, state: "token {} {} {}".format(*split(space), state),
        st.sampled_from(SHELF.spaces),
        st.sampled_from(["on", "off"]),
    ),
    st.builds("wait {}".format, st.sampled_from([0.1, 3, 26, 31])),
)

mishap_lines = st.one_of(
    st.just("press menu"),
    st.just("power-cut"),
    st.builds(
        "press menu\nkeys {} *{}\npress menu".format,
        seats,
        st.sampled_from(["2", "22", "23", "2223", "41", "4123#", "42221#", "4110#", "5#2", "62"]),
    ),
    st.builds(
        "{} {}".format,
        st.sampled_from(["plug", "unplug"]),
        st.sampled_from(["seat-1", "seat-7", "pad-3", "boards", "display"]),
    ),
)


@st.composite
def openings(draw, game):
    """Lines that start `game` with some players."""
    count = draw(st.sampled_from(game.players))
    joined = draw(st.permutations(range(1, 9)))[:count]
    joins = [f"press {seat}" for seat in joined]
    return "\n".join([f"keys 1 {GAMES.index(game) + 1}", *joins, f"keys {joined[0]} #", ""])
