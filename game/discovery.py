"""Finds the modules of a package, so that adding a command, panel, check or kind of file is adding one module."""

import importlib
import pkgutil
from types import ModuleType
from typing import Any


def modules_of(package: str) -> list[ModuleType]:
    """Imports and returns the modules of a package, in the order of their names."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    return [importlib.import_module(f"{package}.{name}") for name in sorted(entry.name for entry in found)]


def collect_from_modules(package: str, name: str) -> list[Any]:
    """The value called `name` in each module of the package that has one, in the order of the modules' names."""
    return [getattr(module, name) for module in modules_of(package) if hasattr(module, name)]
