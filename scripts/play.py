"""Sets Trisoul up and opens it. Arguments go on to `trisoul play`."""

import os
import subprocess
import sys

from environment import BIN, ROOT, prepare


def main() -> int:
    prepare()
    command = [str(BIN / "trisoul"), "play"]
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        picture = ROOT / "demo.png"
        print(f"There is no display, so a demo fight plays off-screen. Its last frame goes to {picture}.", flush=True)
        os.environ["ARCADE_HEADLESS"] = "1"
        command += ["--level", "spider_guard", "--script", str(ROOT / "scripts/demo.txt"), "--screenshot", str(picture)]
    return subprocess.call([*command, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
