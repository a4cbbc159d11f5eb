"""Forms with their weapons and skills, and the items that change what the player can do."""

from typing import Annotated, Literal

from pydantic import Field

from game.schema.declare import Box, Colour, Damage, Factor, Id, Limits, Points, Ref, Seconds, Speed, about, table
from game.schema.patterns import BreakLevel, ClipId, Pattern
from game.schema.player import Ability, AttackName, SmallCount

SkillSlot = Literal["soul", "spirit1", "spirit2"]
SKILL_SLOTS: tuple[SkillSlot, ...] = ("soul", "spirit1", "spirit2")
MAX_FORMS = 9  # One for each digit key.
PlayerSkillId = Annotated[str, Ref("player_skill")]


@table
class WeaponAttack:
    clip: ClipId = about("Its animation, whose events `open` and `close` are the hit frames.")
    box: Box = about("Its hitbox.")
    break_level: BreakLevel = about("Breaks poise of none (1), light (2) or heavy (3).", default=1)


@table
class Weapon:
    damage: Damage = about("Damage of a plain swing.")
    speed: Annotated[float, Limits(0.1, 10, "×", usual=2)] = about("Multiplies the speed of its clips.")
    knockback: Speed = about("How fast it throws a target whose poise it breaks.")
    stagger: Seconds = about("How long such a target reels.")
    attacks: dict[AttackName, WeaponAttack] = about("Each of the seven attacks.")


@table
class FormSkill:
    name: str = about("What the HUD calls it.")
    cost: Points = about("Soul or spirit, paid as it starts.")
    pattern: Pattern = about("Its motion and effects.")


@table
class Form:
    name: str = about("What the HUD calls it.")
    icon: str = about("The sprite that stands for it.")
    accent: Colour = about("The colour of its weapon, effects and HUD.")
    switch_clip: ClipId | None = about("Played on switching to it with free hands.", default=None)
    weapon: Weapon = about("Its weapon.")
    soul: FormSkill = about("Its soul skill.")
    spirit1: FormSkill = about("Its first spirit skill.")
    spirit2: FormSkill = about("Its second spirit skill.")


@table
class FormOrder:
    order: Annotated[tuple[Annotated[str, Ref("form")], ...], Field(min_length=1, max_length=MAX_FORMS)] = about(
        "The forms, in the order of their buttons. The game starts in the first."
    )


@table
class SkillModifier:
    skill: PlayerSkillId = about("The skill that it changes, such as sky.soul.")
    cost: Factor = about("Times its cost.", default=1.0)
    damage: Factor = about("Times its damage.", default=1.0)
    reach: Factor = about("Times the size of its hitboxes and the flight of its shots.", default=1.0)


@table
class Item:
    """What a pickup gives."""

    name: str = about("What the HUD calls it.")
    text: str = about("What the HUD says about it.", default="")
    ability: Ability | None = about("An ability that it unlocks.", default=None)
    max_hp: SmallCount = about("Added to the most HP.", default=0)
    max_springs: SmallCount = about("Added to the most springs.", default=0)
    air_charges: SmallCount = about("Added to the air charges.", default=0)
    geo: Points = about("Geo that it gives.", default=0)
    modifier: SkillModifier | None = about("A change to one skill.", default=None)


FILES = {"player.forms": FormOrder, "forms.*": Form, "items": dict[Id, Item]}
