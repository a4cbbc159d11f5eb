"""Builds the keys by which the state, events and tools name a part of the content."""

import re

# The starts of the keys of the files that can hold a move, and of those that can hold any pattern.
MOVE_FILES = ("forms.", "weapons.", "player.combat", "player.hero")
ATTACK_FILES = ("bosses.", "enemies.", *MOVE_FILES)


def split_parts(key: str) -> list[str]:
    """A key's names. The point in a number inside a condition, which can be the name of a row, does not split it."""
    return re.findall(r"(?:^|\.)((?:[(\s,]-?\d*\.\d|[^.])*)", key) if "(" in key or " " in key else key.split(".")


def level(name: str) -> str:
    return f"levels.{name}"


def level_property(level_name: str, object_id: int, name: str) -> str:
    return f"levels.{level_name}.{object_id}.{name}"


def boss_settings(boss: str) -> str:
    return f"bosses.{boss}.boss"


def boss_folder(boss: str) -> str:
    return f"bosses.{boss}"


def boss_file(boss: str, folder: str, name: str) -> str:
    """A file in one of a boss's folders: `patterns`, `skills`, `sequences`, `phases` or `resources`."""
    return f"bosses.{boss}.{folder}.{name}"


def boss_of(key: str) -> str:
    """The boss whose folder a key is in."""
    return key.split(".")[1]


def enemy_pattern(enemy: str, attack: str) -> str:
    return f"enemies.{enemy}.attacks.{attack}.pattern"


def effect(pattern_key: str, effect_id: str) -> str:
    return f"{pattern_key}.effects.{effect_id}"


def skill_arena_event(skill_key: str, event_id: str) -> str:
    return f"{skill_key}.arena_events.{event_id}"


def skill_window(skill_key: str, window_id: str) -> str:
    return f"{skill_key}.windows.{window_id}"


def sequence_node(sequence_key: str, node_id: str) -> str:
    return f"{sequence_key}.nodes.{node_id}"


def sequence_arena_event(sequence_key: str, node_id: str) -> str:
    return f"{sequence_node(sequence_key, node_id)}.event"


def cutscene(name: str) -> str:
    return f"cutscenes.{name}"


def player_state(name: str) -> str:
    return f"player.states.{name}"


def attack_id(owner: str, name: str) -> str:
    """What events and scripts call an attack of a form, an enemy or a boss, such as `spider_guard.web_shot`."""
    return f"{owner}.{name}"


def split_attack_id(attack: str) -> tuple[str, str]:
    owner, _, name = attack.partition(".")
    return owner, name


def without_owner(attack: str, owner: str) -> str:
    """An attack's own name if its id has this owner. Anything else is returned unchanged."""
    return attack.removeprefix(f"{owner}.")


def boss_skill(attack: str) -> str:
    """The key of the file of the boss skill that has this attack id."""
    boss, name = split_attack_id(attack)
    return boss_file(boss, "skills", name)
