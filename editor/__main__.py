"""The game with its editor and every command, which is what a designer's build starts."""

import multiprocessing
import sys

from editor.cli.main import main

if __name__ == "__main__":
    multiprocessing.freeze_support()  # The lab's workers are further runs of the same executable.
    sys.exit(main())
