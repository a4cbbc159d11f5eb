"""The helpers and types with which tunables are declared: tables, limits, units and references."""

from dataclasses import MISSING, dataclass, field, fields
from functools import lru_cache
from typing import Annotated, Any, TypeVar, cast, dataclass_transform, get_args

from pydantic import ConfigDict, GetCoreSchemaHandler, StringConstraints, with_config

T = TypeVar("T")

TICK_RATE = 60
DT = 1 / TICK_RATE


@lru_cache(maxsize=4096)  # A tick asks a dozen times, and a look-up costs less than a call.
def ticks(seconds: float) -> int:
    """The nearest whole number of ticks."""
    return int(seconds * TICK_RATE + 0.5)


def about(text: str, *, default: Any = MISSING, default_factory: Any = MISSING) -> Any:
    """Declares a setting with its help text. A setting with a default may be left out of its file."""
    return field(default=default, default_factory=default_factory, metadata={"description": text})


def retired(successor: str) -> Any:
    """Declares an optional setting that only older files have. The editor does not offer to add it."""
    return field(default=None, metadata={"description": f"The older spelling of `{successor}`.", "retired": True})


def refuse_assignment(self: object, name: str, value: object) -> None:
    """The `__setattr__` of settings and definitions, which are shared by every game and are in no snapshot."""
    raise AttributeError(f"{type(self).__name__}.{name} cannot be set in play. Keep what changes in a Component.")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(about,))
def table(cls: type[T]) -> type[T]:
    """Declares a TOML table: immutable, strictly typed, with no unknown keys."""
    strict = with_config(ConfigDict(extra="forbid", strict=True, allow_inf_nan=False))
    declared: Any = dataclass(frozen=True, slots=True, kw_only=True)(cls)
    declared.__setattr__ = refuse_assignment
    return cast(type[T], strict(declared))


@dataclass(frozen=True)
class Limits:
    """A number's hard limits and unit. A slider ends at `usual`, if given; typing goes on to `high`."""

    low: float
    high: float
    unit: str = ""
    usual: float | None = None

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return {**handler(source), "ge": self.low, "le": self.high}

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return handler(schema) | ({"unit": self.unit} if self.unit else {})


def unused(kind: type[T]) -> T:
    """A table of numbers with each at its lower limit. It stands for the table of a mechanic that a game lacks."""
    limits = {each.name: get_args(each.type) for each in fields(cast(Any, kind))}
    return kind(**{name: number(limit.low) for name, (number, limit, *_) in limits.items()})


@dataclass(frozen=True)
class Ref:
    """Marks text that names something else in the content. `references.py` lists the kinds."""

    kind: str


@dataclass(frozen=True)
class Syntax:
    """Marks text that is parsed: a `condition`, or a list of `actions`."""

    kind: str


@dataclass(frozen=True)
class Shown:
    """Marks text that a player reads. `trisoul translate` extracts it, and `trisoul check` looks for its letters."""


Seconds = Annotated[float, Limits(0, 600, "s", usual=3)]
ShortSeconds = Annotated[float, Limits(0, 10, "s", usual=0.6)]
Speed = Annotated[float, Limits(0, 60, "tiles/s")]
Velocity = Annotated[float, Limits(-60, 60, "tiles/s")]
Gravity = Annotated[float, Limits(0, 200, "tiles/s²", usual=100)]
Distance = Annotated[float, Limits(0, 200, "tiles", usual=30)]
SmallDistance = Annotated[float, Limits(0, 1, "tiles")]
Size = Annotated[float, Limits(0.1, 100, "tiles", usual=8)]
Offset = Annotated[float, Limits(-100, 100, "tiles", usual=8)]
Angle = Annotated[float, Limits(-360, 360, "°")]
Factor = Annotated[float, Limits(0, 20, "×", usual=4)]
Fraction = Annotated[float, Limits(0, 1)]
Points = Annotated[int, Limits(0, 100_000, "points", usual=100)]
Damage = Annotated[int, Limits(1, 100_000, "HP", usual=40)]
Health = Annotated[int, Limits(1, 100_000, "HP", usual=200)]
Count = Annotated[int, Limits(1, 100, usual=12)]

ShownText = Annotated[str, Shown()]
Id = Annotated[str, StringConstraints(pattern=r"^[\w-]+$")]
COLOUR_PATTERN = r"^#[0-9a-fA-F]{6}$"
COLOUR = StringConstraints(pattern=COLOUR_PATTERN)
Colour = Annotated[str, COLOUR]


@table
class Box:
    """A box that goes with an actor and turns with it."""

    x: Offset = about("Its middle, in front of the feet.", default=0.0)
    y: Offset = about("Its middle, above the feet.", default=0.0)
    width: Size = about("Its width.")
    height: Size = about("Its height.")


@table
class BodySize:
    """The box that an actor collides and is hit with."""

    width: Annotated[float, Limits(0.1, 12, "tiles", usual=5)] = about("The body's width.")
    height: Annotated[float, Limits(0.1, 12, "tiles", usual=5)] = about("The body's height.")
