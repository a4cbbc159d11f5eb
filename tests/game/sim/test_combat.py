import pytest
from pytest import approx

from game.sim.hits import active_hitboxes
from tests.support import FLOOR, level, play

DUMMY = "!spawn dummy 21.2 1;"
BITER = "!spawn crawler 21.5 1;"


def attacks(played):
    return [event.attack for event in played.events("swung")]


def first_hit(setup):
    """The tick on which the player is first hit, if they do nothing."""
    return play(setup).until(lambda row: row.player.hp < 10).last.tick


def parry_early_by(ticks, setup=BITER):
    return play(f"{setup} {first_hit(setup) - ticks - 1}; {ticks + 1} parry")


def test_the_combo_is_three_swings_of_one_one_and_two():
    hits = play(DUMMY + "1 attack; 3;" * 20).events("hit")
    assert [(hit.attack, hit.damage) for hit in hits[:3]] == [("attack1", 4), ("attack2", 4), ("attack3", 8)]


def test_hit_frames_are_the_clips_events_at_the_weapons_speed():
    played = play("1 attack", values={"forms.sky.weapon.speed": 1})
    live = [played.last.tick for _ in range(30) if active_hitboxes(played.then("1").game.context())]
    assert live == list(range(7, 17))


def test_a_swing_so_quick_that_its_frames_fall_in_one_tick_still_hits():
    values = {"forms.sky.weapon.speed": 10, "clips.player.clips.sky_attack1.events.close": 4}
    assert len(play(f"{DUMMY} 20 attack", values=values).events("hit")) == 1


def test_one_swing_hits_each_target_once():
    hits = play(f"{DUMMY} !spawn dummy 21.6 1; 40 attack").events("hit")
    assert sorted(hit.target for hit in hits) == [2, 3]


@pytest.mark.parametrize(("wait", "second"), [(29, "attack2"), (30, "attack1")])
def test_the_combo_window_runs_from_the_end_of_a_swing(wait, second):
    played = play("1 attack").until(lambda row: row.player.action is None)
    assert attacks(played.then(f"{wait}; 1 attack")) == ["attack1", second]


def test_a_press_early_in_a_swing_queues_the_next():
    assert attacks(play("1 attack; 1; 1 attack; 60")) == ["attack1", "attack2"]


def test_nothing_starts_for_a_while_after_the_third_swing_in_any_form():
    played = play("1 attack; 1; 1 attack; 20; 1 attack").until(lambda row: row.player.action is None)
    end = played.last.tick
    played.then("1 form2" + "; 1 attack; 1" * 12)
    assert played.ticks_of("swung")[3] - end == 18


def test_facing_is_locked_until_the_hit_frames_end():
    played = play("1 attack; 10 left")
    assert played.player.facing == 1
    assert (played.then("5 left").player.facing, played.player.action) == (-1, "attack")


@pytest.mark.parametrize(
    ("script", "attack"),
    [
        ("1 up attack", "up_attack"),
        ("1 stick=0,0.5 attack", "attack1"),
        ("1 down attack", "attack1"),
        ("5 jump; 1 attack", "air_attack"),
        ("5 jump; 1 down attack", "down_attack"),
    ],
)
def test_the_stick_and_the_ground_choose_the_attack(script, attack):
    assert attacks(play(script)) == [attack]


def test_a_downward_hit_bounces():
    played = play("!spawn dummy 20 1; !teleport 20 4.5; 1 down attack").until(lambda row: row.player.vy > 0, most=30)
    assert played.player.vy == 14


def test_an_interrupted_swing_leaves_no_hitbox():
    played = play("7 attack")
    assert active_hitboxes(played.game.context())
    assert not active_hitboxes(played.then(f"!hurt 1; {DUMMY} 40").game.context())
    assert [hit.target for hit in played.events("hit")] == ["player"]


@pytest.mark.parametrize(
    ("early", "kinds"), [(0, ["perfect"]), (5, ["perfect"]), (6, ["plain"]), (11, ["plain"]), (12, [])]
)
def test_a_parry_is_perfect_then_plain_then_shut(early, kinds):
    played = parry_early_by(early)
    assert [event.kind for event in played.events("parried")] == kinds
    assert (played.player.hp, played.player.soul) == ((10, 33) if kinds else (9, 0))


