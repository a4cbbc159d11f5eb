"""Switches, gates, things that break, triggers and encounters."""

import pytest

from game.builtin.bounce_pad import BouncePad
from game.sim.objects.barriers import Breakable, CrumblingPlatform, Gate, Secret
from game.sim.objects.door import Door
from game.sim.objects.encounter import Encounter
from game.sim.objects.enemy_spawn import BossSpawn, EnemySpawn
from game.sim.objects.mechanisms import Switch, TriggerArea
from game.sim.objects.progression import Pickup
from game.sim.objects.story import Person
from tests.support import FLAT, FLOOR, level, play, shipped, thing

STRIKE = "1 attack; 40;"
GATE = thing(Gate(opens_when="lever"), 25.5, 1, 1, 12)


def with_switch(**settings):
    return level(FLOOR, GATE, thing(Switch(flag="lever", **settings), 21, 1, 1, 1.5))


@pytest.mark.parametrize(
    ("by", "works"),
    [("hit_or_use", [STRIKE, "1 interact;"]), ("hit", [STRIKE]), ("use", ["1 interact;"]), ("weight", ["9 right;"])],
)
def test_a_switch_is_worked_only_in_its_own_ways(by, works):
    for act in (STRIKE, "1 interact;", "9 right;"):
        assert play(f"5; {act} {1 + 30 * (by != 'weight')}", with_switch(by=by)).last.flags == ["lever"] * (
            act in works
        ), act


def test_a_timed_switch_holds_for_its_duration_and_a_toggle_turns_off():
    timed = play("5; 1 interact; 200", with_switch(duration=1.0))
    assert timed.count(lambda row: row.flags) == 60
    toggled = play(f"5; {STRIKE * 3}", with_switch(toggles=True))
    assert toggled.changes(lambda row: row.flags) == [[], ["lever"], [], ["lever"]]


def test_a_plate_comes_up_when_it_is_left():
    assert play("5; 9 right; 20; 30 left", with_switch(by="weight")).changes(lambda row: row.flags) == [
        [],
        ["lever"],
        [],
    ]


def test_a_lever_is_not_struck_through_its_gate():
    room = level(
        FLOOR, thing(Gate(opens_when="lever"), 20.75, 1, 0.5, 12), thing(Switch(flag="lever", by="hit"), 21.5, 1, 1, 2)
    )
    assert play(f"5; {STRIKE}", room).last.flags == []


def test_a_gate_waits_for_the_player_to_leave_before_it_closes():
    played = play("!flag lever on; 1; !teleport 25.5 1; 1; !flag lever off; 60", with_switch())
    assert (played.player.x, played.player.y, played.events("hit")) == (25.5, 1, [])
    assert played.then("30 right; 60 left").player.x > 26


def test_a_flag_lasts_for_the_visit_unless_it_is_saved():
    room = level(FLOOR, GATE, thing(Door(level="other"), 23, 1, 1, 3))
    script = "!flag lever on; !flag kept on; 60 right"
    played = play(script, room, levels={"other": FLAT}, files={"flags": {"kept": {}}})
    assert (played.last.level, played.last.flags) == ("other", ["kept"])


def is_broken_by(script, **settings):
    room = level(FLOOR, thing(Breakable(**settings), 21.5, 1, 1, 12))
    return play(f"5; {script} 40 right", room).player.x > 22


def test_a_breakable_asks_for_its_damage_its_form_and_its_move():
    assert [is_broken_by(STRIKE * count, hp=8) for count in (1, 2)] == [False, True]
    assert [is_broken_by(f"1 form{number}; 30; 1 attack; 70;", form="earth") for number in (1, 2)] == [False, True]
    assert not is_broken_by(STRIKE, move="attack2")
    assert is_broken_by("1 attack; 5;" * 6 + "40;", move="attack2")


@pytest.mark.parametrize("stays_broken", [True, False])
def test_a_broken_wall_may_come_back_with_the_room(stays_broken):
    room = level(FLOOR, thing(Breakable(stays_broken=stays_broken, actions="give geo amount=5"), 21.5, 1, 1, 12))
    played = play(f"5; {STRIKE} !hurt 99; 400; 40 right", room)
    assert (played.player.x > 22, played.player.geo) == (stays_broken, 5)


def test_a_secret_is_walked_through_and_is_then_gone():
    played = play("60 right", level(FLOOR, thing(Secret(), 23, 1, 2, 3)))
    assert played.player.x > 25 and len(played.events("object_vanished")) == 1


def test_a_crumbling_platform_holds_for_its_delay_and_comes_back():
    room = level(FLOOR, thing(CrumblingPlatform(delay=0.5, returns_after=2.0), 20, 5, 3, 0.5), spawn=(20, 5.5))
    played = play("200", room)
    assert played.count(lambda row: row.player.y == 5.5) == pytest.approx(30, abs=1)
    assert played.ticks_of("object_appeared")[0] - played.ticks_of("object_vanished")[0] == pytest.approx(120, abs=1)


def test_a_bounce_pad_throws_higher_than_a_jump():
    played = play("20 right; 60", level(FLOOR, thing(BouncePad(speed=30.0), 22, 1, 2, 0.25)))
    assert played.height > 2 * play("1; 60 jump").height


@pytest.mark.parametrize(("runs", "geo"), [("once", 1), ("each_visit", 2), ("always", 4)])
def test_how_often_a_trigger_runs(runs, geo):
    room = level(FLOOR, thing(TriggerArea(actions="give geo amount=1", runs=runs), 23, 1, 1, 3))
    there_and_back = "50 right; 50 left;"
    assert play(f"{there_and_back} !hurt 99; 400; {there_and_back}", room).player.geo == geo


