"""The player's forms, and the hero of a game that has none."""

from dataclasses import fields, is_dataclass
from typing import Annotated, Any

from pydantic import Field

from game.schema.declare import Colour, Ref, ShownText, about, table
from game.schema.moves import Move
from game.schema.patterns import ClipId
from game.schema.player import Movement

MAX_FORMS = 9  # One for each digit key.
HERO = "hero"  # The id that player/hero.toml has as a form.
FormId = Annotated[str, Ref("form")]
WeaponId = Annotated[str, Ref("weapon")]


def _with_all_optional(original: Any) -> Any:
    """A table with the same settings, each of which may be left out."""
    name = f"{original.__name__}Override"
    members: dict[str, Any] = {"__module__": __name__, "__annotations__": {}}
    for field in fields(original):
        annotation: Any = _with_all_optional(field.type) if is_dataclass(field.type) else field.type
        members["__annotations__"][field.name] = annotation | None
        members[field.name] = about(field.metadata["description"], default=None)
    globals()[name] = table(type(name, (), members))  # pickle finds a class by its module and name.
    return globals()[name]


MovementOverride: Any = _with_all_optional(Movement)


@table
class FormBase:
    name: ShownText = about("What the HUD calls it.")
    icon: str = about("The sprite that stands for it.", default="")
    accent: Colour = about("The colour of its weapon, effects and HUD.")
    switch_clip: ClipId | None = about("Played on switching to it with free hands.", default=None)
    movement: MovementOverride | None = about("Settings of player.movement that differ in this form.", default=None)
    moves: tuple[Move, ...] = about("Its own moves. One replaces a move of the weapon's with its id.", default=())


@table
class Form(FormBase):
    weapon: WeaponId = about("Its file in content/weapons, until an item swaps it.")


@table
class FormOrder:
    order: Annotated[tuple[FormId, ...], Field(min_length=1, max_length=MAX_FORMS)] = about(
        "The forms, in the order of their buttons. The game starts in the first."
    )


@table
class Hero:
    """The player, in a game with no forms. If forms are added, the hero is the first."""

    name: ShownText = about("What the HUD calls the hero.")
    accent: Colour = about("The colour of the hero's attacks, effects and HUD.")
    weapon: WeaponId = about("Its file in content/weapons, until an item swaps it.")

    def as_form(self) -> Form:
        return Form(name=self.name, icon="", accent=self.accent, weapon=self.weapon)


FILES = {"player.hero": Hero, "player.forms": FormOrder, "forms.*": Form}
