"""`trisoul new`."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from string import Template
from typing import Any

from game.app.command import FINE, Arguments, CliCommand, Parser, project_of
from game.loading.checks.enemies import FOE_CLIPS
from game.loading.problems import BadInput, suggest
from game.schema.content import Content
from game.schema.controls import KEYS
from game.schema.forms import MAX_FORMS
from game.schema.registry import PLUGINS_FOLDER
from game.schema.sheets import Grid

TEMPLATES = Path(__file__).parent.parent / "templates"
SPARE_KEYS = "frghty"  # Near the left hand.
# New files, values to set in those that exist, and what to do next.
Scaffold = tuple[dict[str, str], dict[str, Any], str]


def _check_name(name: str) -> None:
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise BadInput(f"{name!r} cannot be a name. Use up to 64 letters, digits, _ and -.")


def _fill_template(template: str, name: str, **words: str) -> str:
    _check_name(name)
    text = (TEMPLATES / template).read_text(encoding="utf-8")
    return Template(text).substitute(name=name, title=name.replace("_", " ").title(), **words)


def _skill_files(boss: str, name: str, clip: str) -> dict[str, str]:
    return {
        f"content/bosses/{boss}/{part}s/{name}.toml": _fill_template(f"skill/{part}.toml", name, clip=clip)
        for part in ("skill", "pattern")
    }


def _boss(content: Content, name: str) -> Scaffold:
    files = {
        f"content/bosses/{name}/boss.toml": _fill_template("boss/boss.toml", name),
        f"content/bosses/{name}/phases/first.toml": _fill_template("boss/phase.toml", name),
        **_skill_files(name, "strike", "slash"),
    }
    if name not in content.levels:
        files[f"levels/{name}.tmx"] = _fill_template("boss/arena.tmx", name)
    return files, {}, f"Fight it with: trisoul --level {name}"


def _skill(content: Content, full_id: str) -> Scaffold:
    boss, _, name = full_id.rpartition(".")
    if boss not in content.bosses:
        raise BadInput(f"{full_id!r} must be a boss and a name, as in duellist.sweep. {suggest(boss, content.bosses)}")
    clips = content.clips[content.bosses[boss].rig].clips
    clip = next((each for each in clips if each not in FOE_CLIPS), "idle")
    return (
        _skill_files(boss, name, clip),
        {},
        f"Fire it from the Boss panel, and list it in content/bosses/{boss}/phases/.",
    )


def _enemy(content: Content, name: str) -> Scaffold:
    return {f"content/enemies/{name}.toml": _fill_template("enemy.toml", name)}, {}, "Spawn it from the Enemy panel."


def _form(content: Content, name: str) -> Scaffold:
    number = len(content.forms) + 1
    if number > MAX_FORMS:
        raise BadInput(f"There are {MAX_FORMS} forms already, which is the most.")
    files = {} if name in content.move_index.weapons else _weapon(content, name)[0]
    values = {"player.forms.order": [*content.forms, name], f"controls.keyboard.form{number}": [str(number)]}
    return (
        {f"content/forms/{name}.toml": _fill_template("form.toml", name)} | files,
        values,
        f"Press {number} to take it.",
    )


def _weapon(content: Content, name: str) -> Scaffold:
    files = {f"content/weapons/{name}.toml": _fill_template("weapon.toml", name)}
    return files, {}, f'Give it to a form with `weapon = "{name}"`, or let an item swap it in.'


def _level(content: Content, name: str) -> Scaffold:
    if name in content.levels:
        raise BadInput(f"There is a level called {name} already. Choose another name.")
    return (
        {f"levels/{name}.tmx": _fill_template("level.tmx", name)},
        {},
        f"Play and edit it with: trisoul --level {name}",
    )


def _dialogue(content: Content, name: str) -> Scaffold:
    files = {f"content/dialogue/{name}.toml": _fill_template("dialogue.toml", name)}
    return files, {}, f"Give a level an object of the class npc, with the dialogue {name}."


def _plugin(content: Content, name: str) -> Scaffold:
    if name.lower() in content.registry.buttons:
        raise BadInput(f"The new plug-in adds a button with its name, and there is one called {name}. Choose another.")
    bound = {key for keys in content.controls.keyboard.values() for key in keys}
    key = next((key for key in (*SPARE_KEYS, *KEYS) if key not in bound), SPARE_KEYS[0])
    text = _fill_template("plugin.py.txt", name, word=name.lower(), key=key)
    return {f"{PLUGINS_FOLDER}/{name}.py": text}, {}, f"Press {key.upper()} to try it, and edit it while the game runs."


SCAFFOLDERS: dict[str, Callable[[Content, str], Scaffold]] = {
    "boss": _boss,
    "skill": _skill,
    "enemy": _enemy,
    "form": _form,
    "weapon": _weapon,
    "level": _level,
    "dialogue": _dialogue,
    "plugin": _plugin,
}


def _arguments(parser: Parser) -> None:
    parser.add_argument("kind", choices=[*SCAFFOLDERS, "rig"])
    parser.add_argument("name", metavar="NAME", help="its id; for a skill, BOSS.NAME")
    parser.add_argument("--from", type=Path, dest="source", metavar="FILE", help="a rig's .aseprite, .json or .png")
    parser.add_argument("--grid", metavar="WIDTHxHEIGHT", help="the size in pixels of each frame of a plain image")


def _grid(text: str | None) -> Grid | None:
    if text is None:
        return None
    if not (sides := re.fullmatch(r"([1-9]\d{0,3})[x×X]([1-9]\d{0,3})", text)):
        raise BadInput(f"--grid {text!r} is not a size. Write it as in 32x48.")
    return Grid(width=int(sides[1]), height=int(sides[2]))


def _run(args: Arguments) -> int:
    from editor.documents.rig_import import import_rig
    from editor.documents.scaffolding import add_files
    from game.session.locks import locked

    if (args.kind == "rig") != bool(args.source):
        raise BadInput("A rig needs --from FILE, and nothing else takes it.")
    project = project_of(args)
    files: Mapping[str, str | bytes]
    with locked(project.root):
        if args.source:
            _check_name(args.name)
            files, advice = import_rig(project, project.load(), args.name, args.source, _grid(args.grid))
            add_files(project, files, {}, may_replace=True)
        else:
            files, values, advice = SCAFFOLDERS[args.kind](project.load(), args.name)
            add_files(project, files, values)
    print(*(f"Wrote {file}" for file in files), advice, sep="\n")
    return FINE


COMMAND = CliCommand(
    "new", "Write the files of a new boss, level, weapon or other thing, ready to play.", _run, _arguments
)
