"""Decides what each layer and object is to the game, from its class or its name."""

import difflib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import get_args

from game.loading.tiled.layers import Sheet
from game.loading.tiled.tilesets import Item
from game.schema.level import Material
from game.schema.registry import Registry

MATERIALS: tuple[Material, ...] = get_args(Material)
SPAWN = "spawn"
CLOSE = 0.79  # How alike two words are when one is a slip for the other: one wrong letter in five.


def class_names(registry: Registry) -> tuple[str, ...]:
    """Every class that means something to the game."""
    return *MATERIALS, SPAWN, *registry.classes["level_object"]


def material_of(*words: str) -> Material | None:
    """The first of the words that is a material."""
    return next((material for word in words for material in MATERIALS if material == word.strip().lower()), None)


def layer_material(sheet: Sheet) -> Material | None:
    return material_of(sheet.own.class_, sheet.own.name)


def class_in_game(item: Item, sheet: Sheet, registry: Registry) -> str | None:
    """None for scenery. Only a class makes a door or a sign, because people give those names to pictures too."""
    named = _first([item.own.name], (*MATERIALS, SPAWN))
    return _first(item.classes, class_names(registry)) or named or layer_material(sheet)


@cache
def slip_for(word: str, known: tuple[str, ...]) -> str | None:
    """The known word that this one nearly is."""
    word = word.strip().lower()
    same_letters = [each for each in known if sorted(each) == sorted(word)]
    close = same_letters or difflib.get_close_matches(word, known, 1, CLOSE)
    return close[0] if close and word not in known else None


def _first(words: Iterable[str], known: Sequence[str]) -> str | None:
    return next((plain for word in words if (plain := word.strip().lower()) in known), None)
