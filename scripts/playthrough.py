"""Writes tests/playthrough.txt and tests/crossings/. Run it with the Python in `.venv` when a retune breaks them.

Routes come from the reach search, and fights from the expert bot.
"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from editor.analysis.bots.bot import Bot, profile_of
from editor.analysis.fights.fight import TIME_LIMIT
from editor.analysis.reach.routes import route_to
from editor.analysis.scripting import script_lines
from game.loading.project import Project, bundled
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.level import LevelObject
from game.session.game import Game
from game.sim.commands import DealDamage, SetAbility
from game.sim.intent import NO_INPUT, Intent
from game.sim.objects.door import Door
from game.sim.objects.progression import Pickup

TESTS = Path(__file__).resolve().parent.parent / "tests"
HEADER = "# Made by scripts/playthrough.py. Run it with --level {}."
ROOMS = (
    "start", "grove", "cliff", "crossroads", "hollow", "spider_guard", "nest", "crossroads", "terraces", "duellist",
    "belfry", "gorge", "cistern", "temple", "lantern_witch", "ending",
)  # fmt: skip
TRIES = 40  # Bots, each with its own seed, for one fight.


def _goals(content: Content, room: str, next_room: str) -> Iterator[LevelObject]:
    """Yields the room's pickups of abilities that the story needs, and then its door to the next room."""
    level = content.levels[room]
    for level_object in level.all("pickup"):
        if (
            isinstance(level_object.props, Pickup)
            and content.items[level_object.props.item].ability in content.tables["story"].abilities
        ):
            yield level_object
    yield next(door for door in level.all("door") if isinstance(door.props, Door) and door.props.level == next_room)


def _play(game: Game, intents: list[Intent]) -> list[str]:
    for intent in intents:
        game.step(intent)
    return script_lines(intents)


def _walk(game: Game, room: str, next_room: str) -> Iterator[str]:
    for goal in _goals(game.content, room, next_room):
        if (route := route_to(game, goal)) is None:
            sys.exit(f"No way was found through {room} to its {goal.props.type} {goal.name or goal.id}.")
        yield from _play(game, route)
    yield f"!expect level == {next_room}"


def _fight(game: Game) -> Iterator[str]:
    for seed in range(TRIES):
        trial = Game(game.content, game.state)
        bot = Bot(profile_of(game.content, "expert"), seed)
        intents: list[Intent] = []
        trial.restore(game.snapshot(), game.last_intent)
        player = trial.state.room.player
        boss = trial.state.room.nearest_boss()
        while boss and boss.hp and player.hp and len(intents) < ticks(TIME_LIMIT):
            intents.append(bot.intent(trial))
            trial.step(intents[-1])
        if boss and not boss.hp and player.hp:
            yield from _play(game, intents)
            yield "!expect boss.hp == 0"
            return
    sys.exit(f"The expert lost in {game.state.room.world.level} {TRIES} times.")


def _crossing(full_game: Game, room: str, next_room: str) -> Iterator[str]:
    """Yields the script that crosses a room from its spawn, with the abilities that the full game has by now."""
    game = Game.new(full_game.content, room)
    yield HEADER.format(room)
    for ability in full_game.content.tables["story"].abilities:
        if full_game.context().has_ability(ability):
            game.send(SetAbility(ability, True))
            yield f"!unlock {ability}"
    if boss := game.state.room.nearest_boss():
        yield f"!hurt {boss.hp} boss"
        game.send(DealDamage(boss.hp, True))
    yield from _play(game, [NO_INPUT])
    yield from _walk(game, room, next_room)


def _write(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    game = Game.new(Project(bundled()).load(), ROOMS[0])
    lines = [HEADER.format(ROOMS[0])]
    for room, next_room in pairwise(ROOMS):
        print(f"{room}, with {game.state.room.player.hp} HP", flush=True)
        _write(TESTS / f"crossings/{room}-to-{next_room}.txt", [*_crossing(game, room, next_room)])
        lines += [
            f"\n# {room}",
            *(_fight(game) if game.state.room.nearest_boss() else ()),
            *_walk(game, room, next_room),
        ]
    _write(TESTS / "playthrough.txt", lines)


if __name__ == "__main__":
    main()
