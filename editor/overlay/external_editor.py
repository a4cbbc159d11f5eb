"""Opens a file at a line, in the designer's text editor."""

import os
import shlex
import shutil
import subprocess
import webbrowser

from editor.documents.messages import message
from editor.documents.workspace import Workspace
from game.language import N_
from game.loading.files import line_of
from game.loading.problems import Problem

KNOWN_EDITORS = ("code --goto {file}:{line}", "zed {file}:{line}", "subl {file}:{line}")


def open_in_text_editor(workspace: Workspace, file: str, line: int) -> None:
    path = workspace.project.root / file
    installed = (command for command in KNOWN_EDITORS if shutil.which(command.split()[0]))
    command = os.environ.get("TRISOUL_EDITOR") or next(installed, "")
    if not command:
        webbrowser.open(path.as_uri())  # Uses the system's default program for the file.
        return
    try:
        words = [word.strip('"') for word in shlex.split(command, posix=os.name == "posix")]
        program, *arguments = (word.replace("{line}", str(line)).replace("{file}", str(path)) for word in words)
        subprocess.Popen([shutil.which(program) or program, *arguments], stdin=subprocess.DEVNULL)
    except (OSError, ValueError) as error:
        workspace.reject(
            [
                Problem(
                    message(
                        N_("`{command}` could not be run: {error}. Check TRISOUL_EDITOR."), command=command, error=error
                    )
                )
            ]
        )


def open_setting_in_file(workspace: Workspace, key: str) -> None:
    name, path = workspace.locate(key)
    project = workspace.project
    open_in_text_editor(workspace, workspace.file_of(name), line_of(project.sources.texts.get(name, ""), tuple(path)))
