"""What a plug-in declares gets the tools, and a mistake in it is reported at its line."""

import json
import pickle

import pytest

from editor.analysis.executor import PackedContent
from editor.documents.search import setting_at
from game import Session
from game.loading.problems import BadInput
from game.loading.project import Project
from game.session.game import Game
from tests.plugins import (
    BOOMERANG,
    COUNTER,
    HOOK,
    Live,
    documented,
    edit,
    line_of,
    write_hook_gap,
    write_plugin,
    write_yard,
)
from tests.support import Played


def problems(trisoul, *flags):
    return [
        (each["file"], each["line"], each["message"]) for each in trisoul("check", "--json", *flags).json["problems"]
    ]


def test_settings_get_keys_limits_presets_a_file_and_a_schema(trisoul, project):
    write_plugin(project, "counter", COUNTER)
    write_yard(project, ("meter", 5, 10))
    assert trisoul("get", "plugins.counter", "--json").json["plugins.counter.step"]["value"] == 1
    assert "from 1 to 100" in trisoul("set", "plugins.counter.step", 0).err
    assert not (project / "content/plugins/counter.toml").exists()
    assert trisoul("set", "plugins.counter.step", 3).status == 0
    assert Live(project).then("10; !expect plugin_state.total.count == 30").component("Tally").count == 30
    (project / "content/presets/fast.toml").write_text("plugins.counter.step = 7")
    assert setting_at(Project(project, ["fast"]).load(), "plugins.counter.step").value == 7
    assert trisoul("schema", "plugins.counter", "--json").json["properties"]["step"]["maximum"] == 100
    assert "Did you mean" in trisoul("schema", "plugins.countr").err


def test_an_effect_is_in_the_schema_of_its_own_project_only(trisoul, project):
    before = Project(project).load()
    write_plugin(project, "boomerang", BOOMERANG, header="")
    assert "turn_after" in trisoul("schema", "forms.sky", "--json").out
    assert "boomerang" not in before.registry.classes["effect"]


def test_tiled_gets_the_classes_and_keeps_the_designers_own(trisoul, project):
    path = project / "levels/trisoul.tiled-project"
    tiled = json.loads(path.read_text("utf-8"))
    tiled["propertyTypes"].append({"id": 99, "name": "火把", "type": "class", "members": []})
    path.write_text(json.dumps(tiled), "utf-8")
    write_hook_gap(project)
    assert "Wrote" in trisoul("tiled").out
    types = {entry["name"]: entry for entry in json.loads(path.read_text("utf-8"))["propertyTypes"]}
    assert (types["火把"]["id"], types["anchor"]["id"]) == (99, 100) and "hook" in types["needs"]["values"]
    assert 'name="anchor"' in (project / "levels/objecttypes.xml").read_text("utf-8")
    path.write_text("{")
    assert "trisoul.tiled-project" in trisoul("tiled").err and path.read_text() == "{"


def test_a_state_can_take_a_built_in_button_when_it_is_unlocked_and_claims_it(project):
    code = """
    class Glide(PlayerState):
        name, ability, buttons = "glide", "glide", ("jump",)
        def claims_press(self, ctx): return not ctx.actor.grounded
        def update(self, ctx): return ctx.tick.is_held("jump")
    """
    write_plugin(project, "glide", code)
    write_yard(project)
    script = "10 jump; 1; 5 jump"
    assert Live(project).then(script).player.state == "air"
    assert Live(project).then(f"!unlock glide; {script}").changes(lambda row: row.player.state) == ["air", "glide"]


def test_a_level_object_can_be_solid_until_it_is_used(project):
    code = """
    class Opened(SavedComponent):
        is_open: bool = False

    @table
    class Hatch(ObjectProps):
        type: Literal["hatch"]
        def collider(self, obj, tick, switch):
            return None if tick.saved(Opened).is_open else Collider("solid", obj.rect, obj.id)
        def is_usable(self, obj, tick): return True
        def use(self, obj, tick): tick.saved(Opened).is_open = True
    """
    write_plugin(project, "hatch", code)
    write_yard(project, ("hatch", 13, 10, 1, 6))
    played = Live(project).then("90 right")
    assert played.player.x < 13 < played.then("1 interact; 120 right").player.x
    assert played.then("!restart; 90 right").player.x > 13


