"""Finds the modules of a package, so that adding a command, panel, check or kind of file is adding one module."""

import importlib
import pkgutil
from typing import Any


def offered_by(package: str, name: str) -> list[Any]:
    """The value called `name` in each module of the package that has one, in the order of the modules' names."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    modules = [importlib.import_module(f"{package}.{entry}") for entry in sorted(entry.name for entry in found)]
    return [getattr(module, name) for module in modules if hasattr(module, name)]
