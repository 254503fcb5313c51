from tablekeeper.devices.readings import KeyPress, Magnets, Tags


class Listener:
    """Sums up the readings in `self.log`."""

    def heard(self, kind):
        return [reading for reading in self.log if isinstance(reading, kind)]

    @property
    def keys(self):
        return "".join(press.key for press in self.heard(KeyPress))

    @property
    def pads(self):
        return [tags.uids for tags in self.heard(Tags)]

    @property
    def magnets(self):
        return [set(magnets.inputs) for magnets in self.heard(Magnets)]
