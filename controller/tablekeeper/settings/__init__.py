"""Reading `table.toml` strictly. Each layer and each game declares its own settings."""

import tablekeeper.api  # noqa: F401 - first, until `section` is gone
