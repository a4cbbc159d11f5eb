import pytest

from game.sim.objects.door import Door
from game.sim.objects.enemy_spawn import EnemySpawn
from game.sim.objects.progression import Pickup, SavePoint
from tests.support import FLOOR, level, play, thing

READY = "!give soul 100; !give hp -5;"
SHRINE = level(FLOOR, thing(SavePoint(), 20, 1, 1, 2))
BUTTONS = {"attack": "attack", "soul_skill": "soul", "spirit_skill": "spirit1"}
BUTTONS |= {name: name for name in ("parry", "dash", "spring", "interact")}
GIVES_WAY_TO = {
    "dash": [],
    "soul_skill": ["dash"],
    "spirit_skill": ["dash"],
    "parry": [],
    "attack": ["soul_skill", "spirit_skill", "parry", "dash"],
    "spring": ["parry", "dash"],
    "interact": ["attack", "soul_skill", "spirit_skill", "parry", "dash", "spring"],
}


def doing(played):
    return played.player.action or played.player.state


@pytest.mark.parametrize("old", GIVES_WAY_TO)
def test_who_interrupts_whom(old):
    tried = {new: play(f"{READY} 1 {BUTTONS[old]}; 1 {BUTTONS[new]}", on=SHRINE) for new in BUTTONS if new != old}
    assert [new for new, played in tried.items() if doing(played) == new] == GIVES_WAY_TO[old]


def test_the_table_is_data():
    assert doing(play("1 dash; 1 parry", values={"player.states.dash.interrupted_by": ["parry"]})) == "parry"


def test_the_free_states_change_under_an_action():
    slots = play("1 attack; 3 right; 3 jump").changes(lambda row: (row.player.state, row.player.action))
    assert slots == [("idle", "attack"), ("run", "attack"), ("air", "attack")]


def test_a_press_is_kept_until_its_action_can_start():
    assert play("7 dash; 1 attack; 10").ticks_of("swung") == [12]
    assert not play("4 dash; 1 attack; 10").ticks_of("swung")


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("1 dash; 1 spring", "priority"),
        ("1 soul", "cost"),
        ("!lock parry; 9 parry", "locked"),
        ("3 jump; 1 spring", "not_grounded"),
        ("1 spring", "full_hp"),
        ("1 interact", "nothing_near"),
        ("!give springs -9; 1 spring", "no_charge"),
    ],
)
def test_a_refusal_carries_its_reason(script, reason):
    assert [why for _, why in play(script).refusals] == [reason]


@pytest.mark.parametrize("state", ["dead", "hurt", "plunge", *BUTTONS])
def test_force_skips_the_questions(state):
    assert doing(play(f"!lock parry; !teleport 20 9; !force {state}; 1")) == state


def test_death_ignores_input_and_returns_the_player_without_springs():
    played = play("!give soul 50; !give springs -2; !give spirit -50; !teleport 30 1; !hurt 99; 60 right jump attack")
    assert (played.player.state, played.player.soul, played.events("jumped")) == ("dead", 0, [])
    (died,) = played.then("60").ticks_of("player_died")
    assert played.count(lambda row: row.tick <= died) == 72
    player = played.player
    assert (player.x, player.hp, player.spirit, player.springs) == (20, 10, 100, 1)


def test_soul_comes_from_melee_hits_alone():
    assert play("!spawn dummy 21.2 1; 30 attack").player.soul == 10
    assert play("!ai off; !spawn spider_guard 22.5 1; 30 attack").player.soul == 5
    shot = play("!spawn dummy 24 1; 40 spirit1")
    assert shot.events("hit") and shot.player.soul == 0


def test_spirit_comes_back_by_itself():
    assert play("!give spirit -100; 60").player.spirit == pytest.approx(5)


def test_giving_stays_within_the_limits():
    player = play("!give hp 99; !give soul 999; !give springs 9; !give geo -4; 1").player
    assert (player.hp, player.soul, player.springs, player.geo) == (10, 100, 3, 0)


def test_a_spring_is_paid_on_entry_and_heals_at_the_end_of_its_wind_up():
    played = play("!give hp -5; 70 spring")
    assert played.rows[0].player.springs == 2
    assert (played.ticks_of("healed"), played.player.hp) == ([37], 8)
    assert played.count(lambda row: row.player.state == "spring") == 54


def test_an_interrupted_spring_is_lost():
    player = play("!give hp -5; 20 spring; 60 dash").player
    assert (player.hp, player.springs) == (5, 2)


@pytest.mark.parametrize(("kind", "points"), [("crawler", 1), ("warden", 3)])
def test_kills_give_points_and_geo(kind, points):
    played = play(f"!ai off; !spawn {kind} 21.5 1; !teleport 20 3; !set forms.sky.weapon.damage 99; 90 down dash")
    assert played.player.kill_points == points and played.player.geo > 0


def test_ten_kill_points_earn_a_spring_and_go_back_to_zero():
    player = play("!give springs -3; !give kill_points 8; !spawn spider_guard 50 1; !hurt 9999 boss; 2").player
    assert (player.springs, player.kill_points) == (1, 0)


def test_a_save_point_refills_brings_enemies_back_and_is_where_death_returns_to():
    room = level(FLOOR, thing(SavePoint(), 30, 1, 1, 2), thing(EnemySpawn(kind="crawler"), 21.5, 1))
    played = play("!ai off; !set forms.sky.weapon.damage 99; 1 attack; 90", on=room)
    assert not played.last.enemies
    player = played.then("!give hp -5; !give springs -3; !give spirit -99; !teleport 30 1; 30 interact").player
    assert (player.hp, player.springs, player.spirit, len(played.last.enemies)) == (10, 3, 100, 1)
    assert played.then("!teleport 10 1; !hurt 99; 100").player.x == 30


def test_a_pickup_is_taken_once_and_outlasts_death():
    room = level(FLOOR, thing(Pickup(item="hp_container"), 22, 1, 1, 1), thing(Pickup(item="double_jump"), 23, 1, 1, 1))
    played = play("40 right; !hurt 99; 100; 40 right; 5 jump; 1; 1 jump", on=room)
    assert (len(played.events("picked_up")), played.player.hp, len(played.events("jumped"))) == (2, 12, 2)


def test_a_priced_pickup_is_bought_with_interact():
    stall = level(FLOOR, thing(Pickup(item="spring_container", price=30), 20, 1, 1, 1))
    played = play("!give geo 20; 1 interact; 1", on=stall)
    assert played.refusals == [("interact", "cost")]
    player = played.then("!give geo 15; 30 interact").player
    assert (player.geo, player.springs) == (5, 4)


def test_a_door_leads_on_with_the_wounds_and_is_shut_while_a_boss_lives():
    here = level(FLOOR, thing(Door(level="there", door="west"), 23, 1, 1, 3, name="east"))
    there = level(FLOOR, thing(Door(level="test", door="east"), 5, 1, 1, 3, name="west"))
    played = play("!give hp -3; 60 right", on=here, levels={"there": there})
    assert (played.changes(lambda row: row.level), played.player.hp) == (["test", "there"], 7)
    assert play("!ai off; !spawn spider_guard 60 1; 60 right", on=here, levels={"there": there}).last.level == "test"


def test_infinite_pays_nothing():
    player = play("!infinite on; !give hp -5; 60 soul; 60 spirit1; 1 spring").player
    assert (player.state, player.springs, player.spirit) == ("spring", 3, 100)
