"""The language, the fonts and the style, as a player and a designer meet them in a real window."""

from unittest import mock

import pytest

from game.app.text_files import nearest_language
from game.app.user_settings import UserSettings, load_settings, save_settings
from game.language import current_language
from game.view.text_cache import TextCache
from tests.catalogs import write_catalog, write_font
from tests.game.app.test_front_end import MenuDriver
from tests.plugins import edit, write_yard


def lines_drawn(driver):
    driver.window.renderer.screen.clear_cache()
    with mock.patch.object(TextCache, "line", autospec=True, side_effect=TextCache.line) as line:
        driver.wait()
    return [call.args[1] for call in line.call_args_list]


@pytest.mark.parametrize(
    ("system", "code"),
    [("zh_CN.UTF-8", "zh_CN"), ("zh-Hans-CN", "zh_CN"), ("zh-Hant-TW", "zh_TW"), ("pt_PT@euro", "pt"), ("C", None)],
)
def test_a_systems_language_finds_the_nearest_that_is_offered(system, code):
    assert nearest_language(system, ["en", "zh_CN", "zh_TW", "pt_BR", "pt"]) == code


def test_the_language_follows_the_system_unless_the_project_has_the_chosen_one(open_window, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de:zh_CN")
    for chosen, used in (("", "zh_CN"), ("en", "en"), ("fr", "zh_CN")):
        save_settings(UserSettings(language=chosen))
        open_window(editor=False).close()
        assert current_language() == used


def test_the_command_line_overrides_the_setting_and_leaves_it(trisoul, tmp_path):
    save_settings(UserSettings(language="en"))
    (script := tmp_path / "script.txt").write_text("1")
    assert trisoul("play", "--no-editor", "--script", script, "--language", "zh_CN").status == 0
    assert (current_language(), load_settings()[0].language) == ("zh_CN", "en")
    refused = trisoul("play", "--language", "zh-CN")
    assert refused.status == 2 and "Did you mean zh_CN?" in refused.err


def test_a_language_chosen_in_the_settings_shows_at_once_and_is_kept(open_window, project):
    write_catalog(project, "fr", 'msgctxt "game"\nmsgid "Language"\nmsgstr "Langue"\n')
    player = MenuDriver(open_window(editor=False), "keyboard")
    player.choose("New game")
    player.press("pause")
    player.choose("Settings", "Language", "Language")
    assert (player.rows["语言"].value, load_settings()[0].language) == ("简体中文", "zh_CN")
    assert {"设置", "风刃"} <= set(lines_drawn(player.driver)) and player.window.caption == "三魂"
    player.press("right")
    assert player.rows["Langue"].value == "fr"


def test_a_heading_in_the_credits_stays_one_whatever_its_translation_ends_in(open_window, project):
    write_catalog(project, "en", 'msgid "Lettering:"\nmsgstr "Type"\n\nmsgid "The Duellist"\nmsgstr "Him:"\n')
    player = MenuDriver(open_window(editor=False), "keyboard")
    player.choose("Credits")
    assert {("Type", True), ("Him:", False), ("Made with", True)} <= set(player.front_end.menus.top.lines())


def test_a_saved_catalog_reloads_and_a_broken_one_is_located(open_window, project):
    driver = open_window(editor=False)
    path = write_catalog(project, "en", 'msgid "Updraft"\nmsgstr "Lift"\n')
    driver.wait_until(lambda: "Lift" in lines_drawn(driver))
    edit(path, '"Lift"', '"Lift')
    driver.wait_until(lambda: driver.window.renderer.notices)
    assert str(driver.window.renderer.notices[0]).startswith("content/locale/en.po:6: warning")
    assert "Updraft" in lines_drawn(driver)


def test_a_projects_font_draws_the_letters_that_it_has_and_reloads(open_window, project):
    write_font(project, "i", width=2000)
    driver = open_window(editor=False)
    screen = driver.window.renderer.screen
    assert (screen.measure("i", 20), screen.measure("魂", 20)) == (40, 20)
    path = write_font(project, "i", width=3000)
    driver.wait_until(lambda: screen.measure("i", 20) == 60)
    path.write_bytes(b"not a font")
    driver.wait_until(lambda: driver.window.renderer.notices)
    assert driver.window.renderer.notices[0].file == "content/fonts/blocks.ttf" and screen.measure("i", 20) < 20


def test_renamed_resources_show_in_prices_and_menus_and_braces_stay_text(open_window, project):
    (project / "content/hud.toml").write_text('names = { geo = "{shells}", soul = "Fury {", spirit = "Mana" }')
    write_yard(
        project,
        ("pickup", 9.5, 10, 1, 1, '<property name="item" value="swim"/><property name="price" type="int" value="9"/>'),
    )
    player = MenuDriver(open_window("yard", editor=False), "keyboard")
    player.front_end.close_menus()
    assert "Carp's Scale: 9 more {shells}" in "".join(lines_drawn(player.driver))
    player.press("pause")
    player.choose("Controls")
    assert {"Fury { skill", "Mana skill 2"} <= player.rows.keys()


def test_the_editor_moves_and_hides_parts_of_the_hud_while_the_game_is_paused(open_window):
    driver = open_window()
    screen = driver.window.renderer.screen
    driver.window.pacer.paused = True
    driver.show_panel("Tuning").file = "hud"
    assert "Updraft" in lines_drawn(driver)
    moved = {"hud.geo.anchor": "bottom_right", "hud.geo.x": -10.0, "hud.geo.y": 30.0, "hud.geo.scale": 2.0}
    with mock.patch.object(screen, "text", wraps=screen.text) as text:
        assert driver.workspace.edit_all({**moved, "hud.skills.shown": False, "hud.colours.ink": "#ff0000"})
        driver.wait(2)
    assert mock.call("0", screen.width - 10, 30, 36, (1, 0, 0), "right", 1) in text.call_args_list
    assert "Updraft" not in lines_drawn(driver)
