"""The menus, saves and settings, as a player uses them in a real window."""

import errno
import json
import os
import subprocess
import sys

import pytest
from arcade import key
from pyglet.math import Vec2

from game.app.front_end import FrontEnd
from game.app.menus.map_layout import lay_out_rooms
from game.app.user_settings import UserSettings, load_settings, save_settings, settings_path
from game.session.saves import SaveSlot
from game.sim import rooms
from game.sim.arena import playing_cutscene
from game.sim.commands import GiveStat
from game.sim.physics.shapes import overlap
from game.sim.state.player import Place
from game.sim.state.world import Coin
from tests.support import shipped

KEYS = {"down": key.DOWN, "left": key.LEFT, "right": key.RIGHT, "confirm": key.ENTER, "interact": key.E}
KEYS |= {"back": key.ESCAPE, "pause": key.ESCAPE, "map": key.TAB}
BUTTONS = {"down": "dpdown", "left": "dpleft", "right": "dpright", "confirm": "a", "interact": "dpup"}
BUTTONS |= {"back": "b", "pause": "start", "map": "back"}


class FakePad:
    def __init__(self):
        self.handlers = None
        self.rumbles = []

    def open(self):
        pass

    def push_handlers(self, handlers):
        self.handlers = handlers

    def rumble_play_strong(self, strength, seconds):
        self.rumbles.append(strength)


class MenuDriver:
    """A player with one device, starting at the title. The window is small, since software GL is slow."""

    def __init__(self, driver, device):
        self.driver = driver
        self.window = driver.window
        self.game = driver.game
        self.device = device
        self.window.set_size(320, 180)
        self.front_end = FrontEnd(self.window)
        self.pad = FakePad()
        self.window.gamepads.on_connect(self.pad)
        self.front_end.show_title()

    def press(self, *actions):
        for action in actions:
            if self.device == "pad":
                self.pad.handlers.on_button_press(self.pad, BUTTONS.get(action, action))
                self.pad.handlers.on_button_release(self.pad, BUTTONS.get(action, action))
            else:
                self.window.dispatch_event("on_key_press", KEYS.get(action, action), 0)
                self.window.dispatch_event("on_key_release", KEYS.get(action, action), 0)
            self.driver.draw_frames()

    @property
    def page(self):
        page = self.front_end.menus.top
        return type(page).__name__ if page else None

    @property
    def rows(self):
        return {row.label: row for row in self.front_end.menus.top.rows()}

    @property
    def notice_text(self):
        return " ".join(self.front_end.notices.seconds_left)

    def select(self, label):
        self.press(*["down"] * ((list(self.rows).index(label) - self.front_end.menus.top.selected) % len(self.rows)))

    def choose(self, *labels):
        for label in labels:
            self.select(label)
            self.press("confirm")

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.window.frame(0.25)

    def enter_level(self, level, name=""):
        """Skips the walk to a level. No command is sent, so the game still saves to its real slot."""
        rooms.enter_room(self.game.context(), Place(level, name), "retry")
        self.driver.draw_frames(2)

    def saved(self, name="slot1"):
        return SaveSlot.of(self.game.content, name).read().save


@pytest.fixture
def at_title(open_window):
    return lambda device="keyboard", editor=False: MenuDriver(open_window(editor=editor), device)


@pytest.mark.parametrize("device", ["keyboard", "pad"])
def test_title_new_game_save_quit_and_continue(at_title, device):
    first = at_title(device)
    assert "Continue" not in first.rows
    first.choose("New game")
    assert (first.page, first.game.state.room.world.level, first.driver.player.grounded) == (None, "start", True)
    first.enter_level("nest", "shrine")
    first.game.state.progress.geo = 77
    first.press("interact")
    first.wait(1)
    assert (first.saved().level, first.saved().geo) == ("nest", 77)
    rested_at = first.driver.player.x
    first.game.state.progress.geo = 70
    first.game.state.room.world.coins.append(Coin(x=-500.0, y=0.0, value=8))  # Dropped, and out of reach.
    first.press("pause")
    first.choose("Save and quit")
    assert first.window.finished
    first.driver.close()

    second = at_title(device)
    second.choose("Continue")
    state = second.game.state
    assert (state.room.world.level, state.room.player.x, state.progress.geo) == ("nest", rested_at, 78)
    assert second.front_end.saves.play_seconds > 1 and second.saved("scratch") is None


