"""A level as the game knows it, in tiles with y up, whatever file it came from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Discriminator

from game.schema.objects import Role

Point = tuple[float, float]
Material = Literal["solid", "one_way", "water", "hazard"]


@dataclass(frozen=True, slots=True)
class Shape:
    """A convex piece of fixed geometry. One that is `tiled` is shown by the map's own pictures."""

    material: Material
    points: tuple[Point, ...]
    tiled: bool = False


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


@dataclass(frozen=True, slots=True)
class Look:
    """A part of an image file. It is mirrored in its diagonal first, and then across and down."""

    image: str
    region: tuple[int, int, int, int]  # Left, top, width and height, in pixels.
    clear: str = ""  # A colour that counts as transparent.
    diagonal: bool = False
    across: bool = False
    down: bool = False


@dataclass(frozen=True, slots=True)
class Stamp:
    """A picture in its place. (x, y) is its middle."""

    look: Look
    x: float
    y: float
    width: float
    height: float
    clockwise: float = 0.0
    opacity: float = 1.0


@dataclass(frozen=True, slots=True)
class Grid:
    """Tile numbers, row by row from the top, with 0 for an empty cell."""

    left: float
    top: float
    columns: int
    cells: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Backdrop:
    """One layer of a map's own pictures. `tiles` has each tile number's stamp, from its cell's lower left corner."""

    stamps: tuple[Stamp, ...] = ()
    grids: tuple[Grid, ...] = ()
    tiles: dict[int, Stamp] = field(default_factory=dict)
    tint: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    parallax: Point = (1.0, 1.0)
    anchor: Point = (0.0, 0.0)  # With the camera here, parallax moves nothing.
    repeats: tuple[bool, bool] = (False, False)
    front: bool = False


@dataclass(frozen=True, eq=False)
class Level:
    """Compared by identity, so that what is worked out from one can be cached.

    `digest` tells apart versions that play differently; a change of pictures leaves it as it was.
    """

    digest: str
    width: float
    height: float
    spawn: Point
    shapes: tuple[Shape, ...]
    things: tuple[Thing, ...]
    backdrops: tuple[Backdrop, ...] = ()
    background: tuple[float, ...] | None = None  # Red, green, blue and alpha, from 0 to 1.
    file: str = ""  # As messages name it.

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
