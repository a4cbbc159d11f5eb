"""Rules that span settings or files. Each module has a `check(content)` that yields problems.

A module's `USES_NUMBERS_OF` has the starts of the keys of the files whose numbers bear on its result. It is not run
again when only other numbers have changed. One that leaves this out is always run.
"""
