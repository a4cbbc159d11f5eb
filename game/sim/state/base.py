"""The base classes of the state's structs."""

from typing import ClassVar

from msgspec import Struct

NEVER = -1_000_000  # The time of something that has not happened.


class Record(Struct, array_like=True, gc=False):
    stored_as: ClassVar[str]


class Component(Record):
    """State that a definition keeps in the room. A subclass gives its stored name as its `tag`."""
