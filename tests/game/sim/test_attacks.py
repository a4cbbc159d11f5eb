"""Emitters, beams, turned strikes, grabs, forces and blinks."""

import math
from itertools import pairwise

import pytest

from game.loading.assembly import with_settings
from game.loading.problems import BadInput
from game.sim.hits import active_hitboxes
from game.sim.physics.rays import cast_ray
from tests.game.sim.golem import FIST, LANDS, STONE, smash
from tests.support import FLOOR, level, new_game, play

HIGH = STONE | {"y": 6}
GRAB = FIST | {"type": "grab", "x": 2, "y": 2, "hold": 1, "throw_damage": 3, "throw_speed": 15}


def shots(played):
    return [row.shots[0] for row in played.rows if row.shots]


def damage(played):
    return [hit.damage for hit in played.events("hit") if hit.target == "player"]


def test_volleys_come_at_their_interval_and_each_is_turned_from_the_last():
    played = smash("120", effects=[HIGH | {"volleys": 3, "interval": 0.2, "spin": 30}], pattern={"active": 1})
    assert played.ticks_of("effect_started") == [LANDS, LANDS + 12, LANDS + 24]
    assert [round(math.degrees(math.atan2(shot.vy, -shot.vx))) for shot in played.last.shots] == [0, 30, 60]


def test_a_homing_shot_turns_at_its_rate_and_keeps_its_speed():
    first, second, *_, last = shots(played := smash("!teleport 10 1; 240", effects=[HIGH | {"homing": 60}]))
    assert math.degrees(math.atan2(-second.vy, -second.vx) - math.atan2(-first.vy, -first.vx)) == pytest.approx(1, 0.01)
    assert math.hypot(last.vx, last.vy) == pytest.approx(6) and damage(played) == [2]


def test_a_shot_rebounds_as_often_as_it_may():
    falling = HIGH | {"angle": -90, "gravity": 30, "bounces": 2, "lifetime": 9, "x": -9}
    rises = [shot.vy > 0 for shot in shots(smash("500", effects=[falling]))]
    assert sum(after and not before for before, after in pairwise(rises)) == 2


def test_a_ray_gives_the_normal_of_a_slope_and_misses_what_it_passes():
    space = new_game(level(FLOOR, ("solid", [(30, 1), (34, 5), (34, 1)]))).context().space
    hit = cast_ray(space, 22, 3, 42, 3)
    assert hit.share == 0.5 and hit.normal == pytest.approx((-(0.5**0.5), 0.5**0.5))
    assert cast_ray(space, 22, 5.1, 42, 5.1) is None and cast_ray(space, 22, 3, 31, 3) is None


def test_a_shot_gains_and_loses_speed():
    assert shots(smash("120", effects=[HIGH | {"acceleration": 6}]))[-1].vx == pytest.approx(-12)
    assert -0.01 < shots(smash("200", effects=[HIGH | {"acceleration": -6}]))[-1].vx < 0


def test_a_returning_shot_hits_on_both_ways_and_is_caught():
    back = STONE | {"returns_after": 1.5, "pierces": True, "lifetime": 9}
    played = smash("300", effects=[back], values={"player.combat.hurt.invincible": 0.1})
    assert damage(played) == [2, 2] and not played.last.shots


def test_a_shot_bursts_where_it_ends_and_the_burst_has_no_time_of_its_own():
    ring = STONE | {"id": "ring", "x": 0, "y": 0, "volleys": 4, "spin": 90}
    played = smash("!teleport 5 1; 92", effects=[HIGH | {"lifetime": 0.5, "burst": "ring"}, ring])
    assert played.changes(lambda row: len(row.shots)) == [0, 1, 4]
    (end,) = played.events("shot_ended")
    assert all(math.dist((shot.x, shot.y), (end.x, end.y)) < 0.2 for shot in played.last.shots)


@pytest.mark.parametrize(
    ("burst", "words"), [("stone", "bursts into itself"), ("fist", "needs a body"), ("stome", "Did you mean stone")]
)
def test_a_burst_that_cannot_work_is_refused(burst, words):
    with pytest.raises(BadInput, match=words) as refused:
        smash("1", effects=[STONE | {"burst": burst}, FIST])
    assert refused.value.problems[0].key == "bosses.golem.patterns.smash.effects.stone"


def test_a_turned_strike_hits_by_its_true_shape():
    rod = FIST | {"box": {"x": 3, "y": 3, "width": 7, "height": 0.3}, "pivot": 3}
    assert damage(smash("80", effects=[rod])) == []
    assert damage(smash("80", effects=[rod | {"angle": -35}])) == [2]
    assert damage(smash("!teleport 17.6 1; 80", effects=[rod | {"angle": -55}])) == [], "only its bounds reach"
    assert damage(smash("130", effects=[rod | {"angle": 40, "sweep": -80}], pattern={"active": 1})) == [2]


