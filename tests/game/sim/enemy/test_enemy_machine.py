"""The states, triggers and rules of an enemy's machine."""

import itertools

import pytest

from game.sim.commands import ForceEnemyState
from game.sim.objects.arena import Platform
from game.sim.objects.enemy_spawn import EnemySpawn
from tests.support import FLOOR, level, play, shipped, thing

SENSES = {"sight": 8.0, "angle": 120.0, "memory": 0.5, "attack_range": 2.0, "margin": 1.0}
JAB = {
    "id": "jab",
    "cooldown": 0.5,
    "pattern": {
        **{"clip": "bite", "telegraph": 0.2, "windup": 0.1, "active": 0.1, "recovery": 0.1, "blow": {"damage": 1}},
        "effects": [{"id": "fist", "type": "strike", "box": {"x": 1.2, "y": 0.5, "width": 2.0, "height": 1.0}}],
    },
}
WATCHES = {"idle": {"saw_target": "pursuit"}}
FIGHTS = {"idle": {"reach_target": "attacking"}, "attacking": {"without_attack_range": "idle"}}


def imp(script, x=25, y=1, parts=(FLOOR,), route=(), mode="back_and_forth", speed=0.0, gravity=40.0, **changes):
    """Plays with a kind made of data alone. It starts facing left, toward the player at x = 20, and is player-high."""
    kind = {
        **{"name": "Imp", "rig": "crawler", "hp": 50, "geo": 7, "default_state": "idle", "senses": SENSES},
        "body": {"width": 1.0, "height": shipped_height()},
        "gait": {"patrol_speed": speed, "pursuit_speed": speed, "gravity": gravity},
        "attacks": [JAB],
    }
    start = thing(EnemySpawn(kind="imp", route_mode=mode, faces_left=True), x, y, route=route)
    return play(script, on=level(*parts, start), files={"enemies.imp": kind | changes})


def shipped_height():
    return play("1").game.state.room.player.height


def patroller(script, **options):
    return imp(script, **{"default_state": "patrolling", "speed": 6.0} | options)


def states(played):
    return played.changes(lambda row: row.enemies[0].state if row.enemies else None)


def triggers(played):
    return [event.trigger for event in played.events("enemy_changed")]


def xs(played):
    return [row.enemies[0].x for row in played.rows]


def enemy(played):
    return played.game.state.room.enemies[0]


def force(played, state):
    played.game.send(ForceEnemyState(enemy(played).id, state))
    return played


def kill_points(played):
    return played.game.state.progress.kill_points


def test_an_idle_enemy_stands():
    assert set(xs(imp("30", speed=5.0))) == {25}


@pytest.mark.parametrize("gravity", [40.0, 0.0])
def test_with_no_route_it_turns_at_walls(gravity):
    walked = xs(patroller("200", x=33, gravity=gravity, parts=[FLOOR, ("solid", 29, 1, 1, 5), ("solid", 36, 1, 1, 5)]))
    assert (min(walked[80:]), max(walked)) == (30.5, 35.5)


@pytest.mark.parametrize(
    "parts",
    [
        [("solid", 30, 1, 6, 3)],
        [("one_way", 30, 3.5, 6, 0.5)],
        [("solid", 25, 1, 20, 3), ("hazard", 25, 4, 5, 1), ("water", 36, 4, 5, 1)],
    ],
)
def test_with_no_route_it_turns_at_ledges_hazards_and_water(parts):
    played = patroller("200", x=33, y=4, parts=[FLOOR, *parts])
    assert {row.enemies[0].y for row in played.rows} == {4}
    assert (min(xs(played)), max(xs(played))) == pytest.approx((30.5, 35.5), abs=0.21)


def test_a_patrol_crosses_a_hill():
    hill = [("solid", [(30, 1), (33, 1), (33, 4)]), ("solid", [(33, 1), (36, 1), (33, 4)])]
    assert min(xs(patroller("180", x=39, parts=[FLOOR, *hill]))) < 28


def test_on_a_perch_it_does_not_turn_on_every_tick():
    played = patroller("5", x=30.5, y=4, parts=[FLOOR, ("solid", 30, 1, 1, 3)])
    assert len({enemy(played.then("1")).facing for _ in range(6)}) == 1


def test_a_flyer_turns_at_the_end_of_the_map():
    assert min(xs(patroller("120", x=3, y=9, gravity=0.0))) > 0


@pytest.mark.parametrize(("mode", "visits"), [("once", "abc"), ("loop", "abcabca"), ("back_and_forth", "abcbabc")])
def test_it_follows_its_route(mode, visits):
    route = {"a": (30, 5), "b": (33, 5), "c": (33, 8)}
    played = patroller("300", x=30, y=5, gravity=0.0, route=route.values(), mode=mode)
    at = played.changes(
        lambda row: [n for n, (x, y) in route.items() if abs(row.enemies[0].x - x) + abs(row.enemies[0].y - y) < 0.25]
    )
    assert "".join(name for names in at for name in names)[:7] == visits


