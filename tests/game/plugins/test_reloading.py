"""Saving a plug-in swaps its code between ticks. The past keeps the code that it had, and no state is lost."""

import gc
import time
import weakref

import msgspec

from game.loading.project import Project
from game.session.carry_over import carry_over_warnings
from game.session.recordings.export import export_script, export_warning
from game.session.recordings.reading import read_recording
from game.session.recordings.verification import RecordingVerifier
from game.session.recordings.writing import write_recording
from game.session.saves import SaveData, progress_of, save_of
from tests.plugins import BOOMERANG, COUNTER, SWING, Live, edit, line_of, write_hook_gap, write_plugin, write_yard
from tests.support import shipped


def counting(project):
    write_yard(project, ("meter", 5, 10))
    return write_plugin(project, "counter", COUNTER), Live(project)


def test_state_is_carried_over_by_name_and_the_player_stays(project):
    path, live = counting(project)
    x = live.then("!spawn crawler 30 10; 70 right; 20").player.x
    edit(path, "class Tally(Component):\n", "class Tally(Component):\n    label: str = 'new'\n")
    edit(path, "obj).count += step", "obj).count += 10 * step")
    live.reload().then("2")
    assert (live.component("Tally").label, live.component("Tally").count, live.player.x) == ("new", 110, x)
    assert live.game.state.progress.components["Total"].count == 92 and len(live.last.enemies) == 1


def test_the_past_plays_under_its_own_code_and_taking_over_uses_todays(project):
    path, live = counting(project)
    live.then("70")
    edit(path, "class Tally(Component):\n", "class Tally(Component):\n    label: str = 'new'\n")
    edit(path, "obj).count += step", "obj).count += 10 * step")
    game = live.reload().then("70").game
    for row in (live.rows[30], live.rows[130], live.rows[64], live.rows[75]):
        game.seek(row.tick)
        assert game.hash() == row.hash
    trail = [state.room.world.components["Tally"][1].count for state, _ in game.log.run(10, 13, game.next_content)]
    assert trail == [20, 30, 40]
    game.seek(10)
    assert live.then("1").component("Tally").count == 20


def test_logged_input_keeps_its_buttons_when_a_plugin_adds_one(project):
    write_hook_gap(project)
    live = Live(project).then(SWING)
    write_plugin(project, "a_first", 'class A(PlayerState): name = "a"; buttons = ("a",); keys = ("t",)')
    game = live.reload().game
    assert "swing" in {state.room.player.state for state, _ in game.log.run(0, 100, game.next_content)}


def test_a_syntax_error_leaves_the_last_good_code(project):
    path, live = counting(project)
    edit(path, "def update(self", "def update(self,,")
    live.reload().then("5")
    assert [problem.line for problem in live.problems] == [line_of(path, "def update")]
    assert live.component("Tally").count == 5


def test_a_field_with_a_new_type_is_named_and_the_past_keeps_its_value(project):
    path, live = counting(project)
    old = live.then("5").game.content.registry
    edit(path, "class Tally(Component):\n    count: int = 0", "class Tally(Component):\n    count: str = 'x'")
    edit(path, "obj).count += step", "obj).count += '!'")
    assert live.reload().then("1").component("Tally").count == "x!"
    (warning,) = carry_over_warnings(old, live.game.content.registry)
    assert warning.line == line_of(path, "class Tally") and "Tally.count has a new type" in warning.message
    live.game.seek(5)
    assert live.component("Tally").count == 5


def test_deleting_a_plugin_in_mid_swing_frees_the_player(project):
    path = write_hook_gap(project)
    live = Live(project).then("!unlock hook; 24 right; 12 right jump; 10 hook")
    old = live.game.content.registry
    assert live.player.state == "swing"
    path.unlink()
    assert live.reload().then("1 hook").player.state == "air"
    assert [each.file for each in carry_over_warnings(old, live.game.content.registry)] == ["content/plugins/hook.py"]
    live.game.seek(44)
    assert live.game.state.room.player.state == "swing"


def test_saved_state_outlives_its_plugin_in_the_game_and_in_a_save(project):
    path, live = counting(project)
    live.then("5; !level gym; 5")
    save = msgspec.json.decode(
        msgspec.json.encode(save_of(live.game.state.progress, 0, False, ["counter"])), type=SaveData
    )
    path.unlink()
    without = live.reload().then("1").game.content
    progress, (notice,) = progress_of(save, without)
    assert "content/plugins/counter.py" in notice
    write_plugin(project, "counter", COUNTER)
    assert live.reload().then("1").game.state.progress.components["Total"].count == 5
    restored, notices = progress_of(save_of(progress, 0, False), live.game.content)
    assert (restored.components["Total"].count, restored.unclaimed, notices) == (5, {}, [])


