"""What every shipped boss promises: true tags, openings, answers to where the player is, and a last spectacle."""

import pytest

from game.builtin.projectile import Projectile
from game.builtin.support import Summon
from game.schema.content_keys import attack_id, boss_file
from tests.support import play, shipped

BOSSES = shipped().bosses
SKILLS = {attack_id(boss, name): skill for boss in BOSSES for name, skill in BOSSES[boss].skills.items()}
SPECTACLES = ["spider_guard.cave_in", "duellist.four_seasons", "lantern_witch.last_light", "moon_moth.full_moon"]
FROM_BEHIND = ["spider_guard.thrash", "duellist.heel_turn", "lantern_witch.hem_fire", "moon_moth.dust"]


def boss_of(skill):
    return skill.partition(".")[0]


def effects_of(skill):
    patterns = (shipped().patterns[boss_file(boss_of(skill), "patterns", name)] for name in SKILLS[skill].patterns)
    return [effect for pattern in patterns for effect in pattern.effects]


def started(played):
    return [event.skill for event in played.events("skill_started")]


def is_hurt(row):
    return row.player.hp < shipped().stats.max_hp


@pytest.mark.parametrize("name", SKILLS)
def test_a_skill_has_each_tag_that_is_true_of_it_and_no_other(name):
    skill, effects = SKILLS[name], effects_of(name)
    leaves_danger = any(shipped().registry.actions[event.action].hurts for event in skill.arena_events)
    hurts = leaves_danger or any(effect.hits for effect in effects)
    has_parry_tag = bool({"parryable", "perfect_parry_only"} & {*skill.tags})
    truths = {
        "unblockable": hurts and not has_parry_tag,
        "dodge_window": any(counter.answer == "dodge_through" for counter in skill.counters),
        "can_be_reflected": has_parry_tag and any(isinstance(effect, Projectile) for effect in effects),
        "exposes_weak_point": skill.has_weak_point,
        "grants_player_resource": any(counter.soul or counter.spirit for counter in skill.counters),
        "arena_hazard": leaves_danger,
        "phase_gate": skill.category == "phase",
    }
    assert {tag: tag in skill.tags for tag in truths} == truths
    assert hurts or not has_parry_tag


@pytest.mark.parametrize("name", [name for name, skill in SKILLS.items() if skill.balance.threat == "lethal"])
def test_a_lethal_skill_kills_a_player_at_full_health_who_does_not_answer_it(name):
    played = play(f"!ai off; !teleport 14 4; 30; !fire {name}; 1", on=boss_of(name))
    assert played.until(lambda row: not row.boss.skill).player.hp == 0


@pytest.mark.parametrize("preset", ["easy", None, "hard"])
@pytest.mark.parametrize(
    "name",
    [
        name
        for name, skill in SKILLS.items()
        if skill.category == "phase" or any(isinstance(effect, Summon) for effect in effects_of(name))
    ],
)
def test_a_boss_is_open_while_it_summons_and_through_its_phase_skill(name, preset):
    played = play(f"!ai off; !god on; 1; !fire {name}; 1", on=boss_of(name), preset=preset)
    rows = [row for row in played.until(lambda row: not row.boss.skill).rows if row.boss.skill]
    assert len(rows) > 120 and all(row.boss.vulnerable for row in rows[6:])


@pytest.mark.parametrize("seed", range(3))
def test_the_spider_opens_every_fight_with_web_shot(seed):
    assert started(play("40 right; 60", on="spider_guard", seed=seed)) == ["spider_guard.web_shot"]


@pytest.mark.parametrize("name", SPECTACLES)
def test_the_last_phase_opens_with_its_spectacle(name):
    boss = BOSSES[boss_of(name)]
    damage = boss.hp - int(boss.hp * boss.phases[-1].threshold)
    played = play(f"!god on; 1; !hurt {damage} boss; 800", on=boss_of(name))
    assert next(skill for skill in started(played) if SKILLS[skill].category != "phase") == name


@pytest.mark.parametrize("boss", BOSSES)
@pytest.mark.parametrize("place", ["above", "on a wall", "far away"])
def test_a_player_who_stays_in_one_place_is_soon_hurt(boss, place):
    played = play("!ai off; 60; !ai on", on=boss)
    for _ in range(12 * 60 // 4):
        foe = played.game.state.room.nearest_boss()
        far_x = 3 if foe.x > 16 else 27
        x, y, held = {
            "above": (foe.x, foe.y + foe.height + 1.2, ""),
            "on a wall": (1.31, 6.4, "left"),
            "far away": (far_x, 3.0, ""),
        }[place]
        if is_hurt(played.then(f"!teleport {x:.2f} {y:.2f}; 4 {held}").last):
            break
    assert is_hurt(played.last)


@pytest.mark.parametrize("name", FROM_BEHIND)
def test_a_player_who_keeps_behind_a_boss_draws_its_answer_and_is_hit_there(name):
    played = play("!god on; 1", on=boss_of(name))
    for _ in range(20 * 60 // 4):
        foe = played.game.state.room.nearest_boss()
        if name in started(played):
            break
        played.then(f"!teleport {min(28, max(2, foe.x - 2.2 * foe.facing)):.2f} 3.4; 4")
    assert name in started(played)

    played = play(f"!ai off; !spawn {boss_of(name)} 23 1; 60; !fire {name}; 1")
    played.until(lambda row: row.boss.stage == "windup").then("!teleport 25.2 1")
    assert is_hurt(played.until(lambda row: not row.boss.skill).last)


@pytest.mark.parametrize(("part", "skill"), [("feelers", "horizon"), ("wing", "gale")])
def test_each_part_of_the_moth_takes_a_skill_with_it(part, skill):
    choices = [{"id": skill}]
    values = {"bosses.moon_moth.phases.crescent.choices": choices, f"bosses.moon_moth.boss.parts.{part}.hp": 1}
    played = play("!god on; !ai off; 30", on="moon_moth", values=values)
    foe = played.game.state.room.nearest_boss()
    box = next(each.box for each in BOSSES["moon_moth"].parts if each.id == part)
    played.then(f"!teleport {foe.x + box.x * foe.facing:.2f} {foe.y + box.y + 1.2:.2f}; 1 down attack; 30")
    assert foe.broken_parts == [part]
    assert f"moon_moth.{skill}" not in started(played.then("!ai on; !teleport 16 2; 400"))
    assert f"moon_moth.{skill}" in started(play("!god on; !teleport 16 2; 400", on="moon_moth", values=values))
