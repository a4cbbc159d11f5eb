"""Gathers a project's moves from its weapons, its forms and what all forms share, and makes movesets of them."""

from collections.abc import Iterator, Mapping
from typing import Any

from game.schema.first_release import FixedForm, upgraded_form
from game.schema.forms import Form
from game.schema.moves import Move, Weapon
from game.schema.moveset import MoveDef, Moveset
from game.schema.registry import Registry


class MoveIndex:
    def __init__(
        self, forms: Mapping[str, Any], weapons: Mapping[str, Weapon], shared: tuple[Move, ...], registry: Registry
    ) -> None:
        self.forms: dict[str, Form] = {}
        self.weapons = dict(weapons)
        self.shared_moves = _defined("player.combat", shared, None)
        self.weapon_moves = {name: _defined(f"weapons.{name}", it.moves, it) for name, it in weapons.items()}
        self.form_moves: dict[str, list[MoveDef]] = {}
        self._movesets: dict[tuple[str, str], Moveset] = {}
        for name, form in forms.items():
            skills: list[MoveDef] = []
            if isinstance(form, FixedForm):
                form, weapon, swings, skills = upgraded_form(name, form, registry)
                self.weapons[form.weapon], self.weapon_moves[form.weapon] = weapon, swings
            self.forms[name] = form
            self.form_moves[name] = skills + _defined(f"forms.{name}", form.moves, self.weapons.get(form.weapon))

    def all_moves(self) -> Iterator[MoveDef]:
        for moves in (self.shared_moves, *self.weapon_moves.values(), *self.form_moves.values()):
            yield from moves

    def moveset(self, form: str, weapon: str = "") -> Moveset:
        """The moves of a form with a weapon, which is its own if none is named."""
        key = form, weapon or self.forms[form].weapon
        if key not in self._movesets:
            moves = *self.shared_moves, *self.weapon_moves[key[1]], *self.form_moves[form]
            self._movesets[key] = Moveset(self.weapons[key[1]], moves)
        return self._movesets[key]


def _defined(file: str, moves: tuple[Move, ...], weapon: Weapon | None) -> list[MoveDef]:
    return [MoveDef(f"{file}.moves.{move.id}", move, weapon) for move in moves]
