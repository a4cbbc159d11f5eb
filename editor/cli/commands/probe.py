"""`trisoul probe`, which can also time the editor."""

from editor.cli.commands.play import make_editor
from game.app.probe import probe_command

COMMAND = probe_command(make_editor)
