"""`trisoul init`."""

import secrets
import shutil
from pathlib import Path

from game.app.command import FINE, Arguments, Command, Parser
from game.loading.problems import BadInput
from game.loading.project import FOLDERS, Project, bundled


def _arguments(parser: Parser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where the project goes")


def _run(args: Arguments) -> int:
    from editor.documents.saving import save_values

    for name in FOLDERS:
        if (args.folder / name).exists():
            raise BadInput(f"{args.folder / name} is there already, and is left as it is. Choose another folder.")
    for name in FOLDERS:
        shutil.copytree(bundled() / name, args.folder / name, copy_function=shutil.copyfile)
    (project := Project(args.folder)).read()
    save_values(project, {"story.saves": f"game_{secrets.token_hex(4)}"})  # Or it would share another game's slots.
    print(f'Made a project. Open it with: trisoul --project "{args.folder}"')
    return FINE


COMMAND = Command("init", "Copy the bundled content and levels into a new project.", _run, _arguments)
