"""Rules that span settings or files. Each module has a `check(content)` that yields problems.

A module's `USES_FILES` has the starts of the keys of the files and levels that bear on its result, and its
`USES_NUMBERS_OF` those of the files whose numbers do. It is run again only when one of those has changed. Each stands
for every file if it is left out.
"""
