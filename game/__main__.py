"""The game with no editor, which is what a player's build starts."""

import sys

from game.app.command import dispatch
from game.app.play import play_command
from game.app.probe import probe_command
from game.app.replay import replay_command

if __name__ == "__main__":
    sys.exit(dispatch([play_command(), probe_command(), replay_command()], sys.argv[1:]))
