import pytest
from pytest import approx

from game.sim.objects.arena import Platform
from tests.support import FLOOR, level, play, thing

JUMP, RUN = "player.movement.jump", "player.movement.run"
LEDGE = level(FLOOR, ("solid", 0, 1, 22, 20), spawn=(20, 21))
HIGH = level(FLOOR, spawn=(20, 50))
DROP = level(FLOOR, spawn=(20, 12))
WALL = level(FLOOR, ("solid", 21, 1, 2, 50), spawn=(20, 30))
UNFORGIVING = {f"{JUMP}.coyote": 0, f"{JUMP}.buffer": 0}


def off_the_ledge(**options):
    return play(on=LEDGE, **options).until(lambda row: not row.player.grounded, "right")


def before_landing(ticks, **options):
    """The next tick is this many before the first on the ground."""
    return play(f"{play('60', on=DROP).ticks_of('landed')[0] - ticks}", on=DROP, **options)


def test_a_held_jump_peaks_at_speed_squared_over_twice_gravity():
    assert play("1; 90 jump", preset="m1").height == approx(2.88, abs=0.01)


def test_a_jump_acts_on_the_tick_of_the_press():
    assert play("5; 1 jump").player.y > 1.2


def test_letting_go_cuts_the_rise_once_and_then_doubles_gravity():
    speeds = [row.player.vy for row in play("3 jump; 2").rows]
    assert speeds[3] == approx(speeds[2] * 0.5 - 64 / 60)
    assert speeds[4] == approx(speeds[3] - 64 / 60)


def test_a_buffered_press_that_was_let_go_is_cut_at_take_off():
    assert before_landing(3).then("1 jump; 3").player.vy == approx(8 - 64 / 60)


def test_the_top_of_a_held_jump_is_lighter():
    speeds = [row.player.vy for row in play("40 jump").rows]
    at_the_top = next(index for index, speed in enumerate(speeds) if speed < 0)
    assert speeds[at_the_top] - speeds[at_the_top + 1] == approx(16 / 60)


def test_falling_is_heavier_and_capped():
    speeds = [row.player.vy for row in play("40", on=HIGH).rows]
    assert (speeds[0], speeds[-1]) == approx((-80 / 60, -20))


def test_a_walk_becomes_a_run_and_turning_starts_it_again():
    assert play("20 right; 3 left").changes(lambda row: row.player.vx) == [6, 9, -6]


def test_a_slight_tilt_only_walks():
    assert play("40 stick=0.6,0").player.vx == 6


def test_a_jump_keeps_the_gait():
    assert play("3 right; 30 right jump").player.vx == 6
    assert play("20 right; 30 right jump").player.vx == 9


def test_opposite_directions_cancel():
    assert play("10 left right").player.x == 20


def test_air_control_multiplies_speed_in_the_air():
    assert play("5 right jump", preset="m1").player.vx == approx(4)


def test_speed_takes_its_times_to_come_and_go():
    played = play("3 right", values={f"{RUN}.accel_time": 0.1, f"{RUN}.brake_time": 0.5})
    assert played.player.vx == approx(3)
    assert played.then("30 right; 15").player.vx == approx(4.5)


@pytest.mark.parametrize(("late", "jumps"), [(6, 1), (7, 0)])
def test_jump_works_just_after_leaving_the_first_ledge(late, jumps):
    assert len(off_the_ledge().then(f"{late} right; 1 right jump").events("jumped")) == jumps


def test_a_late_jump_is_explained_in_ticks():
    (refused,) = off_the_ledge().then("8 right; 12 right jump").events("refused")
    assert (refused.why.reason, refused.why.have, refused.why.need) == ("coyote", 9, 7)


def test_a_jump_gives_no_coyote_time():
    assert len(play("1 jump; 1; 1 jump").events("jumped")) == 1


def test_touching_a_wall_gives_no_coyote_time():
    assert not play("!lock wall_grab; 15 right; 1 right jump", on=WALL).events("jumped")


