"""The old home of `api.section`, until its last importers have moved."""

from tablekeeper.api.section import HIDDEN, Secret, Section, is_integer, toml_key, toml_value
from tablekeeper.api.setting import BadSetting

__all__ = ["HIDDEN", "BadSetting", "Secret", "Section", "is_integer", "toml_key", "toml_value"]
