"""The order of set-up's prompts. Each item is stored as it is taken, so leaving loses nothing."""

from collections.abc import Callable, Sequence
from functools import partial

from tablekeeper.api.names import tidy_name
from tablekeeper.api.places import PIECE, TABLE, split
from tablekeeper.api.text import Message, _, verbatim
from tablekeeper.devices.readings import USB
from tablekeeper.engine import Dialog, ListDialog, Option
from tablekeeper.engine.commands.daemon import Enrol, Search
from tablekeeper.engine.commands.people import GivePiece
from tablekeeper.maintenance.setup import changes
from tablekeeper.maintenance.setup.parts import (
    ADD,
    BOXES,
    EVERYTHING,
    MIDDLE,
    SEAT_KEYPADS,
    SEAT_READERS,
    Item,
    Part,
    find,
    parts_of,
)
from tablekeeper.maintenance.setup.prompts import PROMPTS, AnotherTagPrompt, Exits
from tablekeeper.maintenance.wizard import Prompt, Wizard
from tablekeeper.records.people import owner_of
from tablekeeper.sensing.enrolment import TABLE_ROLE, Enrolment

Then = Callable[[], None]

_DONE = Option("*", _("Done"))


class Setup:
    """One visit to set-up, from its first prompt until the wizard closes."""

    def __init__(self, wizard: Wizard) -> None:
        self._wizard = wizard
        self._table = wizard.table
        self._parts = parts_of(self._table.registry, self._table)

    def begin(self, name: str) -> None:
        """With no name, a new table gets every part in turn, and any other the list of them."""
        is_new = self._enrolment == Enrolment(wired_pads=self._enrolment.wired_pads)
        if name.lower() == EVERYTHING or (not name and is_new):
            self._tour()
        elif not name:
            self._list_parts()
        else:
            found = find(self._parts, name.removeprefix(ADD))
            items = found.items if isinstance(found, Part) else [found]
            self._walk(items, self._wizard.close, adding=name.startswith(ADD))
        self._table.submit(Search(self, True))
        self._wizard.on_close.append(self._end)

    def _end(self) -> None:
        self._wizard.on_close.remove(self._end)
        self._table.submit(Search(self, False))

    @property
    def _enrolment(self) -> Enrolment:
        return self._table.sensing.enrolment

    def _list_parts(self, cursor: int = 0) -> None:
        rows = [Option("0", _("Everything"), self._tour)]
        rows += [
            self._row(part, number, partial(self._list_parts, number))
            for number, part in enumerate(self._parts, start=1)
        ]
        self._show(ListDialog(_("Set-up"), rows, _DONE, cursor))

    def _list(self, part: Part, back: Then, cursor: int = 0) -> None:
        again = partial(self._list, part, back)
        items, missing = part.items, part.missing(self._enrolment)
        rows = [Option("0", _("All {count}", count=len(items)), partial(self._walk, items, again))]
        if 0 < len(missing) < len(items):
            the_rest = partial(self._walk, missing, again)
            rows.append(Option("", _("The rest"), the_rest, remark=str(len(missing))))
        for number, child in enumerate(part.children, start=1):
            rows.append(self._row(child, number, partial(again, len(rows))))
        if done := [item for item in items if item not in missing]:
            if done[0].sort == "tag":
                add = partial(self._walk, done, again, adding=True)
                rows.append(Option("", _("Add more IDs"), add))
            forget = partial(self._ask_to_forget, part.label, items, again, again)
            rows.append(Option("", _("Forget all"), forget))
        title, cursor = part.label.capitalised(), min(cursor, len(rows) - 1)
        self._show(ListDialog(title, rows, Option("*", _("Back"), back), cursor))

    def _row(self, child: Part | Item, number: int, back: Then) -> Option:
        label, enrolment = child.label.capitalised(), self._enrolment
        if isinstance(child, Part):
            progress = "{}/{}".format(*child.progress(enrolment))
            return Option(str(number), label, partial(self._list, child, back), remark=progress)
        remark = verbatim((self._owner(child) or "✓") if child.is_done(enrolment) else "")
        key = split(child.thing)[1] if child.sort == "space" else number
        return Option(str(key), label, partial(self._walk, [child], back), remark=remark)

    def _tour(self, index: int = 0) -> None:
        """Devices come first, since the rest is tapped on them. A Starter has only the middle."""
        devices = [SEAT_KEYPADS, MIDDLE, SEAT_READERS]
        if TABLE_ROLE in self._enrolment.wired_pads.values():
            devices = [MIDDLE, SEAT_KEYPADS, SEAT_READERS]
        parts = devices + [p for p in self._parts if p not in devices and p.label != BOXES]
        if index == len(parts):
            self._wizard.tell(_("Set-up is done."))
            self._wizard.close()
            return
        part, onward = parts[index], partial(self._tour, index + 1)
        if part == SEAT_READERS and not self._may_have_usb_readers():
            onward()
            return
        begin = Option("#", _("Begin"), partial(self._walk, part.items, onward))
        label, count = part.label.capitalised(), len(parts)
        title = _("{part} ({number} of {count})", part=label, number=index + 1, count=count)
        self._show(Dialog(title, (part.advice,), (_DONE, Option("", _("Skip"), onward), begin)))

    def _may_have_usb_readers(self) -> bool:
        working = self._table.sensing.devices.working
        return any(each.startswith(USB) and each not in self._enrolment.keypads for each in working)

    def _walk(self, items: Sequence[Item], then: Then, adding: bool = False) -> None:
        if not items:
            then()
            return
        item, onward = items[0], partial(self._walk, items[1:], then, adding)
        again = partial(self._walk, items, then, adding)
        exits = Exits(
            stop=then,
            skip=onward,
            taken=partial(self._ask_name, item, then, onward),
            forget=partial(self._ask_to_forget, item.label, [item], again, onward),
        )
        prompt = AnotherTagPrompt if adding and item.sort == "tag" else PROMPTS[item.sort]
        self._wizard.show(prompt(self._wizard, self._parts, item, exits))

    def _ask_name(self, item: Item, stop: Then, onward: Then, device: str) -> None:
        """Of a piece, when there is a name to be had: its seat's, or one typed in a terminal."""
        sitting = self._table.roster.sitting.get(self._enrolment.seat_of(device) or TABLE, ())
        known = self._owner(item)
        offered = sitting[0].name if len(sitting) == 1 and sitting[0].name != known else ""
        if item.thing not in PIECE.things or not (offered or self._wizard.on_change):
            onward()
            return

        def name(text: str) -> None:
            if text:
                self._table.submit(GivePiece(item.thing, text))
                self._wizard.tell(
                    _("{piece} is {name}.", piece=item.label.capitalised(), name=text)
                )
            onward()

        lines = (_("It is {name} now.", name=known),) if known else ()
        options = [Option("*", _("Done"), stop)]
        if offered:
            question = _("Call it {name}?", name=offered)
            options += [Option("", _("No"), onward), Option("#", _("Yes"), partial(name, offered))]
        else:
            question = _("Type its name in the terminal.")
            options.append(Option("", _("Skip"), onward))
        prompt = Prompt(_("Name {piece}", piece=item.label), (*lines, question), options)
        prompt.take_text = lambda text: name(tidy_name(text))
        self._show(prompt)

    def _ask_to_forget(self, what: Message, items: Sequence[Item], no: Then, then: Then) -> None:
        def forget() -> None:
            self._table.submit(Enrol(changes.without(self._enrolment, items)))
            for item in filter(self._owner, items):
                self._table.submit(GivePiece(item.thing, ""))
            self._wizard.tell(_("Forgot {what}.", what=what))
            then()

        # Not the button that led here, so that a double press forgets nothing.
        options = (Option("*", _("No"), no), Option("", _("Yes"), forget))
        comfort = _("You can set up again at any time.")
        self._show(Dialog(_("Forget {what}?", what=what), (comfort,), options))

    def _owner(self, item: Item) -> str:
        owner = owner_of(self._table.records, item.thing)
        return owner.name if owner else ""

    def _show(self, dialog: Dialog) -> None:
        self._wizard.take_news()
        self._wizard.show(dialog)
