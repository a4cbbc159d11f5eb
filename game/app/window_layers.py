"""The interfaces of what the window runs on top of the game: the front end, the editor and a dialog."""

from typing import Protocol

from game.loading.plugins.errors import PluginError
from game.schema.controls import Controls
from game.sim.events import Event
from game.view.camera import Viewport


class FrontEndLayer(Protocol):
    """The player's menus, saves and settings."""

    @property
    def is_menu_open(self) -> bool: ...

    @property
    def at_title(self) -> bool: ...

    @property
    def game_speed(self) -> float: ...

    @property
    def controls(self) -> Controls:
        """The content's controls, with the player's own bindings."""

    def update(self, seconds: float) -> None:
        """Called once a frame, before the ticks."""

    def after_tick(self, events: list[Event]) -> None: ...

    def draw(self) -> None: ...

    def show_title(self) -> None: ...

    def close_menus(self) -> None: ...

    def may_close(self) -> bool:
        """Saves the game when the user closes the window. Returns False to keep the window open."""


class Modal(Protocol):
    """A dialog that is drawn over everything else, and suspends the game."""

    def draw(self, width: int, height: int) -> None: ...


class Overlay(Protocol):
    """The editor implements this, and it is all that the game knows of the editor.

    An overlay also gets the window's events, before the game does, through pyglet's `on_*` methods.
    """

    def before_ticks(self) -> None:
        """Called once a frame, before the ticks. This is the time to send commands and content."""

    def after_tick(self, events: list[Event]) -> None: ...

    def on_plugin_error(self, error: PluginError) -> None:
        """Called when a plug-in has failed in a tick, which has been undone, or in drawing."""

    def game_area(self) -> Viewport | None:
        """The part of the window that the game is drawn in, or None if it has the whole window."""

    def is_typing(self) -> bool:
        """Whether one of its text boxes has the keyboard."""

    def draw(self) -> None: ...

    def may_close(self) -> bool:
        """Called when the user closes the window. Returns False to keep it open."""

    def close(self) -> None: ...
