"""Adigma, as the table sees it."""

from collections.abc import Sequence

from tablekeeper.api.game import (
    Change,
    Command,
    Correctable,
    Fields,
    Game,
    Glass,
    Preset,
    Row,
    Standing,
)
from tablekeeper.api.gestures import LARGEST_ENTRY, Gesture, Senses, World
from tablekeeper.api.places import Kind, Seat
from tablekeeper.api.questions import Question
from tablekeeper.api.section import Section
from tablekeeper.api.text import Text, _
from tablekeeper.games.adigma import bank, prompts, rules
from tablekeeper.games.adigma.scene import Scene, fields_of, scene_of
from tablekeeper.games.adigma.settings import read_settings
from tablekeeper.games.adigma.state import ENVELOPE, Reason, State


class Adigma(Game[State]):
    key = "adigma"
    title = _("Adigma")
    players = range(2, 6)
    starter = _("The Judge").on_pages(_("Whoever will be the Judge"))
    score_label = _("Coins")
    state_type = State
    refusals = Reason
    ends_itself = True
    light_way = Preset(
        _("Light Adigma"),
        {"track_envelopes": False},
        _("No typing in the race: one press turns the glass, and one shouts."),
    )

    def __init__(self, settings: Section) -> None:
        self.settings = read_settings(settings)
        squares = Kind(rules.SQUARE, len(self.settings.squares), _("square"), _("squares"))
        self.kinds = (ENVELOPE, squares)
        self.glass_seconds = self.settings.hourglass_seconds

    def start(self, seats: tuple[Seat, ...], starter: Seat, world: World) -> State:
        return State(seats, starter, coins=dict.fromkeys(seats, 0), squares=dict.fromkeys(seats, 0))

    def interpret(self, state: State, gesture: Gesture, world: World) -> Command | None:
        return rules.interpret(self.settings, state, gesture, world)

    def apply(self, state: State, command: Command) -> Change[State]:
        return rules.apply(self.settings, state, command)

    def standing(self, state: State) -> Standing:
        return Standing(state.phase, state.round, state.coins, state.winners)

    def question(self, state: State, seat: Seat, senses: Senses) -> Question:
        return prompts.question(self.settings, state, seat)

    def headline(self, state: State, senses: Senses) -> Text:
        return prompts.headline(self.settings, state, senses)

    def scene(self, state: State, senses: Senses) -> Scene:
        return scene_of(self.settings, state, senses)

    def fields(self, state: State, sheet: Sequence[Row]) -> Fields:
        return fields_of(self.settings, state)

    def correctables(self, state: State) -> tuple[Correctable, ...]:
        squares = Correctable("square", 0, self.settings.destination, _("Steps from the Origin"))
        return Correctable("score", 0, LARGEST_ENTRY), squares

    def asking(self, state: State) -> Seat | None:
        if state.phase in ("solve", "over"):
            return None
        return min(bank.waited_for(state), default=state.judge)

    def glass(self, state: State) -> Glass | None:
        now, seconds = state.solving, self.settings.hourglass_seconds
        served = now.challenge_of(now.glass_for)
        if not (served or now.turned_by_hand):
            return None
        envelope, holder = (
            (served.envelope, now.holder(served.envelope)) if served else (None, None)
        )
        if holder:
            seconds += self.settings.extra_seconds.get(holder, 0)
        about = {"envelope": envelope, "challenger": now.glass_for, "holder": holder}
        return Glass(now.turns, seconds, holder, about)
