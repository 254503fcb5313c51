"""The pause, in which one seat works the menu by its keypad or its phone."""

from collections.abc import Callable

from msgspec.structs import replace

from tablekeeper.api.gestures import Gesture, Key, Moved, Number
from tablekeeper.api.places import TABLE, Seat
from tablekeeper.api.questions import Action, Question
from tablekeeper.api.refusals import Code, Refused
from tablekeeper.api.text import Text, _, message, ngettext, sentences, who
from tablekeeper.engine.dialog import Dialog, NumberDialog, Option
from tablekeeper.engine.mode import Mode
from tablekeeper.engine.session import Session

_OPEN = Question(
    _("Paused. Press * for the menu.").on_pages(_("Paused.")),
    (Action("*", _("Open the menu"), "menu"),),
)
_PAUSED = _("Paused. Press the menu button to play on.").on_pages(_("The game is paused."))


class PauseMode(Mode):
    """Refuses all play, and shows the menu's pages as a seat's question."""

    def __init__(self, session: Session, front_page: Callable[[], Dialog]) -> None:
        self._session = session
        self._front_page = front_page
        self._page: Dialog | None = None

    def handle(self, gesture: Gesture) -> bool:
        session, page = self._session, self._page or self._front_page()
        match gesture:
            case Key(seat, "*") if session.menu_holder in (None, seat):
                session.menu_holder, self._page = seat, None
            case Number(session.menu_holder, value) if isinstance(page, NumberDialog):
                self._page = page.enter(value)
            case Key(session.menu_holder, key):
                run = self._option(page, key).run
                self._page = run() if run else None
            case _:
                raise Refused(Code.PAUSED, _PAUSED)
        return True

    def moved(self, moved: Moved) -> bool:
        """A docked thing will count from where it lies, but a tap would be lost without a word."""
        match = self._session.match
        docked = self._session.preferences.registry.docked
        if match and not match.over and moved.seat and moved.thing not in docked:
            try:
                wanted = match.interpret(moved) is not None
            except Refused:
                wanted = True
            if wanted:
                raise Refused(Code.PAUSED, _PAUSED)
        return True

    def question(self, seat: Seat) -> Question:
        if (holder := self._session.menu_holder) is None:
            return _OPEN
        if seat != holder:
            return Question(
                ngettext(
                    "Paused. {player} has the menu.",
                    "Paused. {player} have the menu.",
                    player=who(holder),
                )
            )
        session, page = self._session, self._page or self._front_page()
        question = page.question(seat in session.under_a_referee)
        actions = tuple(each for each in question.actions if self._page or each.id != "*")
        steps = len(session.match.undo_history.done) if session.match else 0
        return replace(question, actions=actions, topic=str(steps))  # two steps may share a label

    def headline(self) -> Text:
        prompt = self.question(TABLE).prompt
        return sentences(prompt, _("The menu button plays on.")).on_pages(message(prompt))

    def _option(self, page: Dialog, key: str) -> Option:
        """While a page waits for a yes, the front page's keys still work, for second thoughts."""
        if option := page.keyed(key) or (page.keyed("#") and self._front_page().keyed(key)):
            return option
        raise Refused(Code.PAUSED, _("Press a key from the menu, or * to go back."))
