"""The manual's plug-ins do what it says, and the reference matches the API."""

import re
import shlex

import pytest

from editor.analysis.reach.reachability import check_reach
from editor.analysis.refusals import describe_refusal
from game import Session, api
from game.loading.project import Project, bundled
from game.sim.context import ActorContext
from game.sim.events import Refused
from tests.plugins import (
    BOOMERANG,
    GAP_END,
    SWING,
    WIND,
    Live,
    documented,
    edit,
    write_hook_gap,
    write_plugin,
    write_yard,
)


def test_a_new_plugin_hops_on_its_own_key_and_says_why_not(trisoul, project):
    assert "Press F" in trisoul("new", "plugin", "hop").out and "Press R" in trisoul("new", "plugin", "Skip-2").out
    assert trisoul("check", "--json").json == {"problems": []}
    assert trisoul("list", "--json").json["plugins"] == ["Skip-2", "hop"]
    write_yard(project)
    played = Live(project).then("1 hop; 15; 1 hop; 20")
    assert played.height > 2 and len(played.events("hop_hopped")) == 1
    assert played.refusals == [("hop", "custom")]
    assert played.game.content.controls.keyboard["hop"] == ("f",)


def test_a_plugin_named_like_a_built_in_state_is_refused_and_leaves_no_file(trisoul, project):
    assert "there is one called jump" in trisoul("new", "plugin", "jump").err
    refused = trisoul("new", "plugin", "idle")
    assert refused.status == 2 and "so does the game itself" in refused.err
    assert not list(project.glob("content/plugins/*"))


def test_the_hook_is_locked_then_swings_and_a_stronger_kick_lands(trisoul, project):
    path = write_hook_gap(project)
    assert trisoul("check", "--json").json == {"problems": []}
    assert Live(project).then("1 hook; 20").refusals == [("hook", "locked")]
    assert Live(project).then("!teleport 3 10; !force swing; 1").player.state == "idle"
    missed = Live(project).then(SWING)
    assert len(missed.events("hooked")) == 1 and missed.events("hit")[0].attack == "fall"
    ropes = [
        api.length(row.player.x - 17, row.player.y + 0.7 - 16) for row in missed.rows if row.player.state == "swing"
    ]
    assert max(ropes) <= 7.01 and len(ropes) > 40
    edit(path, "vy + 2.0", "vy + 9.0")
    landed = Live(project).then(SWING).player
    assert landed.grounded and landed.x > GAP_END


def test_why_not_gives_the_plugins_own_words_and_setting(project):
    write_hook_gap(project)
    live = Live(project).then("!unlock hook; !teleport 3 10; 1 hook").until(lambda row: row.events)
    (refused,) = (event for event in live.game.events if isinstance(event, Refused))
    assert (describe_refusal(refused), refused.why.key) == ("Hook found no anchor in reach", "plugins.hook.reach")


def test_reach_finds_that_the_far_side_needs_the_hook(project):
    edit(write_hook_gap(project), "vy + 2.0", "vy + 14.0")
    needs = '<property name="needs" value="hook"/>'
    write_yard(
        project, ("anchor", 17, 16), ("solid", 22, 14, 2, 1), ("save_point", 22, 15, 2, 1, needs), floors=[(9, 13)]
    )
    no_air_moves = {
        "player.stats.abilities": ["double_jump"],
        "player.movement.jump.double_speed": 0.0,
        "player.movement.dash.air_charges": 0,
    }
    report = check_reach(Project(project, values=no_air_moves).load(), "yard")
    (save_point,) = (target for target in report.targets if target.kind == "save_point")
    assert list(save_point.routes) == [save_point.needs] == [{"hook"}]
    script = ";".join(["!unlock hook", *save_point.routes[save_point.needs]])
    assert max(row.player.y for row in Live(project, **no_air_moves).then(script).rows) > 14


def test_the_boomerang_hits_out_and_back_and_is_caught(trisoul, project):
    write_plugin(project, "boomerang", BOOMERANG, header="")
    command = re.search(r"trisoul (set forms.*)", (bundled() / "docs/plugins.md").read_text("utf-8"))[1]
    assert trisoul(*shlex.split(command)).status == 0
    assert trisoul("check", "--json").json == {"problems": []}
    write_yard(project)
    played = Live(project).then("!ai off; !spawn dummy 14 10; 1 spirit1; 120")
    assert [hit.attack for hit in played.events("hit")] == ["sky.spirit1"] * 2
    assert not played.game.state.room.world.entities


def test_the_wind_lifts_and_carries(trisoul, project):
    write_plugin(project, "wind", WIND, header="")
    write_yard(project, ("wind", 8, 10, 10, 12, '<property name="push" type="float" value="2"/>'))
    assert trisoul("check", "--json").json == {"problems": []}
    game = Session(project, level="yard")
    game.step(ticks=30)
    assert game.state["player"]["x"] == pytest.approx(11)
    game.step("jump", ticks=80)
    assert game.state["player"]["y"] > 19


def test_the_references_condition_state_and_action_work(trisoul, project):
    write_plugin(project, "extras", documented("api.md")[0], header="")
    write_yard(project)
    drain = [{"id": "drain", "action": "drain_soul", "delay": 0.1, "intensity": 2.0}]
    machine = {"idle": {"wounded": "flee"}}
    values = {"enemies.crawler.default_state": "idle", "enemies.crawler.machine": machine}
    played = Live(project, **values, **{"bosses.duellist.skills.slash.arena_events": drain})
    played.then("!spawn crawler 30 10; 10")
    played.game.state.room.enemies[0].hp = 1
    assert played.then("60").last.enemies[0].x == pytest.approx(36)
    played.then("!level duellist; !ai off; !god on; 1; !give soul 50; !fire duellist.slash; 30")
    assert (played.player.soul, played.game.state.progress.components["Drained"].times) == (30, 1)


def test_the_reference_names_all_of_the_api_and_only_what_exists():
    page = (bundled() / "docs/api.md").read_text("utf-8")
    assert [name for name in api.__all__ if not re.search(rf"`[^`\n]*\b{name}\b", page)] == []
    for heading, body in re.findall(r"(?m)^### `(\w+)`.*\n((?:(?!#).*\n)*)", page):
        cls = ActorContext if heading == "PlayerContext" else getattr(api, heading)
        members = [name for row in re.findall(r"(?m)^\| (`.*?) \|", body) for name in re.findall(r"`(\w+)[(`]", row)]
        assert [name for name in members if not hasattr(cls, name) and name not in cls.__annotations__] == [], heading
