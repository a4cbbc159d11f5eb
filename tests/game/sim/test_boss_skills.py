"""Skills, tags, windows, counters and poise."""

import pytest

from game.sim.commands import OpenWindow
from tests.game.sim.golem import FIST, LANDS, MITE, STONE, counter, endings, golem, kinds, skill, smash, window

PERFECT, PLAIN = f"{LANDS - 2}; 30 parry", f"{LANDS - 9}; 30 parry"
AFTER = "!god on; !teleport 5 1; 70; !teleport 20.2 1;"  # Back in reach as the recovery runs.


def dealt(played):
    return [hit.damage for hit in played.events("hit") if hit.target == "boss"]


def stage_lengths(played):
    return [played.count(lambda row, s=s: row.boss.stage == s) for s in ("telegraph", "windup", "active", "recovery")]


def test_a_skill_runs_its_stages_and_hits_when_active():
    played = smash("200")
    assert stage_lengths(played) == [30, 30, 6, 60]
    assert (played.ticks_of("hit"), played.player.hp, endings(played)) == ([LANDS], 8, ["completed"])


def test_patterns_run_in_order_and_the_window_waits_for_the_last():
    played = smash("!god on; 300", patterns=["pose", "smash"])
    assert [event.pattern[-4:] for event in played.events("stage_entered") if event.stage == "active"] == [
        "pose",
        "mash",
    ]
    assert len(played.events("window_opened")) == 1 and played.ticks_of("window_opened")[0] > 180


@pytest.mark.parametrize(
    ("tags", "script", "hp"),
    [
        (["parryable"], PLAIN, 10),
        (["perfect_parry_only"], PLAIN, 8),
        (["perfect_parry_only"], PERFECT, 10),
        (["unblockable"], PERFECT, 8),
        ([], PERFECT, 8),
    ],
)
def test_tags_say_which_parry_stops_it(tags, script, hp):
    assert smash(script, tags=tags).player.hp == hp


def test_a_dodge_window_stays_dodged_when_the_dash_ends_inside_it():
    dash = f"!teleport 18 1; {LANDS - 1}; 40 dash"
    assert [smash(dash, tags=tags, pattern={"active": 1}).player.hp for tags in (["dodge_window"], [])] == [10, 8]


@pytest.mark.parametrize(("tags", "back"), [(["parryable", "can_be_reflected"], [16]), (["parryable"], [])])
def test_a_parry_sends_a_reflectable_shot_back(tags, back):
    played = smash(f"{LANDS + 6}; 90 parry", effects=[STONE], tags=tags, windows=[window("manual")])
    assert (played.player.hp, dealt(played)) == (10, back)


@pytest.mark.parametrize(
    ("status", "script", "refusal"), [("hushed", "1 spirit1", "silenced"), ("bound", "12 jump", "rooted")]
)
def test_a_debuff_silences_or_roots(status, script, refusal):
    played = smash(f"100; {script}", category="debuff", pattern={"blow": {"damage": 2, "status": status}})
    assert [why for _, why in played.refusals] == [refusal]


def test_a_debuff_slows_or_poisons():
    assert smash("100; 2 left", pattern={"blow": {"damage": 2, "status": "webbed"}}).player.vx == pytest.approx(-3.3)
    assert smash("400", pattern={"blow": {"damage": 2, "status": "venom"}}).player.hp == 7


@pytest.mark.parametrize(("status", "hits"), [("carapace", [2]), ("veil", [])])
def test_a_buff_armours_or_shields(status, hits):
    half = {"statuses.carapace.strength": 0.5, "statuses.carapace.duration": 4.0}
    buff = {"id": "buff", "type": "buff", "status": status}
    assert dealt(smash(f"{AFTER} 20 attack", effects=[buff], windows=[window("parried")], values=half)) == hits


def test_haste_shortens_the_rest_between_skills():
    buff = {"id": "buff", "type": "buff", "status": "fervour"}
    plain, hasty = (golem("400", effects=effects, ai=True).ticks_of("skill_started") for effects in ([], [buff]))
    assert (plain[1] - plain[0]) - (hasty[1] - hasty[0]) == 10


def test_a_charge_ends_at_a_wall_and_a_leap_lands_where_the_player_stood():
    charge = {"id": "run", "type": "move", "speed": 20, "until_wall": True}
    charged = smash(
        "!teleport 90 1; 200", effects=[charge], pattern={"active": 9}, values={"bosses.golem.boss.body.height": 4}
    )
    assert charged.last.boss.x == 36.5 and stage_lengths(charged)[2] < 45
    leap = {"id": "leap", "type": "leap", "height": 4, "reach": 20}
    leapt = smash("!teleport 14 1; 40; 100 left", effects=[leap], pattern={"active": 1})
    assert (leapt.last.boss.x, max(row.boss.y for row in leapt.rows)) == pytest.approx((14, 5), abs=0.01)


