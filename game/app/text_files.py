"""Keeps the language and the fonts in step with the player's choice and with the project's files."""

import os
import re
from collections.abc import Sequence

from game.app.systems.base import System
from game.language import ENGLISH, use_language
from game.loading.catalogs import CATALOGS, compile_catalog, languages_of
from game.loading.fonts import FONTS, read_fonts
from game.loading.listing import list_files
from game.loading.problems import Problem
from game.loading.project import Project
from game.view.file_stamps import stamp_of
from game.view.screen import ScreenCanvas

POLL_SECONDS = 0.4


def nearest_language(wanted: str, offered: Sequence[str]) -> str | None:
    """The offered code that best serves a system's name for a language, such as "zh_CN.UTF-8" or "zh-Hans-CN"."""
    language, *details = re.split(r"[_-]", re.split(r"[.@]", wanted)[0])
    same_language = [code for code in offered if code.split("_")[0] == language.lower()]
    return max(same_language, key=lambda code: (len({*code.split("_")} & {*details}), -len(code)), default=None)


class TextFiles:
    """Loads the project's translation and fonts, and loads them again when they are saved."""

    def __init__(self, project: Project, screen: ScreenCanvas, system: System, choice: str) -> None:
        self.choice = choice  # A language's code. The system's language is used if the project does not offer it.
        self.languages: list[str] = []  # Those that the project offers.
        self._project = project
        self._screen = screen
        self._system_languages = [*os.environ.get("LANGUAGE", "").split(":"), system.language()]
        self._loaded: dict[str, object] = {}  # What each folder was last loaded for, with the stamps of its files.
        self._problems: dict[str, list[Problem]] = {}  # By folder.
        self._font_names = screen.style.fonts
        self._seconds_left = 0.0
        self._reload()

    def choose_language(self, choice: str) -> None:
        self.choice = choice
        self._reload()

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0 or self._font_names != self._screen.style.fonts:
            self._reload()

    def _reload(self) -> None:
        root, screen = self._project.root, self._screen
        self._seconds_left = POLL_SECONDS
        self._font_names = screen.style.fonts
        if self._has_changed(CATALOGS, self.choice):
            self.languages = languages_of(root)
            nearest = (nearest_language(wanted, self.languages) for wanted in (self.choice, *self._system_languages))
            code = next(filter(None, nearest), ENGLISH)
            catalog, self._problems[CATALOGS] = compile_catalog(root, code)
            use_language(code, catalog)
            screen.clear_cache()
        if self._has_changed(FONTS, self._font_names):
            fonts, problems = read_fonts(root, self._font_names)
            self._problems[FONTS] = list(map(self._project.locate, problems))
            screen.use_fonts(fonts)
        screen.problems = [problem for problems in self._problems.values() for problem in problems]

    def _has_changed(self, folder: str, wanted: object) -> bool:
        before = self._loaded.get(folder)
        files = list_files(self._project.root / folder).files
        self._loaded[folder] = wanted, [(path, stamp_of(path)) for path in files]
        return self._loaded[folder] != before
