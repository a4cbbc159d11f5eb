"""Doors in walls, floors and ceilings, and where a hazard puts the player back."""

import pytest

from game.sim.objects.arena import Platform
from game.sim.objects.door import Door
from tests.support import FLOOR, level, new_game, play, thing

SPIKES = ("hazard", 0, 0, 100, 1)
CELLAR = level(
    ("solid", 0, 0, 100, 55),
    *[("solid", x, 58, 18.5, 2) for x in (0, 21.5)],
    thing(Door(level="attic", door="hole"), 20, 59, 3, 1, name="hole"),
    spawn=(20, 55),
)


def attic(depth, *more):
    """A floor this thick with a hole in it, and a door at the bottom of the hole."""
    door = thing(Door(level="test", door="hole"), 20, 1, 3, 1, name="hole")
    return {"attic": level(*[("solid", x, 0, 18.5, 1 + depth) for x in (0, 21.5)], door, *more, spawn=(10, 1 + depth))}


@pytest.mark.parametrize("levels", [attic(1), attic(6), attic(3, FLOOR)], ids=["thin", "deep", "pit"])
class TestAFloorDoor:
    def test_throws_the_player_up_far_enough_to_land_beside_it(self, levels):
        played = play(on=CELLAR, levels=levels).until(lambda row: row.level == "attic", "jump").then("90 right")
        assert (played.last.level, played.player.grounded, played.player.hp) == ("attic", True, 10)
        assert played.player.x > 21.5

    def test_takes_a_player_who_drops_back_to_the_room_below(self, levels):
        played = play("20 jump; 270", on=CELLAR, levels=levels)
        assert played.changes(lambda row: row.level) == ["test", "attic", "test"]
        assert (played.player.y, played.player.hp) == (55, 10)


def test_a_roof_over_a_floor_door_drops_the_player_back_through_it():
    played = play("20 jump; 270", on=CELLAR, levels=attic(3, ("solid", 18, 2.8, 4, 1)))
    assert (played.changes(lambda row: row.level), played.player.hp) == (["test", "attic", "test"], 10)


def test_two_doors_in_left_walls_take_the_player_back_only_on_a_new_push():
    def room(other):
        return level(FLOOR, ("solid", 15, 1, 1, 9), thing(Door(level=other, door="west"), 16.5, 1, 1, 3, name="west"))

    played = play("200 left", on=room("beach"), levels={"beach": room("test")})
    assert played.changes(lambda row: row.level) == ["test", "beach"]
    assert played.then("5; 60 left").changes(lambda row: row.level) == ["test", "beach", "test"]


def test_a_door_keeps_hp_and_spirit_as_they_were():
    on = level(FLOOR, thing(Door(level="gym"), 22, 1, 1, 3))
    played = play("!give hp -4; !give spirit -60", on=on).until(lambda row: row.level == "gym", "right")
    assert played.player.hp == 6
    assert played.player.spirit == pytest.approx(played.rows[-2].player.spirit, abs=1)


def test_a_player_who_starts_on_a_lift_over_spikes_is_put_back_on_the_lift():
    lift = thing(Platform(speed=2), 20, 5, 3, 1, route=[(0, 0), (30, 0)])
    played = play("30 left; 400", on=level(SPIKES, lift, spawn=(20, 6)))
    assert (played.player.hp, played.player.y) == (9, 6)


def test_a_player_who_starts_over_spikes_is_put_on_ground_in_sight_and_not_behind_a_wall():
    on = level(SPIKES, ("solid", 17, 0, 1, 60), ("solid", 13, 0, 4, 5), ("solid", 30, 0, 5, 5), spawn=(20, 5))
    played = play("400", on=on)
    assert (played.player.hp, played.player.y) == (9, 5)
    assert 30 < played.player.x < 35


def test_safe_ground_that_an_edit_has_removed_is_not_used():
    played = play("10 right")
    played.game.queue_content(new_game(level(("solid", 30, 0, 9, 1), spawn=(32, 1))).content)
    assert (played.then("400").player.hp, played.player.y) == (9, 1)


def test_a_hazard_never_puts_the_player_back_in_a_door():
    door = thing(Door(level="gym"), 20, 1, 1, 3)
    played = play("1; !teleport 50 3; 200", on=level(FLOOR, door, ("hazard", 45, 1, 10, 1)))
    assert (played.last.level, played.player.hp) == ("test", 9)
