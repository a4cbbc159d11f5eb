"""Makes a project from the bundled game or from the starter. `trisoul init` and the editor both use it."""

import secrets
import shutil
from pathlib import Path

from editor.documents.json_schemas import write_schemas
from editor.documents.saving import save_values
from editor.documents.tiled_project import update_tiled_project
from game.loading.drafts import draft_for
from game.loading.files import rename_all
from game.loading.listing import list_files
from game.loading.problems import BadInput
from game.loading.project import FOLDERS, Project, bundled

STARTER = Path(__file__).parents[1] / "starter"
STARTER_EXTRAS = "sketches", "README.md"  # Each is left out if the folder has something with its name.


def _copy(source: Path, name: str, target: Path) -> None:
    for path in list_files(source / name).files if (source / name).is_dir() else [source / name]:
        if path.suffix != ".pyc":  # pip compiles the starter's plug-ins.
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)  # Unlike `copy`, this does not keep a file read-only.


def make_project(folder: Path, from_starter: bool) -> None:
    """If it fails it raises `BadInput`, and leaves no `content/` or `levels/`."""
    for name in FOLDERS:
        if (folder / name).exists():
            raise BadInput(f"{folder / name} is there already, and is left as it is. Choose another folder.")
    names = [*FOLDERS, *(name for name in STARTER_EXTRAS if from_starter and not (folder / name).exists())]
    try:
        with draft_for(folder / "project") as draft:
            for name in names:
                _copy(STARTER if from_starter else bundled(), name, draft)
            (project := Project(draft)).read()
            save_values(project, {"story.saves": f"game_{secrets.token_hex(4)}"})  # Or it would share another's slots.
            if from_starter:
                update_tiled_project(draft, project.load())
            rename_all([(draft / name, folder / name) for name in names])
        (project := Project(folder)).read()
        write_schemas(project)
    except OSError as error:
        raise BadInput(f"No project was made in {folder}: {error.strerror}.") from None
