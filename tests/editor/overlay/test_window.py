import subprocess
import time

from arcade import key

SPEED = "player.movement.run.walk_speed"


def test_a_key_pressed_on_the_x_server_makes_the_player_jump(open_window):
    desk = open_window()
    floor = desk.player.y
    subprocess.run(["xdotool", "windowfocus", "--sync", str(desk.window._window), "key", "space"], check=True)
    heights = []
    for _ in range(30):
        time.sleep(0.005)
        desk.frames()
        heights.append(desk.player.y)
    assert max(heights) > floor + 0.3


def test_a_dragged_slider_changes_play_and_save_writes_it(open_window, project):
    desk = open_window()
    desk.drag(desk.place_of(SPEED, 0.05), desk.place_of(SPEED, 0.2))
    speed = desk.game.content.movement.run.walk_speed
    desk.send("on_key_press", key.D, 0, frames=2)
    assert desk.player.vx == speed != 6
    desk.click("Save")
    assert f"walk_speed = {speed}\n" in (project / "content/player/movement.toml").read_text(encoding="utf-8")


def test_a_button_fires_a_boss_skill(open_window):
    desk = open_window("spider_guard")
    desk.show("Boss")
    desk.click("web_shot")
    assert desk.game.state.room.boss.skill.skill == "web_shot"


def test_typing_in_the_overlay_never_moves_the_player(open_window):
    desk = open_window()
    desk.send("on_key_press", key.LCTRL, 0)
    desk.click(SPEED, 0.1)
    desk.send("on_key_release", key.LCTRL, 0)
    x = desk.player.x
    desk.press(key.D, frames=5)
    assert desk.player.x == x


def test_pause_step_and_restart(open_window):
    desk = open_window()
    spawn = desk.player.x
    desk.press(key.D, frames=5)
    desk.press(key.F6)
    tick = desk.game.state.tick
    desk.frames(3)
    desk.press(key.F7)
    assert desk.game.state.tick == tick + 1
    assert desk.player.x > spawn
    desk.press(key.F5)
    desk.press(key.F7)
    assert desk.player.x == spawn


def test_a_click_in_the_game_selects_an_actor_or_goes_to_whoever_waits_for_it(open_window):
    desk = open_window()
    bench, clicks = desk.editor.bench, []
    bench.on_next_click = lambda x, y: clicks.append(round(x - desk.player.x))
    desk.click_level(desk.player.x + 2, desk.player.y + 0.5)
    desk.click_level(desk.player.x, desk.player.y + 0.5)
    assert (clicks, bench.selected) == ([2], desk.player.id)