def test_a_missed_parry_says_by_how_much():
    (early,) = parry_early_by(14).events("refused")
    assert (early.why.reason, early.why.have) == ("early", 3)
    (late,) = play(f"{BITER} {first_hit(BITER)}; 8; 10 parry").events("refused")
    assert (late.why.reason, late.why.have) == ("late", 2)


def test_a_parry_does_not_cover_the_back():
    assert parry_early_by(2, "!spawn crawler 18.5 1;").refusals == [("parry", "behind")]


def test_a_missed_parry_costs_its_recovery_and_cancels_an_attack():
    played = play("3 attack; 40 parry")
    assert played.count(lambda row: row.player.state == "parry") == 12 + 15
    assert played.rows[3].player.action is None


def test_a_parry_frees_and_protects_at_once_and_the_next_attack_counters():
    played = parry_early_by(2)
    assert (played.player.state, played.player.invincible) == ("idle", True)
    assert [(hit.attack, hit.damage) for hit in played.then("30 attack").events("hit")] == [("parry_counter", 12)]


def test_the_counter_lapses():
    assert attacks(parry_early_by(2).then("!ai off; 45; 1 attack")) == ["attack1"]


def test_hit_stop_freezes_the_world_and_keeps_a_press_made_in_it():
    played = play("!hurt 1; 1; 1 form2; 10", values={"rules.hit_stop.taken": 0.15})
    assert [row.frozen for row in played.rows] == [True] * 9 + [False] * 3
    assert played.rows[8].player.x == 20
    assert played.ticks_of("form_switched") == [10]


def test_hit_stop_pauses_a_buffer():
    values = {"rules.hit_stop.taken": 1.0, "player.combat.hurt.duration": 0.05}
    assert attacks(play("!hurt 1; 1 attack; 70", values=values)) == ["air_attack"]


def test_a_hit_knocks_back_and_protects_for_a_while():
    played = play("!hurt 2; 40; !hurt 2; 100")
    assert (played.player.hp, played.player.soul) == (8, 0) and played.player.x < 19
    assert played.count(lambda row: row.player.state == "hurt") == approx(18, abs=1)
    assert played.count(lambda row: row.player.invincible) == approx(72, abs=1)


def test_a_short_invincibility_does_not_cut_a_longer_one():
    values = {"player.combat.hurt.invincible": 5.0, "player.combat.parry.window": 3.0}
    played = play(f"!hurt 1; 40; !teleport 20 1; {BITER} 1 parry", values=values).until(lambda row: row.player.soul)
    assert played.then("!ai off; 60").player.invincible


def test_a_hit_once_dodged_stays_dodged_for_that_dash():
    values = {"enemies.dummy.touch": {"damage": 1}, "enemies.dummy.body.width": 6, "player.movement.dash.speed": 5}
    played = play("1 dash; !spawn dummy 21 1; 10", values=values)
    assert (played.player.hp, played.player.invincible, len(played.events("dodged"))) == (10, False, 1)
    assert played.then("1").player.hp == 9


@pytest.mark.parametrize(("scale", "damage"), [(0.1, 1), (0.7, 2), (1.3, 4)])
def test_damage_is_rounded_once_and_is_at_least_one(scale, damage):
    assert play("!hurt 3; 1", values={"rules.difficulty.damage": scale}).player.hp == 10 - damage


def test_two_who_strike_on_one_tick_both_land():
    swung = play(f"!ai off; {BITER} 30 attack").ticks_of("hit")[0]
    played = play(f"{BITER} {first_hit(BITER) - swung}; {swung} attack")
    assert {hit.target for hit in played.events("hit")} == {"player", 2}


def test_god_mode_takes_no_damage_and_survives_water():
    played = play("!god on; !hurt 5; 200 right", on=level(FLOOR, ("water", 23, 1, 9, 4)))
    assert (played.player.hp, played.events("hit")) == (10, [])
