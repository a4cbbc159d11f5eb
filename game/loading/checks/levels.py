"""What a level names exists, and nothing in it starts inside a wall."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import pairwise

from game.loading.problems import Problem, suggest
from game.schema.content import Content
from game.schema.level import Level, LevelObject, Point, TerrainShape
from game.schema.references import choices
from game.schema.settings import fields_of
from game.sim.objects.door import Door

WAIST = 0.5  # Tiles above the feet. Feet that were drawn a little into the floor are lifted out in play.


def check(content: Content) -> Iterator[Problem]:
    if not content.levels:
        yield Problem("There is no level to play. Save a Tiled map here.", file="levels")
    for name, level in content.levels.items():
        file = level.file or f"level {name}"
        yield from misplaced(level, file)
        yield from unknown_names(level, file, content)


def unknown_names(level: Level, file: str, content: Content) -> Iterator[Problem]:
    """Goes by the documents, so that a file with some other fault still counts as there."""
    for thing in level.objects:
        for field, (value_type, _) in fields_of(type(thing.props), content.registry).items():
            if (kind := value_type.reference) and (name := getattr(thing.props, field)) is not None:
                known, key = _named_by(kind, name, content)
                yield from _unknown(thing, "enemy kind" if kind == "enemy" else kind, name, known, key, file)
        if isinstance(door := thing.props, Door) and door.door and (there := content.levels.get(door.level)):
            entrances = [entrance.place_name for entrance in there.entrances]
            yield from _unknown(thing, f"door in {door.level} named", door.door, entrances, "", file)


def _named_by(kind: str, name: str, content: Content) -> tuple[Collection[str], str]:
    """What a reference of this kind may name, and the key of the file that this name would be in."""
    if kind == "enemy":
        files = [key.removeprefix("enemies.") for key in content.documents if key.startswith("enemies.")]
        return files, f"enemies.{name}"
    if kind in ("item", "cutscene"):
        return content.documents.get(f"{kind}s", {}), f"{kind}s"
    return choices(content, kind, ""), f"levels.{name}" if kind == "level" else ""


def _unknown(
    thing: LevelObject, what: str, name: str, known: Collection[str], key: str, file: str
) -> Iterator[Problem]:
    """`key` is that of the missing file, so that one which is only unreadable is reported once, as that."""
    if name not in known:
        yield Problem(f"{_label(thing)}: There is no {what} {name!r}. {suggest(name, known)}", key, file)


def _label(thing: LevelObject) -> str:
    return f"object {thing.id} {thing.name!r}" if thing.name else f"object {thing.id}"


@lru_cache(maxsize=256)
def misplaced(level: Level, file: str, has_spawn: bool = True) -> list[Problem]:
    """Kept, because every move of a slider runs the checks."""
    starters = [thing for thing in level.objects if thing.props.needs_open_space]
    places = [level.spawn, *((thing.x, thing.y) for thing in starters)]
    walled = _walled(level, places)
    problems = []
    for thing, (x, y) in zip([None, *starters], places, strict=True):
        outside = not (0 <= x <= level.width and y >= 0)
        if outside or (x, y) in walled:
            where = f"at ({x:g}, {y:g}) is {'outside the map' if outside else 'inside a wall'}. Move it into the open."
            if thing:
                problems.append(Problem(f"{_label(thing)}: The {thing.props.type} {where}", "", file, None, "warning"))
            elif has_spawn:
                problems.append(Problem(f"The object spawn {where}", file=file))
    doors = [door.name for door in level.all("door")]
    for index, door in enumerate(level.all("door")):
        if door.name and door.name in doors[:index]:
            problems.append(
                Problem(f"{_label(door)}: Another door has this name. Rename one.", "", file, None, "warning")
            )
    return problems


def _walled(level: Level, feet: list[Point]) -> set[Point]:
    by_row: dict[int, list[Point]] = {}
    for x, y in feet:
        by_row.setdefault(int(y + WAIST), []).append((x, y))
    found = set()
    for shape in level.shapes:
        if shape.material == "solid":
            xs, ys = zip(*shape.points, strict=True)
            left, right = min(xs), max(xs)
            for row in range(max(0, int(min(ys))), int(min(max(ys), level.height)) + 1):
                for x, y in by_row.get(row, ()):
                    # A hair off, so that a point on the seam of two shapes is in one of them.
                    if left <= x < right and _holds(shape, x + 1e-7, y + WAIST + 2e-7):
                        found.add((x, y))
    return found


def _holds(shape: TerrainShape, x: float, y: float) -> bool:
    edges = pairwise((*shape.points, shape.points[0]))
    return len({(b[0] - a[0]) * (y - a[1]) > (b[1] - a[1]) * (x - a[0]) for a, b in edges}) == 1
