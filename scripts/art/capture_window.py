"""A real window in which scripts play the game and take screenshots."""

from collections.abc import Iterator
from pathlib import Path

import arcade
from PIL import Image

from game.app.launch import Launch
from game.app.window import GameWindow
from game.loading.project import Project
from game.schema.declare import DT
from game.session.game import Game
from game.session.playback import ScriptPlayback
from game.session.script import parse_script


class CaptureWindow:
    def __init__(self, root: Path | None = None, level: str = "gym", size: tuple[int, int] = (1280, 720)) -> None:
        project = Project(root)
        self.game = Game.new(project.load(), level)
        self.window = GameWindow(Launch(project, self.game), size)
        self.renderer = self.window.renderer

    def ticks(self, script: str) -> Iterator[int]:
        """Plays a script with `;` between its lines, and yields the number of each tick after it has run."""
        game = self.game
        for intent in ScriptPlayback(parse_script(script.replace(";", "\n"), "script", game.next_content), game):
            self.renderer.before_tick(game)
            self.renderer.after_tick(game, game.step(intent))
            yield game.state.tick

    def play(self, script: str, frame_every: int = 3) -> None:
        for tick in self.ticks(script):
            if tick % frame_every == 0:
                self.window.paint(DT * frame_every)

    def screenshot(self, seconds: float = 0.0) -> Image.Image:
        self.window.paint(seconds)
        return self.grab()

    def grab(self) -> Image.Image:
        image: Image.Image = arcade.get_image().convert("RGB")
        return image
