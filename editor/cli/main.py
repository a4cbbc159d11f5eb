"""The entry point of `trisoul`."""

import sys

from game.app.command import dispatch
from game.discovery import offered_by


def main(argv: list[str] | None = None) -> int:
    return dispatch(offered_by("editor.cli.commands", "COMMAND"), sys.argv[1:] if argv is None else argv)
