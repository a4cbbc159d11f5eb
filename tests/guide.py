"""Follows a page of the manual in a project: writes its TOML blocks and runs its commands, in order."""

import re
import shlex

from game.loading.project import bundled


def follow(page, project, trisoul):
    text = (bundled() / "docs" / page).read_text(encoding="utf-8")
    for language, block in re.findall(r"```(toml|sh)\n(.*?)```", text, re.DOTALL):
        if language == "sh":
            for line in block.splitlines():
                assert trisoul(*shlex.split(line)[1:]).status == 0, line
        else:
            write_block(project, block)


def write_block(project, block):
    """A block that starts with a file's name is added to that file, or with `, whole` replaces it."""
    if named := re.match(r"# (\S+?)(, whole)?\n", block):
        path = project / named[1]
        path.parent.mkdir(exist_ok=True)
        before = path.read_text("utf-8") + "\n" if path.exists() and not named[2] else ""
        path.write_text(before + block, "utf-8")
