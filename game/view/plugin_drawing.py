"""Draws what plug-ins ask for, as sprites in the frame's batch."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise

from game.loading.plugins.errors import PluginError
from game.schema.level import Point
from game.schema.registry import PLUGINS_FOLDER, Registry
from game.session.by_name import MAX_FLOAT
from game.sim.draw_calls import draw_over_actors, draw_under_actors
from game.sim.drawing import INK
from game.sim.physics.shapes import Rect
from game.sim.state.actor import Actor
from game.sim.state.attacks import Entity
from game.view.actor_renderer import RenderFrame
from game.view.sprite_batch import NO_TINT, SpriteBatch, Tint, tint_of
from game.view.texture_cache import TextureCache

CIRCLE_SIDES = 40


@dataclass
class SpriteCanvas:
    """The game's `Canvas`. A bad argument raises here, while the plug-in's line is still in the traceback."""

    batch: SpriteBatch
    textures: TextureCache
    frame: RenderFrame
    previous_positions: Mapping[int, Point]

    def position_of(self, thing: Actor | Entity) -> Point:
        if drawn := self.frame.drawn_actors.get(thing.id):
            return drawn.x, drawn.y
        x, y = self.previous_positions.get(thing.id, (thing.x, thing.y))
        return x + (thing.x - x) * self.frame.tick_fraction, y + (thing.y - y) * self.frame.tick_fraction

    def sprite(
        self,
        name: str,
        x: float,
        y: float,
        *,
        scale: float = 1.0,
        angle: float = 0.0,
        facing: int = 1,
        colour: str | None = None,
        alpha: float = 1.0,
    ) -> None:
        tint = NO_TINT if colour is None else _tint(colour)
        _check(x, y, angle, scale, facing, alpha)
        self.batch.add(self.textures[name], x, y, angle, scale * facing, scale, tint, alpha)

    def line(self, start: Point, end: Point, *, width: float = 0.06, colour: str = INK, alpha: float = 1.0) -> None:
        (x1, y1), (x2, y2) = start, end
        _check(x1, y1, x2, y2, width, alpha)
        strip = self.textures.fill._replace(left=0.0, bottom=-0.5, width=1.0, height=1.0)
        angle = math.degrees(math.atan2(y2 - y1, x2 - x1))
        self.batch.add(strip, x1, y1, angle, math.hypot(x2 - x1, y2 - y1), width, _tint(colour), alpha)

    def circle(
        self, centre: Point, radius: float, *, width: float = 0.06, colour: str = INK, alpha: float = 1.0
    ) -> None:
        angles = (math.tau * side / CIRCLE_SIDES for side in range(CIRCLE_SIDES + 1))
        points = ((centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles)
        for start, end in pairwise(points):
            self.line(start, end, width=width, colour=colour, alpha=alpha)

    def box(self, rect: Rect, *, colour: str = INK, alpha: float = 1.0) -> None:
        _check(*rect, alpha)
        self.batch.add_stretched(self.textures.fill, rect, _tint(colour), alpha)


def _check(*numbers: float) -> None:
    if not all(abs(number) <= MAX_FLOAT for number in numbers):
        raise ValueError(f"Only numbers up to {MAX_FLOAT:,.0f} can be drawn, and not all of {numbers} are.")


def _tint(colour: str) -> Tint:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
        raise ValueError(f'{colour!r} is not a colour such as "#c8402f".')
    return tint_of(colour)


class PluginDrawing:
    """After an error, that version of the plug-ins draws nothing more."""

    def __init__(self, batch: SpriteBatch, textures: TextureCache) -> None:
        self._batch = batch
        self._textures = textures
        self._failed: Registry | None = None
        self._error: PluginError | None = None

    def add_under_actors(self, frame: RenderFrame, previous_positions: Mapping[int, Point]) -> None:
        self._add(frame, previous_positions, lambda canvas: draw_under_actors(frame.tick, canvas))

    def add_over_actors(
        self, frame: RenderFrame, previous_positions: Mapping[int, Point], gizmos: Collection[str]
    ) -> None:
        self._add(frame, previous_positions, lambda canvas: draw_over_actors(frame.tick, canvas, gizmos))

    def _add(
        self, frame: RenderFrame, previous_positions: Mapping[int, Point], draw: Callable[[SpriteCanvas], None]
    ) -> None:
        registry = frame.tick.content.registry
        if registry.plugins and registry is not self._failed:
            try:
                draw(SpriteCanvas(self._batch, self._textures, frame, previous_positions))
            except (Exception, SystemExit) as error:
                self._failed = registry
                self._error = PluginError.of(error, PLUGINS_FOLDER)
                self._error.__cause__ = error

    def raise_error(self) -> None:
        """Raises the error of this frame's drawing, if there was one."""
        error, self._error = self._error, None
        if error:
            raise error
