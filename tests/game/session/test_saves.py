import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.session.saves import VERSION, SaveSlot, SlotContents, progress_of, save_of
from game.session.user_files import InaccessibleFileError
from game.sim import rooms
from game.sim.state.player import Place
from tests.support import play, shipped

SAMPLES = Path(__file__).parent / "saves"  # Frozen: one for each version, and never edited.
SAMPLE = (SAMPLES / "version-1.json").read_bytes()


@pytest.fixture
def slot(tmp_path):
    return SaveSlot(tmp_path / "存档 files", "slot1")


@pytest.fixture
def save():
    return SaveSlot(SAMPLES, "version-1").read().save


def files(slot):
    return {path.name: path.read_bytes() for path in slot.folder.iterdir()}


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_save_of_every_version_opens_where_it_was_left(version):
    progress, notices = progress_of(SaveSlot(SAMPLES, f"version-{version}").read().save, shipped())
    state, shrine = rooms.new_game(shipped(), "start", 0, progress), shipped().levels["nest"].all("save_point")[0]
    assert (state.room.world.level, state.room.player.x, notices) == ("nest", shrine.x, [])
    assert (progress.form, progress.soul, progress.springs, progress.kill_points) == ("earth", 40, 2, 3)
    assert (progress.geo, progress.bosses, progress.abilities) == (125, ["spider_guard"], {"double_jump": True})
    assert state.room.player.hp > rooms.new_game(shipped(), "start").room.player.hp


def test_a_game_that_is_opened_and_saved_again_gives_the_same_file(slot, save):
    slot.write(save_of(progress_of(save, shipped())[0], save.seconds, save.finished))
    assert json.loads(slot.path.read_bytes()) == json.loads(SAMPLE)


def test_a_save_that_notepad_has_been_through_is_the_same_save(slot, save):
    slot.write(save)
    slot.path.write_bytes(b"\xef\xbb\xbf" + slot.path.read_bytes().replace(b"\n", b"\r\n"))
    assert slot.read() == SlotContents(save)


