"""Every shipped catalog is complete and current, and can be drawn."""

import runpy

import pytest

from editor.documents.translations import merged
from game.loading.catalogs import catalog_file, parse_catalog, placeholder_problem, translations_in
from game.loading.fonts import FontStack
from game.loading.project import bundled
from tests.support import shipped

SCRIPT = runpy.run_path(str(bundled() / "scripts/translations.py"))
PROJECT_CATALOG = catalog_file("{}")


def messages(catalog):
    return {(entry.msgid_with_context, entry.msgid_plural) for entry in catalog if not entry.obsolete}


@pytest.mark.parametrize("language", SCRIPT["LANGUAGES"])
@pytest.mark.parametrize("pattern", [*SCRIPT["CATALOGS"], PROJECT_CATALOG])
def test_a_catalog_translates_each_message_and_no_other(pattern, language):
    file = pattern.format(language)
    catalog = parse_catalog((bundled() / file).read_text("utf-8"), file)
    if pattern == PROJECT_CATALOG:
        source, remedy = merged(parse_catalog("", file), shipped(), language), f"run trisoul translate {language}"
    else:
        source, remedy = [it for it in SCRIPT["CATALOGS"][pattern]() if it.msgid], "run scripts/translations.py"
    fonts = FontStack()
    assert messages(catalog) == messages(source), remedy
    assert [entry.msgid for entry in catalog if not entry.translated()] == []
    assert [str(problem) for entry in catalog if (problem := placeholder_problem(entry, file))] == []
    assert fonts.missing_letters("".join(text for it in catalog for text in (it.msgid, *translations_in(it)))) == []
