"""`trisoul translate`, and what `trisoul check` says of translations and fonts."""

import polib
import pytest

from game.language import _, ngettext, project_text, use_language
from game.loading import catalogs
from game.loading.project import Project
from game.view.wording import worded
from tests.catalogs import HEADER, write_catalog, write_font
from tests.plugins import Live, edit, line_of, write_plugin, write_yard

GLYPH = "\U00013080"
TOLL = """
from typing import Literal
from game import api

@api.table
class Toll(api.ObjectProps):
    type: Literal["toll"]
    keeper: api.ShownText = api.about("Who asks.", default="Old {0} Wu")

    def is_usable(self, obj, tick):
        return True

    def prompt(self, obj, tick):
        return api.Prompt("{interact} Pay {price} {geo} to {keeper}", price=5, keeper=self.keeper)
"""


def entries(project, code):
    return {entry.msgid: entry for entry in polib.pofile(project / catalogs.catalog_file(code))}


def warnings(trisoul):
    checked = trisoul("check", "--json")
    assert checked.status == 0
    return [(each["file"], each["line"], each["message"]) for each in checked.json["problems"]]


def use(project, code):
    use_language(code, catalogs.compile_catalog(project, code)[0])


def test_it_lists_the_games_messages_only_for_a_language_that_the_game_lacks(trisoul, project):
    assert trisoul("translate", "fr").status == trisoul("translate", "en").status == 0
    assert {"New game", "Gourd", "Slopes.", "Belfry"} <= entries(project, "fr").keys()
    assert "New game" not in entries(project, "en")
    assert entries(project, "en")["Gourd"].comment == "items.spring_container.name"
    assert warnings(trisoul) == []


def test_it_finds_the_text_of_dialogue_and_of_a_levels_actions(trisoul, project):
    trisoul("new", "dialogue", "monk")
    actions = """<property name="actions" value='say text="Turn back." duration=2'/>"""
    write_yard(project, ("trigger", 20, 10, 2, 2, actions))
    assert trisoul("translate", "en").err == ""
    assert {"Stay a while.", "A blessing.", "Turn back.", "Yard"} <= entries(project, "en").keys()


def test_a_second_run_changes_nothing(trisoul, project):
    before = (path := project / "content/locale/zh_CN.po").read_bytes()
    assert trisoul("translate", "zh_CN", "--json").json["untranslated"] == 0
    assert path.read_bytes() == before


def test_the_translators_work_outlives_changes_to_the_content(trisoul, project):
    write_catalog(project, "fr", '# Not a melon.\nmsgid "Gourd"\nmsgstr "Calebasse"\n')
    trisoul("translate", "fr")
    edit(project / "content/items.toml", '"Gourd"', '"Big Gourd"')
    trisoul("translate", "fr")
    found = entries(project, "fr")
    assert (found["Big Gourd"].msgstr, found["Big Gourd"].fuzzy, found["Gourd"].obsolete) == ("Calebasse", True, True)
    use(project, "fr")
    assert project_text("Big Gourd") == "Big Gourd"
    edit(project / "content/items.toml", '"Big Gourd"', '"Gourd"')
    trisoul("translate", "fr")
    use(project, "fr")
    assert (project_text("Gourd"), entries(project, "fr")["Gourd"].tcomment) == ("Calebasse", "Not a melon.")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (HEADER + 'msgid "Gourd"\nmsgstr "Calebasse\n', 6),
        (HEADER + 'msgid "Gourd"\nmsgstr “Calebasse”\n', 6),
        (HEADER + 'msgid "Gourd"\nmsgid "Reap"\nmsgstr ""\n', 6),
        (HEADER + "<<<<<<< HEAD\n", 5),
        ('msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n', 3),
    ],
)
def test_a_broken_catalog_is_located_and_left_as_it_is(trisoul, project, text, line):
    (path := project / "content/locale/fr.po").write_text(text, "utf-8")
    assert [each[:2] for each in warnings(trisoul)] == [("content/locale/fr.po", line)]
    refused = trisoul("translate", "fr")
    assert (refused.status, path.read_text("utf-8")) == (2, text) and f"fr.po:{line}" in refused.err


def test_a_catalog_over_the_limit_or_with_no_code_is_named(trisoul, project, monkeypatch):
    monkeypatch.setattr(catalogs, "MAX_CATALOG_BYTES", 100)
    write_catalog(project, "French", "")
    (*_place, misnamed), (*_place, too_large) = warnings(trisoul)
    assert "code" in misnamed and "limit of 100" in too_large
    assert trisoul("translate", "../fr").status == 2


