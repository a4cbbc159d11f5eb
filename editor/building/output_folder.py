"""Moves a build into the output folder atomically. It replaces only files that earlier builds made."""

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

MANIFEST = ".trisoul-builds.json"
FileDigest = tuple[str, str]  # A path under the folder, and a digest of what is there.


def check_safe_to_replace(out: Path, names: Sequence[str]) -> None:
    """Raises if replacing these entries of the folder would lose anything that no build made."""
    built = _read_manifest(out)
    for name in names:
        if foreign := [entry[0] for entry in _digests(out, name) if entry not in built]:
            message = f"No build made this as it is now, and a new one would replace {out / name}."
            raise BadInput([Problem(f"{message} Move it, or choose another --out.", file=str(out / foreign[0]))])


def install_build(parts: Sequence[Path], out: Path) -> None:
    names = [part.name for part in parts]
    with locked(out), draft_for(out / "build") as draft:
        new, old = draft / "new", draft / "old"
        for folder in (new, old):
            folder.mkdir(parents=True)
        for part in parts:
            shutil.move(part, new)  # This may be a slow copy to another disk. The later steps only rename.
        check_safe_to_replace(out, names)
        before = _read_manifest(out)
        fresh = {entry for name in names for entry in _digests(new, name)}
        _write_manifest(out, before | fresh)  # The manifest stays true if this is interrupted.
        moves = (move for name in names for move in ((out / name, old / name), (new / name, out / name)))
        rename_all((source, target) for source, target in moves if source.exists())
        _write_manifest(out, {entry for entry in before if entry[0].partition("/")[0] not in names} | fresh)


def _digests(folder: Path, name: str) -> Iterator[FileDigest]:
    path = folder / name
    if path.is_symlink():
        yield name, f"link to {path.readlink()}"
    elif path.is_dir():
        for inside in sorted(path.iterdir()):
            if inside.name != ".DS_Store":  # macOS leaves one in any folder that has been looked at.
                yield from _digests(folder, f"{name}/{inside.name}")
    elif path.is_file():
        with path.open("rb") as file:
            yield name, hashlib.file_digest(file, "sha256").hexdigest()
    elif path.exists():
        yield name, ""


def _read_manifest(out: Path) -> set[FileDigest]:
    with suppress(FileNotFoundError, msgspec.DecodeError):  # With no manifest, no file counts as built.
        return msgspec.json.decode((out / MANIFEST).read_bytes(), type=set[FileDigest])
    return set()


def _write_manifest(out: Path, entries: set[FileDigest]) -> None:
    write_atomically(out / MANIFEST, msgspec.json.encode(sorted(entries)).decode())
