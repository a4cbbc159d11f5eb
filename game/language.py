"""Translates what people read, through gettext. One language is in use in a process, which has one window."""

from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

ENGLISH = "en"
GAME_CATALOGS = Path(__file__).parent / "locale"  # Has a folder of .po files for each language.
PROJECT_CONTEXT = "project"  # Keeps a room called "Start" apart from a button called that.


class _Language:
    def __init__(self) -> None:
        self.code = ENGLISH
        self.folders = [GAME_CATALOGS]
        self.project_catalog = b""
        self.translations = NullTranslations()


_current = _Language()


def shipped_languages() -> list[str]:
    return [ENGLISH, *sorted(path.parent.name for path in GAME_CATALOGS.glob("*/game.po"))]


def current_language() -> str:
    return _current.code


def use_language(code: str, project_catalog: bytes = b"") -> None:
    """`project_catalog` is a compiled .mo file, whose translations come before the built-in ones."""
    files = (path for folder in _current.folders for path in sorted((folder / code).glob("*.po")))
    _current.code, _current.project_catalog = code, project_catalog
    _current.translations = _chained([project_catalog, *map(_compiled, files)])


def add_catalogs(folder: Path) -> None:
    """Adds a folder that is laid out as `GAME_CATALOGS` is. The editor brings its own."""
    if folder not in _current.folders:
        _current.folders.append(folder)
        use_language(_current.code, _current.project_catalog)


@cache
def _compiled(path: Path) -> bytes:
    import polib  # English needs none.

    return polib.pofile(path.read_text("utf-8")).to_binary()


def _chained(catalogs: Iterable[bytes]) -> NullTranslations:
    chain = NullTranslations()
    for catalog in filter(None, catalogs):
        chain.add_fallback(GNUTranslations(BytesIO(catalog)))
    return chain


def _(message: str) -> str:
    """A message in the language in use. It is a whole sentence or label, with named `{placeholders}` for `format`."""
    return _current.translations.gettext(message) if message else ""  # gettext gives its header for "".


def ngettext(singular: str, plural: str, count: int) -> str:
    return _current.translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word that has another meaning elsewhere."""
    return _current.translations.pgettext(context, message)


def project_text(text: str) -> str:
    """A name or a line from the project's content, as the project translates it. Never call `format` on it."""
    return _current.translations.pgettext(PROJECT_CONTEXT, text)


def N_(message: str) -> str:
    """Marks a constant for extraction, and leaves it in English. Pass it to `_` where it is shown."""
    return message
