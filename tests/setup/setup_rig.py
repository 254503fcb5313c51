"""A virtual table with its service menu, in virtual time."""

from tablekeeper.devices.readings import Health, KeyPress, Tap
from tablekeeper.engine.commands.daemon import Enrol
from tablekeeper.maintenance.service_menu import ServiceMenu
from tablekeeper.sensing.enrolment import Enrolment
from tests.rig import Rig


class Phones:
    def __init__(self, on=False):
        self.on = on
        self.codes_shown = 0

    def turn_on(self):
        self.on = True
        self.codes_shown += 1

    def turn_off(self):
        self.on = False


class SetupRig(Rig):
    """With `new`, nothing is enrolled, as on a real table's first boot."""

    def __init__(self, new=False, phones_on=False, **rig):
        super().__init__(**rig)
        self.fitted = self.enrolment
        self.phones = Phones(phones_on)
        self.power_offs = []
        if new:
            self.enrol(Enrolment())
        self._attach(self.table)
        self.hands.on_boot.append(self._attach)

    def _attach(self, table):
        self.service_menu = ServiceMenu(table, self.phones, self.power_offs.append)

    def enrol(self, enrolment):
        self.table.submit(Enrol(enrolment))
        self.clock.advance(0.5)

    def set_up(self, part=""):
        self.service_menu.set_up(part)
        return self

    def hold_menu(self, seconds=2):
        self.hands.hold("menu", True)
        self.clock.advance(seconds)
        self.hands.hold("menu", False)
        return self.play("wait 0.5")

    def lay(self, seat, *uids):
        """Put just these tags on a pad."""
        self.hands.nodes[f"seat-{seat}"].set_tags(uids)
        return self.play("wait 0.5")

    def plug_usb(self, *devices):
        for device in devices:
            self.table.read(Health(device, None))
        return self

    def usb_key(self, device, key):
        self.table.read(KeyPress(device, key, self.clock.now()))
        return self.play("wait 0.5")

    def usb_tap(self, device, uid):
        self.table.read(Tap(device, uid, self.clock.now()))
        return self.play("wait 0.5")

    def choose(self, label):
        """By the table buttons alone: a labelled button, or a row of the list."""
        poster = self.view.poster
        if label in poster.buttons:
            return self.play(f"press {('menu', 'roll', 'glass')[poster.buttons.index(label)]}")
        row = [its for _, its, _ in poster.rows].index(label)
        return self.play("press roll;" * ((row - poster.cursor) % len(poster.rows)) + "press glass")

    @property
    def enrolment(self):
        return self.table.sensing.enrolment

    @property
    def title(self):
        return self.view.poster and self.view.poster.title

    @property
    def words(self):
        return " ".join(self.view.poster.lines)
