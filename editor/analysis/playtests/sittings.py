"""Sorts a folder of recordings into testers and sittings, so that no stretch of play counts twice."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from game.loading.listing import list_files
from game.loading.problems import BadInput
from game.session.log import SNAPSHOT_EVERY
from game.session.recordings import file

MOST_FILES = 10_000


@dataclass(frozen=True)
class Span:
    """The ticks that a recording covers. A longer one of the same game has `last`, a checkpoint's hash, too."""

    path: Path
    start: int
    end: int
    last: str


@dataclass(frozen=True)
class Sitting:
    """One game, in recordings that each take over from the one before."""

    tester: str
    spans: list[Span]


def recordings_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise BadInput(f"{str(folder)!r} is not a folder.")
    listing = list_files(folder)
    paths = [path for path in listing.files if path.suffix.lower() == file.SUFFIX]
    if len(paths) > MOST_FILES:
        raise BadInput(f"{str(folder)!r} holds more than the limit of {MOST_FILES:,} recordings.")
    if not paths:
        raise BadInput(f"{str(folder)!r} holds no recording. Their names end in {file.SUFFIX}.")
    return sorted([*paths, *listing.unreadable])  # Loading the unreadable ones reports them as skipped.


def sittings_of(folder: Path, paths: list[Path], skipped: list[str]) -> list[Sitting]:
    """Each subfolder is a tester, and so is each game that lies in the folder itself. Bad files go to `skipped`."""

    def tester_of(path: Path) -> str:
        return "" if path.parent == folder else path.relative_to(folder).parts[0]

    sittings = []
    for tester, theirs in groupby(sorted(paths, key=tester_of), tester_of):
        games = sorted(_games(list(theirs), skipped), key=lambda spans: _age(spans[0].path))
        sittings += [Sitting(tester or spans[-1].path.name, spans) for spans in games]
    return sittings


def _age(path: Path) -> list[tuple[int, str]]:
    """Orders by the numbers in a name, which in a report's are its date and time."""
    digits = ("".join(run) for is_digit, run in groupby(path.stem, str.isdecimal) if is_digit)
    return [*((len(each), each) for each in digits), (0, path.name)]


def _games(paths: list[Path], skipped: list[str]) -> list[list[Span]]:
    """Each report holds the game so far, so a second one repeats much or all of the first."""
    spans = []
    for path in paths:
        try:
            stored = file.load(path)
        except BadInput as bad:
            skipped.append(str(bad))
            continue
        start, regular = min(stored.states), [each for each in stored.checkpoints if not each.tick % SNAPSHOT_EVERY]
        last = regular[-1].hash if regular and regular[-1].tick > start else str(path)
        spans.append(Span(path, start, start + sum(run.ticks for run in stored.input) - 1, last))
    games: dict[str, list[Span]] = {}
    for span in sorted(spans, key=lambda each: (each.end, -each.start)):
        hashes = (checkpoint.hash for checkpoint in reversed(file.load(span.path).checkpoints))
        before = next((games.pop(each) for each in hashes if each in games), [])
        games[span.last] = [*(each for each in before if each.start < span.start), span]
    return list(games.values())
