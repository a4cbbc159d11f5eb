"""Films the README's animation in a real window: a bot's duel, and then a missed jump that is tuned until it lands."""

import argparse
import os
from pathlib import Path

import arcade
from art.studio import Studio
from benchmarks import scratch_project
from PIL import Image, ImageDraw

from editor.analysis.bots.bot import Bot, profile_of
from editor.overlay.editor import Editor
from game.schema.declare import DT
from game.sim.events import Hit, Parried

SIZE = 1024, 576
TICKS_A_FRAME = 3
DUEL, LEAD_IN = 300, 30  # Ticks.
POINTER = (0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16)


class Film:
    """The camera stands still in each scene, because a GIF stores only what changes."""

    def __init__(self, root: Path) -> None:
        self.studio = Studio(root, "duellist")
        self.window, self.frames = self.studio.window, list[Image.Image]()
        self.window.picture.options.shake = 0.0
        self.pointer: tuple[int, int] | None = None
        self._scene: list[Image.Image] = []

    def roll(self, count: int = 1) -> None:
        for _ in range(count):
            self.window.frame(DT * TICKS_A_FRAME)
            frame = self.studio.grab()
            if self.pointer:
                x, y = self.pointer[0], frame.height - self.pointer[1]
                ImageDraw.Draw(frame).polygon([(x + right, y + down) for right, down in POINTER], "white", "black")
            self._scene.append(frame.resize(SIZE, Image.Resampling.LANCZOS))

    def cut(self) -> None:
        """Ends a scene, whose frames share one palette."""
        samples = self._scene[:: len(self._scene) // 8]
        strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
        for index, frame in enumerate(samples):
            strip.paste(frame, (0, index * SIZE[1]))
        palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2000)
        self.frames += [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._scene]
        self._scene = []

    def hold(self, key: int, down: bool = True) -> None:
        self.window.dispatch_event("on_key_press" if down else "on_key_release", key, 0)

    def tap(self, key: int) -> None:
        self.hold(key)
        self.hold(key, False)

    def point(self, x: float, y: float, frames: int) -> None:
        (from_x, from_y) = self.pointer or (x - 200, y - 200)
        for step in range(1, frames + 1):
            share = step / frames
            share *= share * (3 - 2 * share)
            self.pointer = round(from_x + (x - from_x) * share), round(from_y + (y - from_y) * share)
            self.window.dispatch_event("on_mouse_motion", *self.pointer, 0, 0)
            self.roll()

    def drag(self, editor: Editor, slider: str, start: float, end: float) -> None:
        """`start` and `end` are shares of its width."""
        left, top, right, bottom = editor.ui.rects[slider]
        y = self.window.height - (top + bottom) / 2
        self.point(left + (right - left) * start, y, 7)
        self.window.dispatch_event("on_mouse_press", *(self.pointer or ()), arcade.MOUSE_BUTTON_LEFT, 0)
        self.point(left + (right - left) * end, y, 22)
        self.window.dispatch_event("on_mouse_release", *(self.pointer or ()), arcade.MOUSE_BUTTON_LEFT, 0)
        self.roll(4)


def duel(film: Film) -> None:
    """The liveliest stretch of the fight that fits in one view."""
    game, lens = film.studio.game, film.window.picture.lens
    bot, (player, boss) = Bot(profile_of(game.content, "expert"), 1), (game.state.room.player, game.state.room.boss)
    blows, places = list[float](), []
    while boss and boss.hp > 0 and player.hp > 0:
        events = game.step(bot.intent(game))
        blows.append(
            sum(isinstance(each, Parried) + (isinstance(each, Hit) and each.target == "boss") for each in events)
        )
        blows[-1] -= 0.1 * (abs(player.x - boss.x) < 1.2)  # One hides the other.
        places.append((player.x, boss.x))

    def span(start: int) -> tuple[float, float]:
        xs = [x for pair in places[start : start + DUEL] for x in pair]
        return min(xs), max(xs)

    starts = [start for start in range(LEAD_IN, len(blows) - DUEL, 10) if span(start)[1] - span(start)[0] < 13]
    start = max(starts, key=lambda start: sum(blows[start + LEAD_IN : start + DUEL - LEAD_IN]))
    game.seek(start)
    lens.free = max(9.0, min(game.cast().scene.level.width - 9, sum(span(start)) / 2)), 5.2, 10.0
    film.roll(DUEL // TICKS_A_FRAME)
    film.cut()


def tuning(film: Film) -> None:
    window, editor = film.window, Editor(film.window)
    window.attach(editor)
    film.studio.play("!level start;!teleport 28.2 7.5;30", frame_every=15)
    window.picture.lens.free = 36.5, 8.8, 13.5
    editor.gizmos.visible &= {"Trails"}
    editor.show("Timeline")
    for _ in range(4):
        window.frame(DT)
    start = film.studio.game.state.tick
    film.hold(arcade.key.D)
    film.roll(9)
    film.hold(arcade.key.SPACE)
    film.roll(26)
    film.hold(arcade.key.D, False)
    film.hold(arcade.key.SPACE, False)
    film.roll(4)
    for tick in range(film.studio.game.state.tick, start, -12):
        editor.timeline.go_to(tick)
        film.roll()
    editor.timeline.go_to(start)
    film.drag(editor, "Time to apex", 0.33, 0.45)
    film.tap(arcade.key.F9)
    film.roll(56)
    film.cut()
    editor.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=Path(__file__).parents[1] / "docs/images/play.gif")
    file = parser.parse_args().file
    with scratch_project() as root:
        os.environ["TRISOUL_USER_DIR"] = str(root / "user")  # The editor starts as it does for a new user.
        film = Film(root)
        duel(film)
        tuning(film)
    file.parent.mkdir(parents=True, exist_ok=True)
    first, *rest = film.frames
    first.save(file, save_all=True, append_images=rest, duration=round(1000 * DT * TICKS_A_FRAME), loop=0)
