"""Crushing, shots against solids, ramps and joins: single cases, and properties over random rooms."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.builtin.projectile import Shot
from game.sim import commands
from game.sim.intent import NO_INPUT
from game.sim.objects.arena import Platform
from game.sim.objects.enemy_spawn import EnemySpawn
from game.sim.physics.shapes import SKIN
from game.sim.physics.space import Space, terrain_of
from tests.support import FLOOR, level, mashing, new_game, play, thing

ROOF = ("solid", 0, 6, 100, 1)
BLADE = "forms.sky.spirit1.pattern.effects.blade"


def block(x, y, dx, dy, width=3, height=3, speed=3, **props):
    return thing(Platform(speed=speed, **props), x, y, width, height, route=[(0, 0), (dx, dy)])


PRESSES = {
    "wall": (block(16, 1, 6, 0), ("solid", 22, 1, 1, 20)),
    "floor": (block(20, 4, 0, -3),),
    "ceiling": (block(20, 0.5, 0, 5, height=0.5), ("solid", 18, 6, 4, 1)),
}


@pytest.mark.parametrize("against", PRESSES)
def test_a_crushed_player_loses_one_hp_and_returns_to_ground_that_the_block_never_reaches(against):
    on = level(FLOOR, *PRESSES[against], spawn=(20, 1.01))
    played = play("600", on=on)
    assert [hit.attack for hit in played.events("hit")] == ["crush"]
    crushed_at = played.ticks_of("hit")[0]
    assert all(row.player.x <= 21.7 and 1 <= row.player.y <= 4.6 + SKIN for row in played.rows[: crushed_at - 1])
    assert (played.player.hp, played.player.grounded) == (9, True)


def test_a_crushed_enemy_dies_and_a_boss_is_put_out_unhurt_on_its_own_side_of_the_wall():
    on = level(FLOOR, *PRESSES["wall"], thing(EnemySpawn(kind="crawler"), 20, 1), spawn=(5, 1))
    assert len(play("!ai off; 200", on=on).events("enemy_died")) == 1
    played = play("!ai off; !spawn duellist 20 1; 300", on=level(FLOOR, *PRESSES["wall"], spawn=(5, 1)))
    assert max(row.boss.x for row in played.rows) < 22
    assert not played.events("hit")


def test_a_block_pushes_the_player_up_a_slope_without_harm():
    played = play("100", on=level(FLOOR, block(18, 1, 6, 0, height=6), ("solid", [(21, 1), (31, 1), (31, 4)])))
    assert (played.player.hp, played.player.x) == (10, pytest.approx(24.8, abs=0.05))
    assert played.player.y > 2


@pytest.mark.parametrize("x", [20.3, 20.5, 23])
@pytest.mark.parametrize("wall", ["terrain", "platform", "moving"])
@pytest.mark.parametrize("speed", [8.0, 60.0])
def test_no_shot_passes_or_reaches_through_a_thin_wall(x, wall, speed):
    solid = ("solid", x, 1, 0.05, 9) if wall == "terrain" else block(x + 0.025, 1, 0, -1, 0.05, 9, wall == "moving")
    on = level(FLOOR, solid, thing(EnemySpawn(kind="dummy"), x + 0.6, 1))
    played = play("1 spirit1; 70", on=on, values={f"{BLADE}.speed": speed, f"{BLADE}.size": 2.0})
    assert (len(played.events("shot_ended")), played.events("hit")) == (1, [])


def test_a_shot_stops_at_a_wall_that_is_drawn_while_it_flies():
    played = play("1 spirit1; 20", values={f"{BLADE}.speed": 4.0, f"{BLADE}.lifetime": 5.0})
    played.game.queue_content(new_game(level(FLOOR, ("solid", 24, 1, 1, 9)), {f"{BLADE}.lifetime": 5.0}).content)
    assert played.then("200").events("shot_ended")[0].x == pytest.approx(24, abs=0.1)


def test_a_ramp_is_dropped_through_and_walked_under_and_a_low_roof_stops_the_climb():
    ramp = ("one_way", [(22, 1), (34, 1), (34, 7)])
    assert play("60 right; 1 down jump; 40; 20 right", on=level(FLOOR, ramp)).player.y == 1
    roofed = play("200 right", on=level(FLOOR, ramp, ROOF))
    assert (roofed.player.y, roofed.player.grounded) == (pytest.approx(4.6, abs=0.1), True)


@settings(max_examples=25)
@given(
    st.lists(st.floats(0.05, 1), min_size=1, max_size=3), st.sampled_from([-1, 1]), st.randoms(use_true_random=False)
)
def test_any_gentle_slopes_can_be_walked_up_whether_solid_or_one_way(slopes, side, chance):
    x, y, parts = 50 + 2 * side, 1, []
    for slope in slopes:
        top = x + 3 * side, y + 3 * slope
        parts.append((chance.choice(["one_way", "solid"]), [(x, y), (top[0], y), top]))
        x, y = top
    ledge = (chance.choice(["one_way", "solid"]), min(x, x + 30 * side), y - 0.5, 30, 0.5)
    played = play(f"150 {'right' if side > 0 else 'left'}", on=level(FLOOR, *parts, ledge, spawn=(50, 1)))
    assert played.player.y == pytest.approx(y)
    assert all(row.player.grounded for row in played.rows)


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1, max_size=3),
    st.floats(0.5, 20),
    st.floats(-0.29, 0.29),
    st.booleans(),
)
def test_a_rider_on_the_join_of_two_blocks_keeps_their_place_on_any_route(route, speed, offset, one_way):
    blocks = [thing(Platform(speed=speed, one_way=one_way), x, 20, 2, 1, route=[(0, 0), *route]) for x in (49, 51)]
    played = play(on=level(FLOOR, *blocks, spawn=(50 + offset, 21)))
    for _ in range(120):
        played.then("1")
        left = played.game.context().space.platforms[0]
        assert (played.player.x - left.right, played.player.y) == pytest.approx((offset, left.top))


def random_room(chance):
    """A closed box of thin walls, 12 by 8, with slopes, thin posts, and blocks that pass through its walls."""
    walls = [
        ("solid", 14, 1, 0.1, 8),
        ("solid", 26, 1, 0.1, 8),
        ("solid", 14, 9, 12.1, 0.1),
        ("solid", 14, 0.9, 12.1, 0.1),
    ]
    for _ in range(3):
        x, y = (
            chance.choice([chance.uniform(14.1, 16), chance.uniform(22, 23)]),
            chance.choice([1, chance.uniform(1, 6)]),
        )
        slope = [(x, y), (x + 3, y), (x + chance.choice([0, 3]), y + chance.uniform(0.5, 4))]
        walls.append(chance.choice([("solid", slope), ("one_way", slope), ("solid", x, y, 0.05, 3)]))
    blocks = [
        block(chance.uniform(12, 28), chance.uniform(-2, 9), chance.uniform(-9, 9), chance.uniform(-6, 6),
              chance.uniform(0.1, 4), chance.uniform(0.1, 4), chance.choice([1, 4, 30]), one_way=chance.random() < 0.2)
        for _ in range(3)
    ]  # fmt: skip
    return level(*walls, *blocks, thing(EnemySpawn(kind="crawler"), 20.5, 1), thing(EnemySpawn(kind="dummy"), 21, 1))


@pytest.mark.parametrize("seed", range(30))
def test_in_a_random_room_no_actor_or_shot_enters_or_crosses_a_fixed_solid(seed):
    chance = random.Random(seed)
    game = new_game(room := random_room(chance), {"player.stats.max_hp": 9999})
    game.commands += [commands.SetCheat("infinite", True), commands.SetAbility("aerial_dash", True)]
    terrain, last = Space(terrain_of(room)), {}
    for intent in mashing(chance, 500):
        put_back = {event.actor for event in game.step(intent) if event.type == "hit" and event.attack == "crush"}
        state = game.state.room
        for actor in (state.player, *state.foes):
            left, bottom, right, top = actor.rect
            assert not terrain.solid_in(left + 3 * SKIN, bottom + 3 * SKIN, right - 3 * SKIN, top - 3 * SKIN)
            assert 14 < actor.x < 26 and 0.9 < actor.y < 9, (game.state.tick, actor)
        places = {shot.id: (shot.x, shot.y) for shot in state.world.entities_of(Shot)}
        assert all(14 < x < 26.1 and 0.9 < y < 9.1 for x, y in places.values())
        if not state.player.pattern_run:  # A blink may go round a post, up a slope.
            places[state.player.id] = state.player.x, state.player.middle
        for name in places.keys() & last.keys() - put_back:
            assert terrain.clear_between(*last[name], *places[name]), (game.state.tick, name)
        last = places


@pytest.mark.parametrize("seed", range(10))
def test_the_cache_of_resting_places_changes_nothing(seed):
    room = random_room(random.Random(seed))
    cached, afresh = new_game(room), new_game(room)
    intents = list(mashing(random.Random(seed), 150)) + [NO_INPUT] * 150
    for intent in intents:
        cached.step(intent)
    for intent in intents:
        terrain_of(room).resting_places.clear()
        afresh.step(intent)
    assert cached.hash() == afresh.hash()
