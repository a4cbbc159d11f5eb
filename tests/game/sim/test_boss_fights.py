"""Phases, choices, sequences, resources and arena events."""

import pytest

from game.sim.arena import darkness
from game.sim.commands import SetBoss
from game.sim.hits import active_hitboxes
from tests.game.sim.golem import LANDS, PHASE, counter, endings, golem, kinds, skill, smash, started, window

POSE = {"patterns": ["pose"]}
A_AND_B = {"skills.a": skill(**POSE), "skills.b": skill(**POSE)}
SHIFT = skill(category="phase", windows=[window("phase_transition")], **POSE)
PHASES = {
    "skills.shift": SHIFT,
    "skills.last_shift": SHIFT,
    "phases.second": PHASE | {"threshold": 0.6, "transition": "shift"},
    "phases.third": PHASE | {"threshold": 0.3, "transition": "last_shift"},
}
QUICK = {f"bosses.golem.patterns.pose.{stage}": 0 for stage in ("telegraph", "windup")}


def choosing(*choices, script="600", files=None, **options):
    phase = {"phases.first": PHASE | {"choices": list(choices)}}
    return golem(f"!god on; {script}", ai=True, files=A_AND_B | phase | (files or {}), **options)


def test_draws_follow_the_weights_and_the_seed():
    def firsts():
        return [
            started(choosing({"id": "a", "weight": 3}, {"id": "b"}, script="9", seed=seed))[0] for seed in range(40)
        ]

    drawn = firsts()
    assert 24 <= drawn.count("a") <= 36 and drawn == firsts()


@pytest.mark.parametrize(
    ("choice", "change", "reason"),
    [
        ({"min_range": 5}, {}, "player too near"),
        ({"max_range": 2}, {}, "player too far"),
        ({}, {"phases": [2]}, "not in this phase"),
        ({}, {"cost": {"resource": "rage", "amount": 5, "minimum": 30}}, "needs 30 rage"),
    ],
)
def test_a_choice_that_cannot_be_used_is_passed_over_with_its_reason(choice, change, reason):
    files = PHASES | {"skills.a": skill(**POSE, **change), "resources.rage": {"max": 100, "start": 20}}
    (drew,) = choosing({"id": "a"} | choice, {"id": "b"}, script="20", files=files).events("drew")
    assert [(each.id, each.chance, each.passed_over) for each in drew.candidates] == [("a", 0, reason), ("b", 1, None)]


def test_a_cooldown_runs_from_the_start():
    first, second = choosing({"id": "a", "cooldown": 5}).ticks_of("skill_started")
    assert second - first == 300


def test_it_moves_to_its_distance_between_skills():
    played = golem("!teleport 5 1; 900", ai=True, effects=[], values={"bosses.golem.phases.first.speed": 9})
    assert 6.5 <= played.last.boss.x <= 9.5


def test_firing_over_a_skill_ends_it_first():
    played = smash("10; !fire golem.a; 1", files=A_AND_B)
    assert [event.type for event in played.last.events[:2]] == ["skill_ended", "skill_started"]


def test_one_blow_across_two_thresholds_plays_both_transitions_in_order():
    played = smash("10; !hurt 800 boss; 400", files=PHASES)
    assert (started(played), endings(played)) == (["smash", "shift", "last_shift"], ["phase", "completed", "completed"])
    assert (played.changes(lambda row: row.boss.phase), len(played.events("window_opened"))) == ([1, 2, 3], 2)


def test_a_phase_gate_finishes_before_the_next_phase():
    assert endings(smash("10; !hurt 500 boss; 300", files=PHASES, tags=["phase_gate"])) == ["completed"] * 2


def test_the_editor_sets_phase_hp_and_resources():
    played = golem("!phase 3; 1", files=PHASES | {"resources.rage": {"max": 100}})
    assert (played.last.boss.phase, played.last.boss.hp, started(played)) == (3, 300, [])
    played.game.send(SetBoss(hp=50, resource=("rage", 70)))
    assert (played.then("1").last.boss.hp, played.last.boss.resources) == (50, {"rage": 70})


