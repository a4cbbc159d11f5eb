"""Draws what plug-ins ask for, as sprites in the frame's batch."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from game.loading.plugins.errors import PluginError
from game.schema.level import Point
from game.schema.registry import PLUGINS_FOLDER, Registry
from game.sim.draw_calls import draw_over_actors, draw_under_actors
from game.sim.drawing import Canvas
from game.sim.physics.shapes import Rect
from game.sim.state.actor import Actor
from game.sim.state.attacks import Entity
from game.view.actor_renderer import RenderFrame
from game.view.sprite_batch import NO_TINT, SpriteBatch, tint_of
from game.view.texture_cache import TextureCache


@dataclass(repr=False)
class SpriteCanvas(Canvas):
    batch: SpriteBatch
    textures: TextureCache
    frame: RenderFrame
    previous_positions: Mapping[int, Point]

    def __repr__(self) -> str:
        return "Canvas()"

    def position_of(self, thing: Actor | Entity) -> Point:
        if drawn := self.frame.drawn_actors.get(thing.id):
            return drawn.x, drawn.y
        x, y = self.previous_positions.get(thing.id, (thing.x, thing.y))
        return x + (thing.x - x) * self.frame.tick_fraction, y + (thing.y - y) * self.frame.tick_fraction

    def _add_sprite(self, name: str, at: Point, angle: float, scale: Point, colour: str | None, alpha: float) -> None:
        self.batch.add(self.textures[name], *at, angle, *scale, tint_of(colour) if colour else NO_TINT, alpha)

    def _add_line(self, start: Point, end: Point, width: float, colour: str, alpha: float) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        strip = self.textures.fill._replace(left=0.0, bottom=-0.5, width=1.0, height=1.0)
        angle = math.degrees(math.atan2(dy, dx))
        self.batch.add(strip, *start, angle, math.hypot(dx, dy), width, tint_of(colour), alpha)

    def _add_box(self, rect: Rect, colour: str, alpha: float) -> None:
        self.batch.add_stretched(self.textures.fill, rect, tint_of(colour), alpha)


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
