import math

import pytest
from pytest import approx

from tests.support import FLOOR, level, play

HIGH = level(FLOOR, spawn=(20, 50))
POOL = level(FLOOR, ("water", 10, 1, 20, 6), ("solid", 30, 1, 30, 6), spawn=(20, 9))
THORNS = level(FLOOR, ("hazard", 24, 1, 6, 1))
HOVER = "!set player.movement.jump.max_fall 0; !set player.combat.parry.window 9;"


def dashing(row):
    return row.player.state == "dash"


def test_a_ground_dash_is_level_even_off_a_ledge():
    played = play("11 dash", on=level(FLOOR, ("solid", 0, 1, 21, 5), spawn=(20, 6)))
    assert (played.count(dashing), played.player.x, played.player.y) == approx((11, 23.3, 6))


def test_a_dash_ends_at_running_speed():
    assert play("1 right dash; 11 right").player.vx == 9


def test_a_ground_dash_cools_down_from_its_end():
    played = play("1 dash; 20; 1 dash; 17; 5 dash")
    assert played.ticks_of("dashed") == [1, 42]
    assert played.refusals == [("dash", "cooldown")]


def test_only_the_start_of_a_ground_dash_is_invincible_until_the_ability():
    assert play("15 dash").count(lambda row: row.player.invincible) == 6
    assert play("!unlock invincible_dash; 15 dash").count(lambda row: row.player.invincible) == 11


def test_an_air_dash_needs_its_ability_and_a_charge():
    assert play("10 dash", on=HIGH).refusals == [("dash", "locked")]
    played = play("!unlock aerial_dash; 1 dash; 15; 10 dash", on=HIGH)
    assert played.count(dashing) == played.count(lambda row: row.player.invincible) == 12
    assert played.refusals == [("dash", "no_charge")]
    assert played.events("charges_emptied")


def test_an_item_gives_a_second_charge():
    assert len(play("!unlock aerial_dash; !item air_charge; 1 dash; 15; 1 dash", on=HIGH).events("dashed")) == 2


@pytest.mark.parametrize(
    ("stick", "x", "y"),
    [("", 1, 0), ("up", 0, 1), ("left down", -1, -1), ("stick=0.9,0.3", 1, 0), ("stick=-0.5,0.4", -1, 1)],
)
def test_an_air_dash_takes_the_nearest_of_eight_directions_at_one_speed(stick, x, y):
    player = play(f"!unlock aerial_dash; 2 dash {stick}", on=HIGH).player
    assert (player.vx, player.vy) == approx((15 * x / math.hypot(x, y), 15 * y / math.hypot(x, y)))


def test_an_upward_dash_ends_rising_gently():
    assert 3 < play("!unlock aerial_dash; 13 up dash", on=HIGH).player.vy <= 4


@pytest.mark.parametrize(
    ("kind", "script"),
    [
        ("landing", "60"),
        ("wall_jump", "!teleport 29.6 8; 3 right; 1 jump"),
        ("hit", f"{HOVER} !teleport 20 1.5; !spawn dummy 21.2 1; 10 attack"),
        ("parry", f"{HOVER} !teleport 20 1.5; !spawn sentry 24 1; 90 parry"),
    ],
)
def test_air_charges_come_back(kind, script):
    played = play("!unlock aerial_dash; !teleport 10 9; 1 dash; 12", on=level(FLOOR, ("solid", 30, 1, 1, 20)))
    assert played.player.dash_charges == 0
    assert [event.kind for event in played.then(script).events("charges_refilled")] == [kind]


def test_a_plunge_needs_no_ability_keeps_some_speed_and_is_invincible():
    player = play("5 right; 3 down dash", on=HIGH).player
    assert (player.state, player.vx, player.vy) == ("plunge", approx(1.2), -28)
    assert (player.invincible, player.dash_charges) == (True, 0)


def test_a_plunge_needs_a_charge():
    assert play("!unlock aerial_dash; 1 dash; 12; 10 down dash", on=HIGH).refusals == [("dash", "no_charge")]


def test_a_plunge_hits_within_its_radius_bounces_and_cools_down():
    played = play("!ai off; !spawn crawler 22.4 1; !spawn dummy 17.5 1; !teleport 20 6; 1 down dash")
    played.until(lambda row: row.player.vy > 0)
    assert [(hit.attack, hit.damage) for hit in played.events("hit")] == [("plunge", 8)]
    assert (played.player.vy, played.player.invincible) == (4, False)
    impact = played.last.tick
    played.until(lambda row: row.player.state != "plunge")
    assert played.count(lambda row: row.tick > impact) == 9
    assert played.last.enemies[0].x > 22.6
    assert played.then("!teleport 20 30; 10 down dash").refusals == [("dash", "cooldown")]


def test_water_or_a_long_fall_ends_a_plunge_with_no_impact():
    wet = play("!unlock swim; 30 down dash", on=POOL)
    long = play("200 down dash", on=HIGH, values={"player.movement.plunge.speed": 1})
    assert wet.player.state == "swim" and long.count(lambda row: row.player.state == "plunge") == 180
    assert not wet.events("plunged") and not long.events("plunged")


def test_water_kills_whoever_cannot_swim():
    assert play("40", on=POOL).player.state == "dead"


def test_a_swimmer_floats_dives_and_jumps_out():
    played = play("!unlock swim; 120", on=POOL)
    assert (played.player.state, played.player.y) == ("swim", approx(6.3, abs=0.05))
    player = played.then("30 down right").player
    assert (player.vx, player.vy) == approx((4 / math.sqrt(2), -4 / math.sqrt(2)))
    assert played.then("200 right up; 70 right jump").player.y == 7


def test_a_hazard_costs_one_hp_and_returns_to_safe_ground():
    played = play(on=THORNS).until(lambda row: row.player.hp < 10, "right")
    assert played.player.hp == 9 and 22 < played.player.x < 23.5
    assert played.then("60").player.hp == 9


def test_a_fall_out_of_the_level_does_the_same():
    played = play("!lock wall_grab", on=level(("solid", 0, 0, 23, 1))).until(lambda row: row.player.hp < 10, "right")
    assert (played.then("40").player.hp, played.player.y) == (9, 1)


def test_a_downward_swing_bounces_off_a_hazard_and_gives_no_coyote_time():
    played = play("!teleport 26 4.5; 1 down attack", on=THORNS).until(lambda row: row.player.vy > 0, "down")
    assert (played.player.vy, played.player.hp) == (14, 10)
    assert not played.then("3 jump").events("jumped")
