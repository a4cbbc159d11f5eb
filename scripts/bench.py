"""Measures speed. Run it with the Python in `.venv`, on a quiet machine, and name topics to run only those."""

import os
import platform
import statistics
import sys
import tempfile
import timeit

from game.app.display import has_display
from game.discovery import collect_from_modules


def _call_time() -> float:
    """The nanoseconds of a bare Python call, as a yardstick: a shared machine's speed changes by the minute."""
    return statistics.median(timeit.repeat(lambda: None, number=100_000, repeat=21)) * 1e4


def main(chosen: list[str]) -> int:
    if not has_display():
        os.environ["ARCADE_HEADLESS"] = "1"
    topics = {
        measure.__module__.rpartition(".")[2]: measure for measure in collect_from_modules("benchmarks", "measure")
    }
    if set(chosen) - set(topics):
        sys.exit(f"The topics are: {' '.join(topics)}")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for topic in chosen or topics:
        print(f"{topic}: this machine now takes {_call_time():.0f} ns for a bare Python call")
        for measurement in topics[topic]():
            print(f"{topic}: {measurement}", flush=True)
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TRISOUL_USER_DIR"] = folder  # No saves or preferences of the user's are read or written.
        sys.exit(main(sys.argv[1:]))
