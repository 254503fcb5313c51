"""`tablekeeper flash`."""

import argparse
import glob
import os
import sys
from pathlib import Path

from tablekeeper.app.config import add_config_flag, find_config
from tablekeeper.cli.control_client import add_data_flag, borrowed_ports
from tablekeeper.devices.nodes.loader import INSTALL_MICROPYTHON, FindPorts, blank_picos, load
from tablekeeper.devices.serial_port import PortFinder
from tablekeeper.errors import BadInput, CheckFailed, quoted
from tablekeeper_node.protocol import VERSION


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ports", nargs="*", metavar="PORT", help="serial ports to load (default: every Pico)"
    )
    add_config_flag(parser)
    add_data_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    if os.name != "posix":
        raise CheckFailed("tablekeeper flash needs Linux or macOS. Run it on the Pi.")
    config = find_config(arguments.config)
    named = _named_ports(arguments.ports)
    finder = PortFinder(
        (*map(glob.escape, named), *config.wiring.node_ports), config.wiring.claimed_ports
    )
    ports = named or finder.find()
    blank = 0 if named else blank_picos()
    if not ports and not blank:
        advice = "Plug one in with a cable that carries data. A new Pico needs MicroPython first."
        raise CheckFailed(f"No Pico was found. {advice} {INSTALL_MICROPYTHON}")
    with borrowed_ports(arguments.data):
        loaded = [_flash(port, finder.find) for port in ports]
    if blank:
        subject = "A Pico has" if blank == 1 else f"{blank} Picos have"
        raise CheckFailed(f"{subject} no MicroPython yet. {INSTALL_MICROPYTHON}")
    return 0 if all(loaded) else 1


def _named_ports(names: list[str]) -> list[str]:
    for name in names:
        if not os.path.exists(name) or not Path(name).is_char_device():  # noqa: PTH110
            fix = "Leave it out to load every Pico."
            raise BadInput(f"{quoted(name, 200)} is not a serial port. {fix}")
    return list({Path(name).resolve(): name for name in names}.values())


def _flash(port: str, find: FindPorts) -> bool:
    """One Pico's trouble does not keep the firmware from the rest."""
    print(f"Loading {port} ...", flush=True)
    try:
        node_id, kept = load(port, find)
    except CheckFailed as problem:
        print(problem, file=sys.stderr)
        return False
    if kept:
        print(f"It held another program's main.py, which is kept on it as {kept}.")
    print(f"Node {node_id} runs firmware {VERSION}.", flush=True)
    return True
