"""Lists the files in a folder, through links, and says what could not be listed."""

import os
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Listing:
    files: list[Path] = field(default_factory=list)
    unreadable: dict[Path, str] = field(default_factory=dict)  # The reason for each, as a sentence.


def is_hidden(name: str) -> bool:
    """Whether a file or folder is hidden, or is a text editor's own."""
    return name.startswith((".", "#", "~")) or name.endswith("~")


def list_files(top: Path) -> Listing:
    """Every file at or under a path that is not hidden, in order of name."""
    listing = Listing()

    def visit(path: Path, real_parents: list[Path]) -> None:
        try:
            if path.is_file():
                listing.files.append(path)
            elif path.is_dir():
                real = path.resolve()
                if any(parent.parts[: len(real.parts)] == real.parts for parent in real_parents):
                    listing.unreadable[path] = "It is a link to a folder that contains it."
                    return
                with os.scandir(path) as found:
                    entries = sorted((it for it in found if not is_hidden(it.name)), key=lambda it: it.name)
                for entry in entries:
                    if entry.is_file(follow_symlinks=False):  # This asks the disk nothing more.
                        listing.files.append(path / entry.name)
                    else:
                        visit(path / entry.name, [*real_parents, real])
            elif path.is_symlink():
                listing.unreadable[path] = f"It is a link to {path.readlink()}, which is missing."
        except OSError as error:
            listing.unreadable[path] = f"It cannot be read: {error.strerror}."

    visit(top, [top.parent.resolve()] if top.is_symlink() else [])
    return listing
