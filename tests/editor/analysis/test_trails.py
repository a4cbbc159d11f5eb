"""A trail is what playing would give, and its words say what changed."""

import random

import pytest

from editor.analysis import trails as module
from editor.analysis.trail_diff import compare_trails
from editor.analysis.trails import IMMEDIATE_TICKS, Trail, TrailPoint, Trails
from game.loading.assembly import with_settings
from game.session import snapshots
from game.sim.commands import LoadLevel
from tests.support import level, mashing, new_game, play

GRAVITY = "player.movement.jump.gravity"
GAP = level(("solid", 0, 0, 100, 1), ("solid", 10, 1, 12, 9), ("solid", 29, 1, 30, 9), spawn=(20, 10))


def complete_trail(log, since, under=None):
    trail = Trail(log, since, log.end, under)
    trail.extend(log.end)
    return trail


def differences(played, values, since=0):
    log = played.game.log
    today = with_settings(played.game.content, values)
    return [
        difference.words for difference in compare_trails(complete_trail(log, since), complete_trail(log, since, today))
    ]


@pytest.mark.parametrize("room", ["gym", "spider_guard", "duellist"])
def test_a_trail_equals_really_playing_with_that_tuning(room):
    """The original has an edit and a change of room of its own, after the cursor."""
    intents = list(mashing(random.Random(3), 400))
    values = {GRAVITY: 21, "player.movement.run.run_speed": 11}
    first = new_game(room)
    second = new_game(room)
    today = with_settings(first.content, values)
    points = []
    events = []
    for tick, intent in enumerate(intents, 1):
        if tick == 200:
            first.queue_content(with_settings(first.content, {GRAVITY: 50}))
        if tick == 101:
            second.queue_content(today)
        for game in (first, second):
            game.explain = True
            game.commands += [LoadLevel("lantern_witch")] * (tick == 300)
            game.step(intent)
        points.append(TrailPoint.of(second.state))
        events += [(tick, event) for event in second.events if tick > 100]
    ghost = complete_trail(first.log, 100, today)
    original = complete_trail(first.log, 100)
    assert (ghost.points, ghost.events, snapshots.save(ghost.state)) == (points[99:], events, second.snapshot())
    assert snapshots.save(original.state) == first.snapshot()
    assert ghost.points != original.points


def test_it_says_how_much_further_a_jump_lands():
    script = "5; 60 left jump; 40 left"
    then, now = (play(script, values={GRAVITY: gravity}) for gravity in (32, 28))
    (old,) = then.events("landed")
    (new,) = now.events("landed")
    delay = now.ticks_of("landed")[0] - then.ticks_of("landed")[0]
    assert differences(then, {GRAVITY: 28})[:2] == [
        f"rises {now.height - then.height:.1f} higher",
        f"lands {old.x - new.x:.1f} further, {delay} ticks later",
    ]
    assert f"lands {old.x - new.x:.1f} shorter, {delay} ticks sooner" in differences(now, {GRAVITY: 32})


def test_a_missed_jump_bends_until_it_lands():
    missed = play("15 right; 80 right jump; 90", on=GAP, values={GRAVITY: 32})
    assert missed.player.y < 10
    assert "now lands" in differences(missed, {GRAVITY: 18})
    assert (
        complete_trail(missed.game.log, 0, with_settings(missed.game.content, {GRAVITY: 18})).points[-1].player[1] >= 10
    )


def test_a_jump_that_is_lost_comes_with_the_reason():
    played = play(on=GAP).until(lambda row: not row.player.grounded, "right").then("4 right; 30 right jump")
    assert differences(played, {"player.movement.jump.coyote": 0.05})[0].startswith(
        "the jump no longer happens: Jump came 2 ticks after coyote time ended"
    )


def test_it_says_by_how_many_ticks_a_parry_now_misses():
    window = "player.combat.parry.window"
    start = "!spawn crawler 22 1; 1 right"
    hit_tick = play(start).until(lambda row: row.player.hp < 10).last.tick
    played = play(f"{start}; {hit_tick - 9}; 1 parry; 40", values={window: 12 / 60})
    assert played.ticks_of("parried") == [hit_tick]
    found = differences(played, {window: 6 / 60, "player.combat.parry.perfect": 0.05})
    assert "the parry now misses by 2 ticks (too early)" in found
    assert any(difference.endswith("now hurts the player") for difference in found)


def test_a_change_that_cannot_be_seen_is_still_named_and_one_that_does_nothing_is_not():
    played = play("1 attack; 3 dash; 2")
    assert differences(played, {GRAVITY: 32, "player.movement.jump.speed": 3}) == []
    played = play("!hurt 1; 60")
    (found,) = differences(played, {"player.combat.hurt.invincible": 3})
    assert found.startswith("looks the same, but room.player.invincible_until ends as")


def test_a_long_trail_is_spread_over_frames_and_only_what_changed_is_run_again(monkeypatch):
    monkeypatch.setattr(module, "FRAME_BUDGET", 0.0)
    monkeypatch.setattr(module, "IMMEDIATE_BUDGET", 1e9)
    game = play("600 jump").game
    trails = Trails()
    trails.aim(game.log, 10, 600, {"": game.content})
    assert not trails.ghosts
    original = trails.original
    today = with_settings(game.content, {GRAVITY: 9})
    trails.aim(game.log, 10, 600, {"": today})
    trails.work()
    assert [trail.reached for trail in trails] == [10 + IMMEDIATE_TICKS] * 2
    ghost = trails.ghosts[""]
    monkeypatch.setattr(module, "FRAME_BUDGET", 1e9)
    trails.aim(game.log, 10, 600, {"": today})
    trails.work()
    assert (list(trails), trails.are_complete) == ([original, ghost], True)
