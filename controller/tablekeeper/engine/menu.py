"""The pause menu, as pages of numbered options that one seat works."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tablekeeper.api.game import Correctable
from tablekeeper.api.gestures import Gesture, Key, Number
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.questions import Action, Ask, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.signals import Light
from tablekeeper.api.text import who
from tablekeeper.clock import Job
from tablekeeper.engine.keypads import LARGEST_ENTRY, Keypads
from tablekeeper.engine.session import Session


class Option(Struct, frozen=True):
    key: str
    label: str
    run: Job
    icon: str = ""
    offered: bool = True
    """One that is not offered still runs, so that it can refuse with its own reason."""


class Page(Struct, frozen=True):
    prompt: str
    options: tuple[Option, ...] = ()
    ask: Ask | None = None
    enter: Callable[[int], None] | None = None


class Menu:
    def __init__(self, session: Session, keypads: Keypads) -> None:
        self.holder: Seat | None = None
        self.extras: list[Callable[[], Option | None]] = []
        """Options from outside the game, such as shutting down. Keys 8, 9 and 0 are free."""
        self._session = session
        self._keypads = keypads
        self._page: Page | None = None

    def close(self) -> None:
        self.holder = self._page = None

    def confirm(self, prompt: str, label: str, run: Job) -> None:
        """Turn to a page where `#` does something that should not happen by accident."""
        second_thoughts = (replace(each, offered=False) for each in self._front().options)
        self.turn_to(Page(prompt, (Option("#", label, run, "confirm"), *second_thoughts)))

    def question(self, seat: Seat) -> Question:
        if self.holder is None:
            return Question(
                "Paused. Press * for the menu.", (Action("*", "Open the menu", "menu"),)
            )
        if seat != self.holder:
            return Question(f"Paused. {who(self.holder)} has the menu.")
        page = self._page or self._front()
        actions = tuple(Action(o.key, o.label, o.icon) for o in page.options if o.offered)
        match = self._session.match
        depth = str(len(match.undo_history.done)) if match else ""  # two steps may share a label
        return Question(page.prompt, actions, page.ask, Light.WAITED_FOR, depth)

    def handle(self, gesture: Gesture) -> None:
        page = self._page or self._front()
        match gesture:
            case Key(seat, "*") if self.holder in (None, seat):
                self.holder, self._page = seat, None
            case Number(self.holder, value) if page.enter:
                page.enter(value)
                self._page = None
            case Key(self.holder, key):
                self._choose(page, key)
            case _:
                raise Refused(Code.PAUSED, "Paused. Press the menu button to play on.")

    def _choose(self, page: Page, key: str) -> None:
        option = next((option for option in page.options if option.key == key), None)
        if option is None:
            raise Refused(Code.PAUSED, "Press a key from the menu, or * to go back.")
        option.run()
        if self._page is page:
            self._page = None

    def turn_to(self, page: Page) -> None:
        back = Option("*", "Back", self.close, "back")
        self._page = replace(page, options=(*page.options, back))

    def _front(self) -> Page:
        session = self._session
        sound = "Sound on" if session.choices.muted else "Mute"
        options = (
            Option("1", "Resume", session.resume, "resume"),
            *self._game_options(),
            Option("7", sound, self._toggle_mute, "sound"),
            *filter(None, (extra() for extra in self.extras)),
        )
        return Page("Menu", options)

    def _game_options(self) -> tuple[Option, ...]:
        session, match = self._session, self._session.match
        done, undone = (match.undo_history.done, match.undo_history.undone) if match else ([], [])
        last, next_ = done[-1].label if done else "", undone[-1].step.label if undone else ""
        history = (
            Option("2", f"Undo {last}", session.undo, "undo", bool(done)),
            Option("3", f"Redo {next_}", session.redo, "redo", bool(undone)),
        )
        if match is None:
            return (*history, Option("4", "Hourglass time", self._ask_glass, "glass"))
        correct = partial(self._ask_seat, "Correct whom?", self._ask_field)
        end = partial(self.confirm, "End this game?", "End the game", session.end)
        lend = partial(self._ask_seat, "Lend these keys to whom?", self._lend)
        can_correct = bool(match.game.correctables(match.state))
        return (
            *history,
            *([Option("4", "Correct", correct, "correct")] if can_correct else []),
            Option("5", "End game", end, "end", not match.over),
            Option("6", "Lend keys", lend, "lend"),
        )

    def _toggle_mute(self) -> None:
        choices = self._session.choices
        self._session.choices = replace(choices, muted=not choices.muted)

    def _ask_glass(self) -> None:
        def enter(seconds: int) -> None:
            if not 1 <= seconds <= LARGEST_ENTRY:
                raise Refused(Code.OUT_OF_RANGE, f"Use 1 to {LARGEST_ENTRY} seconds.")
            self._session.choices = replace(self._session.choices, glass_seconds=seconds)

        prompt = f"The glass runs {self._session.glass_seconds} s. Type the seconds, then #."
        self.turn_to(Page(prompt, ask=Ask("Seconds", 1, LARGEST_ENTRY), enter=enter))

    def _ask_seat(self, prompt: str, then: Callable[[Seat], None]) -> None:
        joined = self._session.lobby.seats

        def choose(seat: Seat) -> None:
            self._session.check_playing(seat)
            then(seat)

        options = (
            Option(str(s), str(who(s)), partial(choose, s), "seat", s in joined) for s in SEATS
        )
        self.turn_to(Page(prompt, tuple(options)))

    def _ask_field(self, seat: Seat) -> None:
        match = self._session.match
        limits = match.game.correctables(match.state) if match else ()
        # A keypad has no minus key, so a value below 0 is an option of its own.
        ways = [(each, sign) for each in limits for sign in (1, -1) if sign > 0 or each.low < 0]
        options = tuple(
            Option(str(key), _field_label(*way).capitalize(), partial(self._ask_value, seat, *way))
            for key, way in enumerate(ways, start=1)
        )
        if len(options) == 1:
            options[0].run()
        else:
            self.turn_to(Page(f"Correct what for {who(seat)}?", options))

    def _ask_value(self, seat: Seat, limits: Correctable, sign: int) -> None:
        def enter(value: int) -> None:
            self._session.correct(seat, limits.field, sign * value)

        label = _field_label(limits, sign)
        low, high = (max(0, limits.low), limits.high) if sign > 0 else (0, -limits.low)
        prompt = f"Type {who(seat)}'s {label}, then #."
        self.turn_to(Page(prompt, ask=Ask(label.capitalize(), low, high), enter=enter))

    def _lend(self, seat: Seat) -> None:
        if self.holder is not None and self.holder != seat:
            self._keypads.loans[self.holder] = seat
        self._session.resume()


def _field_label(limits: Correctable, sign: int) -> str:
    return limits.field if sign > 0 else f"{limits.field} below 0"
