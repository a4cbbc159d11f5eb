"""What tests play with: tiny levels, scripts and their traces."""

import itertools
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace

from game.loading.assembly import ContentPatch, with_settings
from game.loading.project import Project, bundled
from game.schema.level import Level, LevelObject, TerrainShape
from game.session import trace
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.script import parse_script
from game.sim.intent import BUTTON_BITS, NO_INPUT

FLOOR = ("solid", 0, 0, 100, 1)


@cache
def shipped():
    return Project(bundled()).load()


def level(*parts, spawn=(20, 1)):
    """A level of (material, left, bottom, width, height) boxes, (material, points) polygons, and things."""
    shapes = []
    for part in parts:
        if not isinstance(part, LevelObject):
            material, *rest = part
            x, y, w, h = rest if len(rest) == 4 else (0, 0, 0, 0)
            points = [(x, y), (x + w, y), (x + w, y + h), (x, y + h)] if len(rest) == 4 else rest[0]
            shapes.append(TerrainShape(material, tuple((float(a), float(b)) for a, b in points)))
    things = tuple(part for part in parts if isinstance(part, LevelObject))
    return Level(repr(parts), 100.0, 60.0, (float(spawn[0]), float(spawn[1])), tuple(shapes), things)


_ids = itertools.count(1000)


def thing(role, x, y, width=0, height=0, name="", route=()):
    """An object with its bottom middle at (x, y)."""
    points = tuple((float(a), float(b)) for a, b in route)
    return LevelObject(next(_ids), name, role, float(x), float(y), float(width), float(height), points)


FLAT = level(FLOOR)


def new_game(on=FLAT, values=None, files=None, levels=None, preset=None, seed=0):
    """`on` is a level or a level's id. `files` adds or replaces whole documents, and `values` sets keys."""
    extra = {**(levels or {}), **({} if isinstance(on, str) else {"test": on})}
    content = ContentPatch(files or {}, extra).applied_to(shipped())
    if preset:
        content = with_settings(content, Project(bundled()).read().presets[preset])
    return Game.new(with_settings(content, values) if values else content, on if isinstance(on, str) else "test", seed)


def dotted(value):
    if isinstance(value, dict):
        return SimpleNamespace(
            **{key: item if key in ("clips", "resources") else dotted(item) for key, item in value.items()}
        )
    return [dotted(item) for item in value] if isinstance(value, list | tuple) else value


@dataclass
class Played:
    """A game that scripts are played into. `rows[i]` is the trace of tick i + 1."""

    game: Game
    rows: list

    def then(self, script):
        """Plays more, with `;` between lines."""
        playback = ScriptPlayback(parse_script(script.replace(";", "\n"), "script", self.game.next_content), self.game)
        for intent in playback:
            self.game.step(intent)
            self.rows.append(dotted(trace.row(self.game)))
        assert not playback.failures, playback.failures[0]
        return self

    def until(self, holds, held="", most=2000):
        """Holds buttons until a row satisfies `holds`."""
        for _ in range(most):
            if holds(self.then(f"1 {held}").last):
                return self
        raise AssertionError("it never happened")

    @property
    def last(self):
        return self.rows[-1]

    @property
    def player(self):
        return self.last.player

    def events(self, kind):
        return [event for row in self.rows for event in row.events if event.type == kind]

    def ticks_of(self, kind):
        return [row.tick for row in self.rows for event in row.events if event.type == kind]

    def count(self, holds):
        """Ticks outside hit-stop on which something holds."""
        return sum(1 for row in self.rows if not row.frozen and holds(row))

    def changes(self, pick):
        """The values that something takes, in order, without repeats."""
        return [value for value, _ in itertools.groupby(pick(row) for row in self.rows)]

    @property
    def height(self):
        return max(row.player.y for row in self.rows) - self.rows[0].player.y

    @property
    def refusals(self):
        return [(event.button, event.why.reason) for event in self.events("refused")]


def mashing(chance, ticks):
    """The intents of someone who holds any buttons, a few ticks at a time."""
    intent, held, x, y = NO_INPUT, 0, 0, 0
    for _ in range(ticks):
        if chance.random() < 0.15:
            held = sum(bit for bit in BUTTON_BITS.values() if chance.random() < 0.12) | chance.choice(
                [0, BUTTON_BITS["jump"]]
            )
            x, y = chance.choice([-100, 100, 100, 0, 40]), chance.choice([0, 0, 0, -100, 100])
        yield (intent := intent.then(x, y, held))


def play(script="", on=FLAT, **options):
    game = new_game(on, **options)
    game.explain = True
    return Played(game, []).then(script)
