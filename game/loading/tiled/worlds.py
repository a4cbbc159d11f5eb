"""Reads Tiled's .world files, which say where each map lies."""

import re
import warnings
from pathlib import Path, PureWindowsPath

import msgspec
from msgspec import Struct

from game.loading.files import read_text
from game.loading.problems import BadInput, Problem, suggest
from game.loading.tiled.formats import Pixels
from game.schema.level import Point

MAX_WARNINGS = 5  # Of maps that one world names in vain.


class _WorldMap(Struct, rename="camel"):
    file_name: str
    x: Pixels = 0.0
    y: Pixels = 0.0


class _WorldPattern(Struct, rename="camel"):
    """Places each map whose file's name matches, by the two numbers in that name."""

    regexp: str
    multiplier_x: Pixels = 1.0
    multiplier_y: Pixels = 1.0
    offset_x: Pixels = 0.0
    offset_y: Pixels = 0.0


class _World(Struct):
    maps: list[_WorldMap] = []
    patterns: list[_WorldPattern] = []


def read_worlds(root: Path, map_files: list[str]) -> tuple[dict[str, Point], list[Problem]]:
    """The top left of each map that a world in levels/ places, in pixels with y down, by the name of its file."""
    corners: dict[str, Point] = {}
    problems = []
    for path in sorted(path for path in (root / "levels").glob("[!.#~]*") if path.suffix.lower() == ".world"):
        file = f"levels/{path.name}"
        try:
            own = _corners(msgspec.json.decode(read_text(path, file), type=_World), map_files)
            corners = own | corners
            for name in [name for name in own if name not in map_files][:MAX_WARNINGS]:
                message = f"There is no map {name!r} in levels/. {suggest(name, map_files)}"
                problems.append(Problem(message, file=file, severity="warning"))
        except (BadInput, msgspec.DecodeError, re.error, ValueError, TypeError, RecursionError) as error:
            reason = error.problems[0].message if isinstance(error, BadInput) else f"{error}. Save it again from Tiled."
            problems.append(Problem(f"This world is not used: {reason}", file=file, severity="warning"))
    return corners, problems


def _corners(world: _World, map_files: list[str]) -> dict[str, Point]:
    corners = {}
    for pattern in world.patterns:
        for name in map_files:
            with warnings.catch_warnings(action="ignore"):  # Such as that [[ may mean something else one day.
                found = re.search(pattern.regexp, name)
            if found:
                column, row = map(int, found.groups())
                corners[name] = (
                    column * pattern.multiplier_x + pattern.offset_x,
                    row * pattern.multiplier_y + pattern.offset_y,
                )
    return corners | {PureWindowsPath(each.file_name).name: (each.x, each.y) for each in world.maps}
