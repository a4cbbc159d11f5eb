"""Finds definitions in modules, and makes a project's registry of them."""

from collections.abc import Iterable
from functools import cache
from types import ModuleType

from game.discovery import modules_of
from game.schema.registry import Definition, Registry, definition_name

BUILT_IN_PACKAGES = (
    "game.sim.effects",
    "game.sim.player.states",
    "game.sim.enemy",
    "game.sim.boss",
    "game.sim.objects",
)


def definitions_in(module: ModuleType) -> list[type[Definition]]:
    """The definitions that a module itself declares, in their order."""
    classes = [value for value in vars(module).values() if isinstance(value, type) and issubclass(value, Definition)]
    return [found for found in classes if found.__module__ == module.__name__ and definition_name(found)]


@cache
def built_in_registry() -> Registry:
    """The registry of built-in definitions. Projects that add no definitions share it and its validators."""
    modules = [module for package in BUILT_IN_PACKAGES for module in modules_of(package)]
    return Registry(definition for module in modules for definition in definitions_in(module))


def registry_with(definitions: Iterable[type[Definition]]) -> Registry:
    """A registry of the built-in definitions and the given ones."""
    added = tuple(definitions)
    return Registry((*built_in_registry().definitions, *added)) if added else built_in_registry()
