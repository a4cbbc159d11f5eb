"""Sets Trisoul up and runs its tests, on Linux on a virtual screen. Arguments go on to pytest."""

import subprocess
import sys

from environment import BIN, ROOT, prepare


def main() -> int:
    prepare(for_tests=True)
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"] if sys.platform == "linux" else []
    return subprocess.call([*screen, str(BIN / "python"), "-m", "pytest", *sys.argv[1:]], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