@pytest.mark.parametrize("device", ["keyboard", "pad"])
def test_every_page_opens_and_closes_and_the_game_stands_still_behind_them(at_title, device):
    user = at_title(device)
    for label, page in {"Saved games": "SaveSlotsPage", "Settings": "SettingsPage", "Credits": "CreditsPage"}.items():
        user.choose(label)
        assert user.page == page
        user.press("back")
    user.choose("New game")
    user.press("map")
    tick = user.game.state.tick
    assert list(user.front_end.menus.top.rooms) == ["start"]
    user.press("right", "confirm", "back")
    assert user.page is None
    user.press("pause")
    for label, page in {"Map": "MapScreen", "Controls": "BindingsPage", "Settings": "SettingsPage"}.items():
        user.choose(label)
        assert user.page == page
        user.press("back")
    assert user.game.state.tick == tick + 1


def test_the_mouse_selects_and_clicks_rows(at_title):
    user = at_title()
    user.driver.wait()
    x = user.window.width / 2
    selected = []
    for y in range(user.window.height, 0, -4):
        user.driver.send("on_mouse_motion", x, y, 0, 0)
        selected.append((list(user.rows)[user.front_end.menus.top.selected], y))
    assert list(dict(selected)) == list(user.rows)
    user.driver.send("on_mouse_press", x, dict(selected)["Settings"], 1, 0)
    assert user.page == "SettingsPage"


def test_a_held_direction_repeats_unless_it_was_held_before_the_page_opened(at_title):
    user = at_title()
    user.choose("New game")
    user.driver.send("on_key_press", key.DOWN, 0)
    user.press("pause")
    user.wait(0.75)
    assert user.front_end.menus.top.selected == 0
    user.driver.send("on_key_release", key.DOWN, 0)
    user.driver.send("on_key_press", key.DOWN, 0)
    user.wait(0.75)
    assert user.front_end.menus.top.selected == 3


def test_settings_take_effect_at_once_and_are_kept(at_title):
    user = at_title()
    user.choose("New game")
    user.press("pause")
    user.choose("Settings", "Difficulty", "Game speed", "Shake")
    user.select("Music")
    user.press("left", "back", "back")
    tick = user.game.state.tick
    options = user.window.renderer.options
    user.wait(1)
    assert user.game.state.tick - tick in (29, 30, 31)
    assert (options.shake, options.music) == (0, 0.5) and user.game.content.rules.difficulty.damage > 1
    assert load_settings() == (UserSettings(difficulty="hard", speed=0.5, shake=0, music=0.5), "")
    assert user.front_end.saves.slot.name == "slot1"


@pytest.mark.parametrize(("device", "attack", "free"), [("keyboard", key.J, key.P), ("pad", "x", "leftstick")])
def test_rebinding_shows_a_conflict_on_both_buttons_until_it_is_settled(at_title, device, attack, free):
    user = at_title(device)
    user.choose("New game")
    user.press("pause")
    user.choose("Controls", "Jump")
    user.press(attack)
    assert "also Attack" in user.rows["Jump"].value and "also Jump" in user.rows["Attack"].value
    user.press("confirm", free)
    assert not any(row.is_warning for row in user.rows.values())
    user.press("back", "back", free)
    assert user.driver.player.vy > 0
    assert list(load_settings()[0].custom_bindings(device)) == ["jump"]


def test_losing_the_focus_or_the_pad_in_use_pauses_and_a_new_pad_takes_over(at_title):
    user = at_title("pad")
    user.choose("New game")
    user.driver.send("on_deactivate")
    assert user.page == "PausePage"
    user.choose("Resume")
    user.window.gamepads.on_disconnect(FakePad())
    assert user.page is None
    user.window.gamepads.on_disconnect(user.pad)
    assert user.page == "PausePage" and "disconnected" in user.notice_text
    user.pad = FakePad()
    user.window.gamepads.on_connect(user.pad)
    user.pad.handlers.on_stick_motion(user.pad, "leftstick", Vec2(0, -1))
    user.driver.draw_frames(3)
    user.press("confirm")
    assert user.page == "MapScreen"
    user.window.renderer.play(user.game, "hit_taken")
    assert user.pad.rumbles


def test_a_death_at_a_boss_offers_the_fight_again_and_keeps_the_real_slot(at_title):
    user = at_title()
    user.choose("New game")
    user.enter_level("spider_guard")
    user.game.state.room.nearest_boss().hp = 5
    user.driver.player.hp = 0
    user.wait(4)
    assert (user.page, user.game.state.room.world.level) == ("DeathPage", "start")
    user.choose("Retry the fight")
    boss = user.game.state.room.nearest_boss()
    assert (user.page, boss.hp) == (None, user.game.content.bosses[boss.kind].hp) and user.driver.player.hp > 0
    assert user.front_end.saves.slot.name == "slot1"