@pytest.mark.parametrize("wrong", ["Case", "Case {numero}", "Case {number} {", "Case {number.real}"])
def test_a_translation_with_wrong_placeholders_is_located_and_the_others_are_used(trisoul, project, wrong):
    good = 'msgid "Gourd"\nmsgstr "Calebasse"\n'
    write_catalog(project, "fr", f'msgctxt "game"\nmsgid "Slot {{number}}"\nmsgstr "{wrong}"\n\n{good}')
    ((file, line, message),) = warnings(trisoul)
    assert (file, line) == ("content/locale/fr.po", 7) and "{number}" in message
    use(project, "fr")
    assert (_("Slot {number}"), project_text("Gourd")) == ("Slot {number}", "Calebasse")


def test_a_catalog_as_poedit_saves_it_on_windows_is_used_and_kept(trisoul, project):
    text = """\ufeffmsgid ""
msgstr ""
"Language: cs\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? "
"1 : 2);\\n"
"X-Generator: Poedit 3.4\\n"

#, fuzzy
#| msgid "Rap"
msgid "Reap"
msgstr "Rap"

msgctxt "game"
msgid "{count} slot"
msgid_plural "{count} slots"
msgstr[0] "jeden slot"
msgstr[1] "{count} sloty"
msgstr[2] ""
"{count} "
"slotu"

#~ msgid "Gone"
#~ msgstr "Pryc"
"""
    (project / "content/locale/cs.po").write_bytes(text.replace("\n", "\r\n").encode())
    (project / "content/locale/cs.mo").write_bytes(b"\xde\x12\x04\x95")
    for _run in range(2):
        assert warnings(trisoul) == []
        use(project, "cs")
        forms = [ngettext("{count} slot", "{count} slots", count) for count in (1, 3, 5)]
        assert (forms, project_text("Reap")) == (["jeden slot", "{count} sloty", "{count} slotu"], "Reap")
        assert trisoul("translate", "cs", "--json").json["obsolete"] == 1


def test_the_projects_text_and_the_games_messages_do_not_mix(project):
    write_catalog(project, "zh_CN", 'msgid "Back"\nmsgstr "背部"\n')
    use(project, "zh_CN")
    assert (project_text("Back"), _("Back"), project_text("Map")) == ("背部", "返回", "Map")


def test_a_plugins_message_and_shown_setting_are_translated(trisoul, project):
    write_plugin(project, "toll", TOLL, header="")
    write_yard(project, ("toll", 10, 10, 1, 1))
    trisoul("translate", "zh_CN")
    edit(path := project / "content/locale/zh_CN.po", 'Wu"\nmsgstr ""', 'Wu"\nmsgstr "老{0}吴"')
    edit(path, '{keeper}"\nmsgstr ""', '{keeper}"\nmsgstr "{interact} 付给{keeper} {price} {geo}"')
    use(project, "zh_CN")
    tick = Live(project).then("2").game.context()
    (toll,) = tick.level.all("toll")
    assert worded(toll.props.prompt(toll, tick), tick.content.hud) == "{interact} 付给老{0}吴 5 Geo"
    assert worded("{interact} Plain {text} {", tick.content.hud) == "{interact} Plain {text} {"


def test_a_letter_that_no_font_has_is_named_until_a_font_has_it(trisoul, project):
    edit(story := project / "content/story.toml", '"Trisoul"', f'"青蛟傳{GLYPH}"')
    edit(level := project / "levels/gym.tmx", "Slopes.", f"Slopes {GLYPH}")
    write_catalog(project, "fr", f'msgid "Gourd"\nmsgstr "{GLYPH}"\n')
    found = warnings(trisoul)
    assert [each[:2] for each in found] == [
        ("content/story.toml", line_of(story, GLYPH)),
        ("levels/gym.tmx", line_of(level, GLYPH)),
        ("content/locale/fr.po", 6),
    ]
    assert all("U+13080" in message and "傳" not in message for *_place, message in found)
    write_font(project, GLYPH)
    assert warnings(trisoul) == []


def test_a_broken_or_missing_font_is_a_located_warning(trisoul, project):
    (path := write_font(project, "a")).write_bytes(path.read_bytes()[:100])
    assert [each[0] for each in warnings(trisoul)] == ["content/fonts/blocks.ttf"]
    path.unlink()
    assert [each[:2] for each in warnings(trisoul)] == [("content/hud.toml", 1)]


def test_a_project_with_no_hud_file_looks_as_shipped_and_can_be_restyled(trisoul, project):
    shipped_style = Project(project).load().hud
    (project / "content/hud.toml").unlink()
    assert Project(project).load().hud == shipped_style
    assert trisoul("set", "hud.hp.x", "50").status == 0
    assert Project(project).load().hud.hp.x == 50
