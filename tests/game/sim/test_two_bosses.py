"""Bosses in one room keep apart what each has made."""

import pytest

from game.sim.commands import SetBoss, Spawn
from game.sim.objects.door import Door
from tests.game.sim.golem import FIST, MITE, STONE, counter, golem, window
from tests.support import FLOOR, level, play, thing

FLARE = {"id": "flare", "action": "spawn_hazard_area", "target": "pit"}


def pair(**options):
    """The arena's golem at x = 23, and another at x = 12 on the player's other side."""
    played = golem("1", **options)
    played.game.send(Spawn("golem", 12, 1, alongside=True))
    return played.then("1")


def test_the_trace_lists_each_boss_and_a_plain_spawn_replaces_them():
    played = pair()
    assert [boss.x for boss in played.last.bosses] == [23, 12]
    assert played.last.boss.x == 23
    assert [boss.x for boss in played.then("!spawn golem 40 1; 1").last.bosses] == [40]


def test_a_boss_that_dies_takes_back_only_its_own_shots_summons_and_arena_events():
    played = pair(effects=[STONE | {"speed": 0.1}, MITE], arena_events=[FLARE]).then("!god on; !fire golem.smash; 70")
    room = played.game.state.room
    first, second = room.bosses
    played.game.send(SetBoss(hp=0, actor=first.id))
    played.then("2")
    assert [entity.source.owner for entity in room.world.entities] == [second.id]
    assert [event.source.owner for event in room.world.actions] == [second.id]
    assert [enemy.summoned_by.owner for enemy in room.enemies if enemy.hp] == [second.id]


def test_a_parry_counters_only_the_boss_that_it_stopped():
    options = {"tags": ["parryable"], "counters": [counter("parry")], "windows": [window("parried")]}
    played = pair(effects=[FIST], **options).then("!fire golem.smash; 57; 20 parry")
    assert [boss.vulnerable for boss in played.last.bosses] == [True, False]


@pytest.mark.parametrize(("killed", "room"), [(1, "test"), (2, "gym")])
def test_doors_open_when_the_last_boss_is_dead(killed, room):
    played = play("!ai off; 1", on=level(FLOOR, thing(Door(level="gym"), 18, 1, 1, 3)))
    played.game.commands += [Spawn("duellist", 60, 1), Spawn("spider_guard", 70, 1, alongside=True)]
    played.then("1")
    played.game.commands += [SetBoss(hp=0, actor=boss.id) for boss in played.game.state.room.bosses[:killed]]
    assert played.then("30 left").last.level == room