DAMAGE = {
    "empty": b"",
    "cut short": SAMPLE[:200],
    "zeroed": bytes(len(SAMPLE)),
    "not text": b"\xff\xfe\x00",
    "out of range": SAMPLE.replace(b"125", b"-1"),
    "too deep": b'{"a":' * 100_000,
    "too large": b" " * 2_000_000,
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_save_falls_back_to_its_backup_and_is_never_overwritten(slot, save, kind):
    slot.write(save), slot.write(replace(save, geo=200))
    slot.path.write_bytes(DAMAGE[kind])
    found = slot.read()
    assert found.save == save and "slot1.json is damaged" in found.warning and "backup" in found.warning
    for geo in range(3):
        slot.write(replace(save, geo=geo))
    assert slot.read() == SlotContents(replace(save, geo=2))
    assert files(slot)["slot1.damaged-1.json"] == DAMAGE[kind]


def test_two_damaged_files_are_both_kept_when_a_new_game_takes_their_slot(slot, save):
    slot.write(save)
    slot.path.write_text("one"), slot.backup.write_text("two")
    assert slot.read().save is None and "no sound backup" in slot.read().warning
    slot.write(save)
    assert {b"one", b"two"} <= set(files(slot).values())


def test_a_save_from_a_newer_version_is_refused_untouched(slot, save):
    slot.write(save), slot.write(save)
    slot.path.write_text(json.dumps({"version": VERSION + 1, "wings": 2}))
    before, found = files(slot), slot.read()
    assert found.save is None and found.is_inaccessible and "newer version" in found.warning
    for change in (lambda: slot.write(save), slot.erase):
        with pytest.raises(InaccessibleFileError):
            change()
    assert files(slot) == before


def test_an_erased_slot_is_empty_and_its_last_save_is_kept_beside_it(slot, save):
    slot.write(replace(save, geo=1)), slot.write(save)
    slot.erase()
    assert slot.read() == SlotContents()
    assert SaveSlot(slot.folder, "slot1.erased").read().save == save


@pytest.mark.parametrize(
    ("changes", "home"),
    [
        ({"save_point": "gone"}, Place("nest", "shrine")),
        ({"level": "gone", "seen": ["start", "crossroads", "cliff", "gone", "nest"]}, Place("crossroads", "shrine")),
        ({"level": "gone", "seen": ["gone"]}, Place("start")),
    ],
)
def test_a_save_whose_place_is_gone_opens_at_the_nearest_one(save, changes, home):
    progress, notices = progress_of(replace(save, **changes), shipped())
    assert progress.home == home and "no longer in the game" in notices[0]


def test_a_save_opens_without_its_form_and_with_things_that_are_gone(save):
    old = replace(save, form="moon", items=["relic"], abilities={"fly": True}, bosses=["troll"], springs=99)
    progress, notices = progress_of(old, shipped())
    state = rooms.new_game(shipped(), "start", 0, progress)
    assert state.progress.form in shipped().forms and "'moon'" in notices[0]
    assert (state.progress.geo, state.progress.abilities) == (125, {"fly": True})  # Its plug-in may come back.


def child(slot, body):
    """A real process with `slot` and its `save` at hand."""
    head = "import os, sys, pathlib; from msgspec.structs import replace; from game.session.saves import SaveSlot\n"
    head += "slot = SaveSlot(pathlib.Path(sys.argv[1]), 'slot1'); save = slot.read().save\n"
    return subprocess.Popen([sys.executable, "-c", head + body, slot.folder], stdout=subprocess.PIPE, text=True)


SAVING_FOR_EVER = """
for geo in range(save.geo + 1, 10**9):
    slot.write(replace(save, geo=geo))
    print(geo, flush=True)
"""

KILLED_AT_EACH_CALL = """
import itertools, signal
for fatal in itertools.count():
    before = slot.read().save.geo
    if os.fork() == 0:
        calls = itertools.count()
        def watch(frame, event, function):
            touches_disk = event == "c_return" and function.__name__ in TOUCHING
            if touches_disk and next(calls) == fatal:
                os.kill(os.getpid(), signal.SIGKILL)
        TOUCHING = ("open", "write", "flush", "fsync", "chmod", "replace", "rename", "unlink", "__exit__")
        sys.setprofile(watch)
        slot.write(replace(save, geo=before + 1))
        os._exit(0)
    killed, found = os.WIFSIGNALED(os.wait()[1]), slot.read()
    print(found.save.geo - before if not found.warning else found.warning)
    if not killed:
        break
"""


def test_a_kill_at_any_time_leaves_the_last_good_save(slot, save):
    slot.write(save)
    for delay in (random.Random(seed).uniform(0, 0.02) for seed in range(3)):
        with child(slot, SAVING_FOR_EVER) as saver:
            first = saver.stdout.readline()
            time.sleep(delay)
            saver.kill()
            last = int((first + saver.stdout.read()).split()[-1])
        assert slot.read() in (SlotContents(replace(save, geo=last)), SlotContents(replace(save, geo=last + 1)))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_kill_after_each_step_of_a_save_leaves_the_old_one_or_the_new(slot, save):
    slot.write(save)
    outcomes = child(slot, KILLED_AT_EACH_CALL).communicate()[0].splitlines()
    assert len(outcomes) > 10 and set(outcomes) == {"0", "1"}
    assert files(slot).keys() == {"slot1.json", "slot1.backup.json"}


FILLING_UP = """
import resource
for room in (0, 100, len(slot.path.read_bytes()) + 10):  # The last lets the backup be written, and not the save.
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    try:
        slot.write(replace(save, taken=["grove/30"] * 100))
    except OSError:
        print("refused")
"""


@pytest.mark.skipif(os.name == "nt", reason="it limits the size of files")
def test_a_disk_that_fills_up_leaves_the_last_good_save(slot, save):
    slot.write(save)
    assert child(slot, FILLING_UP).communicate()[0].split() == ["refused"] * 3
    assert slot.read() == SlotContents(save)
    assert files(slot).keys() == {"slot1.json", "slot1.backup.json"}


def test_geo_that_was_dropped_on_dying_is_saved_and_is_given_back_if_its_room_is_gone(slot):
    progress = play("!give geo 40; !teleport 16 3; 5; !hurt 99; 100", on="start").game.state.progress
    slot.write(save_of(progress, 0, False))
    save = slot.read().save
    assert progress_of(save, shipped())[0].dropped_geo == progress.dropped_geo is not None
    save.dropped_geo.level = "gone"
    assert progress_of(save, shipped())[0].geo == 40
