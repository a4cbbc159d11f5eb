"""Makes unsaved copies of content files, and checks the name of a new file."""

import re

from editor.documents.messages import message
from editor.documents.workspace import Workspace
from game.language import N_
from game.loading.problems import Problem


def file_name_problems(name: str, file: str, workspace: Workspace) -> list[Problem]:
    """The reasons why a new file, whose key would be `file`, cannot be called `name`."""
    if not re.fullmatch(r"[\w-]{1,60}", name):
        return [Problem(message(N_("{name!r} cannot name a file. Use up to 60 letters, digits, _ and -."), name=name))]
    if file.casefold() in map(str.casefold, workspace.files):
        return [Problem(message(N_("There is already a {file}. Choose another name."), file=file))]
    return []


def copy_file(workspace: Workspace, file: str, name: str) -> str | None:
    """Adds an unsaved copy of a file to the same folder. Returns the copy's key, or None if it was rejected.

    A copy of a boss skill also gets copies of the skill's patterns.
    """
    folder = file.rpartition(".")[0]
    copy_key = f"{folder}.{name}"
    data = workspace.files[file]
    copies = {copy_key: data | ({"name": name.replace("_", " ").title()} if "name" in data else {})}
    if folder.endswith(".skills"):
        patterns = f"{folder.removesuffix('.skills')}.patterns"
        used = dict.fromkeys(data["patterns"])
        renamed = {old: name if len(used) == 1 else f"{name}_{index + 1}" for index, old in enumerate(used)}
        copies[copy_key]["patterns"] = [renamed[old] for old in data["patterns"]]
        copies |= {f"{patterns}.{new}": workspace.files[f"{patterns}.{old}"] for old, new in renamed.items()}
    for key in copies:
        if problems := file_name_problems(name, key, workspace):
            workspace.reject(problems)
            return None
    return copy_key if workspace.commit({**workspace.files, **copies}) else None