def test_an_actor_and_an_object_with_one_id_have_their_own_components(project):
    path = write_plugin(project, "counter", COUNTER)
    edit(path, "        tick.saved", "        tick.component(Tally, tick.player).count -= 1\n        tick.saved")
    write_yard(project, ("meter", 5, 10))
    assert sorted(it.count for it in Live(project).then("3").game.state.room.world.components["Tally"].values()) == [
        -3,
        3,
    ]


def test_a_state_deals_damage_as_the_player_and_exits_when_the_room_changes(project):
    code = """
    class Calls(SavedComponent):
        open: int = 0

    class Shout(PlayerState):
        name = "shout"
        def enter(self, ctx):
            ctx.tick.saved(Calls).open += 1
            deal_damage(ctx.tick, ctx.tick.foes[0], 3, "shout", ctx.actor)
        def exit(self, ctx): ctx.tick.saved(Calls).open -= 1
    """
    write_plugin(project, "shout", code)
    write_yard(project)
    played = Live(project).then("!spawn crawler 30 10; !force shout; 20; !level gym; 1")
    assert [(hit.attack, hit.damage) for hit in played.events("hit")] == [("shout", 3)]
    assert played.game.state.progress.components["Calls"].open == 0


FAULTS = {
    "def broken(:": "not valid Python",
    "1 / 0": "ZeroDivisionError",
    "raise SystemExit": "SystemExit",
    "from game.api import Efect": "ImportError",
    'class A(Effect): type: Literal["a"]': "needs `@table`",
    "class A(PlayerState): pass": "has no name",
    'class A(EnemyState): name = "Big One"': "small letters",
    'class A(EnemyState): name = "idle"': "so does the game itself",
    'class A(PlayerState): name = "a"; buttons = ("a")': "with the comma",
    'class A(PlayerState): name = "a"; buttons = ("left",)': "no direction",
    'class A(PlayerState): name = "a"; keys = ("spaec",)': "Did you mean space?",
    'class A(PlayerState): name = "a"; interrupted_by = ("dsah",)': "Did you mean dash?",
    'class A(PlayerState): name = "a"; buttons = tuple(f"b{n}" for n in range(15))': "limit of 32 buttons",
    'class A(Action): name = "a"; target_class = "nothing"': "names no level object",
    "class A(Component): seen: set[int] = set()": "cannot keep seen",
    "class A(Component): count: int": "must give count a default",
    "class Landed(CustomEvent): pass": "which the game uses",
    "@table\nclass A(Settings): speed: Speed = 3.0": "must declare speed with `about",
    '@table\nclass A(Settings): speed: Speed = about("x")': "must give speed a default",
    '@table\nclass A(Settings): speed: Speed = about("x", default=99.0)': "from 0 to 60",
    '@table\nclass A(Settings): speeds: list[float] = about("x", default=())': "cannot have speeds of that type",
    '@table\nclass A(ObjectProps): type: Literal["solid"]': "which the game uses",
    'class A(PlayerState): name = "a"; buttons = None': "as a tuple",
    '@table\nclass A(Effect): type: Literal["a"]; span: Size = about("x", default=1.0)': "its base class uses",
    '@table\nclass A(ObjectProps): name = "a"': "Give it `type: Literal",
    'class A(EnemyState):\n name = "a"\n def update(self): pass': "must take (self, ctx)",
    'class A(EnemyState):\n name = "a"\n def udpate(self, ctx): pass': "Did you mean update?",
    'class A(PlayerState): name = "a"; buttons = ("a",); keys = ("j",)': "shares a key with attack",
    'class A(PlayerState): name = "a"; buttons = ("a",)': "has no key",
    "import random": "tick.random()",
    "from game.sim import step": "imports from `game.api`",
    'class A(CustomEvent): feedback_preset = "jmup"': "Did you mean jump?",
}