def test_a_passive_is_always_on_in_its_phases_and_raises_no_skill_events():
    played = golem(
        "!teleport 5 1; 200; !teleport 20 1; 130",
        ai=True,
        category="passive",
        phases=[1],
        files={"phases.second": PHASE | {"threshold": 0.5, "choices": []}},
    )
    assert (played.player.hp, started(played)) == (8, [])
    assert played.then("!phase 2; !teleport 20 1; 300").player.hp == 8


def test_a_reactive_skill_answers_its_act_in_range_and_then_cools_down():
    answer = {
        "category": "reactive",
        "effects": [],
        "reaction": {"to": "spring", "range": 9, "patience": 0.1, "cooldown": 20},
    }
    drink = "!give hp -5; 60 spring; 200;"
    assert started(golem(f"1 attack; 60; {drink * 2}", ai=True, **answer)) == ["smash"]
    assert started(golem(f"!teleport 5 1; {drink}", ai=True, **answer)) == []


def combo(*nodes, script="", before="", **options):
    files = A_AND_B | {"sequences.combo": {"name": "Combo", "nodes": list(nodes)}}
    return golem(f"{before} !fire golem.combo; {script}; 300", files=files, **options)


def do(name, **more):
    return {"id": name, "type": "skill", "skill": name, **more}


def test_nodes_go_down_the_list_unless_they_name_the_next():
    played = combo(do("a", next="pause"), do("smash"), {"id": "pause", "type": "wait", "time": 0.5}, do("b"))
    assert (started(played), endings(played, "sequence_ended")) == (["a", "b"], ["completed"])
    assert played.ticks_of("skill_started")[1] - played.ticks_of("skill_ended")[0] == 30


@pytest.mark.parametrize(
    ("condition", "yes", "no"),
    [
        ({"ask": "player_in_range", "value": 6}, "", "!teleport 5 1"),
        ({"ask": "player_in_range", "value": 6, "negate": True}, "!teleport 5 1", ""),
        ({"ask": "player_above", "value": 2}, "!teleport 40 4", ""),
        ({"ask": "player_above", "value": 0.5}, "!teleport 40 4", ""),
        ({"ask": "hp_below", "value": 0.5}, "!hurt 501 boss", "!hurt 500 boss"),
        ({"ask": "last_skill_parried"}, f"{LANDS - 2}; 9 parry", ""),
        ({"ask": "last_skill_hit"}, "", "!teleport 5 1"),
    ],
)
def test_a_branch_follows_its_question(condition, yes, no):
    nodes = (
        do("smash"),
        {"id": "ask", "type": "branch", "condition": condition, "then": "b"},
        do("a", next="end"),
        do("b"),
    )
    assert [started(combo(*nodes, script=script, tags=["parryable"]))[1:] for script in (yes, no)] == [["b"], ["a"]]


def test_an_abort_is_checked_on_every_tick_of_its_node():
    played = combo(do("a", abort={"ask": "hp_below", "value": 0.9}), do("b"), script="20; !hurt 200 boss")
    assert (played.ticks_of("sequence_ended"), endings(played), started(played)) == ([21], ["aborted"], ["a"])


def test_a_node_changes_the_arena_in_the_sequences_name():
    (event,) = combo({"id": "n", "type": "arena_event", "event": {"id": "e", "action": "shake_arena"}}).events(
        "arena_event"
    )
    assert (event.skill, event.kind) == ("golem.combo", "shake_arena")


def test_a_resource_drifts_and_is_built_and_spent_within_its_limits():
    rage = {"resources.rage": {"max": 100, "start": 10, "per_second": -6, "per_damage": 0.5, "per_use": 20}}
    assert smash("!hurt 10 boss; 60", builds=["rage"], files=rage).last.boss.resources["rage"] == pytest.approx(29)
    assert smash("1", cost={"resource": "rage", "amount": 4}, files=rage).last.boss.resources["rage"] == pytest.approx(
        5.9
    )
    assert golem("200", files=rage).last.boss.resources["rage"] == 0