def test_the_last_cutscene_can_be_skipped_and_the_credits_follow(at_title):
    user = at_title()
    user.choose("New game")
    user.enter_level("ending", "west")
    user.driver.draw_frames(3)
    assert playing_cutscene(user.game.state.room.world, user.game.content) and user.page is None
    user.press("interact")
    assert user.page is None, "the story goes on up the path"
    last = user.game.context().level.all("cutscene")[-1]
    user.driver.player.place(last.x, last.y + 1)
    user.driver.run_ticks(3)
    assert playing_cutscene(user.game.state.room.world, user.game.content)
    user.press("interact")
    assert user.page == "CreditsPage" and user.saved().finished
    user.wait(2.25)
    user.press("confirm")
    assert user.page == "TitlePage"


@pytest.mark.parametrize("change", ["command", "rewind", "tuning"])
def test_a_game_that_the_editor_has_touched_saves_to_the_scratch_slot_and_says_so(at_title, change):
    user = at_title(editor=True)
    user.driver.editor.toggle()
    user.choose("New game")
    user.driver.draw_frames(3)
    real = user.front_end.saves.slot.path.read_bytes()
    assert user.notice_text == ""
    {
        "command": lambda: user.game.send(GiveStat("geo", 500)),
        "rewind": lambda: user.game.rewind(2),
        "tuning": lambda: user.driver.editor.workspace.edit("player.movement.jump.speed", 21.5),
    }[change]()
    user.wait(0.5)
    user.driver.send("on_close")
    assert "scratch slot" in user.notice_text and user.saved("scratch")
    assert SaveSlot.of(user.game.content, "slot1").path.read_bytes() == real


def test_a_script_that_rests_writes_only_the_scratch_slot(trisoul, tmp_path, user_folder):
    shrine = shipped().levels["gym"].all("save_point")[0]
    (tmp_path / "rest.txt").write_text(f"!teleport {shrine.x} {shrine.y}\n2\n1 interact\n40")
    assert trisoul("play", "--no-editor", "--script", tmp_path / "rest.txt").status == 0
    assert [path.name for path in user_folder.rglob("*.json")] == ["scratch.json"]


def test_a_game_that_cannot_be_saved_is_not_left_without_asking(at_title, monkeypatch):
    def disk_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    user = at_title()
    user.choose("New game")
    monkeypatch.setattr(os, "fsync", disk_full)
    user.driver.send("on_close")
    assert not user.window.finished and "No space left" in user.notice_text and user.saved()
    user.choose("Quit anyway")
    assert user.window.finished


def test_a_new_game_never_takes_a_slot_that_is_in_use_until_it_is_erased(at_title):
    user = at_title()
    for _ in range(3):
        user.choose("New game")
        user.front_end.show_title()
    user.choose("New game")
    assert user.page == "SaveSlotsPage" and "Every slot is in use" in user.notice_text
    user.choose("Erase slot 2", "Keep it")
    assert user.saved("slot2")
    user.choose("Erase slot 2", "Erase it")
    assert user.rows["Slot 2"].value == "Empty" and user.saved("slot1") and user.saved("slot3")


@pytest.mark.parametrize("text", ["{", '{"version": 1, "speed": 0}', '{"version": 1, "pad": {"jump": ["z"]}}'])
def test_broken_settings_give_the_defaults_and_a_notice_and_are_kept(user_folder, text):
    user_folder.mkdir(parents=True)
    settings_path().write_text(text)
    settings, notice = load_settings()
    assert settings == UserSettings() and "settings.json is damaged" in notice
    assert save_settings(UserSettings(music=0.0)) == "" and load_settings() == (UserSettings(music=0.0), "")
    assert (user_folder / "settings.damaged-1.json").read_text() == text


def test_settings_from_a_newer_version_are_left_alone(user_folder):
    user_folder.mkdir(parents=True)
    settings_path().write_text('{"version": 3}')
    assert "newer version" in load_settings()[1] and "until you quit" in save_settings(UserSettings())
    assert json.loads(settings_path().read_text()) == {"version": 3}


def test_no_room_of_the_map_covers_another_or_moves_as_more_are_found():
    levels = shipped().levels
    all_rooms = lay_out_rooms(levels, "start", list(levels))
    assert not any(overlap(all_rooms[one], all_rooms[other]) for one in levels for other in levels if one < other)
    assert lay_out_rooms(levels, "start", ["temple", "gone", "start"]) == {
        name: all_rooms[name] for name in ("start", "temple")
    }


@pytest.mark.skipif(sys.platform != "linux", reason="it has Mesa offer an older OpenGL")
def test_without_opengl_3_3_the_game_says_so_in_words():
    command = [sys.executable, "-m", "game"]
    old_opengl = os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1", "LIBGL_ALWAYS_SOFTWARE": "1"}
    done = subprocess.run(command, env=old_opengl, capture_output=True, text=True)
    assert done.returncode == 2 and "OpenGL 3.3" in done.stderr and "Traceback" not in done.stderr
