"""Bosses as level objects: pairs, parts, flight and solid bodies."""

import pytest

from game.sim.objects.enemy_spawn import BossSpawn
from tests.game.sim.golem import BOSS, endings, golem, smash, started
from tests.support import FLOOR, level, play, thing

PAIR = level(FLOOR, thing(BossSpawn(kind="duellist"), 27, 1), thing(BossSpawn(kind="lantern_witch"), 12, 1))
HEAD = {"id": "head", "box": {"x": 1.9, "y": 1, "width": 0.8, "height": 1}, "hp": 8}


def both(**settings):
    return {
        f"bosses.{boss}.boss.{key}": value for boss in ("duellist", "lantern_witch") for key, value in settings.items()
    }


def kill(played, index):
    actor = played.game.state.room.bosses[index].id
    return played.then(f'!send {{"type":"SetBoss","hp":0,"actor":{actor}}}; 2')


def test_a_pair_can_take_turns():
    overlapping = lambda played: played.count(lambda row: all(boss.skill for boss in row.bosses))  # noqa: E731
    assert overlapping(play("!god on; 1200", on=PAIR)) > 0
    turns = play("!god on; 1200", on=PAIR, values=both(takes_turns=True))
    assert overlapping(turns) == 0
    assert {event.skill.split(".")[0] for event in turns.events("skill_started")} == {"duellist", "lantern_witch"}


def test_a_pair_can_share_hp_and_then_dies_together():
    values = both(shares_hp=True, hp=100) | {"forms.sky.weapon.damage": 10}
    played = play("!ai off; !teleport 25.5 1; 1 attack; 20", on=PAIR, values=values)
    assert [boss.hp for boss in played.last.bosses] == [90, 90]
    assert len(played.then("!set weapons.sword.damage 90; 20; 1 attack; 20").events("boss_died")) == 2


def test_one_boss_reacts_to_the_others_death_and_they_are_beaten_together():
    grief = {
        "id": "grief",
        "when": "not alive(lantern_witch)",
        "actions": [{"action": "fire_skill", "target": "duellist.whirl"}],
    }
    played = play("!god on; 5", on=PAIR, values={"bosses.duellist.boss.triggers": [grief]})
    assert kill(played, 1).then("5").last.boss.skill == "duellist.whirl"
    assert played.game.state.progress.bosses == []
    assert kill(played.then("400"), 0).game.state.progress.bosses == ["duellist", "lantern_witch"]
    assert len(played.then("!restart; 1").last.bosses) == 2


def test_a_part_has_its_own_hurtbox_and_hp():
    def strike(part):
        files = {"boss": BOSS | {"parts": [HEAD | part]}}
        return golem("!teleport 19 1;" + "1 attack; 60;" * 3, files=files)

    played = strike({})
    assert (played.last.boss.hp, played.last.boss.broken_parts, len(played.events("hit"))) == (992, ["head"], 2)
    assert strike({"hurts_boss": False}).last.boss.hp == 1000
    assert strike({"multiplier": 2, "actions": [{"action": "set_flag", "target": "bald"}]}).last.flags == ["bald"]


def test_breaking_a_part_takes_its_skill_away_even_in_mid_use():
    files = {"boss": BOSS | {"parts": [HEAD | {"hp": 1}]}}
    played = golem("!teleport 19 1; 20; 1 attack; 600", files=files, ai=True, when="not broken(head)")
    assert (started(played), endings(played)) == (["smash"], ["interrupted"])


RISE = {"id": "rise", "type": "move", "rise": 6}


def test_a_flier_keeps_its_height_and_drops_when_staggered_or_dead():
    files = {"boss": BOSS | {"flight": {"height": 4}, "poise": "none"}}
    played = golem("60; !fire golem.smash; 250", files=files, effects=[RISE], pattern={"active": 1})
    heights = [round(row.boss.y, 6) for row in played.rows]
    assert (heights[59], max(heights), heights[-1]) == (5, 11, 5)
    assert played.then("!hurt 9999 boss; 60").last.boss.y == 1


def test_an_interrupted_skill_does_not_strand_a_weightless_boss():
    played = smash("90; !phase 1; 90", files={"boss": BOSS | {"gravity": 0}}, effects=[RISE], pattern={"active": 1})
    assert max(row.boss.y for row in played.rows) > 3 and played.last.boss.y == pytest.approx(1)


def test_a_solid_boss_stops_the_player_and_can_be_stood_on():
    solid = {"boss": BOSS | {"solid": True}}
    assert golem("60 right").player.x > 25
    assert golem("60 right", files=solid).player.x == pytest.approx(21.5 - golem("1").game.state.room.player.width / 2)
    on_top = golem("!teleport 23 8; 60", files=solid)
    assert (on_top.player.y, on_top.player.grounded) == (4, True)
    assert on_top.then("!hurt 9999 boss; 60").player.y == 1
    assert golem("60 right", files={"boss": solid["boss"] | {"touch": {"damage": 1}}}).player.hp < 10
