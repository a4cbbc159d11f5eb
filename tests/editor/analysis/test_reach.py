"""The reach search, on small rooms with something planted in each."""

from dataclasses import replace

import pytest

from editor.analysis.reach.reachability import check_reach
from editor.analysis.reach.routes import route_to
from game.sim.objects.door import Door
from game.sim.objects.enemy_spawn import EnemySpawn
from game.sim.objects.progression import Pickup
from tests.support import level, new_game, play, thing

WALLS = ("solid", 0, 0, 1, 14), ("solid", 15, 0, 1, 14), ("solid", 0, 13, 16, 1)
GROUND = ("solid", 0, 0, 16, 1)
NO_ABILITIES = {"player.stats.abilities": []}


def room(*parts, spawn=(3, 1)):
    return replace(level(*WALLS, *parts, spawn=spawn), width=16.0, height=14.0)


def prize_on_ledge(height, needs="nothing"):
    prize = thing(Pickup(item="geo_cache", needs=needs), 8, height + 0.2, 0.5, 0.5, name="prize")
    return room(GROUND, ("solid", 7, height - 1, 2, 1), prize)


def reach_report(on, values=None):
    return check_reach(new_game(on, NO_ABILITIES | (values or {})).content, "test")


def target_named(report, name):
    return next(target for target in report.targets if target.name == name)


def test_a_ledge_out_of_reach_is_caught():
    report = reach_report(prize_on_ledge(11), {"player.movement.jump.speed": 9.0})
    assert not target_named(report, "at (7, 11)").routes
    assert [*report.warnings()] == ["The pickup prize was not reached with the starting abilities."]


def test_each_route_is_a_script_that_gets_there_with_its_abilities():
    on = prize_on_ledge(7.5, needs="double_jump")
    report = reach_report(on)
    routes = target_named(report, "prize").routes
    assert set(routes) == {frozenset({"double_jump"}), frozenset({"aerial_dash"})}
    assert not [*report.warnings()], "the air dash is found after the double jump, so it opens nothing early"
    for abilities, lines in routes.items():
        script = ";".join([*(f"!unlock {ability}" for ability in abilities), *lines])
        assert play(script, on, values=NO_ABILITIES).events("picked_up")


def test_a_retune_that_opens_a_gate_early_is_caught():
    report = reach_report(prize_on_ledge(7.5, needs="double_jump"), {"player.movement.jump.speed": 21.0})
    assert [*report.warnings()] == [
        "The pickup prize opens early: it is reached with the starting abilities, without double_jump."
    ]


def test_a_pit_with_no_way_out_is_caught():
    door = thing(Door(level="gym"), 2, 7, 1, 3)
    report = reach_report(room(GROUND, ("solid", 0, 0, 11, 7), door, spawn=(6, 7)))
    (warning,) = report.warnings()
    assert warning.startswith("With the starting abilities, no way was found from (11.") and "1.0)" in warning


def test_a_route_in_a_live_room_gets_past_an_enemy_unhurt():
    door = thing(Door(level="gym"), 14, 1, 1, 3)
    game = new_game(room(GROUND, thing(EnemySpawn(kind="crawler"), 8, 1), door))
    hp = game.state.room.player.hp
    for intent in route_to(game, door):
        game.step(intent)
    assert (game.state.room.world.level, game.state.room.player.hp) == ("gym", hp)


def test_the_command_fails_on_a_warning_only_when_strict(trisoul, project):
    (project / "levels/box.tmx").write_text(
        '<map orientation="orthogonal" width="4" height="4" tilewidth="1" tileheight="1"><objectgroup name="things">'
        '<object id="1" type="solid" x="0" y="3" width="4" height="1"/>'
        '<object id="2" type="solid" x="0" y="0.5" width="4" height="0.5"/><object id="3" type="spawn" x="1" y="3"/>'
        '<object id="4" name="far" type="save_point" x="40" y="2" width="1" height="1"/></objectgroup></map>'
    )
    report = trisoul("reach", "box", "--json", "--strict", "--workers", 1)
    assert report.status == 1
    assert report.json["box"]["warnings"] == ["The save point far was not reached with the starting abilities."]
    assert trisoul("reach", "box", "--workers", 1).status == 0


@pytest.mark.parametrize(
    ("ability", "obstacle"),
    [("vault", (GROUND, ("one_way", 11, 10.6, 3, 0.4))), ("ghost_step", (GROUND, ("hazard", 8, 1, 1, 12)))],
)
def test_another_forms_move_is_found_and_its_route_changes_form(ability, obstacle):
    on = room(
        *obstacle,
        thing(Pickup(item="geo_cache", needs=ability), 12.5, 11.2 if ability == "vault" else 1, 0.5, 0.5, name="prize"),
    )
    routes = target_named(reach_report(on, {"player.movement.jump.double_speed": 5.0}), "prize").routes
    assert frozenset() not in routes
    script = ";".join([f"!unlock {ability}", *routes[frozenset({ability})]])
    assert play(script, on, values=NO_ABILITIES).events("picked_up")
