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
from game.sim.objects.progression import Door, Pickup

TESTS = Path(__file__).resolve().parent.parent / "tests"
HEADER = "# Made by scripts/playthrough.py. Run it with --level {}."
ROOMS = (
    "start", "grove", "cliff", "crossroads", "hollow", "spider_guard", "nest", "crossroads", "terraces", "duellist",
    "belfry", "gorge", "cistern", "temple", "lantern_witch", "ending",
)  # fmt: skip
TRIES = 40  # Bots, each with its own seed, for one fight.


def _goals(content: Content, room: str, following: str) -> Iterator[LevelObject]:
    """The room's abilities that the way on needs, and then its door."""
    level = content.levels[room]
    for thing in level.all("pickup"):
        if (
            isinstance(thing.props, Pickup)
            and content.items[thing.props.item].ability in content.tables["story"].abilities
        ):
            yield thing
    yield next(door for door in level.all("door") if isinstance(door.props, Door) and door.props.level == following)


def _play(game: Game, intents: list[Intent]) -> list[str]:
    for intent in intents:
        game.step(intent)
    return script_lines(intents)


def _walk(game: Game, room: str, following: str) -> Iterator[str]:
    for goal in _goals(game.content, room, following):
        if (route := route_to(game, goal)) is None:
            sys.exit(f"No way was found through {room} to its {goal.props.type} {goal.name or goal.id}.")
        yield from _play(game, route)
    yield f"!expect level == {following}"


def _fight(game: Game) -> Iterator[str]:
    for seed in range(TRIES):
        trial, bot = Game(game.content, game.state), Bot(profile_of(game.content, "expert"), seed)
        intents: list[Intent] = []
        trial.restore(game.snapshot(), game.last_intent)
        player, boss = trial.state.room.player, trial.state.room.nearest_boss()
        while boss and boss.hp and player.hp and len(intents) < ticks(TIME_LIMIT):
            intents.append(bot.intent(trial))
            trial.step(intents[-1])
        if boss and not boss.hp and player.hp:
            yield from _play(game, intents)
            yield "!expect boss.hp == 0"
            return
    sys.exit(f"The expert lost in {game.state.room.world.level} {TRIES} times.")


def _crossing(whole: Game, room: str, following: str) -> Iterator[str]:
    """From the room's spawn, with the abilities that the whole game has by now."""
    game = Game.new(whole.content, room)
    yield HEADER.format(room)
    for ability in whole.content.tables["story"].abilities:
        if whole.context().has_ability(ability):
            game.send(SetAbility(ability, True))
            yield f"!unlock {ability}"
    if boss := game.state.room.nearest_boss():
        yield f"!hurt {boss.hp} boss"
        game.send(DealDamage(boss.hp, True))
    yield from _play(game, [NO_INPUT])
    yield from _walk(game, room, following)


def _write(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    game, lines = Game.new(Project(bundled()).load(), ROOMS[0]), [HEADER.format(ROOMS[0])]
    for room, following in pairwise(ROOMS):
        print(f"{room}, with {game.state.room.player.hp} HP", flush=True)
        _write(TESTS / f"crossings/{room}-to-{following}.txt", [*_crossing(game, room, following)])
        lines += [
            f"\n# {room}",
            *(_fight(game) if game.state.room.nearest_boss() else ()),
            *_walk(game, room, following),
        ]
    _write(TESTS / "playthrough.txt", lines)


if __name__ == "__main__":
    main()
