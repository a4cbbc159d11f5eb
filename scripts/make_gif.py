"""Records the README's animation: a bot's fight, then a platform dragged under a missed jump."""

import argparse
import os
from pathlib import Path

import arcade
from art.capture_window import CaptureWindow
from benchmarks import scratch_project
from PIL import Image, ImageDraw

from editor.analysis.bots.bot import Bot, profile_of
from editor.overlay.editor import Editor
from game.schema.declare import DT
from game.schema.level import Point
from game.sim.events import Hit, Parried

SIZE = 960, 540
TICKS_A_FRAME = 3
FIGHT = 240  # Ticks.
LEAD_IN = 30  # Ticks.
POINTER = (0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16)


class GifRecorder:
    """Records scenes as GIF frames. The camera stands still in each, because a GIF stores only what changes."""

    def __init__(self, root: Path) -> None:
        self.capture = CaptureWindow(root)
        self.window = self.capture.window
        self.frames = list[Image.Image]()
        self.window.renderer.options.shake = 0.0
        self.pointer: tuple[int, int] | None = None
        self._scene: list[Image.Image] = []

    def record_frames(self, count: int = 1) -> None:
        for _ in range(count):
            self.window.frame(DT * TICKS_A_FRAME)
            frame = self.capture.grab()
            if self.pointer:
                x, y = self.pointer[0], frame.height - self.pointer[1]
                ImageDraw.Draw(frame).polygon([(x + right, y + down) for right, down in POINTER], "white", "black")
            self._scene.append(frame.resize(SIZE, Image.Resampling.LANCZOS))

    def end_scene(self) -> None:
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

    def move_pointer(self, x: float, y: float, frames: int) -> None:
        (from_x, from_y) = self.pointer or (x - 200, y - 200)
        for step in range(1, frames + 1):
            share = step / frames
            share *= share * (3 - 2 * share)
            self.pointer = round(from_x + (x - from_x) * share), round(from_y + (y - from_y) * share)
            self.window.dispatch_event("on_mouse_motion", *self.pointer, 0, 0)
            self.record_frames()

    def drag(self, start: Point, end: Point) -> None:
        """Drags from one point of the level to another."""
        to_window = self.window.renderer.camera.to_window
        self.move_pointer(*to_window(*start), 7)
        self.window.dispatch_event("on_mouse_press", *(self.pointer or ()), arcade.MOUSE_BUTTON_LEFT, 0)
        self.record_frames(2)
        self.move_pointer(*to_window(*end), 24)
        self.window.dispatch_event("on_mouse_release", *(self.pointer or ()), arcade.MOUSE_BUTTON_LEFT, 0)
        self.record_frames(8)


def fight(recorder: GifRecorder, level: str) -> None:
    """Records the liveliest stretch of a bot's fight that fits in one view."""
    recorder.capture.play(f"!level {level};1")
    game = recorder.capture.game
    began = game.state.tick
    camera = recorder.window.renderer.camera
    bot = Bot(profile_of(game.content, "expert"), 1)
    player = game.state.room.player
    boss = game.state.room.nearest_boss()
    action_scores = list[float]()
    places = []
    while boss and boss.hp > 0 and player.hp > 0:
        events = game.step(bot.intent(game))
        action_scores.append(
            sum(isinstance(event, Parried) + (isinstance(event, Hit) and event.target == "boss") for event in events)
        )
        action_scores[-1] -= 0.1 * (abs(player.x - boss.x) < 1.2)  # One hides the other.
        places.append((player.x, boss.x))

    def span(start: int) -> tuple[float, float]:
        xs = [x for pair in places[start : start + FIGHT] for x in pair]
        return min(xs), max(xs)

    def is_in_the_open(start: int) -> bool:
        left, right = span(start)
        return right - left < 13 and left > 8 and right < game.context().level.width - 8

    starts = filter(is_in_the_open, range(LEAD_IN, len(action_scores) - FIGHT, 10))
    start = max(starts, key=lambda start: sum(action_scores[start + LEAD_IN : start + FIGHT - LEAD_IN]))
    game.seek(began + start)
    camera.free = max(9.0, min(game.context().level.width - 9, sum(span(start)) / 2)), 6.0, 10.0
    recorder.record_frames(FIGHT // TICKS_A_FRAME)
    recorder.end_scene()


def editing(recorder: GifRecorder) -> None:
    window = recorder.window
    editor = Editor(recorder.window)
    window.attach(editor)
    recorder.capture.play("!level start;1 form1;!teleport 28.2 7.5;30", frame_every=15)
    window.renderer.camera.free = 36.5, 8.8, 13.5
    editor.gizmos.visible &= {"Trails"}
    editor.show("Timeline")
    editor.show("Level")
    for _ in range(4):
        window.frame(DT)
    start = recorder.capture.game.state.tick
    recorder.hold(arcade.key.D)
    recorder.record_frames(9)
    recorder.hold(arcade.key.SPACE)
    recorder.record_frames(20)
    recorder.hold(arcade.key.D, False)
    recorder.hold(arcade.key.SPACE, False)
    recorder.record_frames(8)
    for tick in range(recorder.capture.game.state.tick, start, -12):
        editor.timeline.go_to(tick)
        recorder.record_frames()
    editor.timeline.go_to(start)
    recorder.drag((43.0, 7.3), (41.0, 6.3))
    recorder.tap(arcade.key.F9)
    recorder.record_frames(44)
    recorder.end_scene()
    editor.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=Path(__file__).parents[1] / "docs/images/play.gif")
    file = parser.parse_args().file
    with scratch_project() as root:
        os.environ["TRISOUL_USER_DIR"] = str(root / "user")  # The editor starts as it does for a new user.
        recorder = GifRecorder(root)
        fight(recorder, "moon_moth")
        editing(recorder)
    file.parent.mkdir(parents=True, exist_ok=True)
    first, *rest = recorder.frames
    first.save(file, save_all=True, append_images=rest, duration=round(1000 * DT * TICKS_A_FRAME), loop=0)
