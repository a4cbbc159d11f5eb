"""Puts a build into its folder, whole or not at all, in place of nothing but what earlier builds made."""

import hashlib
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from game.loading.drafts import draft_for
from game.loading.files import rename_all, write_atomically
from game.loading.problems import BadInput, Problem
from game.session.locks import locked

LEDGER = ".trisoul-builds.json"
Mark = tuple[str, str]  # A path under the folder, and a digest of what is there.


def refuse_to_lose(out: Path, names: Sequence[str]) -> None:
    """Raises if replacing these entries of the folder would lose anything that no build made."""
    made = _ledger(out)
    for name in names:
        if foreign := [mark[0] for mark in _marks(out, name) if mark not in made]:
            message = f"No build made this as it is now, and a new one would replace {out / name}."
            raise BadInput([Problem(f"{message} Move it, or choose another --out.", file=str(out / foreign[0]))])


def deliver(parts: Sequence[Path], out: Path) -> None:
    names = [part.name for part in parts]
    with locked(out), draft_for(out / "build") as draft:
        new, old = draft / "new", draft / "old"
        for folder in (new, old):
            folder.mkdir(parents=True)
        for part in parts:
            shutil.move(part, new)  # Which may be a slow copy to another disk. All that follows is renaming.
        refuse_to_lose(out, names)
        before, fresh = _ledger(out), {mark for name in names for mark in _marks(new, name)}
        _write_ledger(out, before | fresh)  # So that it is true wherever this is cut short.
        moves = (move for name in names for move in ((out / name, old / name), (new / name, out / name)))
        rename_all((source, target) for source, target in moves if source.exists())
        _write_ledger(out, {mark for mark in before if mark[0].partition("/")[0] not in names} | fresh)


def _marks(folder: Path, name: str) -> Iterator[Mark]:
    path = folder / name
    if path.is_symlink():
        yield name, f"link to {path.readlink()}"
    elif path.is_dir():
        for inside in sorted(path.iterdir()):
            if inside.name != ".DS_Store":  # macOS leaves one in any folder that has been looked at.
                yield from _marks(folder, f"{name}/{inside.name}")
    elif path.is_file():
        with path.open("rb") as file:
            yield name, hashlib.file_digest(file, "sha256").hexdigest()
    elif path.exists():
        yield name, ""


def _ledger(out: Path) -> set[Mark]:
    with suppress(FileNotFoundError, msgspec.DecodeError):  # Without it, nothing is known to be a build's.
        return msgspec.json.decode((out / LEDGER).read_bytes(), type=set[Mark])
    return set()


def _write_ledger(out: Path, marks: set[Mark]) -> None:
    write_atomically(out / LEDGER, msgspec.json.encode(sorted(marks)).decode())