@pytest.mark.parametrize(("early", "jumps"), [(9, 1), (10, 0)])
def test_a_press_just_before_landing_still_jumps(early, jumps):
    assert len(before_landing(early).then("20 jump").events("jumped")) == jumps


def test_coyote_time_and_buffer_at_zero_forgive_nothing_and_leave_plain_jumps():
    assert not off_the_ledge(values=UNFORGIVING).then("1 jump").events("jumped")
    assert not before_landing(1, values=UNFORGIVING).then("5 jump").events("jumped")
    assert play("1 jump", values=UNFORGIVING).events("jumped")


def test_the_double_jump_replaces_the_speed_once_until_landing():
    played = play("!unlock double_jump; 40 jump; 1; 1 jump")
    assert played.player.vy == approx(14 - 32 / 60)
    played.then("1; 1 jump; 120; 5 jump; 1; 1 jump")
    assert [event.kind for event in played.events("jumped")] == ["ground", "double", "ground", "double"]


@pytest.mark.parametrize(("overlap", "passes"), [(0.2, True), (0.3, False)])
def test_a_head_that_clips_a_corner_slides_past(overlap, passes):
    roof = level(FLOOR, ("solid", 20.3 - overlap, 3, 5, 1))
    assert (play("1; 30 jump", on=roof).height > 3) == passes


def test_ground_within_the_ground_check_counts():
    player = play("!teleport 20 1.04; 1").player
    assert (player.grounded, player.y) == (True, 1)


def test_a_one_way_platform_holds_from_above_and_down_jump_drops_through():
    played = play("70 jump", on=level(FLOOR, ("one_way", 15, 3, 10, 0.5)))
    assert played.player.y == 3.5
    assert played.then("1; 1 down jump; 40").player.y == 1
    assert len(played.events("jumped")) == 1


def test_down_jump_on_solid_ground_jumps():
    assert play("1 down jump").events("jumped")


@pytest.mark.parametrize("buttons", ["right", "right dash"])
def test_slopes_of_45_degrees_are_walked_without_leaving_the_ground(buttons):
    up, down = ("solid", [(21, 1), (25, 1), (25, 5)]), ("solid", [(27, 1), (31, 1), (27, 5)])
    played = play(f"100 {buttons}", on=level(FLOOR, up, ("solid", 25, 1, 2, 4), down))
    assert all(row.player.grounded for row in played.rows)
    assert (played.height, played.player.y) == approx((4, 1), abs=0.01)


def test_a_steeper_slope_is_a_wall_that_cannot_be_stood_on():
    crag = level(FLOOR, ("solid", [(22, 1), (25, 1), (25, 8)]))
    assert play("60 right", on=crag).player.y == approx(1, abs=0.01)
    assert play("!teleport 24 9; 90", on=crag).player.y == approx(1, abs=0.01)


def test_the_crease_of_a_wall_and_a_steep_slope_is_ground():
    crease = level(FLOOR, ("solid", 21, 1, 1, 20), ("solid", [(22, 5), (25, 5), (25, 14)]), spawn=(24, 16))
    assert play("90; 1 jump", on=crease).events("jumped")


def test_no_speed_passes_through_a_thin_wall_or_floor():
    fastest = {f"{RUN}.walk_speed": 60, f"{RUN}.run_speed": 60, f"{JUMP}.max_fall": 60, f"{JUMP}.gravity": 200}
    thin = level(("solid", 0, 0.95, 100, 0.05), ("solid", 60, 1, 0.05, 58), spawn=(20, 40))
    player = play("!lock wall_grab; 120 right", on=thin, values=fastest).player
    assert (player.x, player.y) == approx((59.7, 1))


def test_standing_across_the_join_of_two_moving_blocks_does_not_drift():
    blocks = [thing(Platform(speed=3), x, 4, 2, 1, route=[(0, 0), (4, 0)]) for x in (19, 21)]
    played = play("160", on=level(FLOOR, *blocks, spawn=(20, 5)))
    assert max(row.player.x for row in played.rows) == approx(24)
    assert played.player.x == approx(20)


