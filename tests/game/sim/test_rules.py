"""Rewards, the order of hits, a room's limits, and that left and right play alike."""

import random
from dataclasses import replace

import msgspec
import pytest

from game.loading.assembly import assemble
from game.schema.level import TerrainShape
from game.sim import commands
from game.sim.objects.door import Door
from game.sim.objects.enemy_spawn import EnemySpawn
from game.sim.objects.progression import SavePoint
from tests.game.sim.golem import FIST, STONE, golem, smash
from tests.support import FLOOR, level, mashing, new_game, play, shipped, thing


def test_dying_with_a_boss_keeps_its_geo():
    played = play("!ai off; !give hp -9; 1; !hurt 5; !hurt 9999 boss; 400", on="duellist")
    assert (played.player.geo, played.last.boss) == (shipped().bosses["duellist"].geo, None)


def test_geo_that_is_left_lying_goes_through_the_door_with_the_player():
    on = level(FLOOR, thing(Door(level="gym"), 18, 1, 1, 3))
    played = play("!spawn duellist 90 1; !hurt 9999 boss; 30 left", on=on)
    assert (played.last.level, played.player.geo) == ("gym", shipped().bosses["duellist"].geo)
    assert not played.events("geo_collected")


@pytest.mark.parametrize(("damage", "first"), [(1, "golem.touch"), (2, "golem.smash")])
def test_of_two_hits_on_one_tick_the_harder_lands_counting_multipliers(damage, first):
    """With might the fist does twice its damage, against the touch's 3."""
    played = golem(
        "1",
        effects=[{"id": "rage", "type": "buff", "status": "fervour"}, FIST],
        pattern={"blow": {"damage": damage}},
        values={
            "statuses.fervour": {"name": "Fervour", "kind": "might", "duration": 9.0, "strength": 2.0},
            "bosses.golem.boss.touch": {"damage": 3},
        },
    )
    played.then("!teleport 5 1; !fire golem.smash; 70; !fire golem.smash; 60; !teleport 21.5 1; 1")
    assert [hit.attack for hit in played.events("hit")] == [first]


def test_an_enemy_that_was_killed_stays_dead_through_a_door_and_is_back_after_a_death():
    on = level(FLOOR, thing(EnemySpawn(kind="crawler"), 50, 1), thing(Door(level="test"), 18, 1, 1, 3))
    played = play("1", on=on)
    played.game.state.room.enemies[0].hp = 0
    played.until(lambda row: any(event.type == "room_entered" for event in row.events), held="left")
    assert not played.last.enemies
    assert played.then("!hurt 99; 300").last.enemies


def test_of_two_hit_stops_on_one_tick_the_longer_holds():
    played = play("1")
    tick = played.game.context()
    tick.hit_stop(9)
    tick.hit_stop(3)
    assert sum(row.frozen for row in played.then("20").rows) == 9


@pytest.mark.parametrize(("x", "name"), [(19.8, "left"), (20.2, "right")])
def test_interact_uses_the_nearer_of_two_objects(x, name):
    shrines = [thing(SavePoint(), at, 1, 1, 2, name=side) for at, side in ((19.5, "left"), (20.5, "right"))]
    played = play(f"!teleport {x} 1; 1 interact; 60", on=level(FLOOR, *shrines))
    assert played.game.state.progress.home.name == name


HYDRA = {
    **{"name": "Hydra", "rig": "wisp", "hp": 4, "default_state": "attacking", "gait": {"gravity": 0.0}},
    "body": {"width": 0.7, "height": 0.7},
}


def summoner(kind):
    twin = {"id": "twin", "type": "summon", "enemy": kind, "limit": 2}
    pattern = {"clip": "dive", "windup": 0.0, "active": 0.0, "recovery": 0.0, "effects": [twin]}
    return HYDRA | {"attacks": [{"id": "split", "cooldown": 0.0, "pattern": pattern}]}


def test_an_enemy_that_summons_its_own_kind_stops_at_the_rooms_limit():
    played = play("!spawn hydra 50 9; 40", files={"enemies.hydra": summoner("hydra")}, values={"rules.limits.foes": 25})
    assert max(len(row.enemies) for row in played.rows) == 25
    assert len(played.then("!spawn crawler 9 1; !spawn duellist 9 1; 1").game.state.room.foes) == 26


def warnings(files=(), levels=()):
    content = shipped()
    _, problems = assemble(content.documents | dict(files), content.levels | dict(levels), content.registry, content)
    return [problem.message for problem in problems]


def test_check_warns_of_a_cycle_of_summons_and_of_a_level_past_the_limit():
    assert warnings({"enemies.a": summoner("b"), "enemies.b": summoner("crawler")}) == []
    cycle = warnings({"enemies.a": summoner("b"), "enemies.b": summoner("a"), "enemies.c": summoner("a")})
    assert [message.partition(",")[0] for message in cycle] == ["a summons b summons a", "b summons a summons b"]
    assert "only the first 1 appear" in warnings({"rules": shipped().documents["rules"] | {"limits": {"foes": 1}}})[0]


def test_past_the_limit_of_shots_the_oldest_makes_way():
    played = smash("62", effects=[STONE | {"count": 9, "spread": 1.0}], values={"rules.limits.shots": 4})
    world = played.game.state.room.world
    assert [shot.id for shot in world.entities] == list(range(world.last_id - 3, world.last_id + 1))


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_shots_angle_turns_it_upward_whichever_way_it_is_fired(side):
    played = play(f"1 {side} spirit1; 20", values={"forms.sky.spirit1.pattern.effects.blade.angle": 30.0})
    (shot,) = played.game.state.room.world.entities
    assert (shot.vy / abs(shot.vx), shot.vx > 0) == (pytest.approx(0.577, abs=0.001), side == "right")


COURSE = level(
    FLOOR,
    *[("solid", x, 1, 1, 30) for x in (38, 63)],
    ("solid", [(54, 1), (58, 1), (58, 3)]),
    ("one_way", 43, 4, 4, 0.2),
    ("hazard", 40, 1, 1, 0.5),
    spawn=(50, 1),
)
MIRRORED = replace(
    COURSE,
    shapes=tuple(TerrainShape(it.material, tuple((100 - x, y) for x, y in it.points)) for it in COURSE.shapes),
)


@pytest.mark.parametrize("foe", [*shipped().enemies, *shipped().bosses])
def test_mirrored_play_gives_the_mirrored_result(foe):
    games = {side: new_game(room, {"player.stats.max_hp": 99}) for side, room in ((1, COURSE), (-1, MIRRORED))}
    for side, game in games.items():
        game.state.room.player.facing = side
        game.commands += [commands.SetAbility(name, True) for name in ("double_jump", "aerial_dash")]
        game.commands += [commands.SetCheat("infinite", True), commands.Spawn(foe, 50 - 3.37 * side, 1)]
    for intent in mashing(random.Random(foe), 600):
        seen = []
        for side, game in games.items():
            events = game.step(msgspec.structs.replace(intent, x=intent.x * side))
            room = game.state.room
            actors = [room.player, *room.foes]
            places = [number for it in (*actors, *room.world.entities) for number in ((it.x - 50) * side, it.y)]
            seen.append(([event.type for event in events], [(it.hp, it.facing * side) for it in actors], places))
        (events, actors, places), mirrored = seen
        assert mirrored == (events, actors, pytest.approx(places, abs=1e-6)), game.state.tick