def test_it_waits_no_longer_at_the_end_of_a_route_than_at_a_waypoint():
    played = patroller("200", x=31, route=[(30, 1), (32, 1), (34, 1)])
    assert {len(list(run)) for _, run in itertools.groupby(xs(played))} == {1, 2}


def test_a_staggered_enemy_does_not_hurt_by_touch():
    played = imp("1", touch={"damage": 1})
    enemy(played).stagger = 20
    played.then("!teleport 25 1; 30")
    assert played.ticks_of("hit") == [21]


def test_a_walker_skips_a_waypoint_behind_a_wall():
    walked = xs(patroller("130", x=30, parts=[FLOOR, ("solid", 34, 1, 1, 5)], route=[(30, 1), (40, 1)]))
    assert max(walked) == 33.5
    assert min(walked[40:]) < 30.2


def test_a_flyer_skips_a_waypoint_in_the_roof():
    played = patroller("200", x=30, y=3, gravity=0.0, parts=[FLOOR, ("solid", 0, 7, 99, 1)], route=[(30, 3), (33, 7)])
    assert enemy(played).waypoint > 3


@pytest.mark.parametrize(("mode", "ends"), [("once", True), ("loop", False), ("back_and_forth", False)])
def test_complete_patrol_is_for_a_route_walked_once(mode, ends):
    machine = {"patrolling": {"complete_patrol": "idle"}}
    played = patroller("90", x=30, route=[(30, 1), (33, 1)], mode=mode, machine=machine)
    assert states(played) == (["patrolling", "idle"] if ends else ["patrolling"])


@pytest.mark.parametrize(
    ("options", "sees"),
    [
        ({"x": 28}, True),
        ({"x": 28.1}, False),
        ({"x": 15}, False),
        ({"x": 15, "senses": SENSES | {"angle": 360.0}}, True),
        ({"x": 23, "y": 6, "gravity": 0.0}, True),
        ({"x": 22, "y": 6, "gravity": 0.0}, False),
        ({"parts": [FLOOR, ("solid", 22, 1, 1, 5)]}, False),
        ({"parts": [FLOOR, thing(Platform(), 22, 1, 1, 5)]}, False),
        ({"parts": [FLOOR, ("one_way", 22, 1, 1, 5), ("water", 23, 1, 1, 5)]}, True),
    ],
)
def test_saw_target_needs_range_angle_and_a_clear_line(options, sees):
    assert triggers(imp("3", machine=WATCHES, **options)) == ["saw_target"] * sees


def test_a_dead_player_is_not_seen():
    assert states(imp("!hurt 99; 20; !teleport 20 1; 20", x=25, machine=WATCHES)) == ["idle"]


def test_pursuit_closes_on_the_target():
    assert imp("90", speed=5.0, machine=WATCHES).last.enemies[0].x == pytest.approx(20, abs=0.1)


def test_a_walker_in_pursuit_stays_on_its_ledge():
    last = imp("90", x=26, y=3, speed=5.0, parts=[FLOOR, ("solid", 24, 1, 5, 2)], default_state="pursuit").last
    assert (last.enemies[0].x, last.enemies[0].y) == pytest.approx((24.5, 3), abs=0.2)


def test_a_flyer_in_pursuit_comes_down_through_a_one_way_platform():
    parts = [FLOOR, ("one_way", 10, 4, 20, 0.5)]
    assert imp("120", y=7, speed=5.0, gravity=0.0, parts=parts, default_state="pursuit").last.enemies[0].y < 1.2


@pytest.mark.parametrize(("x", "reaches"), [(22, True), (22.05, False)])
def test_reach_target_ends_at_the_attack_range(x, reaches):
    assert triggers(imp("3", x=x, machine=FIGHTS)) == ["reach_target"] * reaches


def test_attacking_runs_the_pattern_and_then_waits_the_cooldown():
    played = imp("!god on; 200", x=30, default_state="attacking")
    first, second, *_ = played.ticks_of("effect_started")
    assert (first, second - first) == (19, 60)


def test_attacks_are_used_in_turn_and_hurt():
    played = imp("400", x=21.5, default_state="attacking", attacks=[JAB, JAB | {"id": "hook", "cooldown": 1.5}])
    assert {hit.attack for hit in played.events("hit")} <= {"imp.jab", "imp.hook"}
    assert [event.effect.split(".")[3] for event in played.events("effect_started")][:3] == ["jab", "hook", "jab"]
    assert played.player.hp < 10


def test_without_attack_range_waits_for_the_margin():
    played = imp(
        "1; !teleport 19.05 1; 120", x=22, machine=FIGHTS, attacks=[JAB | {"pattern": JAB["pattern"] | {"effects": []}}]
    )
    assert triggers(played) == ["reach_target"]
    assert triggers(played.then("!teleport 18.9 1; 40")) == ["reach_target", "without_attack_range"]


def test_without_attack_range_waits_for_the_swing():
    played = imp("1; !teleport 10 1; 60", x=22, machine=FIGHTS)
    assert played.ticks_of("enemy_changed") == [1, 32]


def test_lose_target_comes_after_the_memory_time():
    played = imp("10; !teleport 5 1; 60", machine=WATCHES | {"pursuit": {"lose_target": "default"}})
    assert played.ticks_of("enemy_changed") == [1, 40]
    assert states(played) == ["pursuit", "idle"]


