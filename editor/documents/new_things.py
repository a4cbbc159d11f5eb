"""Makes a new boss, level, weapon or other thing from a template. `trisoul new` and the editor both use it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from typing import Any

from editor.documents import borrowing
from editor.documents.messages import message
from game.language import N_
from game.loading.problems import BadInput, suggest
from game.loading.project import Project
from game.schema.content import Content
from game.schema.controls import KEYS
from game.schema.declare import BodySize
from game.schema.forms import MAX_FORMS
from game.schema.registry import PLUGINS_FOLDER
from game.schema.sheets import Grid

TEMPLATES = Path(__file__).parent / "templates"
SPARE_KEYS = "frghty"  # Near the left hand.
BOSS_BODY = BodySize(width=1.1, height=2.3)
BOSS_HP = 400  # Or that of the project's weakest boss, if that is less.
ENEMY_BODY = BodySize(width=1.2, height=0.8)
TAKE_A_RIG = "boss", "enemy"


@dataclass(frozen=True)
class NewThing:
    kind: str
    name: str
    source: Path | None = None  # A rig's art.
    grid: str = ""  # The size of each frame, if that art is a plain image.
    rig: str = ""  # A boss's or an enemy's, in place of a borrowed one.


@dataclass(frozen=True)
class Scaffold:
    files: Mapping[str, str | bytes]  # By their paths in the project. The first is the main one.
    advice: str
    values: Mapping[str, Any] = field(default_factory=dict)  # To set in files that exist.


def _check_name(name: str) -> None:
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise BadInput(message(N_("{name!r} cannot be a name. Use up to 64 letters, digits, _ and -."), name=name))


def _read(template: str) -> str:
    return (TEMPLATES / template).read_text(encoding="utf-8")


def _fill(template: str, name: str, **words: object) -> str:
    _check_name(name)
    return Template(_read(template)).substitute(name=name, title=name.replace("_", " ").title(), **words)


def _move_clips(content: Content, template: str, is_swing: bool) -> dict[str, str]:
    """In a template, `$clip_ID` stands for the clip of the move with that id."""
    moves = re.findall(r"\$clip_(\w+)", _read(template))
    return {f"clip_{move}": borrowing.move_clip(content, move, is_swing) for move in moves}


def _skill_files(content: Content, boss: str, name: str, rig: str) -> dict[str, str]:
    answers = [("parry", "parryable", "parried", "parry"), ("dash", "dodge_window", "dodged", "dodge_through")]
    usable = (words for state, *words in answers if state not in content.lacking_states)
    tag, counter, answer = next(usable, ("exposes_weak_point", "punished", "weak_point_hit"))
    words = {"clip": borrowing.attack_clip(content, rig), "tag": tag, "counter": counter, "answer": answer}
    words["damage"] = "2" if content.stats.max_hp > 6 else "1"
    return {
        f"content/bosses/{boss}/{part}s/{name}.toml": _fill(f"skill/{part}.toml", name, **words)
        for part in ("skill", "pattern")
    }


def _boss(content: Content, new: NewThing) -> Scaffold:
    name = new.name
    rig, body = borrowing.rig_and_body(content, content.bosses, BOSS_BODY, new.rig)
    words = {"rig": rig, "width": body.width, "height": body.height, "head": round(max(0.4, body.height - 0.35), 2)}
    words |= {"back": round(0.1 - body.width / 2, 2), "middle": round(body.height / 2, 1)}
    words["hp"] = min([BOSS_HP, *(boss.hp for boss in content.bosses.values())])
    files = {
        f"content/bosses/{name}/boss.toml": _fill("boss/boss.toml", name, **words),
        f"content/bosses/{name}/phases/first.toml": _fill("boss/phase.toml", name),
        **_skill_files(content, name, "strike", rig),
    }
    if name not in content.levels:
        files[f"levels/{name}.tmx"] = _fill("boss/arena.tmx", name)
    return Scaffold(files, f"Fight it with: trisoul --level {name}")


def _skill(content: Content, new: NewThing) -> Scaffold:
    boss, _, name = new.name.rpartition(".")
    if boss not in content.bosses:
        example = f"{next(iter(content.bosses), 'BOSS')}.sweep"
        raise BadInput(f"{new.name!r} must be a boss and a name, as in {example}. {suggest(boss, content.bosses)}")
    return Scaffold(
        _skill_files(content, boss, name, content.bosses[boss].rig),
        message(N_("Fire it from the Boss panel, and list it in content/bosses/{boss}/phases/."), boss=boss),
    )


def _enemy(content: Content, new: NewThing) -> Scaffold:
    rig, body = borrowing.rig_and_body(content, content.enemies, ENEMY_BODY, new.rig)
    clip = borrowing.attack_clip(content, rig)
    text = _fill("enemy.toml", new.name, rig=rig, clip=clip, width=body.width, height=body.height)
    return Scaffold({f"content/enemies/{new.name}.toml": text}, "Spawn it from the Enemy panel.")


def _form(content: Content, new: NewThing) -> Scaffold:
    name, number = new.name, len(content.forms) + 1
    if number > MAX_FORMS:
        raise BadInput(f"There are {MAX_FORMS} forms already, which is the most.")
    if name in content.forms:
        raise BadInput(f"There is a form called {name} already. Choose another name.")
    template = "plain_form.toml" if content.lacking_states & {"soul_skill", "spirit_skill"} else "form.toml"
    icon = next(iter(content.forms.values())).icon
    files: dict[str, str | bytes] = {
        f"content/forms/{name}.toml": _fill(template, name, icon=icon, **_move_clips(content, template, False))
    }
    files |= {} if name in content.move_index.weapons else _weapon(content, new).files
    values: dict[str, Any] = {f"controls.keyboard.form{number}": [str(number)]}
    if listed := content.tables.get("player.forms"):
        values["player.forms.order"] = [*listed.order, name]
    else:
        files["content/player/forms.toml"] = f'order = ["{name}"]  # They come after the hero.\n'
        values["controls.keyboard.form1"] = list(content.controls.keyboard.get("form1", "1"))
    return Scaffold(files, message(N_("Press {key} to take it."), key=number), values)


def _weapon(content: Content, new: NewThing) -> Scaffold:
    text = _fill("weapon.toml", new.name, **_move_clips(content, "weapon.toml", True))
    if "parry" in content.lacking_states:
        text = text.partition('\n[[moves]]\nid = "parry_counter"')[0]
    advice = message(
        N_('Give it to the hero or a form with `weapon = "{name}"`, or let an item swap it in.'), name=new.name
    )
    return Scaffold({f"content/weapons/{new.name}.toml": text}, advice)


def _level(content: Content, new: NewThing) -> Scaffold:
    if (name := new.name) in content.levels:
        raise BadInput(f"There is a level called {name} already. Choose another name.")
    return Scaffold({f"levels/{name}.tmx": _fill("level.tmx", name)}, f"Play and edit it with: trisoul --level {name}")


def _dialogue(content: Content, new: NewThing) -> Scaffold:
    gift = '"soul", amount = 50' if content.stats.soul.max else '"hp", amount = 2'
    files = {f"content/dialogue/{new.name}.toml": _fill("dialogue.toml", new.name, gift=gift)}
    advice = message(N_("Give a level an object of the class npc, with the dialogue {name}."), name=new.name)
    return Scaffold(files, advice)


def _plugin(content: Content, new: NewThing) -> Scaffold:
    if (name := new.name).lower() in content.registry.buttons:
        raise BadInput(f"The new plug-in adds a button with its name, and there is one called {name}. Choose another.")
    bound = {key for keys in content.controls.keyboard.values() for key in keys}
    key = next((key for key in (*SPARE_KEYS, *KEYS) if key not in bound), SPARE_KEYS[0])
    text = _fill("plugin.py.txt", name, word=name.lower(), key=key, feedback=borrowing.jump_feedback(content))
    advice = message(N_("Press {key} to try it, and edit it while the game runs."), key=key.upper())
    return Scaffold({f"{PLUGINS_FOLDER}/{name}.py": text}, advice)


SCAFFOLDERS: dict[str, Callable[[Content, NewThing], Scaffold]] = {
    "boss": _boss,
    "skill": _skill,
    "enemy": _enemy,
    "form": _form,
    "weapon": _weapon,
    "level": _level,
    "dialogue": _dialogue,
    "plugin": _plugin,
}
KINDS = *SCAFFOLDERS, "rig"


def _grid(text: str) -> Grid | None:
    if not text:
        return None
    if not (sides := re.fullmatch(r"([1-9]\d{0,3})[x×X]([1-9]\d{0,3})", text)):
        raise BadInput(f"--grid {text!r} is not a size. Write it as in 32x48.")
    return Grid(width=int(sides[1]), height=int(sides[2]))


def make_new(project: Project, new: NewThing) -> Scaffold:
    """Writes all of its files, or raises `BadInput` and writes none."""
    from editor.documents.rig_import import import_rig  # These are slow to import, and every command imports `KINDS`.
    from editor.documents.scaffolding import add_files
    from game.session.locks import locked

    if (new.kind == "rig") != bool(new.source):
        raise BadInput("A rig needs --from FILE, and nothing else takes it.")
    if new.rig and new.kind not in TAKE_A_RIG:
        raise BadInput("Only a boss or an enemy takes --rig.")
    with locked(project.root):
        if new.source:
            _check_name(new.name)
            scaffold = Scaffold(*import_rig(project, project.load(), new.name, new.source, _grid(new.grid)))
        else:
            scaffold = SCAFFOLDERS[new.kind](project.load(), new)
        add_files(project, scaffold.files, scaffold.values, may_replace=bool(new.source))
    return scaffold
