"""Sets Trisoul up and runs its tests, on Linux on a virtual screen. Any arguments go to pytest instead."""

import subprocess
import sys

from environment import BIN, ROOT, prepare

# Only on Linux does each process get a screen of its own.
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"] if sys.platform == "linux" else []


def main() -> int:
    prepare(for_tests=True)
    # Many tests start a process, which would compile the source afresh wherever Python is told to write no bytecode.
    subprocess.call([str(BIN / "python"), "-m", "compileall", "-q", "game", "editor", "-x", "starter"], cwd=ROOT)
    arguments = sys.argv[1:] or IN_PARALLEL
    return subprocess.call([str(BIN / "python"), "-m", "pytest", *arguments], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