def test_an_area_warns_under_the_target_before_it_hurts():
    area = {"id": "fire", "type": "area", "anchor": "target", "box": {"y": 1, "width": 1, "height": 2}}
    effects = [area | {"warning": 0.5, "lifetime": 0.1}]
    assert smash("!teleport 5 1; 200", effects=effects).ticks_of("hit") == [LANDS + 30]
    assert not smash(f"!teleport 5 1; {LANDS + 10}; 20 right; 99", effects=effects).events("hit")


def test_summons_keep_to_their_limit_and_give_no_points():
    played = golem("!fire golem.smash; 130;" * 3 + "30 attack", effects=[MITE])
    assert max(len(row.enemies) for row in played.rows) == 2
    assert played.events("enemy_died") and played.player.kill_points == 0


def test_a_window_waits_its_delay_and_lasts_its_duration():
    played = smash("!teleport 5 1; 200", windows=[window(delay=0.25, duration=0.5)])
    assert (played.ticks_of("window_opened"), played.count(lambda row: row.boss.vulnerable)) == ([LANDS + 6 + 15], 30)


@pytest.mark.parametrize(
    ("part", "hitting", "missing"),
    [
        ({"weak_point": "core"}, "", "!teleport 26 1; 1 left;"),
        ({"weak_point": "back"}, "!teleport 26 1; 1 left;", ""),
        ({"weak_point": "head"}, "!teleport 20.2 3.3;", ""),
        ({"weak_point": "custom", "box": {"x": 2, "y": 1, "width": 1, "height": 1}}, "", "!teleport 26 1; 1 left;"),
    ],
)
def test_only_a_hit_on_the_weak_point_is_multiplied(part, hitting, missing):
    hits = [dealt(smash(f"{AFTER} {move} 20 attack", windows=[window(**part)])) for move in (hitting, missing)]
    assert hits == [[6], [4]]


def test_a_full_body_window_multiplies_any_hit_while_it_is_open():
    assert dealt(smash(f"{AFTER} 20 attack; 60; 20 attack", windows=[window(multiplier=3)])) == [12, 4]


def test_a_new_window_closes_the_old_one_first():
    played = smash(f"{PERFECT}; 200", tags=["parryable"], windows=[window("parried"), window()])
    order = [event.type for row in played.rows for event in row.events if event.type.startswith("window")]
    assert order == ["window_opened", "window_closed"] * 2


def test_a_window_can_force_a_stagger():
    played = smash(PERFECT, tags=["parryable"], windows=[window("parried", stagger=1)])
    assert played.events("staggered") and endings(played) == ["interrupted"]


def test_a_clip_event_or_the_editor_opens_a_manual_window():
    assert smash("!teleport 5 1; 90", pattern={"clip": "overhead"}, windows=[window("manual")]).last.boss.vulnerable
    played = smash("5", windows=[window("manual")])
    played.game.send(OpenWindow())
    assert played.then("1").last.boss.vulnerable


def test_facing_is_locked_from_the_wind_up_until_the_window_closes():
    played = smash("35; !teleport 30 1; 200", ai=True, windows=[window(duration=2)])
    turned = next(row.tick for row in played.rows if row.boss.facing == 1)
    assert turned == played.ticks_of("window_closed")[0] + 1


def test_the_more_specific_counter_applies_alone():
    both = {"tags": ["parryable"], "counters": [counter("parry"), counter("perfect_parry")]}
    assert (kinds(smash(PERFECT, **both), "countered"), kinds(smash(PLAIN, **both), "countered")) == (
        ["perfect_parry"],
        ["parry"],
    )
    assert kinds(smash(PERFECT, tags=["parryable"], counters=[counter("parry")]), "countered") == ["parry"]


def test_a_counter_grants_on_top_of_the_parry_interrupts_opens_and_adds_its_bonus():
    reward = counter("parry", soul=10, spirit=20, interrupts=True, opens_window=True, damage_bonus=1)
    played = smash(f"!give spirit -100; {PLAIN}; 15; 1 attack; 40; 1 attack; 24", tags=["parryable"], counters=[reward])
    parry = played.rows[LANDS - 1]
    assert (parry.player.soul, parry.player.spirit, parry.boss.vulnerable) == (43, pytest.approx(25, abs=0.2), True)
    assert (endings(played), dealt(played)) == (["interrupted"], [12, 4])
    assert [event.amount for kind in ("soul_granted", "spirit_granted") for event in played.events(kind)] == [10, 20]


