"""The structs that make up a game's state. They hold keys and clocks, and no rules.

Recordings and exported scripts spell out each struct's `stored_as` or `tag`, and each field's name. A field whose
Python name differs from its stored one says so with `field(name=...)`.
"""
