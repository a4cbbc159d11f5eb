"""The simulation with no window."""

import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import Measurement, seconds
from game.loading.project import Project, bundled
from game.schema.content import Content
from game.schema.declare import DT
from game.session.game import Game
from game.sim.commands import SetCheat
from game.sim.intent import BUTTON_BITS, NO_INPUT, Intent
from game.sim.physics.mover import move
from game.sim.physics.shapes import Collider
from game.sim.physics.space import Space, terrain_of
from game.sim.state.body import Body

ROUNDS = 5
LONGEST_FIGHT = 20_000
MOVES = 3000


def _run_jump_and_swing(count: int) -> list[Intent]:
    chance, intents = random.Random(0), [NO_INPUT]
    while len(intents) < count:
        x, held = chance.choice((-100, 0, 100)), BUTTON_BITS[chance.choice(("jump", "jump", "attack", "dash", "form1"))]
        for _ in range(chance.randrange(8, 30)):
            intents.append(intents[-1].then(x, 0, held))
    return intents


def _player_alone(content: Content) -> float:
    game, intents = Game.new(content, "gym"), _run_jump_and_swing(10_000)
    game.state.room.foes.clear()
    return len(intents) / seconds(lambda: [game.step(intent) for intent in intents])


def _whole_fight(content: Content, name: str) -> float:
    """A player who cannot die walks at the boss and swings until it is dead."""
    game = Game.new(content, name)
    game.send(SetCheat("god", True))
    room = game.state.room
    boss = room.find_boss(name)

    def fight() -> None:
        while boss and boss.hp and game.state.tick < LONGEST_FIGHT:
            gap, held = boss.x - room.player.x, BUTTON_BITS["attack"] if game.state.tick % 40 == 0 else 0
            game.step(
                game.last_intent.then(0 if 0 < gap * room.player.facing < 2 else 100 if gap > 0 else -100, 0, held)
            )

    elapsed = seconds(fight)
    return game.state.tick / elapsed


def _movers(content: Content) -> tuple[float, float]:
    """Seconds for one move of a body that runs and hops through the gym: ours, and arcade's platformer engine."""
    import arcade

    level, tile = content.levels["gym"], 32
    space, body = Space(terrain_of(level)), Body(x=level.spawn[0], y=level.spawn[1], width=0.6, height=1.4)
    walls: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    for shape in level.shapes:
        if shape.material == "solid":
            piece = Collider.of(shape.material, shape.points)
            x, y = (piece.left + piece.right) / 2 * tile, (piece.bottom + piece.top) / 2 * tile
            wall = arcade.SpriteSolidColor(
                int((piece.right - piece.left) * tile), int((piece.top - piece.bottom) * tile), x, y
            )
            wall.hit_box = arcade.hitbox.HitBox([(a * tile - x, b * tile - y) for a, b in shape.points], (x, y))
            walls.append(wall)
    sprite = arcade.SpriteSolidColor(int(0.6 * tile), int(1.4 * tile), body.x * tile, body.middle * tile + 1)
    engine = arcade.PhysicsEnginePlatformer(sprite, walls=walls, gravity_constant=32 * DT * DT * tile)

    def ours() -> None:
        for tick in range(MOVES):
            body.vy = 16.0 if tick % 120 == 0 else body.vy - 32 * DT
            move(body, space, (9 if tick // 300 % 2 == 0 else -9) * DT, body.vy * DT, 0.05, 0.25)

    def theirs() -> None:
        for tick in range(MOVES):
            sprite.change_x = (9 if tick // 300 % 2 == 0 else -9) * DT * tile
            sprite.change_y = 16 * DT * tile if tick % 120 == 0 else sprite.change_y
            engine.update()

    return min(seconds(ours) for _ in range(ROUNDS)) / MOVES, min(seconds(theirs) for _ in range(ROUNDS)) / MOVES


def _start_up() -> float:
    with tempfile.TemporaryDirectory() as folder:
        (script := Path(folder) / "script.txt").write_text("1")
        command = [str(Path(sys.executable).with_name("trisoul")), "run", str(script)]
        return statistics.median(
            seconds(lambda: subprocess.run(command, capture_output=True, check=True)) for _ in range(ROUNDS)
        )


def measure() -> Iterator[Measurement]:
    content = Project(bundled()).load()
    yield Measurement(
        "the player alone in the gym",
        statistics.median(_player_alone(content) for _ in range(ROUNDS)),
        "ticks/s",
        at_least=20_000,
    )
    for name in content.bosses:
        rate = statistics.median(_whole_fight(content, name) for _ in range(ROUNDS))
        yield Measurement(f"a whole fight with {name}", rate, "ticks/s", at_least=12_000)
    game = Game.new(content, "gym")
    yield Measurement(
        "a snapshot with its hash", seconds(lambda: [game.hash() for _ in range(1000)]) * 1000, "µs", at_most=100
    )
    yield Measurement("`trisoul run` from start to exit", _start_up(), "s", at_most=1)
    ours, theirs = _movers(content)
    yield Measurement("our mover", ours * 1e6, "µs a move")
    yield Measurement("arcade's PhysicsEnginePlatformer", theirs * 1e6, "µs a move")
    yield Measurement("the mover's lead", theirs / ours, "times", at_least=10)
