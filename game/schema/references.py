"""What each kind of reference may name. The same lists check files and fill the editor's menus."""

from collections.abc import Callable, Collection

from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.controls import KEYS
from game.schema.forms import SKILL_SLOTS

Lister = Callable[[Content, str], Collection[str]]


def _in_folder(folder: str) -> Lister:
    return lambda content, file: content.folder(folder, object)


def _in_boss(*folders: str) -> Lister:
    def names(content: Content, file: str) -> list[str]:
        boss = keys.boss_folder(keys.boss_of(file))
        return [name for folder in folders for name in content.folder(f"{boss}.{folder}", object)]

    return names


def rig_of(content: Content, file: str) -> str:
    """The rig of the actor that a file belongs to."""
    folder, name, *_ = file.split(".")
    owner = content.tables.get(f"bosses.{name}.boss" if folder == "bosses" else file)
    return "player" if folder == "forms" else getattr(owner, "rig", "")


def _clips(content: Content, file: str) -> Collection[str]:
    clips = content.clips.get(rig_of(content, file))
    return clips.clips if clips else ()


LISTERS: dict[str, Lister] = {
    "blow": _in_folder("bosses.shared"),
    "enemy": _in_folder("enemies"),
    "feedback": _in_folder("feedback"),
    "form": _in_folder("forms"),
    "rig": _in_folder("clips"),
    "pattern": _in_boss("patterns"),
    "resource": _in_boss("resources"),
    "skill": _in_boss("skills"),
    "move": _in_boss("skills", "sequences"),
    "clip": _clips,
    "cutscene": lambda content, file: content.tables["cutscenes"],
    "item": lambda content, file: content.items,
    "key": lambda content, file: KEYS,
    "level": lambda content, file: content.levels,
    "status": lambda content, file: content.statuses,
    "player_skill": lambda content, file: [
        keys.attack_id(form, slot) for form in content.folder("forms", object) for slot in SKILL_SLOTS
    ],
}


def choices(content: Content, kind: str, file: str) -> Collection[str]:
    """What a reference of this kind, written in this file, may name."""
    return LISTERS[kind](content, file)
