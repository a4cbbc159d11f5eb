"""Sets Trisoul up and runs its tests, on Linux on a virtual screen. Any arguments go to pytest instead."""

import subprocess
import sys

from environment import BIN, ROOT, prepare


def main() -> int:
    prepare(for_tests=True)
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"] if sys.platform == "linux" else []
    arguments = sys.argv[1:] or ["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal"]
    return subprocess.call([*screen, str(BIN / "python"), "-m", "pytest", *arguments], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
