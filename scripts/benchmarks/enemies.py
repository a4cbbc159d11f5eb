"""The cost of a tick in a crowd, and how it grows with the crowd and with the map."""

import statistics
from collections.abc import Iterator

from benchmarks import Measurement, seconds
from game.builtin.projectile import Shot
from game.loading.assembly import ContentPatch, with_settings
from game.loading.project import Project, bundled
from game.schema import content_keys
from game.schema.content import Content
from game.schema.level import Level, TerrainShape
from game.session.game import Game
from game.sim.commands import SetCheat, Spawn
from game.sim.intent import NO_INPUT
from game.sim.state.attacks import DamageSource

KINDS = ("crawler", "sentry", "flyer", "warden")
PATTERN = content_keys.enemy_pattern("sentry", "shoot")
BOLT = content_keys.effect(PATTERN, "bolt")
SEEKER = content_keys.effect(PATTERN, "seeker")
TICKS = 300


def measure() -> Iterator[Measurement]:
    content = Project(bundled()).load()
    small = _tick(content, enemies=30, shots=200)
    yield Measurement("a tick with 30 enemies and 200 projectiles", small, "ms", at_most=2)
    crowd = _tick(content, enemies=300, shots=2000)
    yield Measurement("a tick with 300 enemies and 2,000 projectiles", crowd, "ms")
    yield Measurement("cost of ten times the actors", crowd / small, "times", at_most=12)
    wide = _tick(content, enemies=30, shots=200, blocks=20_000)
    yield Measurement("cost of 20,000 more shapes in the map", wide / small, "times", at_most=1.3)
    sentry = content.documents["enemies.sentry"]["attacks"][0]["pattern"]["effects"][0]
    content = with_settings(content, {f"{PATTERN}.effects": [sentry, sentry | {"id": "seeker", "homing": 90.0}]})
    thousand = _tick(content, enemies=0, shots=1000, homing=True)
    yield Measurement("a tick with 1,000 shots, half of them homing", thousand, "ms", at_most=4)
    yield Measurement("cost of twice the shots", _tick(content, 0, 2000, homing=True) / thousand, "times", at_most=2.3)


def _tick(content: Content, enemies: int, shots: int, blocks: int = 0, homing: bool = False) -> float:
    """The median ms of a tick, in a hall where enemies fight a player who cannot die and spent shots are replaced."""
    boxes = [(0, 0, 60, 1), (0, 1, 1, 30), (59, 1, 1, 30)]
    boxes += [(64 + n % 200 * 2, n // 200 * 2, 1, 1) for n in range(blocks)]
    shapes = tuple(TerrainShape("solid", ((x, y), (x + w, y), (x + w, y + h), (x, y + h))) for x, y, w, h in boxes)
    game = Game.new(
        ContentPatch({}, {"hall": Level("hall", 500, 200, (30.0, 1.0), shapes, ())}).applied_to(content), "hall"
    )
    game.send(SetCheat("god", True))
    for n in range(enemies):
        game.send(Spawn(KINDS[n % len(KINDS)], 3 + 54 * n / enemies, 1))
    world = game.state.room.world
    times: list[float] = []
    while len(times) < TICKS:
        while len(world.entities_of(Shot)) < shots:
            n = world.last_id = world.last_id + 1
            place = 2.0 + n * 7 % 56, 4.0 + n % 20
            seekers = sum(entity.effect == SEEKER for entity in world.entities) if homing else shots
            effect = SEEKER if seekers < shots // 2 else BOLT
            world.entities.append(Shot(n, DamageSource(2, "bolt"), PATTERN, effect, *place, 9.0 - n % 2 * 18, 0.0))
        took = seconds(lambda: game.step(NO_INPUT))
        if not game.state.frozen:
            times.append(took)
    return statistics.median(times) * 1000
