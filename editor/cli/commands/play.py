"""`trisoul play`, with the editor."""

from typing import TYPE_CHECKING

from game.app.play import play_command

if TYPE_CHECKING:
    from game.app.window import GameWindow
    from game.app.window_layers import Overlay


def make_editor(window: "GameWindow") -> "Overlay":
    from editor.overlay.editor import Editor

    return Editor(window)


COMMAND = play_command(make_editor)
