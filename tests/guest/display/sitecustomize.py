"""On the service's PYTHONPATH, this gives the guest a display: the model, behind luma's I2C.

What it shows is kept in /run/tablekeeper/display, at one bit a pixel.
"""

from pathlib import Path

from tablekeeper.app.config import configure
from tablekeeper.devices import hardware
from tablekeeper.virtual.panel import VirtualPanel

_FILE = Path("/run/tablekeeper/display")
_panel = VirtualPanel(configure({}).wiring.display)


def _keep_the_picture():
    _FILE.with_suffix(".new").write_bytes(_panel.pixels())
    _FILE.with_suffix(".new").replace(_FILE)


_panel.on_change = _keep_the_picture
hardware.open_display_bus = lambda _: _panel.open_bus()
