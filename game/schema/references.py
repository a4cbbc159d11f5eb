"""What each kind of reference may name. The same lists check files and fill the editor's menus."""

from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import combinations

from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.controls import KEYS
from game.schema.flag_usages import FLAG, flag_usages
from game.schema.names import STATS

MAX_NEEDS = 3  # Abilities in one `needs`.
Lister = Callable[[Content, str], Collection[str]]


def _in_folder(folder: str) -> Lister:
    return lambda content, file: content.folder(folder, object)


def _in_boss(*folders: str) -> Lister:
    def names(content: Content, file: str) -> list[str]:
        boss = keys.boss_folder(keys.boss_of(f"{file}."))
        return [name for folder in folders for name in content.folder(f"{boss}.{folder}", object)]

    return names


def rig_of(content: Content, file: str) -> str:
    """The rig of the actor that a file belongs to."""
    folder, name, *_ = f"{file}.".split(".")
    owner = content.tables.get(f"bosses.{name}.boss" if folder == "bosses" else file)
    return "player" if folder in ("forms", "weapons", "player") else getattr(owner, "rig", "")


def _clips(content: Content, file: str) -> Collection[str]:
    clips = content.clips.get(rig_of(content, file))
    return clips.clips if clips else ()


def _moves(content: Content, file: str) -> list[str]:
    return list(dict.fromkeys(each.move.id for each in content.moves.values()))


def _player_skills(content: Content, file: str) -> list[str]:
    """Every move that is no swing, in each form that can have it."""
    index = content.move_index
    anywhere = [*index.shared_moves, *(each for moves in index.weapon_moves.values() for each in moves)]
    moves = [(form, each.move) for form, own in index.form_moves.items() for each in (*own, *anywhere)]
    return [keys.attack_id(form, move.id) for form, move in moves if move.category != "attack"]


@lru_cache(maxsize=8)  # Every door and pickup asks.
def _needs(abilities: tuple[str, ...]) -> list[str]:
    groups = (combinations(abilities, size + 1) for size in range(MAX_NEEDS))
    return ["nothing", *("+".join(names) for group in groups for names in group)]


def _object_names(content: Content, file: str) -> set[str]:
    """Those of the level, for a reference in a level, and otherwise those of every level."""
    own = content.levels.get(file.removeprefix("levels.")) if file.startswith("levels.") else None
    return {obj.name for level in ([own] if own else content.levels.values()) for obj in level.objects if obj.name}


def _parts(content: Content, file: str) -> list[str]:
    boss = content.bosses.get(keys.boss_of(f"{file}."))
    return [part.id for part in boss.parts] if boss else []


LISTERS: dict[str, Lister] = {
    "ability": lambda content, file: content.abilities,
    "actor": lambda content, file: ["player", *content.foes, *_object_names(content, file)],
    "attack": lambda content, file: [*_moves(content, file), "plunge"],
    "dialogue": _in_folder("dialogue"),
    "boss": lambda content, file: content.bosses,
    "boss_skill": lambda content, file: [
        keys.attack_id(boss, name) for boss, it in content.bosses.items() for name in (*it.skills, *it.sequences)
    ],
    "foe": lambda content, file: content.foes,
    "move": _moves,
    "move_or_state": lambda content, file: [*_moves(content, file), *content.registry.player_states],
    "needs": lambda content, file: _needs(content.traversal_abilities),
    "object": _object_names,
    "part": _parts,
    "player_state": lambda content, file: content.registry.player_states,
    "stat": lambda content, file: STATS,
    "weapon": _in_folder("weapons"),
    "blow": _in_folder("bosses.shared"),
    "enemy": _in_folder("enemies"),
    "feedback": _in_folder("feedback"),
    "form": lambda content, file: content.move_index.forms,
    "rig": _in_folder("clips"),
    "pattern": _in_boss("patterns"),
    "resource": _in_boss("resources"),
    "skill": _in_boss("skills"),
    "skill_or_sequence": _in_boss("skills", "sequences"),
    "clip": _clips,
    "cutscene": lambda content, file: content.tables["cutscenes"],
    "item": lambda content, file: content.items,
    "key": lambda content, file: KEYS,
    "level": lambda content, file: content.levels,
    "status": lambda content, file: content.statuses,
    "player_skill": _player_skills,
}


def scope_of(file: str) -> str:
    """Files with the same scope have the same `choices`: all those of one boss do."""
    return keys.boss_folder(keys.boss_of(file)) if file.startswith("bosses.") else file


def choices(content: Content, kind: str, file: str) -> Collection[str]:
    """What a reference of this kind, written in this file, may name. A flag can be any name."""
    return flag_usages(content) if kind == FLAG else LISTERS[kind](content, file)
