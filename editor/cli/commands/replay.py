"""`trisoul replay`, which can also open a recording in the editor."""

from typing import TYPE_CHECKING

from game.app.replay import replay_command

if TYPE_CHECKING:
    from game.app.window import GameWindow
    from game.session.recordings.reading import Recording


def _edit(window: "GameWindow", recording: "Recording", tick: int) -> None:
    from editor.overlay.editor import Editor

    editor = Editor(window)
    window.attach(editor)
    editor.timeline.open(recording, tick)
    editor.show("Timeline")


COMMAND = replay_command(_edit)
