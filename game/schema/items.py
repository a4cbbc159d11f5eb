"""Items: what pickups, shops and actions give. A charm is an item that works only while it is equipped."""

from typing import Annotated

from game.schema.declare import Factor, Id, Limits, Points, Ref, ShownText, about, table
from game.schema.forms import FormId, WeaponId
from game.schema.player import Ability, SmallCount

PlayerSkillId = Annotated[str, Ref("player_skill")]
ItemId = Annotated[str, Ref("item")]


@table
class SkillModifier:
    skill: PlayerSkillId = about("The skill that it changes, such as sky.soul.")
    cost: Factor = about("Times its cost.", default=1.0)
    damage: Factor = about("Times its damage.", default=1.0)
    reach: Factor = about("Times the size of its hitboxes and the flight of its shots.", default=1.0)


@table
class SettingChange:
    """A change to any setting. A number is set, then multiplied, then added to, and stays within its limits."""

    key: str = about("The setting's key. A `*` stands for every name, as in weapons.*.damage.")
    to: bool | float | str | None = about("Its new value.", default=None)
    times: Factor = about("Multiplies it.", default=1.0)
    add: Annotated[float, Limits(-100_000, 100_000, usual=10)] = about("Is added to it.", default=0.0)


@table
class WeaponSwap:
    form: FormId = about("The form that takes it up.")
    weapon: WeaponId = about("Its file in content/weapons.")


@table
class Item:
    """What a pickup gives."""

    name: ShownText = about("What the HUD calls it.")
    text: ShownText = about("What the HUD says about it.", default="")
    slots: SmallCount = about("The charm slots that it fills. With none it is no charm, and always works.", default=0)
    ability: Ability | None = about("An ability that it unlocks.", default=None)
    max_hp: SmallCount = about("Added to the most HP.", default=0)
    max_springs: SmallCount = about("Added to the most springs.", default=0)
    air_charges: SmallCount = about("Added to the air charges.", default=0)
    charm_slots: SmallCount = about("Added to the charm slots.", default=0)
    geo: Points = about("Geo that it gives.", default=0)
    modifier: SkillModifier | None = about("A change to one skill.", default=None)
    weapon: WeaponSwap | None = about("A weapon in place of a form's own. The latest item wins.", default=None)
    changes: tuple[SettingChange, ...] = about("Changes to settings.", default=())


FILES = {"items": dict[Id, Item]}