@pytest.mark.parametrize(("reset", "after"), [({"reset_to": 5}, 5), ({}, 100)])
def test_filling_up_during_a_skill_fires_once_after_it(reset, after):
    rage = {"resources.rage": {"max": 100, "per_damage": 1, "when_full": "a"} | reset}
    played = choosing(script="!fire golem.b; 9; !hurt 200 boss; 9; !hurt 200 boss; 500", files=rage)
    assert (started(played), endings(played), played.last.boss.resources["rage"]) == (
        ["b", "a"],
        ["completed"] * 2,
        after,
    )


def arena(action, script, **more):
    options = {key: more.pop(key) for key in ("files", "windows", "counters") if key in more}
    return smash(script, effects=[], arena_events=[{"id": "change", "action": action, **more}], **options)


def test_a_platform_breaks_after_its_delay_and_returns_after_its_duration():
    played = arena("destroy_platform", "!teleport 40 4; 30", target="ledge", delay=0.5, duration=1)
    assert (played.player.y, played.then("30").player.y, played.then("40; !teleport 40 5; 30").player.y) == (4, 1, 4)


def test_a_platform_rises_for_good():
    assert arena("spawn_platform", "900; !teleport 50 5; 30").player.y == 4
    assert golem("!teleport 50 5; 30").player.y == 1


@pytest.mark.parametrize(("action", "target", "x"), [("activate_hazard", "vent", 60), ("spawn_hazard_area", "pit", 10)])
def test_a_raised_hazard_deals_its_intensity_in_the_skills_name(action, target, x):
    (hit,) = arena(action, f"!teleport {x} 1; 30", target=target, delay=0.2, intensity=3).events("hit")
    assert (hit.damage, hit.attack) == (3, "golem.smash")


def test_a_hazard_is_switched_off():
    assert (golem("!teleport 70 1; 5").player.hp, arena("deactivate_hazard", "2; !teleport 70 1; 5").player.hp) == (
        9,
        10,
    )


def test_darkness_comes_and_a_second_toggle_lifts_it():
    played = arena("toggle_lighting", "5", intensity=0.8)
    assert darkness(played.game.state.room.world, played.game.content) == 0.8
    assert darkness(played.then("!fire golem.smash; 5").game.state.room.world, played.game.content) == 0


def test_a_cutscene_holds_the_fight_until_it_ends_or_is_skipped():
    assert arena("trigger_cutscene", "1; 55 right", duration=1).player.x == 20
    assert arena("trigger_cutscene", "1; 70 right", duration=1).player.x > 20
    assert arena("trigger_cutscene", "1; 1 interact; 5 right", duration=1).player.x > 20


def test_an_interrupted_skill_cancels_its_pending_events():
    assert kinds(arena("shake_arena", "99", delay=1), "arena_event") == ["shake_arena"]
    assert not arena("shake_arena", "9; !fire golem.a; 99", delay=1, files=A_AND_B).events("arena_event")


@pytest.mark.parametrize(("reverts", "y"), [(True, 1), (False, 4)])
def test_the_end_of_a_phase_reverts_what_asks_for_it(reverts, y):
    script = "9; !hurt 500 boss; !teleport 50 5; 40"
    assert arena("spawn_platform", script, reverts_on_phase_end=reverts, files=PHASES).player.y == y


@pytest.mark.parametrize("script", ["!teleport 8 1; 130; 20 attack", "!spawn golem 11 1; !fire golem.smash; 20"])
def test_a_hazard_backfires_when_it_is_struck_or_the_boss_is_in_it(script):
    answers = {"windows": [window("hazard_backfire")], "counters": [counter("hazard_backfire")]}
    played = arena("spawn_hazard_area", script, target="pit", **answers)
    assert (played.last.boss.hp, played.last.boss.vulnerable, kinds(played, "countered")) == (
        950,
        True,
        ["hazard_backfire"],
    )
    assert not active_hitboxes(played.game.context())
