"""A moveset: the moves that the player has with one form and one weapon, indexed by what starts them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from game.schema.moves import InputTrigger, Move, Weapon
from game.schema.patterns import HitData


@dataclass(frozen=True, eq=False)
class MoveDef:
    """A move with its key, and the weapon whose hits it has. A move that all forms share has no weapon."""

    key: str
    move: Move
    weapon: Weapon | None = None

    @cached_property
    def pattern_key(self) -> str:
        return f"{self.key}.pattern"

    @property
    def weapon_hit(self) -> HitData | None:
        """What its hits do if its pattern has no blow."""
        if not (weapon := self.weapon):
            return None
        level = self.move.break_level
        return HitData(damage=weapon.damage, knockback=weapon.knockback, stagger=weapon.stagger, break_level=level)


class Moveset:
    """Of two moves with one id, the later replaces the earlier."""

    def __init__(self, weapon: Weapon, moves: Iterable[MoveDef]) -> None:
        self.weapon = weapon
        self.moves = {each.move.id: each for each in moves}
        self.by_input: dict[tuple[str, InputTrigger], list[MoveDef]] = {}
        self.automatic: list[MoveDef] = []  # Those with no input.
        for each in self.moves.values():
            wanted = each.move.input
            (self.by_input.setdefault((wanted.button, wanted.on), []) if wanted else self.automatic).append(each)
        self.held_buttons = list(dict.fromkeys(button for button, on in self.by_input if on != "press"))

    def pressed_by(self, button: str) -> list[MoveDef]:
        return self.by_input.get((button, "press"), [])
