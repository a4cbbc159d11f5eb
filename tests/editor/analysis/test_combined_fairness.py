"""The fairness of sequences, and of two bosses' skills at once."""

import pytest

from editor.analysis.executor import Executor
from editor.analysis.fairness.answers import THOROUGH_TICKS
from editor.analysis.fairness.check import FairnessCheck
from editor.analysis.fairness.overlaps import overlaps_of
from editor.analysis.fairness.sequences import MAX_WAYS, judge_way, ways_of
from editor.analysis.summaries.of_fairness import summary_of_check, witness_run
from game.loading.assembly import ContentPatch, with_settings
from game.session.game import Game
from tests.game.sim.golem import BOSS, FIST, PATTERN, PHASE, golem, skill, window
from tests.support import FLOOR, Played, level, new_game, shipped, thing

QUICK = PATTERN | {"telegraph": 0.4, "windup": 0.2, "recovery": 0.5}
LOW = FIST | {"box": {"x": 0, "y": 0.25, "width": 100, "height": 0.5}}  # Only a jump clears it.
HIGH = FIST | {"box": {"x": 0, "y": 11.6, "width": 100, "height": 20}}  # Only the floor is clear of it.


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr("editor.analysis.fairness.answers.THOROUGH_TICKS", 10_000)


def node(name, kind="skill", **more):
    return {"id": name, "type": kind, **more}


def with_sequence(*nodes):
    """The golem sweeps the floor. Its `encore` sweeps it again at once, for longer than the same jump lasts."""
    files = {
        "patterns.encore": QUICK | {"telegraph": 0.0, "windup": 0.0, "active": 0.7, "effects": [LOW]},
        "skills.encore": skill(patterns=["encore"]),
        "sequences.combo": {"name": "The Combo", "nodes": list(nodes)},
    }
    pattern = QUICK | {"active": 0.3, "recovery": 0.0}
    return golem(effects=[LOW], pattern=pattern, files=files, windows=[window(weak_point="head")]).game.content


def checked(content, boss):
    check = FairnessCheck(content, boss, [])
    check.subjects = [subject for subject in check.subjects if not isinstance(subject, str)]
    list(check.run(Executor()))
    return check


def skills_in_witness(content, verdict):
    run = witness_run(content, verdict, verdict.hardest_position)
    played = Played(Game.new(content, run.level), []).then(run.script)
    assert not played.events("hit")
    return [event.skill for event in played.events("skill_ended")]


def test_each_way_through_a_sequence_has_its_own_verdict():
    content = with_sequence(
        node("first", skill="smash"),
        node("angry", "branch", when="hp_below(0.2)", then="encore"),
        node("rest", "wait", time=0.5),
        node("again", skill="smash", next="end"),
        node("encore", skill="encore"),
    )
    check = checked(content, "golem")
    found = {tuple(way["nodes"]): way["verdict"] for way in check.to_json()["sequences"]}
    assert found == {("first", "encore"): "unfair", ("first", "rest", "again"): "fair"}
    assert skills_in_witness(content, check.sequences[1]) == ["golem.smash"] * 2
    assert any(line.startswith("golem.combo: first > encore: No answer") for line in summary_of_check(check).lines)


def test_a_first_step_that_lasts_longest_but_is_too_tight_does_not_hide_the_answer(monkeypatch):
    """Running under the lunge works on one tick alone. A jump leaves less time before the next cut, and is easy."""
    monkeypatch.setattr("editor.analysis.fairness.answers.THOROUGH_TICKS", THOROUGH_TICKS)
    hard = new_game(preset="hard").content
    (way,) = (way for way in ways_of(hard, "duellist", "break_out")[0] if "away" in way.nodes)
    assert judge_way(ContentPatch(way.documents).applied_to(hard), way, 0.25).word == "fair"


def test_a_loop_is_followed_twice_and_too_many_ways_are_reported():
    looped = with_sequence(node("hit", skill="smash"), node("more", "branch", when="last_skill_hit", then="hit"))
    assert [way.nodes for way in ways_of(looped, "golem", "combo")[0]] == [("hit",), ("hit", "hit")]
    nodes = []
    for index in range(4):
        nodes += [node(f"ask{index}", "branch", when="grounded", then=f"ask{index + 1}")]
        nodes += [node(f"hit{index}", skill="smash")]
    check = FairnessCheck(with_sequence(*nodes, node("ask4", skill="smash")), "golem", [])
    assert check.size == 2 + MAX_WAYS and "combo has more ways" in check.left_out[0]


def arena(kinds, **effects):
    """A level with these kinds of boss, each of which has one skill with its effect."""
    files = {}
    for kind, effect in effects.items():
        parts = {"boss": BOSS, "phases.first": PHASE, "skills.smash": skill()}
        parts["patterns.smash"] = QUICK | {"active": 0.3, "effects": [effect]}
        files |= {f"bosses.{kind}.{name}": data for name, data in parts.items()}
    placed = shipped().registry.classes["level_object"]["boss"]
    bosses = [thing(placed(kind=kind), 30 + 10 * index, 1) for index, kind in enumerate(kinds)]
    return ContentPatch(files, {"pit": level(FLOOR, *bosses)}).applied_to(shipped())


def test_two_skills_that_are_fair_alone_can_be_unfair_together():
    content = arena(["low", "high"], low=LOW, high=HIGH)
    check = FairnessCheck(content, "low", [])
    assert [verdict.word for verdict in check.run(Executor())] == ["fair", "unfair"]
    assert check.to_json()["overlaps"][0]["skills"] == ["low.smash", "high.smash"]


@pytest.mark.parametrize("other", ["right", "left"])
def test_a_fair_overlap_is_tried_at_several_offsets_and_has_a_witness(other):
    content = arena(["left", other], **dict.fromkeys(["left", other], FIST))
    (verdict,) = checked(content, "left").overlaps
    assert verdict.word == "fair" and {result.partner.delay for result in verdict.position_results} == {0, 20}
    for result in verdict.position_results:
        played = Played(Game.new(content, "pit"), []).then(result.script)
        first, second = played.ticks_of("skill_started")
        assert second - first == result.partner.delay and not played.events("hit")


def test_a_boss_that_takes_turns_never_starts_second():
    content = with_settings(arena(["left", "right"], left=FIST, right=FIST), {"bosses.right.boss.takes_turns": True})
    (verdict,) = checked(content, "left").overlaps
    assert {result.partner.skill_id for result in verdict.position_results} == {"left.smash"}
    assert not overlaps_of(with_settings(content, {"bosses.left.boss.takes_turns": True}), "left")