def test_a_saved_field_that_no_longer_fits_is_named_and_kept(project):
    path, _ = counting(project)
    edit(path, "(SavedComponent):\n", "(SavedComponent):\n    rooms: dict[int, float] = {}\n")
    live = Live(project).then("5")
    live.game.state.progress.components["Total"].rooms[-1] = 0.5
    save = save_of(live.game.state.progress, 0, False)
    progress, notices = progress_of(save, live.reload().game.next_content)
    assert (progress.components["Total"].rooms, notices) == ({-1: 0.5}, [])
    edit(path, "dict[int, float] = {}", "str = ''")
    progress, (notice,) = progress_of(save, live.reload().game.next_content)
    assert "Total.rooms" in notice and progress.components["Total"].count == 5
    assert save_of(progress, 0, False).plugin_state["Total.previous"]["rooms"] == {"-1": 0.5}


def verify(path, content):
    verifier = RecordingVerifier(read_recording(path, content))
    list(verifier.run())
    return verifier.is_in_sync, verifier.recording.log.caption


def test_a_recording_names_its_plugins_and_holds_no_code(project, tmp_path):
    path = write_hook_gap(project)
    live = Live(project).then("!unlock hook; 24 right; 12 right jump; 40 right hook")
    write_recording(recording := tmp_path / "a.replay", live.game)
    in_sync, caption = verify(recording, Project(project).load())
    assert in_sync and "plug-in" not in caption
    assert "nearest_anchor" not in repr(read_recording(recording, live.game.content).stored)
    script = export_script(live.game.log, 50, 76, live.game.content)
    assert "right hook" in script and export_warning(script, live.game.log, 76, Project(project).load()) == ""
    edit(path, "default=40.0", "default=10.0")
    in_sync, caption = verify(recording, Project(project).load())
    assert not in_sync and "have changed, and it plays under today's: hook." in caption
    in_sync, caption = verify(recording, Project(project, plugins=False).load())
    assert not in_sync and "missing here, and plays without them: hook." in caption
    assert read_recording(recording, shipped()).game().state.room.world.level == "yard"


def test_a_recording_across_a_reload_opens(project, tmp_path):
    path, live = counting(project)
    live.then("70")
    edit(path, "class Tally(Component):\n", "class Tally(Component):\n    label: str = 'new'\n")
    write_recording(tmp_path / "a.replay", live.reload().then("70").game)
    recording = read_recording(tmp_path / "a.replay", Project(project).load())
    assert "have changed" in recording.log.caption
    assert recording.game(140).hash() == live.last.hash


def test_a_whole_number_in_a_float_does_not_change_the_hash(project, tmp_path):
    path, _ = counting(project)
    edit(path, "        step =", "        tick.player.vx = 0\n        step =")
    live = Live(project).then("130")
    write_recording(tmp_path / "a.replay", live.game)
    assert verify(tmp_path / "a.replay", live.game.content)[0]
    live.game.seek(60)
    assert live.game.hash() == live.rows[59].hash


def test_old_versions_are_freed_once_no_log_has_them(project):
    path, live = counting(project)
    versions = []
    for count in range(12):
        edit(path, "class Total", f"# {count}\nclass Total")
        versions.append(weakref.ref(live.reload().then("1").game.content.registry))
    live.game.restore(live.game.snapshot())
    deadline = time.monotonic() + 10
    while any(version() for version in versions[:-1]) and time.monotonic() < deadline:
        time.sleep(0.05)  # The hang guard holds the last tick that it saw, until it looks again.
        gc.collect()
    assert [version() is None for version in versions] == [True] * 11 + [False]


def test_content_follows_a_changed_effect_and_a_renamed_one_is_an_error_where_it_is_used(project):
    path = write_plugin(project, "boomerang", BOOMERANG, header="")
    write_yard(project)
    live = Live(project, **{"forms.sky.spirit1.pattern.effects": [{"id": "throw", "type": "boomerang"}]})
    edit(path, "default=16.0", "default=3.0")
    assert live.reload().game.next_content.effects["forms.sky.moves.spirit1.pattern.effects.throw"].speed == 3
    edit(path, 'Literal["boomerang"]', 'Literal["blade"]')
    assert [problem.key for problem in live.reload().problems] == ["forms.sky.moves.spirit1.pattern.effects.throw"]
