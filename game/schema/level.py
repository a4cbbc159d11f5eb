"""A level as the game knows it, in tiles with y up, whatever file it came from."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from game.schema.registry import Registered

Point = tuple[float, float]
Material = Literal["solid", "one_way", "water", "hazard"]


@dataclass(frozen=True, slots=True)
class TerrainShape:
    """A convex piece of fixed geometry. If it is `drawn_by_map`, the map's own images show it."""

    material: Material
    points: tuple[Point, ...]
    drawn_by_map: Annotated[bool, Field(alias="tiled")] = False


@dataclass(frozen=True, slots=True)
class LevelObject:
    """An object that takes part in play. (x, y) is its bottom middle, and `props` is its class with its properties."""

    id: int
    name: str
    props: Annotated[Any, Registered("level_object"), Field(alias="role")]
    x: float
    y: float
    width: float = 0.0
    height: float = 0.0
    route: tuple[Point, ...] = ()

    def __str__(self) -> str:
        return f"object {self.id} {self.name!r}" if self.name else f"object {self.id}"

    @property
    def rect(self) -> tuple[float, float, float, float]:
        return self.x - self.width / 2, self.y, self.x + self.width / 2, self.y + self.height

    @property
    def place_name(self) -> str:
        """What a door or a save calls it."""
        return self.name or str(self.id)


class BossStart(NamedTuple):
    """Where a level has a boss."""

    kind: str
    x: float
    y: float
    object_id: int = 0


@dataclass(frozen=True, slots=True)
class ImageRegion:
    """A part of an image file. It is flipped in its diagonal first, and then in x and in y."""

    image: str
    rect: tuple[int, int, int, int]  # Left, top, width and height, in pixels.
    transparent_colour: str = ""  # Empty if the image has none.
    flip_diagonal: bool = False
    flip_x: bool = False
    flip_y: bool = False
    is_smooth: bool = False  # Whether its pixels are blended when it is scaled.


@dataclass(frozen=True, slots=True)
class PlacedImage:
    """An image placed in a level. (x, y) is its centre, and `angle` is in degrees, clockwise."""

    region: ImageRegion
    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0
    opacity: float = 1.0
    frames: tuple[tuple[ImageRegion, float], ...] = ()  # Of an animated tile, each with its seconds.


@dataclass(frozen=True, slots=True)
class TileGrid:
    """Tile numbers, row by row from the top, with 0 for an empty cell."""

    left: float
    top: float
    columns: int
    cells: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MapLayer:
    """One layer of a map's own images. `tiles` has each tile number's image, from its cell's lower left corner."""

    images: tuple[PlacedImage, ...] = ()
    grids: tuple[TileGrid, ...] = ()
    tiles: dict[int, PlacedImage] = field(default_factory=dict)
    tint: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)
    parallax: Point = (1.0, 1.0)
    anchor: Point = (0.0, 0.0)  # With the camera here, parallax moves nothing.
    repeats: tuple[bool, bool] = (False, False)
    front: bool = False


@dataclass(frozen=True, eq=False)
class Level:
    """A level. Levels are compared by identity, so that data derived from one can be cached.

    `digest` differs between versions that play differently, and ignores the images. An alias is the name under which
    recordings store a field.
    """

    digest: str
    width: float
    height: float
    spawn: Point
    shapes: tuple[TerrainShape, ...]
    objects: Annotated[tuple[LevelObject, ...], Field(alias="things")]
    map_layers: Annotated[tuple[MapLayer, ...], Field(alias="backdrops")] = ()
    background: tuple[float, ...] | None = None  # Red, green, blue and alpha, from 0 to 1.
    file: str = ""  # As messages name it.
    world_position: Point | None = None  # Of its lower left corner, in tiles, if a Tiled world places it.

    @cached_property
    def by_class_and_name(self) -> dict[tuple[str, str | None], list[LevelObject]]:
        """The objects with each class and name. Under the name None are all those of the class."""
        found: dict[tuple[str, str | None], list[LevelObject]] = {}
        for obj in self.objects:
            for name in (None, obj.name):
                found.setdefault((obj.props.type, name), []).append(obj)
        return found

    @cached_property
    def by_id(self) -> dict[int, LevelObject]:
        return {obj.id: obj for obj in self.objects}

    @cached_property
    def with_hook(self) -> dict[str, list[LevelObject]]:
        """For each method of `ObjectProps`, the objects that have use for it, so that a tick calls no others."""
        found: dict[str, list[LevelObject]] = {}
        for obj in self.objects:
            for hook in obj.props.hooks():
                found.setdefault(hook, []).append(obj)
        return found

    @cached_property
    def entrances(self) -> list[LevelObject]:
        """The objects at which the player can enter the level: doors, and then save points."""
        return sorted((obj for obj in self.objects if obj.props.is_entrance), key=lambda obj: obj.props.type)

    def entrance(self, name: str) -> LevelObject | None:
        """The entrance with this name or id."""
        return next((obj for obj in self.entrances if name and name in (obj.name, str(obj.id))), None)

    def all(self, kind: str) -> list[LevelObject]:
        """The objects of one class, such as "door"."""
        return self.by_class_and_name.get((kind, None), [])

    def all_named(self, name: str) -> list[LevelObject]:
        return [obj for obj in self.objects if obj.name == name]

    def named(self, kind: str, name: str) -> LevelObject | None:
        return next(iter(self.by_class_and_name.get((kind, name), ())), None)
