"""A plug-in that crashes, never ends or does not play the same twice is stopped and named."""

import pytest

from game import Session
from game.loading.plugins import hang_guard
from game.loading.plugins.errors import PluginError
from tests.plugins import Live, edit, line_of, write_plugin, write_yard

OBJECT = """
counter = 0
remembered = {}

class Memory(Component):
    value: float = 0.0

@table
class Thing(ObjectProps):
    type: Literal["thing"]

    def update(self, obj, tick):
        global counter
        memory = tick.component(Memory)
        BODY

    def draw(self, obj, tick, canvas):
        DRAW
"""


def with_object(project, body="pass", draw="pass"):
    write_yard(project, ("thing", 5, 10))
    return write_plugin(project, "thing", OBJECT.replace("BODY", body).replace("DRAW", draw))


def test_a_crash_leaves_the_tick_before_with_the_frames_values_and_play_goes_on_after_a_mend(project):
    path = with_object(project, "left = 5 - tick.clock; memory.value = 1 / left")
    live = Live(project).then("4 right")
    with pytest.raises(PluginError) as crash:
        live.then("1 right")
    (frame,) = crash.value.frames
    assert (frame.line, frame.function, frame.values["left"]) == (line_of(path, "1 / left"), "Thing.update", "0")
    assert (crash.value.tick, live.game.state.tick, live.game.hash()) == (5, 4, live.last.hash)
    edit(path, "1 / left", "left")
    assert live.reload().then("3 right").component("Memory").value == -2


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("tick.player.hp -= 0.5", r"room\.player\.hp cannot be 9\.5"),
        ("memory.value = 'far'", r"components\.Memory\.0\.value cannot be 'far'"),
        ("memory.value = object()", "content/plugins"),
        ("tick.player.x = float('nan')", "perhaps on a value that a plug-in left"),
        ("raise SystemExit(3)", r"thing\.py:\d+: SystemExit"),
    ],
)
def test_a_bad_value_is_a_crash_too(project, body, message):
    with_object(project, body)
    game = Session(project, level="yard")
    with pytest.raises(ValueError, match=message):
        game.step(ticks=3)
    assert game.state["player"]["hp"] == 10


def test_a_tick_or_a_load_that_never_ends_is_stopped_and_named(project, monkeypatch):
    path = with_object(project, "while tick.clock > 2: memory.value += 1")
    live = Live(project).then("2")
    monkeypatch.setattr(hang_guard, "MAX_SAMPLES", 3)
    with pytest.raises(PluginError, match=rf"thing\.py:{line_of(path, 'while')}: EndlessLoopError"):
        live.then("1")
    assert live.game.hash() == live.last.hash
    edit(path, "counter = 0", "while True: counter = 0")
    assert [problem.line for problem in live.reload().problems] == [line_of(path, "while True")]


def test_run_names_the_line_and_keeps_a_recording_of_the_crash(trisoul, project, tmp_path):
    path = with_object(project, "assert tick.clock < 70")
    (script := tmp_path / "script.txt").write_text("100 right")
    ran = trisoul("run", script, "--level", "yard", "--record", tmp_path / "a.replay")
    assert ran.status == 2 and ran.err.startswith(f"content/plugins/thing.py:{line_of(path, 'assert')}: Assert")
    assert "Tick 70 cannot be run: content/plugins/thing.py" in trisoul("replay", tmp_path / "a.replay", "--verify").err


def test_the_lab_runs_plugins_in_its_workers_and_names_their_crashes(trisoul, project):
    path = with_object(project, "tick.player.hp = 0")
    edit(project / "levels/duellist.tmx", "</map>", '<objectgroup><object id="999" type="thing"/></objectgroup></map>')
    arguments = "simulate", "duellist", "--runs", 2, "--json", "--set", "bosses.duellist.boss.hp=100000"
    alone, pooled = (trisoul(*arguments, "--workers", workers) for workers in (1, 2))
    assert alone.status == 0 and alone.json == pooled.json
    edit(path, "tick.player.hp = 0", "[][0]")
    assert f"thing.py:{line_of(path, '[][0]')}: IndexError" in trisoul(*arguments, "--workers", 2).err


@pytest.mark.parametrize(
    "body",
    [
        "memory.value = __import__('random').random()",
        "memory.value = __import__('time').perf_counter()",
        "counter += 1; memory.value = counter",
        "counter += 1; memory.value = float(counter > 50)",
        "memory.value = remembered.get('x', 0.0); remembered['x'] = tick.player.x",
    ],
)
def test_check_names_the_function_and_the_field_that_differ(trisoul, project, body):
    path = with_object(project, body)
    write_plugin(project, "honest", '@table\nclass A(ObjectProps):\n type: Literal["a"]\n def update(*_): pass')
    write_yard(project, ("a", 4, 10), ("thing", 5, 10))
    checked = trisoul("check", "--json")
    (problem,) = checked.json["problems"]
    assert (checked.status, problem["file"]) == (1, "content/plugins/thing.py")
    assert problem["line"] == line_of(path, "def update")
    assert "Thing.update does not play the same twice" in problem["message"] and "Memory.0.value" in problem["message"]


def test_the_games_own_chance_and_clock_pass_the_check(trisoul, project):
    with_object(project, "memory.value = tick.random() + tick.clock", "tick.random(); tick.component(Memory, 77)")
    assert trisoul("check", "--json").json == {"problems": []}


def test_check_finds_a_crash_in_drawing_and_drawing_that_changes_the_game(trisoul, project):
    path = with_object(project, draw="obj.nothing")
    assert f"thing.py:{line_of(path, 'obj.nothing')}: AttributeError" in trisoul("check").out
    edit(path, "obj.nothing", "tick.player.x += 1")
    assert "`draw` changes the game's state" in trisoul("check").out
