"""Reads and runs the files in content/plugins, and makes the project's registry of what they declare."""

import __future__

import ast
import re
import sys
from pathlib import Path
from types import ModuleType

from game.loading.definitions import built_in_registry, definitions_in
from game.loading.files import read_text
from game.loading.plugins.declarations import clashes, declaration_problems, import_warnings
from game.loading.plugins.errors import PluginError
from game.loading.plugins.hang_guard import start_hang_guard
from game.loading.problems import BadInput, Problem, errors_in
from game.loading.stray_files import plugin_files
from game.schema.registry import PLUGINS, PLUGINS_FOLDER, Plugin, Registry

MAX_PLUGINS = 200
Outcome = tuple[Plugin | None, list[Problem]]


def run_plugin(name: str, file: str, text: str, path: Path | None = None) -> Plugin:
    """Runs a plug-in's code in a fresh module, which is never imported. `path` is where a debugger finds it."""
    start_hang_guard()
    try:
        code = compile(text, str(path or file), "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line = min(getattr(error, "lineno", None) or 1, text.rstrip("\n").count("\n") + 1)
        message = f"This is not valid Python: {getattr(error, 'msg', error)}."
        raise BadInput([Problem(message, file=file, line=line)]) from None
    if code.co_flags & __future__.annotations.compiler_flag:
        message = "The game reads a plug-in's annotations. Remove `from __future__ import annotations`."
        raise BadInput([Problem(message, file=file, line=text.count("\n", 0, text.find("__future__")) + 1)])
    module = ModuleType(f"{PLUGINS}.{name}")
    plugin = Plugin(name, file, text, namespace=vars(module))
    plugin.namespace.update(__plugin__=plugin, __file__=str(path or file))
    sys.modules[module.__name__] = module  # `dataclass` looks for it there.
    try:
        exec(code, plugin.namespace)
    except (Exception, SystemExit) as error:
        raise PluginError.of(error, file) from None
    finally:
        sys.modules.pop(module.__name__, None)
    plugin.definitions.extend(definitions_in(module))
    for definition in plugin.definitions:
        definition.__plugin__ = plugin  # type: ignore[attr-defined]  # For pickling.
    return plugin


class PluginLoader:
    """A plug-in is run again only when its text has changed. One that has errors keeps its last good version."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.registry = built_in_registry()
        self._outcomes: dict[tuple[str, str], Outcome] = {}  # By file and text.

    def load(self) -> tuple[Registry, list[Problem]]:
        """The registry is the same object for as long as no plug-in has changed."""
        paths = plugin_files(self.root)
        if len(paths) > MAX_PLUGINS:
            message = f"It holds more than the limit of {MAX_PLUGINS} plug-ins."
            return self.registry, [Problem(message, file=PLUGINS_FOLDER)]
        previous = self.registry
        earlier, self._outcomes = self._outcomes, {}
        plugins: list[Plugin] = []
        problems = []
        for path in paths:
            plugin, found = self._outcome(path, earlier)
            plugins += filter(None, [plugin or previous.plugins.get(path.stem)])
            problems += found
        if plugins == list(previous.plugins.values()):
            return previous, problems
        try:
            if found := list(clashes(previous.built_in, plugins)):
                return previous, problems + found
            self.registry = Registry(previous.built_in, plugins, previous.button_bits)
        except Exception as error:  # A class can have an attribute of any type.
            return previous, problems + PluginError.of(error, PLUGINS_FOLDER, "A definition is wrong. ").problems
        self.registry.take_validators(previous)
        return self.registry, problems

    def _outcome(self, path: Path, earlier: dict[tuple[str, str], Outcome]) -> Outcome:
        file = path.relative_to(self.root).as_posix()
        if not re.fullmatch(r"[\w-]+", path.stem):
            return None, [Problem("A plug-in's name has only letters, digits, _ and -. Rename it.", file=file)]
        try:
            text = read_text(path, file)
        except BadInput as bad:
            return None, bad.problems
        self._outcomes[file, text] = earlier.get((file, text)) or _run_and_check(path, file, text)
        return self._outcomes[file, text]


def _run_and_check(path: Path, file: str, text: str) -> Outcome:
    try:
        plugin = run_plugin(path.stem, file, text, path)
    except BadInput as bad:
        return None, bad.problems
    problems = [*declaration_problems(plugin), *import_warnings(plugin, ast.parse(text))]
    return None if errors_in(problems) else plugin, problems
