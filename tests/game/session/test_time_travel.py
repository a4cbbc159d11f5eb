"""Going back and forth in time changes nothing about what happens."""

import gc
import random

import pytest

from game.loading.assembly import ContentPatch
from game.session import snapshots
from game.session.game import Game
from game.sim.objects.door import Door
from tests.support import FLOOR, level, mashing, new_game, play, shipped, thing

FIGHT = "20 right; 1 attack; 15 jump; 1 dash; 20 left; 1 parry; 10;" * 2


@pytest.mark.parametrize("boss", shipped().bosses)
def test_a_boss_goes_on_the_same_from_a_state_restored_on_every_tick(boss):
    straight, restored = (play("!god on; 1", on=boss).game for _ in range(2))
    for intent in mashing(random.Random(7), 700):
        restored = Game(restored.content, snapshots.load(restored.snapshot(), shipped()))
        restored.explain = True
        assert restored.step(intent) == straight.step(intent)
    assert restored.snapshot() == straight.snapshot()
    assert sum(mark.label.startswith(f"{boss}.") for mark in straight.log.marks if mark.kind == "skill") >= 2


def test_a_seek_in_any_order_gives_what_playing_there_gave():
    played = play(f"{FIGHT} !set player.movement.jump.speed 19; {FIGHT} !level gym; !hurt 99; 200", on="duellist")
    for row in random.Random(0).sample(played.rows, 40):
        played.game.seek(row.tick)
        assert played.game.hash() == row.hash


def through_a_door(played):
    played.until(lambda row: row.level == "beyond", "right").then("30 right")


def to_a_death(played):
    played.then("!hurt 99").until(lambda row: row.player.hp > 0)
    assert played.events("player_died")


def by_a_command(played):
    played.then("!level spider_guard; 200 right")


@pytest.mark.parametrize("detour", [through_a_door, to_a_death, by_a_command])
def test_a_rewind_across_a_change_of_room_or_a_death_leaves_no_trace(detour):
    rooms = {"on": level(FLOOR, thing(Door(level="beyond"), 30, 1, 1, 3)), "levels": {"beyond": level(FLOOR)}}
    start = "!spawn crawler 12 1; !give geo 9; 70"
    straight, played = play(f"{start}; {FIGHT}", **rooms), play(start, **rooms)
    detour(played)
    played.then(f"!rewind {played.last.tick - 70}; {FIGHT}")
    assert played.game.snapshot() == straight.game.snapshot()
    assert played.game.log.marks == straight.game.log.marks


def test_a_rewind_across_a_reload_shows_the_old_content_and_goes_on_under_the_new():
    """The reload changes a number, redraws the level and removes a kind of enemy that is in the room."""
    walled = level(FLOOR, ("solid", 23, 1, 1, 20))
    kinds = {"enemies.spare": shipped().documents["enemies.crawler"]}
    today = new_game(walled, values={"player.movement.jump.speed": 9}).content
    straight, played = (play("!spawn spare 12 1; 70", files=kinds) for _ in range(2))
    straight.game.queue_content(today)
    straight.then(FIGHT)
    played.then("50 jump").game.queue_content(today)
    assert not played.then("50 right").last.enemies
    played.game.seek(100)
    assert (played.game.hash(), played.game.content.movement.jump.speed) == (played.rows[99].hash, 16)
    played.then(f"!rewind 30; {FIGHT}")
    assert played.game.snapshot() == straight.game.snapshot()
    assert list(played.game.log.patches) == [71]
    assert ContentPatch.between(played.game.log.content_at(71), today) == ContentPatch()


def test_the_run_up_to_a_tick_gives_its_events_and_leaves_the_game_as_it_was():
    played = play(FIGHT, on="spider_guard")
    game = played.game
    game.seek(100)
    assert [game.hash() for _ in game.replay_recent(50)] == [row.hash for row in played.rows[50:100]]
    assert (game.hash(), game.log.end) == (played.rows[99].hash, len(played.rows))


def test_a_log_and_its_former_self_each_go_on_with_their_own_input():
    game, dice = play("20 right").game, random.Random(3)
    game.rewind(10)
    played = {log: [log.intent_of(tick + 1) for tick in range(log.end)] for log in (game.log, game.former_log)}
    for log in [*played] * 3:
        game.seek(log.end, log)
        for intent in mashing(dice, 30):
            game.step(intent)
            played[log].append(intent)
    for log, intents in played.items():
        assert [log.intent_of(tick + 1) for tick in range(log.end)] == intents


def test_a_rewind_gives_the_collector_little_to_look_through_however_long_the_play():
    game = new_game()
    for intent in mashing(random.Random(1), 3000):
        game.step(intent)
    gc.freeze()
    try:
        game.rewind(10)
        assert len(gc.get_referents(*gc.get_objects())) < 1000
    finally:
        gc.unfreeze()
