"""`trisoul level`."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path

from game.app.command import FINE, Arguments, Command, print_json, project_of
from game.loading.checks.levels import misplaced, unknown_names
from game.loading.problems import BadInput, suggest
from game.loading.tiled.reader import survey
from game.schema.content import Content


def _run(args: Arguments) -> int:
    project = project_of(args)
    shelf = project.shelf
    path = shelf.paths().get(args.path) or Path(args.path).resolve()
    if not path.is_file():
        raise BadInput(f"There is no level or map file {args.path!r}. {suggest(args.path, shelf.paths())}")
    found = survey(path, shelf.shown(path), project.registry)
    level, sources = found.level, project.read()
    content = Content(sources.documents, {}, sources.levels | {path.stem: level}, project.registry)
    problems = [
        *found.problems,
        *misplaced(level, level.file, found.has_spawn),
        *unknown_names(level, level.file, content),
    ]
    facts = {
        "file": level.file,
        "width": int(level.width),
        "height": int(level.height),
        "tile_layers": found.tile_layers,
        "image_layers": found.image_layers,
        "tiles": found.tiles,
        "objects": found.objects,
        "spawn": level.spawn if found.has_spawn else None,
        "shapes": dict(Counter(shape.material for shape in level.shapes)),
        "things": dict(Counter(thing.props.type for thing in level.objects)),
    }
    if args.json:
        print_json(facts | {"problems": [asdict(problem) for problem in problems]})
        return FINE
    for key, value in facts.items():
        shown = ", ".join(f"{count} {kind}" for kind, count in value.items()) if isinstance(value, dict) else value
        print(f"{key.replace('_', ' ')}: {'none' if shown in (None, '') else shown}")
    for problem in problems:
        print(problem)
    return FINE


COMMAND = Command(
    "level",
    "Show what a Tiled map holds and what the game makes of it.",
    _run,
    lambda parser: parser.add_argument("path", metavar="PATH", help="a map file, or a level's id"),
    json=True,
)
