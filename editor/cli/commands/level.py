"""`trisoul level`."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path

from game.app.command import FINE, Arguments, CliCommand, print_json, project_of
from game.loading.checks.levels import placement_problems, reference_problems
from game.loading.problems import BadInput, suggest
from game.loading.tiled.reader import parse_map
from game.schema.content import Content


def _run(args: Arguments) -> int:
    project = project_of(args)
    cache = project.level_cache
    path = cache.paths().get(args.path) or Path(args.path).resolve()
    if not path.is_file():
        raise BadInput(f"There is no level or map file {args.path!r}. {suggest(args.path, cache.paths())}")
    parsed = parse_map(path, cache.display_path(path), project.registry)
    level = parsed.level
    sources = project.read()
    content = Content(sources.documents, {}, sources.levels | {path.stem: level}, project.registry)
    problems = [
        *parsed.problems,
        *placement_problems(level, level.file, parsed.has_spawn),
        *reference_problems(level, level.file, content),
    ]
    report = {
        "file": level.file,
        "width": int(level.width),
        "height": int(level.height),
        "tile_layers": parsed.tile_layers,
        "image_layers": parsed.image_layers,
        "tiles": parsed.tiles,
        "objects": parsed.objects,
        "spawn": level.spawn if parsed.has_spawn else None,
        "shapes": dict(Counter(shape.material for shape in level.shapes)),
        "things": dict(Counter(obj.props.type for obj in level.objects)),
    }
    if args.json:
        print_json(report | {"problems": [asdict(problem) for problem in problems]})
        return FINE
    for key, value in report.items():
        shown = ", ".join(f"{count} {kind}" for kind, count in value.items()) if isinstance(value, dict) else value
        print(f"{key.replace('_', ' ')}: {'none' if shown in (None, '') else shown}")
    for problem in problems:
        print(problem)
    return FINE


COMMAND = CliCommand(
    "level",
    "Show what a Tiled map holds and what the game makes of it.",
    _run,
    lambda parser: parser.add_argument("path", metavar="PATH", help="a map file, or a level's id"),
    json=True,
)
