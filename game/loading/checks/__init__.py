"""Rules that span settings or files. Each module has a `check(content)` that yields problems."""