@pytest.mark.parametrize("one_way", [False, True])
def test_a_jump_is_never_lost_as_a_lift_turns_round(one_way):
    lift = level(FLOOR, thing(Platform(speed=6, one_way=one_way), 20, 4, 3, 1, route=[(0, 0), (0, 2)]), spawn=(20, 5))
    for wait in (18, 19, 20, 21, 38, 39, 40, 41):
        played = play(f"{wait}; 1 jump", on=lift, values=UNFORGIVING)
        assert played.events("jumped") and all(row.player.grounded for row in played.rows[:-1])


def test_a_rising_one_way_platform_catches_a_falling_body():
    lift = thing(Platform(speed=30, one_way=True), 20, 2, 3, 0.2, route=[(0, 0), (0, 40)])
    played = play("40", on=level(FLOOR, lift, spawn=(20, 15)))
    assert played.player.grounded and played.player.y > 20


def test_a_moving_block_pushes():
    ram = thing(Platform(speed=4), 17, 1, 2, 3, route=[(0, 0), (8, 0)])
    assert play("110", on=level(FLOOR, ram)).player.x > 25


def test_a_grab_holds_with_no_key_and_down_slides():
    played = play("15 right; 30", on=WALL)
    assert (played.player.state, played.player.y) == ("wall_grab", played.rows[14].player.y)
    assert played.then("5 down").player.vy == -2


def test_a_rising_player_does_not_grab():
    assert play("20 right jump", on=level(FLOOR, ("solid", 21, 1, 2, 50))).player.state == "air"


@pytest.mark.parametrize(("stick", "vx"), [("", -10), ("left", -10), ("right", -3)])
def test_a_wall_jump_leaves_by_the_stick_and_ignores_it_for_a_moment(stick, vx):
    played = play(f"15 right; 5; 1 jump {stick}", on=WALL)
    assert (played.player.vx, played.player.vy) == approx((vx, 15 - 32 / 60))
    assert played.then("9 right jump").player.vx == vx
    assert played.then("1 left jump").player.vx == -6


def test_one_wall_cannot_be_climbed():
    played = play("15 right", on=WALL)
    first = played.player.y
    played.then("1 right jump").until(lambda row: row.player.state == "wall_grab", "right jump").then("1; 12 jump")
    assert played.player.y > first and played.player.vy == -2
    assert played.refusals == [("jump", "too_high")]
    assert played.then("200").player.y == approx(first)


def test_two_facing_walls_can_be_climbed():
    shaft = level(FLOOR, ("solid", 21, 1, 1, 55), ("solid", 16, 1, 1, 55), spawn=(20, 10))
    played = play("10 right", on=shaft)
    for way in ("left", "right", "left"):
        played.then(f"1; 1 {way} jump").until(lambda row: row.player.state == "wall_grab", f"{way} jump")
    assert played.player.y > 18


@pytest.mark.parametrize(("late", "jumps"), [(6, 1), (7, 0)])
def test_a_wall_jump_works_just_after_letting_go(late, jumps):
    assert len(play(f"15 right; {late} left; 1 left jump", on=WALL).events("jumped")) == jumps


def test_a_wall_jump_keeps_the_double_jump():
    played = play("!unlock double_jump; 15 right; 3 jump; 1; 1 jump", on=WALL)
    assert [event.kind for event in played.events("jumped")] == ["wall", "double"]


def test_m1_can_be_walked_end_to_end():
    played = play(on="m1", preset="m1")
    for edge, top in ((8.9, 7), (14.9, 9), (20.9, 6)):
        played.until(lambda row, edge=edge: row.player.x > edge, "right")
        played.then("1 right jump").until(lambda row: row.player.grounded, "right jump")
        assert played.player.y == top


def test_the_presets_span_the_tuning():
    airtime = [play("200 jump", preset=name).ticks_of("landed")[0] for name in ("heavy", None, "floaty")]
    assert airtime[0] * 1.3 < airtime[1] < airtime[2] / 1.5
