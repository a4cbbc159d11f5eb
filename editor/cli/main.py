"""The entry point of `trisoul`."""

import sys

from game.app.command import dispatch
from game.discovery import collect_from_modules


def main(argv: list[str] | None = None) -> int:
    return dispatch(collect_from_modules("editor.cli.commands", "COMMAND"), sys.argv[1:] if argv is None else argv)
