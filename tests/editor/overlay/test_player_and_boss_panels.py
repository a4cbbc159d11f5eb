from game.sim.commands import Teleport


def test_the_player_panel_hurts_refills_unlocks_and_forces(open_window):
    desk = open_window()
    desk.show("Player")
    desk.click("Hurt")
    assert desk.player.hp == 9
    desk.click("Refill")
    desk.click("ability swim")
    desk.click("dead##force")
    progress = desk.game.state.progress
    assert (progress.abilities, desk.player.state) == ({"swim": True}, "dead")


def test_the_boss_panel_goes_to_an_arena_sets_the_boss_and_loops_a_skill(open_window):
    desk = open_window()
    panel = desk.show("Boss")
    desk.click("duellist")
    desk.click("AI")
    desk.click("boss phase", 0.6)
    desk.click("boss rage", 0.3)
    boss = desk.game.state.room.boss
    assert (boss.kind, boss.phase, desk.game.state.cheats.ai) == ("duellist", 2, False) and boss.resources["rage"] > 10
    desk.click("Loop")
    desk.click("slash")
    desk.run(180)
    assert len(panel.history) > 1 and {use.skill for use in panel.history} == {"duellist.slash"}
    assert panel.history[-1].ending == "completed"
    uses = [(use.skill, use.start) for use in panel.history]
    desk.editor.timeline.go_to(uses[0][1] + 1)
    desk.wait(2)
    assert [(use.skill, use.start) for use in panel.history] == uses


def test_the_boss_panel_shows_why_a_skill_was_passed_over(open_window):
    desk = open_window("spider_guard")
    panel = desk.show("Boss")
    desk.game.send(Teleport(3, 2))
    desk.run(120)
    assert ("swipe", "player too far") in [
        (candidate.id, candidate.passed_over) for candidate in panel.last_choice.candidates
    ]
