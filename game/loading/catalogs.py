"""Reads a project's translations, which are gettext's .po files. They are not content: play never depends on them.

In such a file the project's own text has no context, and the game's messages have `GAME_CONTEXT` or one of their own.
"""

import re
from collections.abc import Iterator
from copy import copy
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from game.language import PROJECT_CONTEXT, shipped_languages
from game.loading.files import read_text
from game.loading.listing import list_files
from game.loading.problems import BadInput, Problem

if TYPE_CHECKING:
    from polib import POEntry, POFile

CATALOGS = "content/locale"
MAX_CATALOG_BYTES = 5_000_000
GAME_CONTEXT = "game"
UTF_8 = "text/plain; charset=UTF-8"
TWO_PLURAL_FORMS = "nplurals=2; plural=(n != 1);"
LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(_[A-Z][a-z]{3})?(_[A-Z]{2}|_\d{3})?")
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]")  # Or a brace that is not part of one.
WHOLE_STRING = re.compile(r'(msg\w+(\[\d\])?\s+)?"([^"\\]|\\.)*"')


def catalog_file(code: str) -> str:
    return f"{CATALOGS}/{code}.po"


def catalog_names(root: Path) -> list[str]:
    files = list_files(root / CATALOGS).files
    return [path.stem for path in files if path.suffix == ".po" and path.parent == root / CATALOGS]


def languages_of(root: Path) -> list[str]:
    """The codes of the languages that a project can be played in."""
    return list(dict.fromkeys([*shipped_languages(), *filter(LANGUAGE_CODE.fullmatch, catalog_names(root))]))


def read_catalog(root: Path, code: str) -> "POFile":
    """An empty catalog if the project has none for the language."""
    file = catalog_file(code)
    return parse_catalog(read_text(root / file, file, MAX_CATALOG_BYTES) if (root / file).exists() else "", file)


def parse_catalog(text: str, file: str) -> "POFile":
    """Each entry's `linenum` is the line of its translation."""
    import polib  # English needs none.

    lines = [line.strip() for line in text.splitlines()]

    def broken(line: int) -> BadInput:
        message = f"This is not a valid .po file. Mend or finish `{lines[line - 1][:60]}`."
        return BadInput([Problem(message, file=file, line=line)])

    def first_line(start: str, after: int = 0) -> int:
        return next((index + 1 for index in range(after, len(lines)) if lines[index].startswith(start)), len(lines))

    for number, line in enumerate(lines, 1):  # polib takes any first and last letters for the quotes.
        if line and not line.startswith("#") and not WHOLE_STRING.fullmatch(line):
            raise broken(number)
    try:
        catalog = polib.pofile(text, encoding="utf-8", wrapwidth=0)
    except OSError as error:
        raise broken(int(at[1]) if (at := re.search(r"line (\d+)", str(error))) else 1) from None
    try:
        plural_form = vars(GNUTranslations(BytesIO(_with_header_of(catalog).to_binary())))["plural"]
        for count in range(200):
            plural_form(count)
    except (ValueError, LookupError, ArithmeticError):
        raise broken(first_line('"Plural-Forms')) from None
    for entry in catalog:
        entry.linenum = first_line("msgstr", entry.linenum or 0)
    return catalog


def translations_in(entry: "POEntry") -> list[str]:
    """One, or one for each plural form."""
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def placeholder_problem(entry: "POEntry", file: str) -> Problem | None:
    """A plural form may leave out the count."""
    singular, plural = (set(PLACEHOLDER.findall(text)) for text in (entry.msgid, entry.msgid_plural or entry.msgid))
    allowed = singular | plural
    needed = singular & plural - ({"{count}"} if entry.msgid_plural else set())
    for text in translations_in(entry):
        if not needed <= (found := set(PLACEHOLDER.findall(text))) <= allowed:
            has, wants = (" ".join(sorted(each)) or "none" for each in (found, allowed))
            message = f"The translation of {entry.msgid[:40]!r} is not used. Its placeholders are {has}, and must be"
            return Problem(f"{message} {wants}.", file=file, line=entry.linenum, severity="warning")
    return None


def compile_catalog(root: Path, code: str) -> tuple[bytes, list[Problem]]:
    """A project's usable translations as a .mo file for `use_language`, and a warning for each that is not usable."""
    if not (root / catalog_file(code)).exists():
        return b"", []
    try:
        catalog = read_catalog(root, code)
    except BadInput as bad:
        return b"", [Problem(each.message, file=each.file, line=each.line, severity="warning") for each in bad.problems]
    usable = _with_header_of(catalog)
    problems = []
    for entry in map(copy, catalog.translated_entries()):
        if problem := placeholder_problem(entry, catalog_file(code)):
            problems.append(problem)
        else:
            entry.msgctxt = "" if entry.msgctxt == GAME_CONTEXT else entry.msgctxt or PROJECT_CONTEXT
            usable.append(entry)
    return usable.to_binary(), problems


def catalog_problems(root: Path) -> Iterator[Problem]:
    for path in list_files(root / CATALOGS).files:
        file = path.relative_to(root).as_posix()
        if file == catalog_file(path.stem) and LANGUAGE_CODE.fullmatch(path.stem):
            yield from compile_catalog(root, path.stem)[1]
        elif ".po" in map(str.lower, path.suffixes):
            message = f"This file is not loaded. Name it by its language's code, as in {catalog_file('pt_BR')}."
            yield Problem(message, file=file, severity="warning")


def _with_header_of(catalog: "POFile") -> "POFile":
    """An empty catalog with the only headers that gettext reads."""
    empty = type(catalog)()
    empty.metadata = {"Content-Type": UTF_8, "Plural-Forms": catalog.metadata.get("Plural-Forms") or TWO_PLURAL_FORMS}
    return empty
