"""Draws over the game where attacks will go, from a forecast that is run a little on each frame."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from imgui_bundle import imgui

from editor.analysis.forecast import Forecast, HitboxPath
from editor.overlay.painter import LevelPainter
from game.loading.plugins.errors import locating_plugin_errors
from game.schema.declare import ticks
from game.session.game import Game
from game.sim.commands import Command

MAX_TICKS = ticks(8)
FRAME_BUDGET = 0.0007  # Seconds.
TICKS_PER_CHECK = 3
MAX_PATHS = 200
PATH_STRIDE = 3  # Ticks between the points of a path.


@dataclass
class AttackPaths:
    """The last finished forecast stays on show while the next one runs."""

    game: Game
    painter: LevelPainter

    def __post_init__(self) -> None:
        self.paths: list[HitboxPath] = []
        self._running: Forecast | None = None
        self._until = 0
        self._made_for: object = None

    def update(self, situation: object, commands: Sequence[Command] = ()) -> None:
        """A new forecast starts when the last is finished, if the content or the `situation` has changed since."""
        game = self.game
        content = game.next_content if game.next_content.registry is game.content.registry else game.content
        if self._running is None and self._made_for != (situation, content):
            self._made_for = situation, content
            self._running = Forecast(game.state, content, commands)
            self._until = self._running.clock + MAX_TICKS
        deadline = time.perf_counter() + FRAME_BUDGET
        while (forecast := self._running) and time.perf_counter() < deadline:
            self._running = None  # It stays so if a plug-in fails.
            before = forecast.clock
            with locating_plugin_errors():
                forecast.extend(before + TICKS_PER_CHECK)
            if forecast.is_over or not before < forecast.clock < self._until:
                self.paths = forecast.paths
            else:
                self._running = forecast

    def draw(self, colour: int, since: int = 0) -> None:
        """Draws each hitbox that opens after a time: where it starts, the way that it goes, and how a sweep ends."""
        painter = self.painter
        with painter.clipped_to_game():
            for path in [path for path in self.paths if path.start > since][:MAX_PATHS]:
                first, last = path.boxes[0], path.boxes[-1]
                painter.hitbox(first, colour)
                if first.rect != last.rect:
                    rects = (box.rect for box in (*path.boxes[::PATH_STRIDE], last))
                    points: list[imgui.ImVec2Like] = [
                        painter.to_screen((a + c) / 2, (b + d) / 2) for a, b, c, d in rects
                    ]
                    painter.draw_list.add_polyline(points, colour, thickness=1.0, flags=0)
                    if not last.entity:
                        painter.hitbox(last, colour)
