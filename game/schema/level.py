"""A level as the game knows it, in tiles with y up, whatever file it came from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Discriminator

from game.schema.objects import Role

Point = tuple[float, float]
Material = Literal["solid", "one_way", "water", "hazard"]


@dataclass(frozen=True, slots=True)
class Shape:
    """A convex piece of fixed geometry."""

    material: Material
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Thing:
    """An object with a part in play. (x, y) is its bottom middle."""

    id: int
    name: str
    role: Annotated[Role, Discriminator("type")]
    x: float
    y: float
    width: float = 0.0
    height: float = 0.0
    route: tuple[Point, ...] = ()


@dataclass(frozen=True, eq=False)
class Level:
    """Compared by identity, so that what is worked out from one can be cached. `digest` tells versions apart."""

    digest: str
    width: float
    height: float
    spawn: Point
    shapes: tuple[Shape, ...]
    things: tuple[Thing, ...]

    @cached_property
    def _by_class(self) -> dict[str, list[Thing]]:
        found: dict[str, list[Thing]] = {}
        for thing in self.things:
            found.setdefault(thing.role.type, []).append(thing)
        return found

    @cached_property
    def by_id(self) -> dict[int, Thing]:
        return {thing.id: thing for thing in self.things}

    def all(self, kind: str) -> list[Thing]:
        """The things of one class, such as "door"."""
        return self._by_class.get(kind, [])

    def named(self, kind: str, name: str) -> Thing | None:
        return next((thing for thing in self.all(kind) if thing.name == name), None)
