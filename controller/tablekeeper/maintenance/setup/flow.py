"""The order of set-up's pages. Each item is stored as it is taken, so leaving loses nothing."""

from collections.abc import Callable, Sequence
from functools import partial

from tablekeeper.api.names import tidy_name
from tablekeeper.api.places import PIECE, split
from tablekeeper.api.signals import Cue
from tablekeeper.clock import Job
from tablekeeper.engine import Option
from tablekeeper.maintenance.setup import changes
from tablekeeper.maintenance.setup.parts import EVERYTHING, Item, Part, find, parts_of
from tablekeeper.maintenance.setup.steps import STEPS, Exits
from tablekeeper.maintenance.wizard import Buttons, ListPrompt, Prompt, Wizard, button
from tablekeeper.sensing.enrolment import Enrolment


class Setup:
    def __init__(self, wizard: Wizard) -> None:
        self.wizard = wizard
        self.inputs = wizard.table.sensing.devices
        self.parts = parts_of(wizard.table.registry)

    @property
    def enrolment(self) -> Enrolment:
        return self.wizard.table.sensing.enrolment

    def enrol(self, enrolment: Enrolment) -> None:
        self.wizard.table.enrol(enrolment)

    def sound(self, cue: Cue, node: str) -> None:
        """At the node's own seat, if it has one."""
        self.wizard.table.sound(cue, split(self.enrolment.nodes.get(node, ""))[1] or None)

    def begin(self, name: str) -> None:
        """With no name, a new table gets every part in turn, and any other the list of them."""
        if name.lower() == EVERYTHING or (not name and self.enrolment == Enrolment()):
            self._tour(self.parts)
        elif not name:
            self._list_parts()
        else:
            found = find(self.parts, name)
            self._walk(found.items if isinstance(found, Part) else [found], self.wizard.close)

    def _list_parts(self, cursor: int = 0) -> None:
        rows = [Option("0", "Everything", partial(self._tour, self.parts))]
        rows += [
            self._row(part, number, partial(self._list_parts, number))
            for number, part in enumerate(self.parts, start=1)
        ]
        self._show(ListPrompt("Set-up", rows, button("Done", self.wizard.close), cursor))

    def _list(self, part: Part, back: Callable[[], None], cursor: int = 0) -> None:
        again = partial(self._list, part, back)
        items, missing = part.items, part.missing(self.enrolment)
        rows = [Option("0", f"All {len(items)}", partial(self._walk, items, again))]
        if 0 < len(missing) < len(items):
            rows.append(
                Option(
                    "", "The rest", partial(self._walk, missing, again), remark=str(len(missing))
                )
            )
        for number, child in enumerate(part.children, start=1):
            rows.append(self._row(child, number, partial(again, len(rows))))
        if len(missing) < len(items):
            forget = partial(self._ask_to_forget, f"the {part.label}", items, again, again)
            rows.append(Option("", "Forget all", forget))
        cursor = min(cursor, len(rows) - 1)
        self._show(ListPrompt(part.label.capitalize(), rows, button("Back", back), cursor))

    def _row(self, child: Part | Item, number: int, back: Callable[[], None]) -> Option:
        label = child.label.capitalize()
        if isinstance(child, Part):
            progress = "{}/{}".format(*child.progress(self.enrolment))
            return Option(str(number), label, partial(self._list, child, back), remark=progress)
        remark = self.enrolment.names.get(child.thing, "✓") if child.is_done(self.enrolment) else ""
        return Option(
            str(split(child.thing)[1]), label, partial(self._walk, [child], back), remark=remark
        )

    def _tour(self, parts: Sequence[Part]) -> None:
        if not parts:
            self.wizard.tell("Set-up is done.")
            self.wizard.close()
            return
        part, onward = parts[0], partial(self._tour, parts[1:])
        begin = button("Begin", partial(self._walk, part.items, onward))
        buttons = (button("Done", self.wizard.close), button("Skip", onward), begin)
        title = (
            f"{part.label.capitalize()} ({len(self.parts) - len(parts) + 1} of {len(self.parts)})"
        )
        self._show(Prompt(title, (part.advice,), buttons))

    def _walk(self, items: Sequence[Item], then: Callable[[], None]) -> None:
        if not items:
            then()
            return
        item, onward = items[0], partial(self._walk, items[1:], then)
        again = partial(self._walk, items, then)
        exits = Exits(
            stop=then,
            skip=onward,
            taken=partial(self._ask_name, item, then, onward),
            forget=partial(self._ask_to_forget, item.label, [item], again, onward),
        )
        self.wizard.show(STEPS[item.sort](self, item, exits))

    def _ask_name(self, item: Item, stop: Job, onward: Job, node: str) -> None:
        """Of a piece, when there is a name to be had: its seat's, or one typed in a terminal."""
        seat = split(self.enrolment.nodes.get(node, ""))[1]
        known = self.enrolment.names.get(item.thing, "")
        view = self.wizard.table.view
        seats = view.seat(seat).name if seat and view.seat(seat).named else ""
        offered = seats if seats != known else ""
        if item.thing not in PIECE.things or not (offered or self.wizard.on_change):
            onward()
            return

        def name(text: str) -> None:
            if text:
                self.enrol(changes.with_name(self.enrolment, item.thing, text))
                self.wizard.tell(f"{item.label.capitalize()} is {text}.")
            onward()

        lines = [f"It is {known} now."] if known else []
        lines.append(f"Call it {offered}?" if offered else "Type its name in the terminal.")
        yes = button("Yes", partial(name, offered)) if offered else None
        buttons = (button("Done", stop), button("No" if offered else "Skip", onward), yes)
        self._show(_Naming(f"Name {item.label}", tuple(lines), buttons, name))

    def _ask_to_forget(
        self, what: str, items: Sequence[Item], no: Callable[[], None], then: Callable[[], None]
    ) -> None:
        def forget() -> None:
            self.enrol(changes.without(self.enrolment, items))
            self.wizard.tell(f"Forgot {what}.")
            then()

        # Not the button that led here, so that a double press forgets nothing.
        buttons = (button("No", no), button("Yes", forget), None)
        self._show(Prompt(f"Forget {what}?", ("You can set up again at any time.",), buttons))

    def _show(self, page: Prompt) -> None:
        self.wizard.take_news()
        self.wizard.show(page)


class _Naming(Prompt):
    wants_text = True

    def __init__(
        self, title: str, lines: tuple[str, ...], buttons: Buttons, name: Callable[[str], None]
    ) -> None:
        super().__init__(title, lines, buttons)
        self._name = name

    def type(self, text: str) -> None:
        self._name(tidy_name(text))
