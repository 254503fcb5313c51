"""The old name of `panel_rig`, until the OLED's tests and benchmark have moved."""

from tests.display.panel_rig import CONTROLLERS, challenged, lumas_frame, wired
from tests.display.panel_rig import PanelRig as Stand

__all__ = ["CONTROLLERS", "Stand", "challenged", "lumas_frame", "wired"]
