"""The game as a player meets it, in a real window."""

import errno
import json
import os
import subprocess
import sys

import pytest
from arcade import key
from pyglet.math import Vec2

from game.app.menus.chart import chart
from game.app.settings import Settings, load_settings, settings_path, store_settings
from game.app.shell import Shell
from game.session.saves import Slot
from game.sim import rooms
from game.sim.arena.changes import cutscene
from game.sim.commands import Give
from game.sim.physics.shapes import overlap
from game.sim.player.records import Place
from tests.support import shipped

KEYS = {"down": key.DOWN, "left": key.LEFT, "right": key.RIGHT, "choose": key.ENTER, "interact": key.E}
KEYS |= {"back": key.ESCAPE, "pause": key.ESCAPE, "map": key.TAB}
BUTTONS = {"down": "dpdown", "left": "dpleft", "right": "dpright", "choose": "a", "interact": "dpup"}
BUTTONS |= {"back": "b", "pause": "start", "map": "back"}


class Pad:
    def __init__(self):
        self.handlers, self.rumbles = None, []

    def open(self):
        pass

    def push_handlers(self, handlers):
        self.handlers = handlers

    def rumble_play_strong(self, strength, seconds):
        self.rumbles.append(strength)


class Sitting:
    """Someone with one device, in front of the title. The window is small, since software GL is slow."""

    def __init__(self, desk, device):
        self.desk, self.window, self.game, self.device = desk, desk.window, desk.game, device
        self.window.set_size(320, 180)
        self.shell, self.pad = Shell(self.window), Pad()
        self.window.pads.on_connect(self.pad)
        self.shell.show_title()

    def do(self, *moves):
        for move in moves:
            if self.device == "pad":
                self.pad.handlers.on_button_press(self.pad, BUTTONS.get(move, move))
                self.pad.handlers.on_button_release(self.pad, BUTTONS.get(move, move))
            else:
                self.window.dispatch_event("on_key_press", KEYS.get(move, move), 0)
                self.window.dispatch_event("on_key_release", KEYS.get(move, move), 0)
            self.desk.frames()

    @property
    def page(self):
        return type(self.shell.pages[-1]).__name__ if self.shell.pages else None

    @property
    def rows(self):
        return {row.label: row for row in self.shell.pages[-1].rows()}

    @property
    def told(self):
        return " ".join(self.shell.notices)

    def go_to(self, label):
        self.do(*["down"] * ((list(self.rows).index(label) - self.shell.pages[-1].at) % len(self.rows)))

    def pick(self, *labels):
        for label in labels:
            self.go_to(label)
            self.do("choose")

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.window.frame(0.25)

    def arrive(self, level, name=""):
        """Saves the walk there. No command is sent, so this is still the player's own game."""
        rooms.enter(self.game.cast(), Place(level, name), "retry")
        self.desk.frames(2)

    def saved(self, name="slot1"):
        return Slot.of(self.game.content, name).read().save


@pytest.fixture
def sit(open_window):
    return lambda device="keyboard", editor=False: Sitting(open_window(editor=editor), device)


@pytest.mark.parametrize("device", ["keyboard", "pad"])
def test_title_new_game_save_quit_and_continue(sit, device):
    first = sit(device)
    assert "Continue" not in first.rows
    first.pick("New game")
    assert (first.page, first.game.state.room.world.level, first.desk.player.grounded) == (None, "start", True)
    first.arrive("nest", "shrine")
    first.game.state.progress.geo = 77
    first.do("interact")
    first.wait(1)
    assert (first.saved().level, first.saved().geo) == ("nest", 77)
    rested_at, first.game.state.progress.geo = first.desk.player.x, 78
    first.do("pause")
    first.pick("Save and quit")
    assert first.window.finished
    first.desk.close()

    second = sit(device)
    second.pick("Continue")
    state = second.game.state
    assert (state.room.world.level, state.room.player.x, state.progress.geo) == ("nest", rested_at, 78)
    assert second.shell.journey.seconds > 1 and second.saved("scratch") is None


