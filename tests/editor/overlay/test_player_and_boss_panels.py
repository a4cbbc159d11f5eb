from game.sim.commands import Teleport


def test_the_player_panel_hurts_refills_unlocks_and_forces(open_window):
    driver = open_window()
    driver.show_panel("Player")
    driver.click("Hurt")
    assert driver.player.hp == 9
    driver.click("Refill")
    driver.click("ability swim")
    driver.click("dead##force")
    progress = driver.game.state.progress
    assert (progress.abilities, driver.player.state) == ({"swim": True}, "dead")


def test_the_boss_panel_goes_to_an_arena_sets_the_boss_and_loops_a_skill(open_window):
    driver = open_window()
    panel = driver.show_panel("Boss")
    driver.click("duellist")
    driver.click("AI")
    driver.click("boss phase", 0.6)
    driver.click("boss rage", 0.3)
    boss = driver.game.state.room.nearest_boss()
    assert (boss.kind, boss.phase, driver.game.state.cheats.ai) == ("duellist", 2, False) and boss.resources[
        "rage"
    ] > 10
    driver.click("Loop")
    driver.click("slash")
    driver.run_ticks(180)
    assert len(panel.history) > 1 and {use.skill for use in panel.history} == {"duellist.slash"}
    assert panel.history[-1].ending == "completed"
    uses = [(use.skill, use.start) for use in panel.history]
    driver.editor.timeline.go_to(uses[0][1] + 1)
    driver.wait(2)
    assert [(use.skill, use.start) for use in panel.history] == uses


def test_the_boss_panel_shows_why_a_skill_was_passed_over(open_window):
    driver = open_window("spider_guard")
    panel = driver.show_panel("Boss")
    driver.game.send(Teleport(3, 3))
    driver.run_ticks(240)
    assert ("swipe", "player too far") in [
        (candidate.id, candidate.passed_over) for candidate in panel.last_choice.candidates
    ]
