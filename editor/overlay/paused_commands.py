"""Makes the designer's commands take effect while the game is paused.

A command only runs as part of a tick. With no tick, a change of level, a teleport or a spawn would seem to do nothing.
"""

from dataclasses import dataclass

from game.app.pacing import Pacer
from game.app.window import GameWindow
from game.session.game import Game
from game.sim.commands import Command, GoTo
from game.view.camera import Lens


@dataclass
class PausedCommands:
    game: Game
    pacer: Pacer
    lens: Lens
    window: GameWindow

    def __post_init__(self) -> None:
        self._automatic: list[Command] = []  # Sent after the last tick by a looping skill, and not by the designer.
        self._is_stepping = False

    def before_ticks(self) -> None:
        """Runs one tick of a paused game if a command is waiting. A change of level also closes the game's menus."""
        commands = self.game.commands
        if not commands or commands == self._automatic:
            return
        if self.window.shell and any(isinstance(command, GoTo) for command in commands):
            self.window.shell.pages = []
        if self.pacer.paused and not self.window.is_held:
            self.pacer.step_once()
            self._is_stepping = True

    def after_tick(self) -> None:
        self._automatic = list(self.game.commands)
        if self._is_stepping:
            self._is_stepping = False
            self.lens.cut()  # A paused camera does not ease, so it would not follow a teleport.