@pytest.mark.parametrize("device", ["keyboard", "pad"])
def test_every_page_opens_and_closes_and_the_game_stands_still_behind_them(sit, device):
    me = sit(device)
    for label, page in {"Saved games": "Slots", "Settings": "SettingsPage", "Credits": "Credits"}.items():
        me.pick(label)
        assert me.page == page
        me.do("back")
    me.pick("New game")
    me.do("map")
    tick = me.game.state.tick
    assert list(me.shell.pages[-1].rooms) == ["start"]
    me.do("right", "choose", "back")
    assert me.page is None
    me.do("pause")
    for label, page in {"Map": "Atlas", "Controls": "Bindings", "Settings": "SettingsPage"}.items():
        me.pick(label)
        assert me.page == page
        me.do("back")
    assert me.game.state.tick == tick + 1


def test_settings_take_effect_at_once_and_are_kept(sit):
    me = sit()
    me.pick("New game")
    me.do("pause")
    me.pick("Settings", "Difficulty", "Game speed", "Shake")
    me.go_to("Music")
    me.do("left", "back", "back")
    tick, options = me.game.state.tick, me.window.picture.options
    me.wait(1)
    assert me.game.state.tick - tick in (29, 30, 31)
    assert (options.shake, options.music) == (0, 0.5) and me.game.content.rules.difficulty.damage > 1
    assert load_settings() == (Settings(difficulty="hard", speed=0.5, shake=0, music=0.5), "")
    assert me.shell.journey.slot.name == "slot1"


@pytest.mark.parametrize(("device", "attack", "free"), [("keyboard", key.J, key.P), ("pad", "x", "leftstick")])
def test_rebinding_shows_a_conflict_on_both_buttons_until_it_is_settled(sit, device, attack, free):
    me = sit(device)
    me.pick("New game")
    me.do("pause")
    me.pick("Controls", "Jump")
    me.do(attack)
    assert "also Attack" in me.rows["Jump"].value and "also Jump" in me.rows["Attack"].value
    me.do("choose", free)
    assert not any(row.alarming for row in me.rows.values())
    me.do("back", "back", free)
    assert me.desk.player.vy > 0
    assert list(load_settings()[0].rebound(device)) == ["jump"]


def test_losing_the_focus_or_the_pad_in_use_pauses_and_a_new_pad_takes_over(sit):
    me = sit("pad")
    me.pick("New game")
    me.desk.send("on_deactivate")
    assert me.page == "Pause"
    me.pick("Resume")
    me.window.pads.on_disconnect(Pad())
    assert me.page is None
    me.window.pads.on_disconnect(me.pad)
    assert me.page == "Pause" and "disconnected" in me.told
    me.pad = Pad()
    me.window.pads.on_connect(me.pad)
    me.pad.handlers.on_stick_motion(me.pad, "leftstick", Vec2(0, -1))
    me.desk.frames(3)
    me.do("choose")
    assert me.page == "Atlas"
    me.window.picture.play(me.game, "hit_taken")
    assert me.pad.rumbles


def test_a_death_at_a_boss_offers_the_fight_again_and_keeps_the_real_slot(sit):
    me = sit()
    me.pick("New game")
    me.arrive("spider_guard")
    me.game.state.room.boss.hp, me.desk.player.hp = 5, 0
    me.wait(4)
    assert (me.page, me.game.state.room.world.level) == ("Death", "start")
    me.pick("Retry the fight")
    boss = me.game.state.room.boss
    assert (me.page, boss.hp) == (None, me.game.content.bosses[boss.kind].kind.hp) and me.desk.player.hp > 0
    assert me.shell.journey.slot.name == "slot1"


def test_the_last_cutscene_can_be_skipped_and_the_credits_follow(sit):
    me = sit()
    me.pick("New game")
    me.arrive("ending", "west")
    me.desk.frames(3)
    assert cutscene(me.game.state.room.world, me.game.content) and me.page is None
    me.do("interact")
    assert me.page == "Credits" and me.saved().finished
    me.wait(2.25)
    me.do("choose")
    assert me.page == "Title"


