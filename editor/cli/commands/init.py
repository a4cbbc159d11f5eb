"""`trisoul init`."""

import secrets
import shutil
from pathlib import Path

from game.app.command import FINE, Arguments, CliCommand, Parser
from game.loading.drafts import draft_for
from game.loading.files import rename_all
from game.loading.listing import list_files
from game.loading.problems import BadInput
from game.loading.project import FOLDERS, Project, bundled


def _arguments(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where the project goes")


def _copy_bundled(target: Path) -> None:
    for name in FOLDERS:
        for path in list_files(bundled() / name).files:
            copy = target / path.relative_to(bundled())
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)  # Unlike `copy`, this does not keep a file read-only.


def _run(args: Arguments) -> int:
    from editor.documents.json_schemas import write_schemas
    from editor.documents.saving import save_values

    for name in FOLDERS:
        if (args.folder / name).exists():
            raise BadInput(f"{args.folder / name} is there already, and is left as it is. Choose another folder.")
    try:
        with draft_for(args.folder / "project") as draft:
            _copy_bundled(draft)
            (project := Project(draft)).read()
            save_values(project, {"story.saves": f"game_{secrets.token_hex(4)}"})  # Or it would share another's slots.
            rename_all([(draft / name, args.folder / name) for name in FOLDERS])
        (project := Project(args.folder)).read()
        write_schemas(project)
    except OSError as error:
        raise BadInput(f"No project was made in {args.folder}: {error.strerror}.") from None
    print(f'Made a project. Open it with: trisoul --project "{args.folder}"')
    return FINE


COMMAND = CliCommand("init", "Copy the bundled content and levels into a new project.", _run, _arguments)
