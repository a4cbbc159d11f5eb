"""Lists the text that a project shows to a player, and checks that it can be translated and drawn."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.loading.catalogs import catalog_file, catalog_problems, languages_of, read_catalog, translations_in
from game.loading.problems import BadInput, Problem
from game.schema import content_keys as keys
from game.schema.content import Content
from game.schema.file_types import file_of
from game.schema.names import BUILT_IN_BUTTONS
from game.schema.registry import Plugin
from game.schema.usages import SHOWN_TEXT

MAX_LETTERS_NAMED = 10


class ProjectText(NamedTuple):
    text: str
    key: str  # Empty for a plug-in's message.
    file: str


def project_texts(content: Content) -> Iterator[ProjectText]:
    """Each setting that is marked as shown, each room's name, and each button and message of a plug-in."""
    level_files = {keys.level(name): level.file for name, level in content.levels.items()}
    for usage in content.usages:
        if usage.kind == SHOWN_TEXT:
            yield ProjectText(usage.value, usage.key, level_files.get(usage.file) or file_of(usage.file))
    for name, level in content.levels.items():
        yield ProjectText(content.room_name(name), keys.level(name), level.file)
    for button in content.registry.buttons[len(BUILT_IN_BUTTONS) :]:
        yield ProjectText(button.capitalize(), f"controls.keyboard.{button}", file_of("controls"))
    for plugin in content.registry.plugins.values():
        yield from _plugin_messages(plugin)


def _plugin_messages(plugin: Plugin) -> Iterator[ProjectText]:
    for node in ast.walk(ast.parse(plugin.text)):
        match node:
            case ast.Call(ast.Name("Prompt") | ast.Attribute(attr="Prompt"), [ast.Constant(str(text))]) if text:
                yield ProjectText(text, "", plugin.file)


def text_problems(root: Path, content: Content) -> Iterator[Problem]:
    """Checks the translations and the fonts. It opens them all, so `trisoul check` calls it and loading does not."""
    from game.loading.fonts import read_fonts  # Pillow is slow to import.

    fonts, problems = read_fonts(root, content.hud.fonts)
    yield from problems
    yield from catalog_problems(root)
    for text, key, file in project_texts(content):
        if letters := fonts.missing_letters(text):
            place = ("", None) if file.endswith(".toml") else (file, _line_with(root / file, text, letters[0]))
            yield _missing_letters(letters, key, *place)
    for code in languages_of(root):
        named: set[str] = set()  # A language that lacks a font lacks it in most entries.
        with suppress(BadInput):  # It is reported above.
            for entry in read_catalog(root, code).translated_entries():
                if letters := [it for it in fonts.missing_letters("".join(translations_in(entry))) if it not in named]:
                    named.update(letters)
                    yield _missing_letters(letters, "", catalog_file(code), entry.linenum)


def _line_with(path: Path, *texts: str) -> int | None:
    """The first line of a map or a plug-in that has the first text, or else the next. A file may escape a text."""
    lines = path.read_text("utf-8", "replace").split("\n") if path.is_file() else []
    return next((number for text in texts for number, line in enumerate(lines, 1) if text in line), None)


def _missing_letters(letters: list[str], key: str, file: str, line: int | None) -> Problem:
    named = ", ".join(f"{letter!r} (U+{ord(letter):04X})" for letter in letters[:MAX_LETTERS_NAMED])
    more = f" and {len(letters) - MAX_LETTERS_NAMED} more" * (len(letters) > MAX_LETTERS_NAMED)
    message = f"No font has {named}{more}. Put one that does in content/fonts, and name it in hud.fonts."
    return Problem(message, key, file, line, "warning")
