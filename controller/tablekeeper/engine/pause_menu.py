"""The menu's front page and the pages behind it. Each entry is written here or registered once."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tablekeeper.api.game import Correctable
from tablekeeper.api.gestures import LARGEST_ENTRY
from tablekeeper.api.places import SEATS, Seat
from tablekeeper.api.questions import Ask
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import Text, _, verbatim, who
from tablekeeper.engine.commands import Command
from tablekeeper.engine.commands.lobby import (
    ChooseGame,
    Leave,
    Start,
    side_options,
    wrong_player_count,
)
from tablekeeper.engine.commands.match import (
    CallOffGame,
    CorrectValue,
    EndGame,
    RedoStep,
    ReturnToLobby,
    UndoSteps,
)
from tablekeeper.engine.dialog import Choice, Dialog, ListDialog, NumberDialog, Option, confirmation
from tablekeeper.engine.keypads import Keypads
from tablekeeper.engine.match import Match
from tablekeeper.engine.modes.play import BACK_TO_LOBBY
from tablekeeper.engine.session import Session
from tablekeeper.translations import LANGUAGES, language_name

MenuEntry = Callable[[], Option]
"""Gives an option as it stands now. Keys 8 and 9 are free; one with no key goes under "More"."""


class PauseMenu:
    """Builds the pages from the session as it is at that moment."""

    def __init__(self, session: Session, keypads: Keypads) -> None:
        self.entries: list[MenuEntry] = []
        self._session = session
        self._keypads = keypads

    def front_page(self) -> Dialog:
        session, match = self._session, self._session.match
        sound = _("Sound on") if session.preferences.choices.muted else _("Mute")
        added = [entry() for entry in self.entries]
        options = (
            *self._for_buttons(),
            Option("1", _("Resume"), session.resume, "resume", who="anybody"),
            *self._undo_and_redo(),
            *(self._in_a_game(match) if match else self._in_the_lobby()),
            Option("7", sound, session.preferences.toggle_mute, "sound", who="anybody"),
            *sorted((option for option in added if option.key), key=lambda option: option.key),
            self._more([option for option in added if not option.key]),
        )
        return ListDialog(_("Menu"), options)

    def _does(self, command: Command) -> Choice:
        return partial(command.run, self._session)

    def _for_buttons(self) -> Iterator[Option]:
        """What a keypad does outside the menu, for a table that has none."""
        session, match = self._session, self._session.match
        if match and match.over:
            yield Option("", BACK_TO_LOBBY.label, self._does(ReturnToLobby()))
        if match:
            return
        if not wrong_player_count(session):
            start = self._does(Start(session.lobby.seats[0]))
            yield Option("", _("Start {game}", game=session.chosen.label), start)
        yield Option("", _("Choose a game"), self._games)
        if session.lobby.seats:
            ask = partial(self._ask_seat, _("Who leaves?"), lambda seat: Leave(seat).run(session))
            yield Option("", _("Free a seat"), ask)

    def _games(self) -> Dialog:
        session, shelf = self._session, self._session.shelf
        games = [each for key in session.games for each in (shelf[key, None], *shelf.stepped(key))]
        options = (Option("", it.label, self._does(ChooseGame(it.game, it.preset))) for it in games)
        cursor = games.index(session.chosen) if session.chosen in games else 0
        return ListDialog(_("Choose a game"), tuple(options), cursor=cursor)

    def _undo_and_redo(self) -> Iterator[Option]:
        match, undo, redo = self._session.match, self._does(UndoSteps()), self._does(RedoStep())
        last = match and match.undo_history.next_undo
        yield Option("2", _("Undo {step}", step=last or ""), undo, "undo", bool(last))
        undone = match and match.undo_history.next_redo
        yield Option("3", _("Redo {step}", step=undone or ""), redo, "redo", bool(undone))

    def _in_the_lobby(self) -> Iterator[Option]:
        seconds = self._session.preferences.glass_seconds
        prompt = _("The glass runs {seconds} s. Type the seconds, then {enter}.", seconds=seconds)
        prompt = prompt.on_pages(
            _("The glass runs {seconds} s. Enter a new time.", seconds=seconds)
        )
        ask = Ask(_("Seconds"), 1, LARGEST_ENTRY)
        page = NumberDialog(prompt, ask, self._session.preferences.set_glass_seconds)
        yield Option("4", _("Hourglass time"), lambda: page, "glass", needs_number=True)

    def _in_a_game(self, match: Match) -> Iterator[Option]:
        if match.correctables():
            correct = partial(self._ask_seat, _("Correct whom?"), partial(self._ask_field, match))
            yield Option("4", _("Correct"), correct, "correct", needs_number=True)
        yield Option("5", _("End game"), partial(self._ask_to_end, match), "end", not match.over)
        lend = partial(self._ask_seat, _("Lend these keys to whom?"), self._lend)
        yield Option("6", _("Lend keys"), lend, "lend", who="keypad")

    def _more(self, added: list[Option]) -> Option:
        session, options = self._session, list(added)
        if len(LANGUAGES) > 1:
            options.append(Option("", _("Language"), self._languages, "language"))
        if not session.match:
            options += side_options(session)
        keyed = [replace(option, key=str(key)) for key, option in enumerate(options, start=1)]
        more = Option("0", _("More"), partial(ListDialog, _("More"), keyed), "more", bool(keyed))
        return replace(more, who="anybody") if any(o.who == "anybody" for o in keyed) else more

    def _languages(self) -> Dialog:
        choose = self._session.preferences.set_language
        options = (
            Option(str(key), verbatim(language_name(code)), partial(choose, code))
            for key, code in enumerate(LANGUAGES, start=1)
        )
        return ListDialog(_("Language"), tuple(options))

    def _ask_to_end(self, match: Match) -> Dialog:
        question, scores = _("End this game?"), _("The scores stay as they are.")
        dialog = confirmation(question, scores, _("End the game"), self._does(EndGame()))
        if match.can_call_off:
            yes, no = dialog.options
            call_off = Option("0", _("Call it off"), self._does(CallOffGame()), "call-off")
            dialog.options = yes, call_off, no
        return dialog

    def _ask_seat(self, prompt: Text, then: Callable[[Seat], Dialog | None]) -> Dialog:
        def choose(seat: Seat) -> Dialog | None:
            self._session.check_playing(seat)
            return then(seat)

        joined = self._session.seats
        options = (Option(str(s), who(s), partial(choose, s), "seat", s in joined) for s in SEATS)
        return ListDialog(prompt, tuple(options))

    def _ask_field(self, match: Match, seat: Seat) -> Dialog | None:
        # A keypad has no minus key, so a value below 0 is an option of its own.
        ways = [
            (c, sign) for c in match.correctables() for sign in (1, -1) if sign > 0 or c.low < 0
        ]
        options = tuple(
            Option(str(key), _field_label(*way), partial(self._ask_row, seat, *way))
            for key, way in enumerate(ways, start=1)
        )
        if len(ways) == 1:
            return self._ask_row(seat, *ways[0])
        return ListDialog(_("Correct what for {player}?", player=who(seat)), options)

    def _ask_row(self, seat: Seat, limits: Correctable, sign: int) -> Dialog:
        if limits.rows is None:
            return self._ask_value(seat, limits, sign, 0)
        low, high = limits.rows
        prompt = _("Choose a row from {low} to {high}.", low=low, high=high)

        def enter(row: int) -> Dialog:
            if not low <= row <= high:
                raise Refused(Code.OUT_OF_RANGE, prompt)
            return self._ask_value(seat, replace(limits, label=limits.row_name(row)), sign, row)

        return NumberDialog(prompt, Ask(_("Row"), low, high), enter)

    def _ask_value(self, seat: Seat, limits: Correctable, sign: int, row: int) -> Dialog:
        def enter(value: int) -> None:
            CorrectValue(seat, limits.field, sign * value, row).run(self._session)

        label, player = _field_label(limits, sign), who(seat)
        low, high = (max(0, limits.low), limits.high) if sign > 0 else (0, -limits.low)
        prompt = _("{field} for {player}: type it, then {enter}.", field=label, player=player)
        prompt = prompt.on_pages(_("{field} for {player}", field=label, player=player))
        return NumberDialog(prompt, Ask(label, low, high), enter)

    def _lend(self, seat: Seat) -> None:
        self._keypads.lend(seat)
        self._session.resume()


def _field_label(limits: Correctable, sign: int) -> Text:
    return limits.name if sign > 0 else _("{field} below 0", field=limits.name)
