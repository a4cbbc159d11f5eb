"""Brings the built-in .po files up to date with the source, and lists the messages that have no translation."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from game.loading.definitions import built_in_registry
from game.schema.file_types import file_types
from game.schema.settings import SettingType, fields_of, type_of

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = {"zh_CN": "nplurals=1; plural=0;"}  # With their plural forms.
KEYWORDS = {**DEFAULT_KEYWORDS, "Prompt": None}


def source_messages(package: str) -> Iterator[polib.POEntry]:
    for path in sorted((ROOT / package).rglob("*.py")):
        for _, message, _, context in extract_from_file("python", path, KEYWORDS):
            if isinstance(message, str):
                yield polib.POEntry(msgid=message, msgctxt=context)
            elif message[0]:
                yield polib.POEntry(msgid=message[0], msgid_plural=message[1], msgstr_plural={0: ""}, msgctxt=context)


def help_messages() -> Iterator[polib.POEntry]:
    """The help of every built-in setting."""
    registry = built_in_registry()
    tables: dict[Any, None] = {it: None for classes in registry.classes.values() for it in classes.values()}
    types: list[SettingType] = [type_of(kind, registry) for kind in file_types().values()]
    types.append(SettingType("table", tables=tuple(it for it in tables if hasattr(it, "__dataclass_fields__"))))
    seen = set()
    for each in types:
        types += [each.entry] if each.entry else []
        for table in (table for table in each.tables if table not in seen):
            seen.add(table)
            for value_type, text in fields_of(table, registry).values():
                types.append(value_type)
                yield polib.POEntry(msgid=text)


CATALOGS: dict[str, Callable[[], Iterator[polib.POEntry]]] = {
    "game/locale/{}/game.po": lambda: source_messages("game"),
    "editor/locale/{}/editor.po": lambda: source_messages("editor"),
    "editor/locale/{}/help.po": help_messages,
}


def updated(catalog: str, language: str) -> polib.POFile:
    """A catalog with the source's messages in its order, each with the translation that the file has for it."""
    path = ROOT / catalog.format(language)
    known = {it.msgid_with_context: it for it in polib.pofile(path.read_text("utf-8"))} if path.exists() else {}
    result = polib.POFile(wrapwidth=0)
    result.header = "This translation is model-made."
    result.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": LANGUAGES[language],
    }
    entries = {it.msgid_with_context: it for it in CATALOGS[catalog]() if it.msgid}
    result.extend(known.get(name, entry) for name, entry in entries.items())
    return result


def main(chosen: list[str]) -> int:
    """Name some of game, editor and help to update only those."""
    missing = 0
    for language in LANGUAGES:
        for catalog in (each for each in CATALOGS if not chosen or Path(each).stem in chosen):
            path, result = ROOT / catalog.format(language), updated(catalog, language)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(str(result), "utf-8", newline="\n")
            for entry in result.untranslated_entries():
                missing += 1
                print(f"{path.name}: {entry.msgid}")
    return bool(missing)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
