"""Decides the class of each Tiled layer and object in the game, from its Tiled class or its name."""

import difflib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import get_args

from game.loading.tiled.layers import ResolvedLayer
from game.loading.tiled.tilesets import ResolvedObject
from game.schema.level import Material
from game.schema.registry import Registry

MATERIALS: tuple[Material, ...] = get_args(Material)
SPAWN = "spawn"
TYPO_SIMILARITY = 0.79  # The least similarity at which a word counts as a typo: one wrong letter in five.


def class_names(registry: Registry) -> tuple[str, ...]:
    """Every class that means something to the game."""
    return *MATERIALS, SPAWN, *registry.classes["level_object"]


def material_of(*words: str) -> Material | None:
    """The first of the words that is a material."""
    return next((material for word in words for material in MATERIALS if material == word.strip().lower()), None)


def layer_material(layer: ResolvedLayer) -> Material | None:
    return material_of(layer.source.class_, layer.source.name)


def class_in_game(obj: ResolvedObject, layer: ResolvedLayer, registry: Registry) -> str | None:
    """An object's class in the game, or None for scenery.

    A name can make a material or the spawn, but never a door or a sign: people give those names to images too.
    """
    named = _first_known([obj.source.name], (*MATERIALS, SPAWN))
    return _first_known(obj.classes, class_names(registry)) or named or layer_material(layer)


@cache
def likely_intended(word: str, known: tuple[str, ...]) -> str | None:
    """The known word that this word is probably a typo of, or None."""
    word = word.strip().lower()
    same_letters = [each for each in known if sorted(each) == sorted(word)]
    close = same_letters or difflib.get_close_matches(word, known, 1, TYPO_SIMILARITY)
    return close[0] if close and word not in known else None


def _first_known(words: Iterable[str], known: Sequence[str]) -> str | None:
    return next((plain for word in words if (plain := word.strip().lower()) in known), None)
