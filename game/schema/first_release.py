"""The first release's spellings, and what they mean today. The simulation sees only the results.

Files in these spellings keep their own keys, and are never rewritten.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import fields, replace
from typing import Any, Literal

from game.schema.bosses import BranchNode, NodeCondition, Sequence
from game.schema.declare import Box, Points, ShownText, about, table
from game.schema.forms import Form, FormBase
from game.schema.level import BossStart, Level
from game.schema.moves import FollowWindow, Move, MoveCategory, MoveInput, Weapon, WeaponStats
from game.schema.moveset import MoveDef
from game.schema.patterns import BreakLevel, ClipId, Pattern
from game.schema.registry import Registry
from game.schema.sheets import Look

AttackName = Literal["attack1", "attack2", "attack3", "air_attack", "up_attack", "down_attack", "parry_counter"]
SKILL_SLOTS: dict[str, MoveCategory] = {"soul": "soul_skill", "spirit1": "spirit_skill", "spirit2": "spirit_skill"}
# A map may have used these as classes of its own. It must still play, so a faulty object of one is only a warning.
CLASSES_ADDED_SINCE = (
    *("boss", "switch", "gate", "breakable", "secret", "crumbling", "bounce_pad", "trigger", "encounter", "npc"),
    *("scenery", "light"),
)
PROPERTIES_ADDED_SINCE = ("when", "wave")  # Likewise, a faulty one on an object of an older class is ignored.
# Its game moved these sprites by their names. A project that still has one of its forms needs no art/looks.toml.
LOOKS = {
    **dict.fromkeys(("rock", "web", "seal"), Look(spin=420.0)),
    **dict.fromkeys(("cloud", "pillar"), Look(lean=0.0)),
    **dict.fromkeys(("wave", "spike"), Look(lean=0.0, tiled=True)),
    "flame": Look(lean=12.0, tiled=True),
}
EDGE = "edge"  # The id of a swing's one effect.
_SWINGS: dict[str, dict[str, Any]] = {
    "attack1": {"follows": (FollowWindow(id="attack2"),)},
    "attack2": {"when": "grounded", "opener": False, "follows": (FollowWindow(id="attack3"),)},
    "attack3": {"when": "grounded", "opener": False},
    "air_attack": {"when": "not grounded"},
    "up_attack": {"input": MoveInput(button="attack", direction="up")},
    "down_attack": {"input": MoveInput(button="attack", direction="down"), "when": "not grounded", "pogo": True},
    "parry_counter": {"when": "just_parried", "priority": 1, "parryable": False},
}


@table
class FixedAttack:
    clip: ClipId = about("Its animation, whose events `open` and `close` are the hit frames.")
    box: Box = about("Its hitbox.")
    break_level: BreakLevel = about("Breaks poise of none (1), light (2) or heavy (3).", default=1)


@table
class FixedWeapon(WeaponStats):
    attacks: dict[AttackName, FixedAttack] = about("Each of the seven attacks.")


@table
class FixedSkill:
    name: ShownText = about("What the HUD calls it.")
    cost: Points = about("Soul or spirit, paid as it starts.")
    pattern: Pattern = about("Its motion and effects.")


@table
class FixedForm(FormBase):
    """A form with its weapon inside it, seven attacks and three skills."""

    weapon: FixedWeapon = about("Its weapon.")
    soul: FixedSkill = about("Its soul skill.")
    spirit1: FixedSkill = about("Its first spirit skill.")
    spirit2: FixedSkill = about("Its second spirit skill.")


def schema_of(kind: Any, data: Mapping[str, Any]) -> Any:
    """The table that a file is validated as. `kind` is today's."""
    return FixedForm if kind is Form and isinstance(data.get("weapon"), dict) else kind


def upgraded_form(name: str, old: FixedForm, registry: Registry) -> tuple[Form, Weapon, list[MoveDef], list[MoveDef]]:
    """The form, its weapon, the weapon's moves and the form's skills. The weapon is known by its key."""
    key = f"forms.{name}"
    strike = registry.classes["effect"]["strike"]
    swings = []
    for attack, swing in old.weapon.attacks.items():
        edge = strike(id=EDGE, type="strike", box=swing.box, flipped=attack in ("attack2", "up_attack"))
        settings = {"input": MoveInput(button="attack"), "break_level": swing.break_level, **_SWINGS[attack]}
        pattern = Pattern(clip=swing.clip, effects=(edge,))
        swings.append(Move(id=attack, timed_by_clip=True, pattern=pattern, **settings))
    weapon = Weapon(**_settings(old.weapon, WeaponStats), moves=tuple(swings))
    skills = [MoveDef(f"{key}.{slot}", _skill_move(slot, getattr(old, slot))) for slot in SKILL_SLOTS]
    form = Form(**_settings(old, FormBase), weapon=f"{key}.weapon")
    return form, weapon, [MoveDef(f"{key}.weapon.attacks.{move.id}", move, weapon) for move in swings], skills


def _skill_move(slot: str, skill: FixedSkill) -> Move:
    stat: Any = slot.rstrip("12")
    button = MoveInput(button=slot)
    settings = _settings(skill, FixedSkill)
    return Move(id=slot, category=SKILL_SLOTS[slot], input=button, cost_stat=stat, queues=False, **settings)


def _settings(source: Any, kind: type) -> dict[str, Any]:
    return {field.name: getattr(source, field.name) for field in fields(kind)}


def upgraded_sequence(sequence: Sequence) -> Sequence:
    """A sequence with each `condition` and `abort` table as the text of a condition."""
    nodes = []
    for node in sequence.nodes:
        node = replace(node, abort_when=_text(node.abort)) if node.abort else node
        nodes.append(
            replace(node, when=_text(node.condition)) if isinstance(node, BranchNode) and node.condition else node
        )
    return replace(sequence, nodes=tuple(nodes))


def _text(condition: NodeCondition) -> str:
    value = f"({condition.value:.17f}".rstrip("0") + "0)" if condition.value else ""
    return f"{'not ' * condition.negate}{condition.ask}{value}"


def implied_bosses(name: str, level: Level, bosses: Collection[str]) -> list[BossStart]:
    """A level that is named after a boss, and places none, has that boss at its marker `boss` or in its middle."""
    if name not in bosses:
        return []
    marker = level.named("marker", "boss")
    return [BossStart(name, *((marker.x, marker.y) if marker else (level.width / 2, level.spawn[1])))]


def current_key(key: str, documents: Mapping[str, Mapping[str, Any]]) -> str:
    """The key under which a project has a setting of a form, whichever spelling the key and the form are in."""
    found = re.fullmatch(r"(forms\.[^.]+)\.(weapon|soul|spirit1|spirit2)\.(.+)", key)
    if not found:
        return key
    form, part, rest = found.groups()
    weapon = documents.get(form, {}).get("weapon")
    if not isinstance(weapon, str):
        return key.replace(f".pattern.effects.{EDGE}.", ".") if part == "weapon" else key
    if part != "weapon":
        return f"{form}.moves.{part}.{rest}"
    rest = re.sub(r"^attacks\.([^.]+)\.clip", r"attacks.\1.pattern.clip", rest)
    rest = re.sub(r"^attacks\.([^.]+)\.box", rf"attacks.\1.pattern.effects.{EDGE}.box", rest)
    return f"weapons.{weapon}.{re.sub(r'^attacks', 'moves', rest)}"
