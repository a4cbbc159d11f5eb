"""Brings a project's .po file up to date with its text, and keeps all that the translator has written."""

from collections.abc import Iterator

from polib import POEntry, POFile, pofile

from editor.documents.saving import refuse_installed_copy
from game.language import GAME_CATALOGS, shipped_languages
from game.loading.catalogs import (
    GAME_CONTEXT,
    TWO_PLURAL_FORMS,
    UTF_8,
    catalog_file,
    parse_catalog,
    read_catalog,
    translations_in,
)
from game.loading.files import write_atomically
from game.loading.project import Project
from game.loading.shown_text import ProjectText, project_texts
from game.schema.content import Content
from game.session.locks import locked


def update_catalog(project: Project, content: Content, code: str) -> POFile:
    """Writes the catalog of a language. One that cannot be read raises `BadInput`, and is left as it is."""
    refuse_installed_copy(project)
    path = project.root / catalog_file(code)
    with locked(project.root):
        catalog = merged(read_catalog(project.root, code), content, code)
        text = str(catalog)
        parse_catalog(text, catalog_file(code))  # What cannot be read again must not replace the translator's work.
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, text)
    return catalog


def merged(old: POFile, content: Content, code: str) -> POFile:
    """The entries that the project needs, with the translations of `old`. Its other translations become obsolete."""
    by_preference = sorted(old, key=lambda entry: (_has_work(entry), entry.translated()))
    known = {entry.msgid_with_context: entry for entry in by_preference}
    game_entries = (it for it in _game_entries() if code not in shipped_languages() or it.msgid_with_context in known)
    wanted = {entry.msgid_with_context: entry for entry in (*_project_entries(content), *game_entries)}
    reworded = {key: it for name, it in known.items() if name not in wanted for key in it.comment.splitlines()}
    result = POFile(wrapwidth=0)
    result.header = old.header
    result.metadata = {"Language": code, "Plural-Forms": TWO_PLURAL_FORMS, **old.metadata, "Content-Type": UTF_8}
    for name, fresh in wanted.items():
        entry = known.get(name, fresh)
        entry.comment, entry.occurrences, entry.obsolete = fresh.comment, fresh.occurrences, False
        earlier = next((reworded[key] for key in entry.comment.splitlines() if key in reworded), None)
        if entry is fresh and earlier is not None and earlier.msgstr:
            entry.msgstr, entry.previous_msgid, entry.flags = earlier.msgstr, earlier.msgid, ["fuzzy"]
        result.append(entry)
    kept = set(map(id, result))
    for entry in old:
        if id(entry) not in kept and _has_work(entry):
            entry.obsolete = True
            result.append(entry)
    return result


def _has_work(entry: POEntry) -> bool:
    return any(translations_in(entry)) or bool(entry.tcomment)


def _project_entries(content: Content) -> Iterator[POEntry]:
    places: dict[str, list[ProjectText]] = {}
    for each in project_texts(content):
        places.setdefault(each.text, []).append(each)
    for text, found in places.items():
        files = [(file, "") for file in dict.fromkeys(each.file for each in found)]
        yield POEntry(msgid=text, comment="\n".join(each.key for each in found if each.key), occurrences=files)


def _game_entries() -> Iterator[POEntry]:
    """Any shipped catalog lists all of the game's messages."""
    for entry in pofile(min(GAME_CATALOGS.glob("*/game.po")).read_text("utf-8")):
        forms = {0: "", 1: ""} if entry.msgid_plural else {}
        context = entry.msgctxt or GAME_CONTEXT
        yield POEntry(msgctxt=context, msgid=entry.msgid, msgid_plural=entry.msgid_plural, msgstr_plural=forms)