@pytest.mark.parametrize("change", ["command", "rewind", "tuning"])
def test_a_game_that_the_editor_has_touched_saves_to_the_scratch_slot_and_says_so(sit, change):
    me = sit(editor=True)
    me.desk.editor.toggle()
    me.pick("New game")
    me.desk.frames(3)
    real = me.shell.journey.slot.path.read_bytes()
    assert me.told == ""
    {
        "command": lambda: me.game.send(Give("geo", 500)),
        "rewind": lambda: me.game.rewind(2),
        "tuning": lambda: me.desk.editor.workspace.edit("player.movement.jump.speed", 21.5),
    }[change]()
    me.wait(0.5)
    me.desk.send("on_close")
    assert "scratch slot" in me.told and me.saved("scratch")
    assert Slot.of(me.game.content, "slot1").path.read_bytes() == real


def test_a_script_that_rests_writes_only_the_scratch_slot(trisoul, tmp_path, user_folder):
    shrine = shipped().levels["gym"].all("save_point")[0]
    (tmp_path / "rest.txt").write_text(f"!teleport {shrine.x} {shrine.y}\n2\n1 interact\n40")
    assert trisoul("play", "--no-editor", "--script", tmp_path / "rest.txt").status == 0
    assert [path.name for path in user_folder.rglob("*.json")] == ["scratch.json"]


def test_a_game_that_cannot_be_saved_is_not_left_without_asking(sit, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    me = sit()
    me.pick("New game")
    monkeypatch.setattr(os, "fsync", full)
    me.desk.send("on_close")
    assert not me.window.finished and "No space left" in me.told and me.saved()
    me.pick("Quit anyway")
    assert me.window.finished


def test_a_new_game_never_takes_a_slot_that_is_in_use_until_it_is_erased(sit):
    me = sit()
    for _ in range(3):
        me.pick("New game")
        me.shell.show_title()
    me.pick("New game")
    assert me.page == "Slots" and "Every slot is in use" in me.told
    me.pick("Erase slot 2", "Keep it")
    assert me.saved("slot2")
    me.pick("Erase slot 2", "Erase it")
    assert me.rows["Slot 2"].value == "Empty" and me.saved("slot1") and me.saved("slot3")


@pytest.mark.parametrize("text", ["{", '{"version": 1, "speed": 0}', '{"version": 1, "pad": {"jump": ["z"]}}'])
def test_broken_settings_give_the_defaults_and_a_notice_and_are_kept(user_folder, text):
    user_folder.mkdir(parents=True)
    settings_path().write_text(text)
    settings, notice = load_settings()
    assert settings == Settings() and "settings.json is damaged" in notice
    assert store_settings(Settings(music=0.0)) == "" and load_settings() == (Settings(music=0.0), "")
    assert (user_folder / "settings.damaged-1.json").read_text() == text


def test_settings_from_a_newer_version_are_left_alone(user_folder):
    user_folder.mkdir(parents=True)
    settings_path().write_text('{"version": 3}')
    assert "newer version" in load_settings()[1] and "until you quit" in store_settings(Settings())
    assert json.loads(settings_path().read_text()) == {"version": 3}


def test_no_room_of_the_map_covers_another_or_moves_as_more_are_found():
    levels = shipped().levels
    whole = chart(levels, "start", list(levels))
    assert not any(overlap(whole[one], whole[other]) for one in levels for other in levels if one < other)
    assert chart(levels, "start", ["temple", "gone", "start"]) == {name: whole[name] for name in ("start", "temple")}


@pytest.mark.skipif(sys.platform != "linux", reason="it has Mesa offer an older OpenGL")
def test_without_opengl_3_3_the_game_says_so_in_words():
    command = [sys.executable, "-m", "game"]
    old = os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1", "LIBGL_ALWAYS_SOFTWARE": "1"}
    done = subprocess.run(command, env=old, capture_output=True, text=True)
    assert done.returncode == 2 and "OpenGL 3.3" in done.stderr and "Traceback" not in done.stderr
