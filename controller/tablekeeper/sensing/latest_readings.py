"""The former name of `DeviceStates`."""

from tablekeeper.devices.readings import Reading
from tablekeeper.devices.states import DeviceStates


class LatestReadings(DeviceStates):
    def watch(self, reading: Reading) -> bool:
        self.note(reading)
        return False
