"""Opens the Pi's pins. A real table never falls back to mock ones."""

import contextlib
import os
import struct
import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from tablekeeper.devices.findings import PartError

#: The header's chip on a Pi 5, a Pi 4, and a Pi 3 or Zero 2 W. Its number moves between kernels.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")

_CHIP_INFO = struct.Struct("32s32sI")  # struct gpiochip_info: name, label, lines
_GET_CHIP_INFO = 0x8044B401


class NoPins(PartError):
    """A part was not tried, because no pin at all could be opened."""


def open_pins(backend: str) -> Any:
    """A gpiozero pin factory for the `[gpio] backend` setting."""
    chip = header_chip(chip_labels())
    problems = []
    for name, opener in _BACKENDS.items():
        if backend in ("auto", name):
            try:
                with _scratch_folder():
                    return opener(chip)
            except Exception as error:  # each back end has its own kinds, some of them bare
                problems.append(f"{name}: {error}")
    raise PartError(
        f"The GPIO pins cannot be opened ({'; '.join(problems)}).",
        "Install python3-lgpio, or use --virtual for a table on screen.",
    )


def open_pin(kind: Any, factory: Any, name: str, pin: int, **options: object) -> Any:
    """A gpiozero device of that `kind`. An error says which pin, in place of the back end's."""
    if factory is None:  # gpiozero would choose a back end by itself
        raise NoPins("The GPIO pins are not open.", "First fix what failed above.")
    try:
        return kind(pin, pin_factory=factory, **options)
    except Exception as error:
        raise PartError(
            f"GPIO {pin}, for {name}, cannot be used ({error}).",
            "Stop the program that has it, such as the tablekeeper service, "
            "or choose another pin under [pins].",
        ) from None


def release(device: Any) -> None:
    """Close a gpiozero device, as the daemon stops.

    lgpio claims a line once more as it closes, and now and then finds it busy with its own alert.
    The kernel frees it anyway when the process ends, and the rest of the stopping must go on.
    """
    with contextlib.suppress(Exception):
        device.close()


def chip_labels(devices: Path = Path("/dev")) -> dict[int, str]:
    labels = {}
    for path in devices.glob("gpiochip*"):
        try:
            labels[int(path.name.removeprefix("gpiochip"))] = _label(path)
        except PermissionError:
            raise PartError(
                f"{path} may not be opened.", "Add this user to the gpio group, or use --virtual."
            ) from None
        except (OSError, ValueError):
            continue
    return labels


def header_chip(labels: Mapping[int, str]) -> int:
    for chip, label in sorted(labels.items()):
        if label in HEADER_LABELS:
            return chip
    raise PartError(
        "This machine has no Raspberry Pi GPIO.", "Use --virtual for a table on screen."
    )


def _label(path: Path) -> str:
    import fcntl

    fd = os.open(path, os.O_RDONLY)
    try:
        info = fcntl.ioctl(fd, _GET_CHIP_INFO, bytes(_CHIP_INFO.size))
    finally:
        os.close(fd)
    label: bytes = _CHIP_INFO.unpack(info)[1]
    return label.rstrip(b"\0").decode(errors="replace")


@contextlib.contextmanager
def _scratch_folder() -> Iterator[None]:
    """lgpio opens a pipe in the working directory as it is imported, and fails if it may not."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield


def _lgpio(chip: int) -> Any:
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)


def _rpigpio(chip: int) -> Any:
    os.environ.setdefault("RPI_LGPIO_CHIP", str(chip))  # read by rpi-lgpio; RPi.GPIO ignores it
    from gpiozero.pins.rpigpio import RPiGPIOFactory

    return RPiGPIOFactory()


_BACKENDS: dict[str, Callable[[int], Any]] = {"lgpio": _lgpio, "rpigpio": _rpigpio}
