"""Checks the files that a command is asked to write, before it does any work."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from game.loading.files import check_writable
from game.loading.listing import list_files
from game.loading.problems import BadInput
from game.loading.project import FOLDERS, Project


def check_outputs(project: Project, outputs: Iterable[Path | None], inputs: Mapping[Path, str] = {}) -> None:
    """Refuses an output that cannot be written, is named twice, or is an input or a file of the loaded project.

    `inputs` says what each is, such as "the script". No file is changed.
    """
    paths = [path for path in outputs if path and not path.is_char_device()]
    for index, path in enumerate(paths):
        if path.resolve() in map(Path.resolve, paths[:index]):
            raise BadInput(f"{path} is named for two outputs. Give each a file of its own.")
        if path.exists():
            for source, what in (dict.fromkeys(_files_of(project), "a file of the project") | dict(inputs)).items():
                if source.exists() and path.samefile(source):
                    raise BadInput(f"{path} is {what} itself. Name another file to write.")
        check_writable(path)


def _files_of(project: Project) -> list[Path]:
    in_folders = (path for folder in FOLDERS for path in list_files(project.root / folder).files)
    return [*in_folders, *project.level_cache.source_files()]