@pytest.mark.parametrize("code", FAULTS)
def test_a_mistake_is_reported_at_its_line(project, code):
    write_plugin(project, "bad", code)
    opened = Project(project)
    opened.read()
    (problem,) = opened.build()[1]
    assert (problem.file, problem.line) == ("content/plugins/bad.py", 3 + code.count("\n"))
    assert FAULTS[code] in problem.message


def test_postponed_annotations_are_refused_at_their_line(trisoul, project):
    write_plugin(project, "late", "from __future__ import annotations", header="\n")
    assert [(line, "Remove" in message) for _, line, message in problems(trisoul)] == [(2, True)]


def test_two_plugins_with_one_name_for_a_thing_are_both_named(trisoul, project):
    write_plugin(project, "hook", HOOK, header="")
    second = write_plugin(project, "other", "class Rope(Component): pass")
    ((file, line, message),) = problems(trisoul)
    assert (file, line) == ("content/plugins/other.py", line_of(second, "Rope"))
    assert "Rope in content/plugins/hook.py" in message


def test_a_file_as_people_save_it_is_the_same_plugin_and_strays_are_named(trisoul, project):
    path = write_plugin(project, "counter", COUNTER + "# 三魂\n")
    digest = Project(project).load().registry.plugins["counter"].digest
    text = path.read_text("utf-8")
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    for stray in ("plugins/counter - Copy.py", "plugins/other.py.txt", "plugins/old/a.py", "b.py", "plugins/gone.toml"):
        (project / "content" / stray).parent.mkdir(exist_ok=True)
        (project / "content" / stray).write_text("a = 1")
    assert [plugin.digest for plugin in Project(project).load().registry.plugins.values()] == [digest]
    assert len(problems(trisoul)) == 5 and trisoul("check").status == 0


def test_no_plugins_runs_no_code_and_opens_a_project_that_uses_it(trisoul, project, tmp_path):
    marker = tmp_path / "ran"
    write_plugin(project, "extras", documented("api.md")[0], header="")
    write_plugin(project, "boomerang", BOOMERANG, header="")
    edit(write_hook_gap(project), "class Rope", f"open({str(marker)!r}, 'w').close()\nclass Rope")
    values = {
        "forms.sky.spirit1.pattern.effects": '[{ id = "throw", type = "boomerang" }]',
        "player.stats.abilities": '["hook", "parry"]',
        "controls.keyboard.hook": '["h"]',
        "plugins.hook.reach": "9.0",
        "bosses.duellist.skills.slash.arena_events": '[{ id = "drain", action = "drain_soul" }]',
    }
    assert [trisoul("set", *pair).status for pair in values.items()] == [0] * 5
    marker.unlink()
    checked = trisoul("check", "--no-plugins")
    assert checked.status == 0 and checked.out.count("is left out") == 3
    assert trisoul("set", "forms.sky.spirit1.cost", 5, "--no-plugins").status == 0
    assert Session(project, plugins=False).step("jump")[0]["type"] == "jumped"
    assert not marker.exists()
    assert "boomerang" in (project / "content/forms/sky.toml").read_text("utf-8")


def test_content_goes_to_another_process_with_its_plugins(project):
    write_plugin(project, "counter", COUNTER)
    write_yard(project, ("meter", 5, 10))
    here = Live(project, **{"plugins.counter.step": 4}).then("30")
    there = pickle.loads(pickle.dumps(PackedContent.whole(here.game.content))).open()
    assert there.registry.plugins["counter"] is not here.game.content.registry.plugins["counter"]
    assert Played(Game.new(there, "yard"), []).then("30").last.hash == here.last.hash


def test_a_state_cannot_keep_values_in_itself(project):
    write_plugin(project, "a", 'class A(PlayerState):\n name = "a"\n def enter(self, ctx): self.timer = 0')
    write_yard(project)
    with pytest.raises(BadInput, match=r"a\.py:5: .*Keep what changes in a Component"):
        Live(project).then("!force a; 1")
