"""The map of the rooms seen."""

import math
from typing import TYPE_CHECKING

from game.app.menus.chart import GAP, arrival, blocks, chart, doors_of
from game.app.menus.page import Move, Page
from game.schema.content import Content
from game.schema.controls import DIRECTIONS
from game.schema.level import Material, Point
from game.view.screen import ScreenCanvas
from game.view.sprite_batch import ASH, DANGER, GOLD, INK, PAPER, WHITE, Tint, rect_around, tint_of

if TYPE_CHECKING:
    from game.app.shell import Shell

CLOSE = 3.4  # Units to a tile, when not showing all.
STRIDE = 24.0  # Tiles that one move scrolls.
EASING = 14.0  # Per second.
GROUND: dict[Material, Tint] = {"solid": INK, "one_way": ASH, "water": tint_of("#7fb0c4"), "hazard": DANGER}


def room_name(level: str, content: Content) -> str:
    return content.bosses[level].name if level in content.bosses else level.replace("_", " ").title()


class Atlas(Page):
    title = "Map"

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._content, state = shell.game.content, shell.game.state
        self._progress, self._here, me = state.progress, state.room.world.level, state.room.player
        self.rooms = chart(self._content.levels, shell.story.start, state.progress.seen)
        self._player = self._aim = self._on_sheet(self._here, me.x, me.middle)
        lefts, bottoms, rights, tops = zip(*self.rooms.values(), strict=True)
        self._bounds = min(lefts), min(bottoms), max(rights), max(tops)
        self.shows_all = False
        self.view = [*self._aim, CLOSE]  # The tile at the middle, and the scale.
        self._size = 1100.0, 720.0

    def _on_sheet(self, level: str, x: float, y: float) -> Point:
        return self.rooms[level][0] + x, self.rooms[level][1] + y

    def steer(self, move: Move) -> None:
        left, bottom, right, top = self._bounds
        if move in DIRECTIONS:
            x, y = (at + way * STRIDE for at, way in zip(self._aim, DIRECTIONS[move], strict=True))
            self._aim, self.shows_all = (max(left, min(right, x)), max(bottom, min(top, y))), False
        elif move == "choose":
            self._aim, self.shows_all = self._player, not self.shows_all
        else:
            self.back()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        (left, bottom, right, top), (width, height) = self._bounds, self._size
        fitted = min(CLOSE, (width - 100) / (right - left), (height - 240) / (top - bottom))
        wanted = ((left + right) / 2, (bottom + top) / 2, fitted) if self.shows_all else (*self._aim, CLOSE)
        share = 1 - math.exp(-EASING * seconds)
        self.view = [now + (goal - now) * share for now, goal in zip(self.view, wanted, strict=True)]

    def hints(self) -> dict[Move, str]:
        return {"left": "", "right": "Look about", "choose": "Near" if self.shows_all else "All", "back": "Back"}

    def draw(self, screen: ScreenCanvas) -> None:
        self._size, brush = (screen.width, screen.height), self.shell.brush
        brush.veil(PAPER, 1.0)
        for name in self.rooms:
            self._ways(screen, name)
        for name in self.rooms:
            self._room(screen, name)
        x, y = self._at(*self._player)
        accent, pulse = tint_of(self.shell.game.context().form.accent), self.age % 1.2 / 1.2
        screen.sprites.add(screen.textures["effects/ring"], x, y, 0, 22 * pulse, 22 * pulse, accent, 1 - pulse)
        for size, tint in ((11, WHITE), (8, accent)):
            screen.sprites.add(screen.textures["hud/disc"], x, y, 0, size, size, tint)
        screen.finish()
        brush.heading(room_name(self._here, self._content), screen.height - 60)
        brush.footer(self)

    def _at(self, x: float, y: float) -> Point:
        across, up, scale = self.view
        return self._size[0] / 2 + (x - across) * scale, self._size[1] / 2 + (y - up) * scale

    def _room(self, screen: ScreenCanvas, name: str) -> None:
        level, (x, y, *corner), scale = self._content.levels[name], self.rooms[name], self.view[2]
        (left, bottom), (right, top), fill = self._at(x, y), self._at(*corner), screen.textures.fill
        if right < 0 or left > screen.width:
            return
        screen.sprites.add_stretched(fill, (left - 1.5, bottom - 1.5, right + 1.5, top + 1.5), INK)
        screen.sprites.add_stretched(
            fill, (left, bottom, right, top), tint_of("#fffaf0" if name == self._here else "#e2d8be")
        )
        for material, (a, b, c, d) in blocks(level):
            screen.sprites.add_stretched(fill, (*self._at(x + a, y + b), *self._at(x + c, y + d)), GROUND[material])
        for point in level.all("save_point"):
            place, size = self._at(x + point.x, y + point.y), 5 + scale * 2.2
            screen.sprites.add(screen.textures["effects/glow"], *place, 0, size * 2.2, size * 2.2, GOLD)
            screen.sprites.add(screen.textures["things/save_point"], *place, 0, size, size)
        if name in self._content.bosses:
            look = (ASH, 0.6) if name in self._progress.bosses else (DANGER, 1.0)
            middle, size = ((left + right) / 2, (bottom + top) / 2), 2 + scale * 4
            screen.sprites.add(screen.textures["effects/star"], *middle, 0, size, size, *look)
        words, size = room_name(name, self._content), 14 if scale > CLOSE * 0.75 else 10
        if screen.measure(words, size) < right - left + GAP * scale:
            screen.text(words, (left + right) / 2, top + size * 0.8, size, INK, "centre")

    def _ways(self, screen: ScreenCanvas, name: str) -> None:
        """A dotted line through each door, or a mark for one that leads where the player has not been."""
        for thing, door in doors_of(self._content.levels[name]):
            start = self._at(*self._on_sheet(name, thing.x, thing.y + 1))
            if door.level not in self.rooms:
                screen.text("?", start[0], start[1] + 8, 22, DANGER, "centre")
                continue
            x, y = arrival(self._content.levels, door)
            end = self._at(*self._on_sheet(door.level, x, y + 1))
            (x, y), (far_x, far_y) = sorted((start, end))  # The same dots from either side.
            count = max(1, round(math.dist(start, end) / 7))
            for share in (index / count for index in range(count + 1)):
                dot = rect_around(x + (far_x - x) * share, y + (far_y - y) * share, 1.8, 1.8)
                screen.sprites.add_stretched(screen.textures["hud/disc"], dot, ASH, solid=True)
