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
        ("tick.player.x = float('nan')", r"position and velocity cannot be \(nan"),
        ("memory.value = float('inf')", "Memory.value cannot be inf"),
        ("tick.player.state = 'nowhere'", "perhaps on a value that a plug-in left"),
        ("tick.emit(ShotEnded((1, 2), 3, ''))", r"thing\.py:\d+: ValidationError"),
        ("self.count = 1", r"thing\.py:\d+: AttributeError: Thing.count cannot be set in play"),
        ("tick.is_held('space')", "'space' is not a button"),
        ("apply_status(tick, tick.player, 'poisn')", "'poisn' is not a status"),
        ("raise SystemExit(3)", r"thing\.py:\d+: SystemExit"),
    ],
)
def test_a_bad_value_is_a_crash_too(project, body, message):
    with_object(project, body)
    game = Session(project, level="yard")
    with pytest.raises(ValueError, match=message):
        game.step(ticks=3)
    assert game.state["player"]["hp"] == 10


@pytest.mark.parametrize("hook", ["is_usable", "prompt", "collider"])
def test_a_hook_that_would_fail_in_the_view_fails_its_tick(project, hook):
    hooks = {"is_usable": "True", "prompt": "''", "collider": "None"}
    hooks[hook] = f"[{hooks[hook]}][int(tick.component(Memory).value)]"
    methods = "".join(f"\n    def {name}(self, obj, tick, *_): return {value}" for name, value in hooks.items())
    path = with_object(project, "memory.value = tick.clock // 3", "pass" + methods)
    live = Live(project).then("!teleport 5 10; 2")
    with pytest.raises(PluginError, match=rf"thing\.py:{line_of(path, f'def {hook}')}: IndexError"):
        live.then("1")
    assert live.game.state.tick == 2


def test_a_recording_of_a_bad_value_fails_on_the_same_tick(trisoul, project, tmp_path):
    with_object(project, "tick.player.hp -= 0.5 if tick.clock == 60 else 0")
    (script := tmp_path / "script.txt").write_text("100")
    assert trisoul("run", script, "--level", "yard", "--record", tmp_path / "a.replay").status == 2
    assert "Tick 60 cannot be run" in trisoul("replay", tmp_path / "a.replay", "--verify").err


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
    with_object(project, "memory.value = tick.random() + tick.clock", "tick.random(); tick.component(Memory, obj)")
    assert trisoul("check", "--json").json == {"problems": []}


def test_check_finds_a_crash_in_drawing_and_drawing_that_changes_the_game(trisoul, project):
    path = with_object(project, draw="obj.nothing")
    assert f"thing.py:{line_of(path, 'obj.nothing')}: AttributeError" in trisoul("check").out
    edit(path, "obj.nothing", "canvas.box(obj.rect, colour='gold')")
    assert "'gold' is not a colour" in trisoul("check").out
    edit(path, "canvas.box(obj.rect, colour='gold')", "tick.player.x += 1")
    assert "`draw` changes the game's state" in trisoul("check").out


def test_check_runs_an_enemy_state_that_play_seldom_reaches_and_a_state_that_needs_a_fall(trisoul, project):
    code = """
    class Flee(EnemyState):
        name = "flee"
        def update(self, ctx): sped

    class Glide(PlayerState):
        name, buttons = "glide", ("jump",)
        def claims_press(self, ctx): return ctx.actor.vy < 0
        def move(self, ctx): ctx.tick.sidee
    """
    path = write_plugin(project, "typos", code)
    found = trisoul("check", "--json", "--set", "enemies.crawler.machine.pursuit.killed_target=flee").json["problems"]
    assert {problem["line"] for problem in found} == {line_of(path, "sped"), line_of(path, "sidee")}


def test_a_refusal_that_is_only_text_is_a_crash(project):
    with_object(project, draw="pass\n    def is_usable(*_): return True\n    def use_refusal(*_): return 'no'")
    with pytest.raises(PluginError, match="refused with 'no'"):
        Live(project).then("!teleport 5 10; 1 interact")