def test_any_object_can_wait_for_a_condition():
    room = level(
        FLOOR,
        thing(Pickup(item="geo_cache", when="open"), 20, 1, 1, 1),
        thing(EnemySpawn(kind="dummy", when="open"), 30, 1),
    )
    played = play("10", room)
    assert (played.player.geo, played.last.enemies) == (0, [])
    assert played.then("!flag open on; 2").player.geo > 0 and len(played.last.enemies) == 1


AMBUSH = level(
    FLOOR,
    thing(Encounter(active_flag="fight", cleared_flag="won", pause=0.2), 24, 1, 2, 5),
    thing(EnemySpawn(kind="crawler", wave=1), 26, 1),
    thing(EnemySpawn(kind="crawler", wave=2), 26, 1),
    thing(EnemySpawn(kind="crawler", wave=2), 27, 1),
    thing(Door(level="other"), 10, 1, 1, 3),
)
ENTER = "!god on; !ai off; !teleport 24.5 1; 1 right; 30;"


def fight(played):
    while "fight" in played.last.flags:
        assert played.last.tick < 3000
        living = [enemy for enemy in played.last.enemies if enemy.hp > 0]
        played.then(f"!teleport {living[0].x - 1.2} 1; 1 attack; 12" if living else "5")
    return played


def test_an_encounter_shuts_the_doors_until_its_waves_are_dead():
    played = play("30", AMBUSH, levels={"other": FLAT})
    assert played.last.enemies == []
    assert played.then(f"{ENTER} !teleport 10 1; 5").last.level == "test"
    fight(played)
    assert [(event.kind, event.wave) for event in played.events("encounter")] == [
        *(("started", 0), ("wave", 1), ("wave", 2), ("cleared", 2))
    ]
    assert played.last.flags == ["won"] and played.then("!teleport 10 1; 5").last.level == "other"


def test_death_starts_an_encounter_again_until_it_has_been_won():
    played = play(f"{ENTER} !god off; !hurt 99; 400", AMBUSH, levels={"other": FLAT})
    assert (played.last.flags, played.last.enemies) == ([], [])
    assert len(played.then(ENTER).last.enemies) == 1
    fight(played).then(f"!god off; !hurt 99; 400; {ENTER}")
    assert (played.last.flags, played.last.enemies) == (["won"], [])


def test_a_rewind_into_an_encounter_plays_on_as_it_did():
    played = fight(play(ENTER, AMBUSH, levels={"other": FLAT}))
    end = played.last.tick
    played.then(f"!rewind {end - 40}; 1")
    assert played.last.flags == ["fight"] and len(played.last.enemies) == 1
    assert fight(played).last.flags == ["won"]


def test_a_broken_wall_keeps_its_flag_on_after_a_death():
    room = level(FLOOR, GATE, thing(Breakable(flag="lever"), 21.5, 1, 1, 12))
    assert play(f"5; {STRIKE} !hurt 99; 400", room).last.flags == ["lever"]


@pytest.mark.parametrize(
    ("room", "script", "flag"), [(AMBUSH, ENTER, "fight"), (with_switch(duration=60.0), f"5; {STRIKE}", "lever")]
)
def test_a_saved_flag_that_an_object_holds_for_a_while_does_not_outlast_a_death(room, script, flag):
    played = play(script, room, levels={"other": FLAT}, files={"flags": {flag: {}}})
    assert (played.last.flags, played.then("!god off; !hurt 99; 400").last.flags) == ([flag], [])


def talk(*actions):
    nodes = [{"id": "a", "lines": ["Hi."], "actions": list(actions)}]
    room = level(FLOOR, GATE, thing(Person(dialogue="odd"), 21, 1, 1, 1.5))
    return play("5; 1 interact; 90", room, files={"dialogue.odd": {"nodes": nodes}})


def test_a_conversation_runs_its_delayed_actions_and_may_start_itself():
    played = talk(
        {"action": "set_flag", "target": "lever", "delay": 0.5}, {"action": "start_dialogue", "target": "odd"}
    )
    assert (played.last.flags, played.last.dialogue.node) == (["lever"], "a")


def test_a_boss_that_appears_at_anothers_death_is_fought_before_either_is_beaten():
    first, second = thing(BossSpawn(kind="duellist"), 27, 1), thing(BossSpawn(kind="spider_guard", when="lever"), 12, 1)
    on_death = [{"action": "set_flag", "target": "lever"}, {"action": "spawn_enemy", "target": "crawler"}]
    played = play(
        "!god on; !ai off; 5", level(FLOOR, first, second), values={"bosses.duellist.boss.on_death": on_death}
    )
    for kinds, beaten in ((["spider_guard"], []), ([], ["duellist", "spider_guard"])):
        for boss in played.game.state.room.bosses:
            boss.hp = 0
        played.then("30")
        assert [boss.kind for boss in played.game.state.room.bosses if boss.hp > 0] == kinds
        assert (played.game.state.progress.bosses, len(played.last.enemies)) == (beaten, 1)


def test_a_follow_up_that_is_no_swing_comes_once():
    echo = {"id": "echo", "category": "spirit_skill", "opener": False, "pattern": {"clip": "idle", "active": 0.05}}
    moves = shipped().documents["weapons.sword"]["moves"]
    values = {"weapons.sword.moves": [moves[0] | {"follows": [{"id": "echo"}]}, *moves[3:], echo]}
    assert len(play(f"5; {STRIKE} 60", values=values).events("skill_cast")) == 1
