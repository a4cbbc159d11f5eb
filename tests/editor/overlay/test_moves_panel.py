"""The Moves panel and the previews of attacks, in a real window."""

from arcade import key

ATTACK = "weapons.sword.moves.attack"


def combo(driver):
    seen = []
    for _ in range(30):
        driver.press(key.J)
        driver.run_ticks(4)
        seen += [driver.game.context().running_move]
    return list(dict.fromkeys(each.move.id for each in seen if each))


def test_a_fourth_hit_is_added_in_the_panel_lit_as_it_runs_and_saved(open_window):
    driver = open_window()
    panel = driver.show_panel("Moves")
    driver.click("move attack3")
    driver.click("Add a follow-up…")
    driver.type("attack4")
    assert combo(driver)[:4] == ["attack1", "attack2", "attack3", "attack4"]
    driver.run_ticks(90)
    driver.press(key.J)
    assert panel.live == "attack1"
    driver.press(key.S, key.MOD_CTRL)
    assert 'id = "attack4"' in (driver.workspace.project.root / "content/weapons/sword.toml").read_text("utf-8")


def test_a_follow_window_is_dragged_shorter(open_window):
    driver = open_window()
    driver.show_panel("Moves")
    driver.drag_widget(f"{ATTACK}1.follows.attack2.end end", -30)
    assert 0 < driver.workspace.raw_value(f"{ATTACK}1.follows.attack2.end") < 0.45
    assert driver.workspace.raw_value(f"{ATTACK}2.follows.attack3.end") is None


def test_an_emitter_is_one_row_and_its_paths_show_in_the_game(open_window):
    driver = open_window(level="lantern_witch")
    driver.game.state.cheats.ai = False
    effect = "bosses.lantern_witch.patterns.ember.effects.ember"
    driver.workspace.edit_all(
        {f"{effect}.volleys": 6, f"{effect}.spin": 10.0, "bosses.lantern_witch.patterns.ember.active": 1.0}
    )
    driver.editor.selection.boss_files["skills"] = "bosses.lantern_witch.skills.ember"
    panel = driver.show_panel("Skill")
    driver.wait_until(lambda: len(panel.paths.paths) == 6)
    driver.drag_widget(f"{effect}.interval end", 20)
    assert driver.workspace.raw_value(f"{effect}.interval") > 0.1
