"""Writes tests/playthrough.txt and tests/crossings/. Run it with the Python in `.venv` when a retune breaks them.

Routes come from the reach search, and fights from the expert bot.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from editor.analysis.bots.bot import Bot, profile_of
from editor.analysis.reach.routes import route_to
from editor.analysis.scripting import script_lines
from game.loading.project import Project, bundled
from game.schema.content import Content
from game.schema.declare import TICK_RATE, ticks
from game.schema.level import LevelObject
from game.session.game import Game
from game.session.script import hold
from game.sim.commands import DealDamage, SetAbility
from game.sim.intent import NO_INPUT, Intent

TESTS = Path(__file__).resolve().parent.parent / "tests"
HEADER = "# Made by scripts/playthrough.py. Run it with --level {}."
# Each room in turn, and what is dealt with there. A word is an object's class, or its kind, item or dialogue.
STOPS = (
    "start crawler",
    "grove crawler toad",
    "cliff sentry crawler braided_cord",
    "crossroads",
    "village pedlar gravekeeper",
    "hermitage encounter willow_tassel",
    "village save_point",
    "crossroads",
    "hollow warden porcupine hp_container save_point",
    "spider_guard",
    "nest double_jump",
    "crossroads",
    "terraces porcupine deep_root save_point",
    "duellist",
    "belfry aerial_dash boar air_charge",
    "kite_field kite_child wind_ride",
    "chasm",
    "village switch",
    "crossroads",
    "nest",
    "quarry breakable save_point encounter vault",
    "shaft",
    "gorge swim",
    "cistern invincible_dash",
    "temple warden shade spring_container save_point",
    "lantern_witch",
    "graveyard gravekeeper ghost_step shade",
    "crypt save_point encounter incense_stick",
    "summit trigger",
    "ending",
)
# From the spawn of each room that the playthrough misses, or cannot cross without the story so far.
OTHER_CROSSINGS = {"summit": "crossroads", "sluice": "cistern", "roost": "moon_moth", "moon_moth": "roost"}
TRIES = 12  # Bots, each with its own seed, for one fight.
FIGHTING_DISTANCE = 5.0  # Tiles.


def _play(game: Game, intents: list[Intent]) -> list[str]:
    for intent in intents:
        game.step(intent)
    return script_lines(intents)


def _tap(game: Game, words: str, length: int = 20) -> list[str]:
    held = hold(1, words.split())
    pressed = game.last_intent.then(0, 0, 0).then(held.x, held.y, held.buttons)
    released = pressed.then(0, 0, 0)
    return _play(game, [game.last_intent.then(0, 0, 0), pressed, released, *[NO_INPUT] * length])


def _walk(game: Game, goal: LevelObject, within: float = 0.5) -> Iterator[str]:
    if game.state.progress.form != "sky":  # In the others, some of a route's buttons do something else.
        yield from _tap(game, "form1", 0)
    if (route := route_to(game, goal, within)) is None:
        sys.exit(f"No way was found in {game.state.room.world.level} to its {goal.props.type} {goal.name or goal.id}.")
    yield from _play(game, route)


def _fight(game: Game, is_won: Callable[[Game], bool], seconds: int = 200) -> Iterator[str]:
    for seed in range(TRIES):
        trial = Game(game.content, game.state)
        bot = Bot(profile_of(game.content, "expert"), seed)
        intents: list[Intent] = []
        trial.restore(game.snapshot(), game.last_intent)
        room = trial.state.room
        while trial.state.room is room and room.player.hp and len(intents) < ticks(seconds):
            if is_won(trial) and room.player.state in ("idle", "run") and not room.player.action:  # As a route starts.
                yield from _play(game, intents)
                return
            intents.append(bot.intent(trial))
            trial.step(intents[-1])
    sys.exit(f"The expert lost in {game.state.room.world.level} {TRIES} times.")


def _deal_with(game: Game, obj: LevelObject) -> Iterator[str]:
    kind = obj.props.type
    yield from _walk(game, obj, {"enemy": FIGHTING_DISTANCE, "encounter": 0.0, "trigger": 0.0}.get(kind, 0.5))
    if kind == "enemy":
        yield from _fight(
            game, lambda it: not any(foe.hp and foe.object_id == obj.id for foe in it.state.room.foes), 20
        )
    elif kind == "encounter":
        yield from _fight(game, lambda it: it.context().is_done(obj))
    elif kind == "breakable":
        yield from _tap(game, f"form{list(game.content.forms).index(obj.props.form) + 1}")
        while not game.context().is_done(obj):
            yield from _tap(game, "attack")
    elif kind != "pickup":
        yield from _tap(game, "interact", 40)


def _talk(game: Game) -> Iterator[str]:
    """Hears a conversation out, and walks away from a shop."""
    while talk := game.state.room.world.conversation:
        is_shop = talk.node == "shop"
        yield from _tap(game, "parry" if is_shop else "interact", 40)


def _find(content: Content, room: str, word: str) -> LevelObject:
    """The first object that the word names."""
    found = (
        obj
        for obj in content.levels[room].objects
        if word in (obj.props.type, *(getattr(obj.props, name, "") for name in ("kind", "item", "dialogue")))
    )
    return next(found)


def _visit(game: Game, stop: str, next_room: str) -> Iterator[str]:
    room, *words = stop.split()
    if any(boss.hp for boss in game.state.room.bosses):
        yield from _fight(game, lambda it: not any(boss.hp for boss in it.state.room.bosses))
        yield "!expect boss.hp == 0"
    for word in words:
        yield from _deal_with(game, _find(game.content, room, word))
        yield from _talk(game)
    yield from _walk(game, next(it for it in game.content.levels[room].all("door") if it.props.level == next_room))
    yield f"!expect level == {next_room}"


def _crossing(content: Content, abilities: list[str], stop: str, next_room: str) -> Iterator[str]:
    """Yields the script that crosses a room from its spawn."""
    room, *words = stop.split()
    game = Game.new(content, room)
    yield HEADER.format(room)
    for ability in abilities:
        game.send(SetAbility(ability, True))
        yield f"!unlock {ability}"
    if boss := game.state.room.nearest_boss():
        yield f"!hurt {boss.hp} boss"
        game.send(DealDamage(boss.hp, True))
    yield from _play(game, [NO_INPUT])
    in_the_way = [word for word in words if word in ("breakable", "encounter", *content.tables["story"].abilities)]
    yield from _visit(game, " ".join([room, *in_the_way]), next_room)


def _write(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-crossings", action="store_true", help="write only the playthrough")
    args = parser.parse_args()
    content = Project(bundled()).load()
    every_ability = list(content.tables["story"].abilities)
    game = Game.new(content, content.tables["story"].start)
    lines = [HEADER.format(game.state.room.world.level)]
    crossings = {room: (every_ability, room, to) for room, to in OTHER_CROSSINGS.items()}
    seconds: Counter[bool] = Counter()
    for stop, next_stop in pairwise(STOPS):
        room, next_room, start = stop.split()[0], next_stop.split()[0], game.state.tick
        print(f"{room}, with {game.state.room.player.hp} HP", flush=True)
        crossings.setdefault(room, ([*filter(game.context().has_ability, every_ability)], stop, next_room))
        lines += [f"\n# {room}", *_visit(game, stop, next_room)]
        seconds[bool(content.boss_starts(room))] += (game.state.tick - start) // TICK_RATE
    _write(TESTS / "playthrough.txt", lines)
    print(f"It takes {seconds.total() / 60:.1f} minutes, {seconds[True] / seconds.total():.0%} of them in boss rooms.")
    for room, (abilities, stop, to) in {} if args.no_crossings else crossings.items():
        _write(TESTS / f"crossings/{room}-to-{to}.txt", [*_crossing(content, abilities, stop, to)])


if __name__ == "__main__":
    main()
