"""The tables and charts that a summary is made of, as data with no drawing code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from editor.analysis.fights.fight import TileCoord
from editor.analysis.fights.fight_stats import wilson_interval
from editor.analysis.runs import OpenableRun
from editor.documents.messages import message
from game.language import N_
from game.schema.level import Level


@dataclass(frozen=True)
class SummaryTable:
    title: str
    columns: list[str]
    rows: list[list[str]]
    runs: Sequence[OpenableRun | None] = ()  # The run behind each row, for the editor to open.


@dataclass(frozen=True)
class BarChart:
    title: str
    bars: dict[str, float]


@dataclass(frozen=True)
class LineChart:
    """A line of (x, y) points, with a band from `low` to `high` around each y. `top` fixes the upper end of y."""

    title: str
    x_label: str
    x: list[float]
    y: list[float]
    low: list[float]
    high: list[float]
    top: float | None = None


@dataclass(frozen=True)
class TileCountMap:
    """A level from the side, with a count in each tile: of deaths, or with `is_safe` of phases in which it is safe."""

    title: str
    name: str
    level: Level
    counts: Mapping[TileCoord, int]
    is_safe: bool = False

    def markers(self) -> list[tuple[float, float, float, int]]:
        """The centre, radius in tiles and count of each tile's marker. A marker's area grows with its count."""
        most = max(4, *self.counts.values())
        return [
            (x + 0.5, y + 0.5, 0.3 + 0.7 * (count / most) ** 0.5, count)
            for (x, y), count in sorted(self.counts.items())
        ]


SummaryPart = SummaryTable | BarChart | LineChart | TileCountMap


@dataclass(frozen=True)
class Summary:
    title: str
    lines: list[str]
    parts: list[SummaryPart]


def headings(*marked: str) -> list[str]:
    return [message(each) for each in marked]


def format_percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def format_rate(wins: int, runs: int) -> str:
    """A win rate with its 95% interval."""
    rate, low, high = map(format_percent, (wins / max(1, runs), *wilson_interval(wins, runs)))
    return message(N_("{rate} ({low} to {high})"), rate=rate, low=low, high=high)


def format_time(seconds: float | None) -> str:
    return "-" if seconds is None else "{}:{:02}".format(*divmod(round(seconds), 60))
