"""The parts of a summary. They hold plain text and numbers, and say nothing of how they are drawn."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    title: str
    columns: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Bars:
    title: str
    bars: dict[str, float]


@dataclass(frozen=True)
class Curve:
    """A line of (x, y) points, with a band from `low` to `high` around each y. `top` fixes the upper end of y."""

    title: str
    across: str
    x: list[float]
    y: list[float]
    low: list[float]
    high: list[float]
    top: float | None = None


@dataclass(frozen=True)
class Chart:
    """A level from the side, as polygons with their materials, and labelled spots on it."""

    title: str
    width: float
    height: float
    shapes: list[tuple[str, tuple[tuple[float, float], ...]]]
    spots: list[tuple[float, float, str]]


Part = Table | Bars | Curve | Chart


@dataclass(frozen=True)
class Summary:
    title: str
    lines: list[str]
    parts: list[Part]


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def clock(seconds: float | None) -> str:
    return "-" if seconds is None else "{}:{:02}".format(*divmod(round(seconds), 60))
