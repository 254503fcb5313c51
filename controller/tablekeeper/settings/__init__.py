"""Reading `table.toml` strictly. Each layer and each game declares its own settings."""
