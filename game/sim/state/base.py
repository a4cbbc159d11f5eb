"""The base classes of the state's structs."""

from typing import ClassVar

from msgspec import Struct
from typing_extensions import TypeVar

from game.schema.registry import Definition

NEVER = -1_000_000  # The time of something that has not happened.


class Record(Struct, array_like=True, gc=False):
    stored_as: ClassVar[str]


class Component(Record, Definition, tag=True):
    """State that a definition keeps in the room. It is stored under the name of its class, or the `tag` it gives."""

    definition_kind = "component"


class SavedComponent(Component):
    """State that lasts through rooms and deaths, and that a save keeps."""


# A snapshot's decoder fills this in with the components that the project's registry has.
C = TypeVar("C", bound=Component, default=Component)