def test_a_beam_ends_at_the_first_wall_and_does_not_hit_behind_it():
    beam = {"id": "ray", "type": "beam", "y": 2.5, "length": 40, "width": 0.2, "aimed": True}
    played = smash(f"!teleport 33 1; {LANDS}", effects=[beam | {"aimed": False}])
    (ledge_stops,) = active_hitboxes(played.game.context())
    assert ledge_stops.rect[2] == pytest.approx(38)
    assert damage(smash("!teleport 33 1; 80", effects=[beam])) == [2]
    assert damage(smash("!teleport 45 3.4; !set player.movement.jump.gravity 1; 70", effects=[beam])) == []


def test_a_grab_holds_the_player_and_its_pattern_and_then_throws():
    played = smash("200", effects=[GRAB])
    held = [row for row in played.rows if row.player.state == "held"]
    assert played.count(lambda row: row.player.state == "held") == 60
    assert (held[-1].player.x, held[-1].player.y, held[-1].boss.stage) == (21, 3, "active")
    assert damage(played) == [2, 3] and played.player.x < 18 and played.player.state == "idle"


def test_enough_presses_escape_a_grab():
    played = smash(f"{LANDS + 10};" + "1 jump; 2;" * 4 + "100", effects=[GRAB | {"escape": 4}])
    assert [event.kind for event in played.events("grab")] == ["caught", "escaped"] and damage(played) == [2]


@pytest.mark.parametrize(
    "event", ["!hurt 9999 boss", "!give hp -99", "!phase 1", "!restart", "!fire golem.smash", None]
)
def test_however_a_grab_is_cut_short_nothing_is_stuck(event):
    played = smash(f"{LANDS + 15}", effects=[GRAB | {"hold": 60}])
    assert played.player.state == "held"
    if event is None:
        played.game.queue_content(with_settings(played.game.content, {"bosses.golem.patterns.smash.effects": []}))
    played.then(f"{event or ''}; 6")
    boss = played.game.state.room.bosses[0]
    assert played.player.state != "held" and not (boss.pattern_run and boss.pattern_run.paused_by)


def test_the_player_can_grab_only_a_foe_whose_poise_breaks_and_lets_go_of_a_dead_one():
    values = {
        "weapons.sword.moves.attack1.pattern.effects": [GRAB | {"box": {"x": 1, "y": 1, "width": 2, "height": 2}}]
    }
    thrown = play("!ai off; !spawn crawler 21.3 1; 1 attack; 120", values=values)
    assert [event.kind for event in thrown.events("grab")] == ["caught", "thrown"] and thrown.last.enemies[0].x > 23
    assert not play("!ai off; !spawn duellist 21.3 1; 1 attack; 120", values=values).events("grab")
    kill = '!send {"type":"ForceEnemy","enemy":2,"state":"dead"}'
    assert play(f"!ai off; !spawn crawler 21.3 1; 1 attack; 20; {kill}; 20", values=values).player.action is None


@pytest.mark.parametrize(("speed", "moved"), [(3, -3), (-3, 3)])
def test_a_force_pushes_or_pulls_and_does_not_stop_a_jump(speed, moved):
    wind = {"id": "wind", "type": "force", "speed": speed, "radius": 20}
    played = smash("!teleport 13 1; 70; 30 jump; 60", effects=[wind], pattern={"active": 1})
    assert played.player.x == pytest.approx(13 + moved) and played.height > 2


def test_a_blink_goes_up_and_by_the_stick():
    blink = {"id": "hop", "type": "blink"}
    boss = smash(f"{LANDS}", effects=[blink | {"anchor": "target", "height": 5}]).last.boss
    assert (boss.x, boss.y) == (20, pytest.approx(6, abs=0.05))
    values = {"weapons.sword.moves.up_attack.pattern.effects": [blink | {"distance": 4, "follows_stick": True}]}
    assert play("12 up attack", values=values).height == pytest.approx(4, abs=0.05)


def test_any_moment_of_a_pattern_plays_a_preset():
    cues = [{"preset": "quake", "stage": "telegraph", "at": 0.25}, {"preset": "heal", "stage": "recovery", "at": 9}]
    played = smash("200", effects=[FIST | {"feedback": "coin"}], pattern={"feedback": cues, "blow": {"damage": 1}})
    assert [event.feedback for event in played.events("feedback_played")] == ["quake", "heal"]
    assert played.ticks_of("feedback_played")[0] == 16 and played.events("effect_started")[0].feedback == "coin"