def test_killed_target_sends_it_back_to_its_default_state():
    played = imp("5; !hurt 99; 30", machine=WATCHES | {"pursuit": {"killed_target": "default"}})
    assert (triggers(played), states(played)) == (["saw_target", "killed_target"], ["pursuit", "idle"])


@pytest.mark.parametrize("rows", [("saw_target", "reach_target"), ("reach_target", "saw_target")])
def test_the_first_true_row_wins(rows):
    assert triggers(imp("1", x=21.5, machine={"idle": dict(zip(rows, ("pursuit", "attacking"), strict=True))})) == [
        rows[0]
    ]


def test_there_is_one_change_a_tick_and_the_new_state_runs_at_once():
    played = imp("2", x=21.5, speed=6.0, machine=WATCHES | {"pursuit": {"reach_target": "attacking"}})
    assert states(played) == ["pursuit", "attacking"]
    assert xs(played)[0] == pytest.approx(21.4)


@pytest.mark.parametrize("state", ["idle", "patrolling", "pursuit", "attacking"])
def test_no_health_comes_before_the_rows_of_every_state(state):
    other = "idle" if state == "pursuit" else "pursuit"
    played = force(imp("", default_state=state, machine={state: {"saw_target": other}}), "dead").then("3")
    assert (triggers(played), states(played)) == (["no_health"], ["dead"])


@pytest.mark.parametrize(("rank", "points"), [("normal", 1), ("elite", 3)])
def test_the_dead_give_points_and_geo_once_and_never_run_again(rank, points):
    played = imp("1 attack; 30", x=21.2, hp=1, rank=rank, machine={"idle": {"no_health": "dead"}})
    force(played, "pursuit").then("1 attack; 120")
    assert states(played) == ["idle", "dead", None]
    assert (kill_points(played), played.player.geo, len(played.events("enemy_died"))) == (points, 7, 1)


def test_a_row_that_leads_to_dead_also_gives_points_once():
    assert kill_points(imp("30", machine={"idle": {"saw_target": "dead"}})) == 1


def test_an_enemy_that_falls_out_of_the_map_dies():
    assert triggers(imp("90", x=50, parts=[("solid", 0, 0, 30, 1)])) == ["no_health"]


@pytest.mark.parametrize("kind", ["crawler", "sentry", "warden"])
@pytest.mark.parametrize("edge", ["sight", "attack_range"])
def test_a_player_at_the_edge_of_a_range_causes_no_flicker(kind, edge):
    reach, key = getattr(shipped().enemies[kind].senses, edge), f"enemies.{kind}.gait"
    played = play(
        f"!god on; !spawn {kind} {20 + reach} 1", values={f"{key}.patrol_speed": 0.0, f"{key}.pursuit_speed": 0.0}
    )
    for _ in range(40):
        played.then("!teleport 20.3 1; 1; !teleport 19.9 1; 1")
    assert len(triggers(played)) <= 2


def test_a_stagger_cancels_the_swing_and_suspends_the_machine():
    slow = JAB | {"pattern": JAB["pattern"] | {"telegraph": 1.0}}
    played = imp("1 attack", x=21.2, machine=FIGHTS, attacks=[slow]).until(lambda row: row.enemies[0].hp < 50)
    left = enemy(played).stagger
    assert left and not enemy(played).pattern_run
    played.then("!teleport 5 1").until(lambda row: not row.frozen).then(f"{left - 1}")
    assert states(played) == ["attacking"]
    assert states(played.then("1")) == ["attacking", "idle"]


def test_poise_that_holds_keeps_the_swing():
    played = imp("1 attack; 40", x=21.2, machine=FIGHTS, poise="light")
    assert played.last.enemies[0].hp < 50
    assert played.player.hp == 9
    assert not [event for event in played.events("staggered") if event.target != "player"]


@pytest.mark.parametrize(("x", "script", "hurt"), [(21.2, "", False), (18.8, "1 left;", True)])
def test_a_shield_stops_hits_from_the_front_only(x, script, hurt):
    played = imp(f"{script} 1 attack; 25", x=x, shield="light")
    assert (played.last.enemies[0].hp < 50, bool(played.events("blocked"))) == (hurt, not hurt)


@pytest.mark.parametrize(("touch", "hp"), [({}, 10), ({"touch": {"damage": 2}}, 8)])
def test_touching_hurts_if_the_kind_says_so(touch, hp):
    assert imp("10", x=20.2, **touch).player.hp == hp


def test_a_forced_attack_is_made_from_any_range():
    played = force(imp("1", x=30, machine=FIGHTS), "attacking").then("40")
    assert triggers(played) == ["forced", "without_attack_range"]
    assert played.events("effect_started")


def test_with_the_ai_off_it_does_only_what_it_is_told():
    played = patroller("!ai off; 20", machine={"patrolling": {"saw_target": "pursuit"}})
    assert (set(xs(played)), triggers(played)) == ({25}, [])
    assert xs(force(played, "patrolling").then("10"))[-1] == pytest.approx(24)
