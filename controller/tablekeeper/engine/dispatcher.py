"""Going away: import Refusal from the engine."""

from tablekeeper.engine.router import Refusal

__all__ = ["Refusal"]
