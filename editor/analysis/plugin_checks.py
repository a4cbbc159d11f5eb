"""Plays a project's plug-ins to find those that crash or do not play the same twice: in trials, or beside live play."""

from collections import deque
from collections.abc import Iterator

from msgspec import json

from game.loading.plugins.errors import PluginError, locating_plugin_errors
from game.loading.problems import Problem
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.moves import Move
from game.schema.registry import PLUGINS_FOLDER, Registry, definition_name
from game.session.determinism import PlayedTick, rollback_problem
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.script import parse_script
from game.sim.commands import ForceEnemyState
from game.sim.draw_calls import draw_over_actors, draw_under_actors
from game.sim.drawing import Canvas

ROLLBACK_TICKS = 45  # How long ago the tick that is run again during live play was played.
DRAW_EVERY = 4  # Ticks.
MAX_OBJECTS_TRIED = 3  # Of each class.
FOE_TICKS = 240
PRESSES_IN_THE_AIR = ["10 jump", "1", "30 right {}", "60", "25 jump", "5", "30 left {}", "60"]  # Rising, and falling.
ORDINARY_PLAY = ["20", "20 right", "15 right jump", "1 attack", "20 left", "1 dash", "20", "1 interact", "20"]


class DeterminismMonitor:
    """After each tick of a game, runs an earlier tick again. The first problem stands until a plug-in changes."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._found: tuple[Registry, Problem] | None = None
        self._recent: deque[PlayedTick] = deque()
        self._last: tuple[tuple[object, ...], bytes] = (), b""  # Where the game was, and its snapshot.

    @property
    def problems(self) -> list[Problem]:
        return [self._found[1]] if self._found and self._found[0] is self._game.next_content.registry else []

    def after_tick(self) -> None:
        game = self._game
        registry, tick = game.content.registry, game.state.tick
        if not registry.plugins or registry is not game.next_content.registry or self.problems:
            return
        (place, before), after = self._last, game.snapshot()
        self._last = (registry, game.seek_count, tick), after
        if place != (registry, game.seek_count, tick - 1):
            self._recent.clear()
            return
        self._recent.append(PlayedTick(game.content, before, game.last_intent, game.log.commands.get(tick, ()), after))
        if len(self._recent) > ROLLBACK_TICKS and (problem := rollback_problem(self._recent.popleft())):
            self._found = registry, problem


def plugin_problems(content: Content) -> list[Problem]:
    """Plays each definition that the content uses, and reports the first problem at each place in a plug-in."""
    found: dict[tuple[str, int | None], Problem] = {}
    for level, lines in _trials(content) if content.registry.plugins else ():
        if problem := _try(content, level, lines):
            found.setdefault((problem.file, problem.line), problem)
    return list(found.values())


def _trials(content: Content) -> Iterator[tuple[str | None, list[str]]]:
    """Each trial's level, or None for the default one, and its script."""
    registry = content.registry
    buttons = dict.fromkeys(button for state in registry.added_player_states.values() for button in state.buttons)
    presses = [
        line
        for button in buttons
        for line in (
            f"20 {button}",
            "60",
            *(step.format(button) for step in PRESSES_IN_THE_AIR),
            f"20 up {button}",
            "30",
        )
    ]
    yield None, [*presses, *ORDINARY_PLAY]
    for kind, definition in registry.classes["level_object"].items():
        placed = [(name, obj) for name, level in content.levels.items() for obj in level.all(kind)]
        for level, obj in placed[:MAX_OBJECTS_TRIED] if definition in registry.added else ():
            visit = f"!teleport {obj.x} {obj.y}"
            near = (line for button in buttons for line in (visit, "4 right", f"40 {button}", "20"))
            yield level, [visit, "1 interact", *ORDINARY_PLAY, *near]

    names = [repr(definition_name(definition)) for definition in registry.added]
    users = [key for key, document in content.documents.items() if any(name in repr(document) for name in names)]
    for number, form in enumerate(content.forms, 1):
        moves = content.move_index.moveset(form).moves.values()
        if any(each.key.startswith(f"{file}.") for each in moves for file in users):
            yield None, [f"1 form{number}", *(line for each in moves for line in _move_trial(each.move))]
    for enemy in content.enemies:
        if f"enemies.{enemy}" in users:
            yield None, _enemy_trial(content, enemy)
    for boss, definition in content.bosses.items():
        if boss in content.arenas and any(key.startswith(f"{keys.boss_folder(boss)}.") for key in users):
            skills = (keys.attack_id(boss, name) for name in (*definition.skills, *definition.sequences))
            yield content.arenas[boss][0], [line for skill in skills for line in (f"!fire {skill}", str(FOE_TICKS))]


def _move_trial(move: Move) -> list[str]:
    """Gives a move's input, on the ground and then in the air."""
    if move.input is None:
        return []
    direction = move.input.direction if move.input.direction in ("up", "down") else ""
    held = f"{2 + ticks(move.input.charge)} {direction} {move.input.button}"
    return [held, "60", "25 jump", "5", held, "60"]


def _enemy_trial(content: Content, kind: str) -> list[str]:
    """Lets an enemy fight, and then forces each state that its machine names."""
    room = Game.new(content, None).state.room
    machine = content.enemies[kind].machine
    named = dict.fromkeys([*machine, *(goal for rows in machine.values() for goal in rows.values())])
    lines = [f"!spawn {kind} {room.player.x + 3} {room.player.y}", str(FOE_TICKS), *ORDINARY_PLAY]
    for state in (state for state in named if state not in ("default", "dead")):
        force = ForceEnemyState(room.world.last_id + 1, state)
        lines += [f"!send {json.encode(force).decode()}", "30"]
    return lines


def _try(content: Content, level: str | None, lines: list[str]) -> Problem | None:
    """Plays a script, and then runs each of its ticks again, the last first, so that stale state shows too."""
    cheats = ["!god on", "!infinite on", *(f"!unlock {ability}" for ability in content.abilities)]
    script = parse_script("\n".join([*cheats, *lines]), "the trial", content)
    played: list[PlayedTick] = []
    try:
        with locating_plugin_errors():
            game = Game.new(content, level)
            before = game.snapshot()
            for intent in ScriptPlayback(script, game):
                commands = list(game.commands)
                game.step(intent)
                played.append(PlayedTick(content, before, intent, commands, before := game.snapshot()))
                if len(played) % DRAW_EVERY == 0 and _drawing_changes_state(game):
                    return Problem(
                        "A plug-in's `draw` changes the game's state. It may only read.", file=PLUGINS_FOLDER
                    )
    except PluginError as error:
        return error.problems[0]
    return next(filter(None, map(rollback_problem, reversed(played))), None)


def _drawing_changes_state(game: Game) -> bool:
    before, tick, canvas = game.snapshot(), game.context(), Canvas()
    draw_under_actors(tick, canvas)
    draw_over_actors(tick, canvas, tick.content.registry.gizmos)
    return game.snapshot() != before
