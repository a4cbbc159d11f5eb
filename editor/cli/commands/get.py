"""`trisoul get`."""

import json
from typing import Any

from game.app.command import FINE, Arguments, CliCommand, Parser, print_json, project_of
from game.loading.problems import BadInput, suggest
from game.loading.project import Project
from game.schema.first_release import current_key
from game.schema.settings import Setting, root_setting


def _arguments(parser: Parser) -> None:
    parser.add_argument("prefix", nargs="?", default="", metavar="KEY_OR_PREFIX", help="such as player.movement.jump")


def _describe(setting: Setting, project: Project) -> dict[str, Any]:
    limits = setting.type.limits
    unit, low, high = (limits.unit, limits.low, limits.high) if limits else ("", None, None)
    return {
        "value": setting.value,
        "unit": unit,
        "min": low,
        "max": high,
        "help": setting.help,
        "file": project.file_of(setting.file),
    }


def _run(args: Arguments) -> int:
    project = project_of(args)
    content = project.load()
    tables = content.tables
    asked = args.prefix.rstrip(".")
    prefix = current_key(f"{asked}.*", content.documents).removesuffix(".*")
    settings = {
        leaf.key: leaf
        for name in sorted(tables)
        for leaf in root_setting(name, tables[name], content.registry).leaves()
    }
    found = {
        asked + key.removeprefix(prefix): _describe(leaf, project)
        for key, leaf in settings.items()
        if not prefix or f"{key}.".startswith(f"{prefix}.")
    }
    if not found:
        known = {".".join(key.split(".")[: prefix.count(".") + 1]) for key in settings}
        raise BadInput(f"There is no setting {asked!r}. {suggest(prefix, known)}")
    if args.json:
        print_json(found)
        return FINE
    for key, description in found.items():
        print(
            f"{key} = {json.dumps(description['value'], ensure_ascii=False)} {description['unit']}".rstrip(),
            " #",
            description["help"],
        )
    return FINE


COMMAND = CliCommand("get", "Show tunables, with their units, limits and help.", _run, _arguments, json=True)
