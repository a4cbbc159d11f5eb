"""The editor in Simplified Chinese, and across a change of language."""

import ast
import pickle
import re
from pathlib import Path

import polib
import pytest
from arcade import key
from imgui_bundle import imgui

import editor.overlay
from editor.analysis.fairness.verdicts import judge
from editor.analysis.summaries.html_page import to_html
from editor.analysis.summaries.of_fairness import summary_of
from editor.documents.messages import translated
from editor.overlay.docking import LAYOUTS
from editor.overlay.editor import CATALOGS
from game.language import ENGLISH, add_catalogs, use_language
from game.loading.project import Project
from game.sim.commands import SetFlag

CHINESE = "zh_CN"
NOT_WORDS = re.compile(r"(Ctrl|Shift|Alt)(\+.*)?|Minus|Equal|Comma|Period|Bracketleft|Bracketright|Trisoul|Label")
DRAWS_TEXT = re.compile(r"wrapped_text|imgui\.(text(_\w+)?|\w+_tooltip|separator_text|(small_)?button|checkbox)")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    use_language(ENGLISH)


def open_in_chinese(open_window, level="gym"):
    driver = open_window(level)
    use_language(CHINESE)
    driver.wait(2)
    return driver


def text_of(driver, title):
    """The text of a panel's widgets, as ImGui draws it."""
    panel = driver.show_panel(title)
    draw, texts = panel.draw, []

    def draw_and_log():
        imgui.internal.log_to_buffer(0)
        draw()
        texts.append(imgui.get_current_context().log_buffer.c_str())
        imgui.log_finish()

    panel.draw = draw_and_log
    driver.wait()
    del panel.draw
    return texts[0].replace("\r", "")


def test_every_layout_and_panel_draws_in_chinese_and_keeps_its_english_names(open_window):
    driver = open_in_chinese(open_window, "spider_guard")
    for layout in LAYOUTS:
        driver.click(f"{layout}##layout")
        assert driver.editor.docking.layout == layout
    for panel in driver.editor.panels:
        assert re.search("[一-龥]", text_of(driver, panel.title)), panel.title
        assert not imgui.internal.find_window_by_name(panel.title).name.isascii() or panel.title == "Boss"
    driver.click("God mode")
    assert driver.game.state.cheats.god


def test_a_layout_is_kept_across_a_change_of_language_and_a_restart(open_window):
    def arrangement(driver):
        driver.wait(4)
        docking = driver.editor.docking
        windows = {it.title: imgui.internal.find_window_by_name(it.title) for it in docking.open_panels(panels)}
        return (
            docking.game_area,
            docking.in_front,
            {title: (it.dock_id, it.dock_order) for title, it in windows.items()},
        )

    driver = open_window()
    panels = driver.editor.panels
    left = driver.editor.docking.game_area[0]
    driver.drag((left - 1, 400), (left + 60, 400))
    driver.show_panel("Presets")
    before = arrangement(driver)
    use_language(CHINESE)
    assert arrangement(driver) == before
    driver.close()
    use_language(ENGLISH)
    assert arrangement(open_window()) == before


def test_a_refusal_and_a_notice_follow_the_language(open_window):
    driver = open_window()
    driver.press(key.U)
    driver.run_ticks(12)
    driver.workspace.edit("no.such.key", 1)
    assert "Soul skill needs 33; you have 0" in text_of(driver, "Why not?")
    use_language(CHINESE)
    assert "魂技能需要 33，你只有 0" in text_of(driver, "Why not?")
    assert "no.such.key 不是设置项" in text_of(driver, "Problems")


@pytest.mark.parametrize("query", ["无敌模式", "god mode"])
def test_the_palette_matches_both_languages(open_window, query):
    driver = open_in_chinese(open_window)
    driver.press(key.P, key.MOD_ACCEL, frames=3)
    driver.type(query)
    assert driver.game.state.cheats.god


def test_the_search_matches_translated_help_once_the_language_changes(open_window):
    driver = open_window()
    driver.set_text("Search every setting (Ctrl+F)", "土狼时间")
    assert "No setting has all of those words." in text_of(driver, "Tuning")
    use_language(CHINESE)
    text = text_of(driver, "Tuning")
    assert "player.movement.jump" in text and "秒" in text


def test_a_users_names_stay_as_they_are(open_window):
    driver = open_in_chinese(open_window)
    names = ["Save", "50%s {odd}##name#"]
    for name in names:
        driver.game.send(SetFlag(name, True))
    text = text_of(driver, "Flags")
    assert all(name in text for name in names)


def test_a_verdict_from_a_worker_shows_in_chinese_and_its_json_stays_english(project):
    content = Project(project).load()
    verdict = pickle.loads(pickle.dumps(judge(content, "duellist.slash")))
    add_catalogs(CATALOGS)
    use_language(CHINESE)
    summary = summary_of(content, "duellist", [verdict], 1, 0.25)
    skill, word, position, answer = map(translated, summary.parts[0].rows[0])
    assert (skill, word) == ("slash", "公平") and not re.search("[a-z]", position + answer)
    assert "最佳应对" in to_html(summary)
    assert verdict.to_json()["verdict"] == "fair" and str(verdict.to_json()).isascii()


def unmarked_texts(source, messages):
    """Literals that start as a label does and are no message, and words that go straight to ImGui."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(text := node.value, str) and node not in docstrings:
            if re.match(r"[A-Z][a-z]+\b(?![-\w])", text) and text not in messages and not NOT_WORDS.fullmatch(text):
                yield text
        elif isinstance(node, ast.Call) and DRAWS_TEXT.fullmatch(ast.unparse(node.func)):
            parts = (part for it in node.args for part in (it.values if isinstance(it, ast.JoinedStr) else [it]))
            texts = (str(part.value) for part in parts if isinstance(part, ast.Constant))
            yield from (text for text in texts if re.search("[a-z]", text.partition("##")[0]))


def test_no_text_of_the_overlay_is_left_unmarked():
    catalog = polib.pofile((CATALOGS / CHINESE / "editor.po").read_text("utf-8"))
    messages = {text for entry in catalog for text in (entry.msgid, entry.msgid_plural)}
    example = 'ui.button("Explode"); imgui.text(f"{count} left")'
    assert sorted(unmarked_texts(example, messages)) == [" left", "Explode"]
    paths = Path(editor.overlay.__file__).parent.rglob("*.py")
    assert [(path.name, text) for path in paths for text in unmarked_texts(path.read_text("utf-8"), messages)] == []
