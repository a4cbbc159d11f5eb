from game.sim.commands import Teleport


def test_the_player_inspector_hurts_refills_unlocks_and_forces(open_window):
    desk = open_window()
    desk.show("Player")
    desk.click("Hurt")
    assert desk.player.hp == 9
    desk.click("Refill")
    desk.click("ability swim")
    desk.click("dead##force")
    progress = desk.game.state.progress
    assert (progress.abilities, desk.player.state) == ({"swim": True}, "dead")


def test_the_boss_window_goes_to_an_arena_sets_the_boss_and_loops_a_skill(open_window):
    desk = open_window()
    window = desk.show("Boss")
    desk.click("duellist")
    desk.click("AI")
    desk.click("boss phase", 0.6)
    desk.click("boss rage", 0.3)
    boss = desk.game.state.room.boss
    assert (boss.kind, boss.phase, desk.game.state.cheats.ai) == ("duellist", 2, False) and boss.resources["rage"] > 10
    desk.click("Loop")
    desk.click("slash")
    desk.run(180)
    assert len(window.history) > 1 and {each.skill for each in window.history} == {"duellist.slash"}
    assert window.history[-1].ending == "completed"
    uses = [(each.skill, each.start) for each in window.history]
    desk.editor.bench.tape.go_to(uses[0][1] + 1)
    desk.wait(2)
    assert [(each.skill, each.start) for each in window.history] == uses


def test_the_boss_window_shows_why_a_skill_was_passed_over(open_window):
    desk = open_window("spider_guard")
    window = desk.show("Boss")
    desk.game.send(Teleport(3, 2))
    desk.run(120)
    assert ("swipe", "player too far") in [(each.id, each.passed_over) for each in window.last_draw.candidates]
