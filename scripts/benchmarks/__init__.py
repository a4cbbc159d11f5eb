"""The benchmarks: one module for each topic, whose `measure()` yields measurements."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from game.loading.project import bundled


@dataclass(frozen=True)
class Measurement:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        text = f"{self.name}: {self.value:,.{0 if self.value >= 100 else 2}f} {self.unit}"
        if self.at_most is not None:
            text += f" (mark: at most {self.at_most:,g}{', MISSED' if self.value > self.at_most else ''})"
        if self.at_least is not None:
            text += f" (mark: at least {self.at_least:,g}{', MISSED' if self.value < self.at_least else ''})"
        return text


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


@contextmanager
def scratch_project() -> Iterator[Path]:
    """A copy of the bundled game that may be written to, with a user's folder of its own."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, TRISOUL_USER_DIR=f"{folder}/user"):
        for name in ("content", "levels"):
            shutil.copytree(bundled() / name, Path(folder) / name)
        yield Path(folder).resolve()
