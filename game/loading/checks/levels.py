"""Checks that everything that a level names exists, and that no object starts inside a wall."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from game.loading.problems import Problem, UnknownName, suggest
from game.schema.content import Content
from game.schema.level import Level, LevelObject, Point, TerrainShape
from game.schema.memo import cache_by_identity
from game.schema.references import LISTERS, choices
from game.schema.settings import fields_of
from game.sim.objects.door import Door
from game.sim.objects.encounter import enemies_of

PROBE_HEIGHT = 0.5  # Tiles above the feet. Feet that were drawn a little into the floor are lifted out in play.

USES_NUMBERS_OF: tuple[str, ...] = ()


def check(content: Content) -> Iterator[Problem]:
    if not content.levels:
        yield Problem("There is no level to play. Save a Tiled map here.", file="levels")
    for name, level in content.levels.items():
        file = level.file or f"level {name}"
        yield from _cached_placement_problems(file, level)
        yield from reference_problems(level, file, content)
        yield from _encounter_problems(level, file)


def _encounter_problems(level: Level, file: str) -> Iterator[Problem]:
    for enemy in () if level.all("encounter") else level.all("enemy"):
        if enemy.props.wave:
            message = f"{enemy}: It has a wave, and the level has no encounter, so it never comes."
            yield Problem(message, file=file, severity="warning")
    for encounter in level.all("encounter"):
        if not enemies_of(encounter, level):
            message = f"{encounter}: It has no enemy. Give those near it a `wave` of 1 or more."
            yield Problem(message, file=file, severity="warning")


@cache_by_identity
def _cached_placement_problems(file: str, level: Level) -> list[Problem]:
    """Each move of a slider asks for these."""
    return placement_problems(level, file)


def reference_problems(level: Level, file: str, content: Content) -> Iterator[Problem]:
    """Reports names in a level's objects that do not exist. A file that is present but invalid counts as existing."""
    for obj in level.objects:
        for field, (value_type, _) in fields_of(type(obj.props), content.registry).items():
            if (kind := value_type.reference) in LISTERS and (name := getattr(obj.props, field)) is not None:
                known, key = _reference_targets(kind, name, content)
                yield from _problem_if_unknown(obj, "enemy kind" if kind == "enemy" else kind, name, known, key, file)
        if isinstance(door := obj.props, Door) and door.door and (destination := content.levels.get(door.level)):
            entrances = [entrance.place_name for entrance in destination.entrances]
            yield from _problem_if_unknown(obj, f"door in {door.level} named", door.door, entrances, "", file)


def _reference_targets(kind: str, name: str, content: Content) -> tuple[Collection[str], str]:
    """What a reference of this kind may name, and the key of the file that this name would be in."""
    if folder := {"enemy": "enemies.", "dialogue": "dialogue."}.get(kind):
        if folder + name in content.documents:  # The usual case, with no list of files to make.
            return (name,), folder + name
        return [key.removeprefix(folder) for key in content.documents if key.startswith(folder)], folder + name
    if kind == "boss":
        files = [key.split(".")[1] for key in content.documents if key.startswith("bosses.") and key.endswith(".boss")]
        return files, f"bosses.{name}.boss"
    if kind in ("item", "cutscene"):
        return content.documents.get(f"{kind}s", {}), f"{kind}s"
    return choices(content, kind, ""), f"levels.{name}" if kind == "level" else ""


def _problem_if_unknown(
    obj: LevelObject, what: str, name: str, known: Collection[str], key: str, file: str
) -> Iterator[Problem]:
    """Reports an unknown name. `key` is the missing file's, so that an unreadable file is reported only once."""
    if name not in known:
        problem = UnknownName if what == "needs" else Problem  # A plug-in may add the ability.
        severity: Any = "warning" if what in ("boss", "dialogue") else "error"  # A level plays without either.
        yield problem(f"{obj}: There is no {what} {name!r}. {suggest(name, known)}", key, file, None, severity)


def placement_problems(level: Level, file: str, has_spawn: bool = True) -> list[Problem]:
    """Reports objects in a wall or off the map, and duplicate door names."""
    objects = [obj for obj in level.objects if obj.props.needs_open_space]
    positions = [level.spawn, *((obj.x, obj.y) for obj in objects)]
    in_walls = _points_in_walls(level, positions)
    problems = []
    for obj, (x, y) in zip([None, *objects], positions, strict=True):
        outside = not (0 <= x <= level.width and y >= 0)
        if outside or (x, y) in in_walls:
            where = f"at ({x:g}, {y:g}) is {'outside the map' if outside else 'inside a wall'}. Move it into the open."
            if obj:
                problems.append(Problem(f"{obj}: The {obj.props.type} {where}", "", file, None, "warning"))
            elif has_spawn:
                problems.append(Problem(f"The object spawn {where}", file=file))
    doors = [door.name for door in level.all("door")]
    for index, door in enumerate(level.all("door")):
        if door.name and door.name in doors[:index]:
            problems.append(Problem(f"{door}: Another door has this name. Rename one.", "", file, None, "warning"))
    return problems


def _points_in_walls(level: Level, feet: list[Point]) -> set[Point]:
    by_row: dict[int, list[Point]] = {}
    for x, y in feet:
        by_row.setdefault(int(y + PROBE_HEIGHT), []).append((x, y))
    found = set()
    for shape in level.shapes:
        if shape.material == "solid":
            xs, ys = zip(*shape.points, strict=True)
            left, right = min(xs), max(xs)
            for row in range(max(0, int(min(ys))), int(min(max(ys), level.height)) + 1):
                for x, y in by_row.get(row, ()):
                    # A tiny offset, so that a point on the seam of two shapes is in one of them.
                    if left <= x < right and _contains(shape, x + 1e-7, y + PROBE_HEIGHT + 2e-7):
                        found.add((x, y))
    return found


def _contains(shape: TerrainShape, x: float, y: float) -> bool:
    edges = pairwise((*shape.points, shape.points[0]))
    return len({(b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]) for a, b in edges}) == 1
