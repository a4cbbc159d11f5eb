"""`trisoul replay`, which can also open a recording in the editor."""

from typing import TYPE_CHECKING

from game.app.replay import replay_command

if TYPE_CHECKING:
    from game.app.window import GameWindow
    from game.session.recordings.reading import Recording


def _edit(window: "GameWindow", recording: "Recording", tick: int) -> None:
    from editor.overlay.editor import Editor
    from editor.overlay.travel import go_to

    editor = Editor(window)
    window.attach(editor)
    go_to(editor.bench, tick, recording.log)


COMMAND = replay_command(_edit)
