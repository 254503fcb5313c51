from tablekeeper.testing import random_move as next_line  # noqa: F401
