"""How long a large map takes from its save to its first tick, and what it costs to find that no level has changed."""

import json
import random
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

from benchmarks import Measurement, scratch_project, seconds
from game.loading.project import Project
from game.session.game import Game
from game.sim.intent import NO_INPUT

WIDTH, HEIGHT = 500, 200
TILE = 16
KINDS = 16
Filled = Callable[[int, int], bool]


def caves(x: int, y: int) -> bool:
    return (y + x // 9 % 4) % 14 < 5 and (x + y // 14 * 7) % 40 > 6


def measure() -> Iterator[Measurement]:
    rng = random.Random(0)
    terrains: dict[str, Filled] = {
        "caves": caves,
        "random tiles": lambda x, y: rng.random() < 0.5,
    }
    for name, filled in terrains.items():
        with scratch_project() as root:
            save_large_map(root, filled, 0)
            project = Project(root)
            game = Game.new(project.load(), "large")
            took = statistics.median(_reload(project, game, filled, version) for version in range(1, 4))
            yield Measurement(f"reload of a {WIDTH} × {HEIGHT} map of {name}, in two layers", took, "s", at_most=1)
            if name == "caves":
                unchanged = statistics.median(seconds(project.level_cache.read) for _ in range(9))
                yield Measurement("finding that no level has changed", unchanged * 1000, "ms")


def _reload(project: Project, game: Game, filled: Filled, version: int) -> float:
    save_large_map(project.root, filled, version)
    return seconds(lambda: game.queue_content(project.load())) + seconds(lambda: game.step(NO_INPUT))


def save_large_map(root: Path, filled: Filled, version: int) -> None:
    if not version:
        Image.new("RGB", (TILE * KINDS, TILE)).save(root / "levels/tiles.png")
    cells = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    solid = [1 + (x + y) % KINDS if y > 4 and filled(x, y) else 0 for x, y in cells]
    layers = [
        {"type": "tilelayer", "name": "sky", "data": [1 + x % KINDS for x, _ in cells]},
        {"type": "tilelayer", "name": "solid", "data": solid},
        {"type": "objectgroup", "objects": [{"id": 1, "name": "spawn", "x": TILE * (9 + version), "y": TILE * 4}]},
    ]
    size = {"tilewidth": TILE, "tileheight": TILE}
    tiled = {"width": WIDTH, "height": HEIGHT, "tilesets": [{"firstgid": 1, "image": "tiles.png", **size}], **size}
    (root / "levels/large.tmj").write_text(json.dumps(tiled | {"layers": layers}), encoding="utf-8")
