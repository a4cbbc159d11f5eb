"""Groups a folder of recordings by tester and play session, so that no stretch of play counts twice."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from editor.documents.messages import message
from game.language import N_
from game.loading.listing import list_files
from game.loading.problems import BadInput
from game.session.log import SNAPSHOT_EVERY
from game.session.recordings import file

MAX_FILES = 10_000


@dataclass(frozen=True)
class RecordingSpan:
    """The ticks that a recording covers.

    `last` is the hash of its last regular checkpoint, which any longer recording of the same session also has.
    """

    path: Path
    start: int
    end: int
    last: str


@dataclass(frozen=True)
class PlaySession:
    """One continuous game, as recordings that each take over from the one before."""

    tester: str
    spans: list[RecordingSpan]


def recordings_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise BadInput(message(N_("{folder!r} is not a folder."), folder=str(folder)))
    listing = list_files(folder)
    paths = [path for path in listing.files if path.suffix.lower() == file.SUFFIX]
    if len(paths) > MAX_FILES:
        raise BadInput(
            message(
                N_("{folder!r} holds more than the limit of {most:,} recordings."), folder=str(folder), most=MAX_FILES
            )
        )
    if not paths:
        raise BadInput(
            message(
                N_("{folder!r} holds no recording. Their names end in {suffix}."),
                folder=str(folder),
                suffix=file.SUFFIX,
            )
        )
    return sorted([*paths, *listing.unreadable])  # Loading the unreadable ones reports them as skipped.


def group_into_sessions(folder: Path, paths: list[Path], skipped: list[str]) -> list[PlaySession]:
    """Groups recordings into sessions, and adds a message to `skipped` for each bad file.

    Each subfolder is one tester, and so is each session that lies in the folder itself.
    """

    def tester_of(path: Path) -> str:
        return "" if path.parent == folder else path.relative_to(folder).parts[0]

    sessions = []
    for tester, tester_paths in groupby(sorted(paths, key=tester_of), tester_of):
        games = sorted(_chain_recordings(list(tester_paths), skipped), key=lambda spans: _date_order(spans[0].path))
        sessions += [PlaySession(tester or spans[-1].path.name, spans) for spans in games]
    return sessions


def _date_order(path: Path) -> list[tuple[int, str]]:
    """A sort key from the numbers in a file's name, which in a report's name are its date and time."""
    digits = ("".join(run) for is_digit, run in groupby(path.stem, str.isdecimal) if is_digit)
    return [*((len(number), number) for number in digits), (0, path.name)]


def _chain_recordings(paths: list[Path], skipped: list[str]) -> list[list[RecordingSpan]]:
    """Groups the recordings of each game. Each report holds the game so far, so reports overlap."""
    spans = []
    for path in paths:
        try:
            stored = file.load(path)
        except BadInput as error:
            skipped.append(str(error))
            continue
        start = min(stored.states)
        regular = [checkpoint for checkpoint in stored.checkpoints if not checkpoint.tick % SNAPSHOT_EVERY]
        last = regular[-1].hash if regular and regular[-1].tick > start else str(path)
        spans.append(RecordingSpan(path, start, start + sum(run.ticks for run in stored.input) - 1, last))
    games: dict[str, list[RecordingSpan]] = {}
    for span in sorted(spans, key=lambda span: (span.end, -span.start)):
        hashes = (checkpoint.hash for checkpoint in reversed(file.load(span.path).checkpoints))
        before = next((games.pop(digest) for digest in hashes if digest in games), [])
        games[span.last] = [*(earlier for earlier in before if earlier.start < span.start), span]
    return list(games.values())
