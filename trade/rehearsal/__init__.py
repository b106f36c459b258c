"""One voyage in a TOML file, played without a database. docs/rehearsals.md has the format."""
