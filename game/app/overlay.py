"""What the window asks of an overlay. The editor fills this, and the game knows no more of it."""

from typing import Protocol

from game.sim.events import Event
from game.view.camera import Viewport


class Overlay(Protocol):
    """It also gets the window's events, before the game does, through pyglet's `on_*` methods."""

    def before_ticks(self) -> None:
        """Once a frame, before the game runs: the time to send commands and content."""

    def after_tick(self, events: list[Event]) -> None: ...

    def game_area(self) -> Viewport | None:
        """The part of the window that the game has, if not all."""

    def is_typing(self) -> bool:
        """Whether one of its text boxes has the keyboard."""

    def draw(self) -> None: ...

    def may_close(self) -> bool:
        """Asked when the user closes the window."""

    def close(self) -> None: ...