def test_a_counter_applies_once_for_each_use():
    twice = f"{AFTER} 20 attack; 1; 20 attack; 60;"
    assert len(smash(f"{twice} !fire golem.smash; {twice}").events("countered")) == 2


def test_dashing_through_a_hit_counters_it():
    assert kinds(smash(f"{LANDS - 2}; 9 dash", counters=[counter("dodge_through")]), "countered") == ["dodge_through"]


@pytest.mark.parametrize(("buttons", "opened"), [("30 spirit1", True), ("!give soul 99; 30 soul", False)])
def test_only_the_named_skill_counters(buttons, opened):
    played = smash(
        buttons, windows=[window("counter_skill_hit")], counters=[counter("specific_skill", skill="sky.spirit1")]
    )
    assert dealt(played) and played.last.boss.vulnerable == bool(played.events("countered")) == opened


def test_a_summon_and_a_shot_outlive_their_skill_and_remember_it():
    other = {"skills.other": skill(patterns=["pose"])}
    mite = smash(
        "130; !fire golem.other; 20 attack",
        effects=[MITE],
        files=other,
        windows=[window("summon_defeated")],
        counters=[counter("summon_kill")],
    )
    shot = smash(
        "!teleport 12 1; 130; !fire golem.other; 20; 30 parry",
        effects=[STONE],
        files=other,
        tags=["parryable"],
        counters=[counter("parry")],
    )
    assert [event.skill for played in (mite, shot) for event in played.events("countered")] == ["golem.smash"] * 2
    assert mite.last.boss.vulnerable


@pytest.mark.parametrize(
    ("tier", "interrupted_by"), [("none", [1, 2, 3]), ("light", [2, 3]), ("heavy", [3]), ("unbreakable", [])]
)
def test_a_hit_interrupts_only_above_the_tier(tier, interrupted_by):
    key = "forms.sky.weapon.attacks.attack1.break_level"
    assert [
        n for n in (1, 2, 3) if endings(smash("20 attack", poise={"tier": tier}, values={key: n}))
    ] == interrupted_by


def test_poise_holds_for_its_span_alone():
    span = {"tier": "none", "start": 0.3, "end": 0.6}
    assert [bool(endings(smash(f"{wait}; 12 attack", poise=span))) for wait in (1, 20, 40)] == [False, True, False]


def test_a_phase_gate_cannot_be_interrupted_or_staggered():
    stop = counter("parry", stagger=1, interrupts=True)
    played = smash(
        f"20 attack; {LANDS - 20}; 200 parry", tags=["phase_gate", "parryable"], poise={"tier": "none"}, counters=[stop]
    )
    assert played.events("countered") and (endings(played), played.events("staggered")) == (["completed"], [])


def test_a_boss_cannot_be_stun_locked():
    played = golem("1 attack; 1;" * 150, values={"bosses.golem.boss.poise": "none"})
    first, second, *_ = played.ticks_of("staggered")
    assert second - first > 120 and len(dealt(played)) > 8


@pytest.mark.parametrize(
    ("preset", "stages", "open_for", "hp"), [("easy", [39, 30, 6, 78], 78, 9), ("hard", [24, 30, 6, 48], 48, 5)]
)
def test_difficulty_scales_damage_telegraph_recovery_and_its_window(preset, stages, open_for, hp):
    played = smash("250", preset=preset, pattern={"blow": {"damage": 4}})
    assert (stage_lengths(played), played.count(lambda row: row.boss.vulnerable), played.player.hp) == (
        stages,
        open_for,
        hp,
    )


def test_difficulty_never_takes_the_one_opening_under_half_a_second():
    short = {"preset": "hard", "pattern": {"recovery": 0.5}}
    assert stage_lengths(smash("200", **short))[3] == 30
    assert stage_lengths(smash("200", windows=[window(weak_point="back")], **short))[3] == 24


def test_difficulty_scales_a_phase_transition():
    assert stage_lengths(smash("250", effects=[], preset="easy", category="phase")) == [38, 38, 6, 75]


def test_a_stage_shortened_under_its_clock_ends():
    assert smash("20; !set bosses.golem.patterns.smash.telegraph 0.1; 1", effects=[FIST]).last.boss.stage == "windup"
