"""Going away: import these from `devices.serial_port`."""

from tablekeeper.devices.serial_port import Port, PortFinder, SerialPorts, open_serial

__all__ = ["Port", "PortFinder", "SerialPorts", "open_serial"]
