"""Finds the definitions in a module, and makes the registry of the built-in ones."""

from functools import cache
from types import ModuleType

from game.discovery import modules_of
from game.schema.registry import Definition, Registry, definition_name

BUILT_IN_PACKAGES = ("game.builtin", "game.sim.player.states", "game.sim.enemy", "game.sim.objects")


def definitions_in(module: ModuleType) -> list[type[Definition]]:
    """The definitions that a module itself declares, in their order."""
    classes = [value for value in vars(module).values() if isinstance(value, type) and issubclass(value, Definition)]
    return [found for found in dict.fromkeys(classes) if found.__module__ == module.__name__ and definition_name(found)]


@cache
def built_in_registry() -> Registry:
    """It never changes, so all projects with no plug-in share it and its validators."""
    modules = [module for package in BUILT_IN_PACKAGES for module in modules_of(package)]
    return Registry(definition for module in modules for definition in definitions_in(module))
