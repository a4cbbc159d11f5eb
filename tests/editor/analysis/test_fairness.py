"""The fairness check, on a boss with something planted in its one skill."""

from editor.analysis.fairness.verdicts import judge
from game.session.game import Game
from tests.game.sim.golem import FIST, counter, golem, window
from tests.support import Played

QUICK = {"telegraph": 0.3, "windup": 0.2}
EVERYWHERE = FIST | {"box": {"x": 0, "y": 20, "width": 100, "height": 50}}


def judged(reaction=0.25, pattern=QUICK, **changes):
    content = golem(pattern=pattern, **changes).game.content
    return judge(content, "golem.smash", reaction), content


def test_a_fair_skill_has_a_witness_that_waits_for_the_reaction_time():
    verdict, content = judged(tags=["parryable"], counters=[counter("parry")])
    assert verdict.word == "fair" and verdict.to_json()["counters"]["parry"]["found"]
    assert all(
        first >= 15 for result in verdict.position_results for answer in result.answers for first, _ in answer.spans
    )
    played = Played(Game.new(content, "golem"), []).then(verdict.hardest_position.script)
    assert played.events("skill_ended") and not played.events("hit")


def test_a_skill_that_fills_the_arena_is_unfair(monkeypatch):
    monkeypatch.setattr("editor.analysis.fairness.answers.THOROUGH_TICKS", 2000)
    verdict, _ = judged(effects=[EVERYWHERE], pattern=QUICK | {"active": 1.0})
    assert verdict.word == "unfair" and not any(result.answered for result in verdict.position_results)
    assert "No answer that works for 3 ticks was found from 1.9 tiles away" in verdict.faults[0]
    assert "Plans tried: " in verdict.faults[0]


def test_a_skill_that_is_quicker_than_a_person_is_unfair():
    sudden = {"telegraph": 0.1, "windup": 0.1}
    assert [judged(reaction, sudden)[0].word for reaction in (0.25, 0.0)] == ["unfair", "fair"]


def test_a_counter_that_cannot_be_done_is_caught():
    out_of_reach = FIST | {"box": {"x": 0, "y": 30, "width": 1, "height": 1}}
    verdict, _ = judged(effects=[out_of_reach], tags=["parryable"], counters=[counter("parry")])
    (fault,) = verdict.faults
    assert verdict.word == "unfair" and fault.startswith("No way to do the counter 'parry'")


def test_a_window_that_cannot_be_reached_is_caught():
    aloft = window(weak_point="custom", box={"x": 0, "y": 25, "width": 1, "height": 1})
    verdict, _ = judged(windows=[aloft], tags=["parryable"], counters=[counter("parry")])
    (fault,) = verdict.faults
    assert fault.startswith("No way to land a hit in the window")


def test_the_command_writes_witnesses_and_fails_on_an_unfair_skill(trisoul, tmp_path):
    slash = "duellist", "--skill", "slash", "--json"
    assert trisoul("fairness", *slash, "--preset", "hard", "--witnesses", tmp_path).status == 0
    assert trisoul("run", tmp_path / "duellist.slash.txt", "--level", "duellist", "--preset", "hard").status == 0
    slow = trisoul("fairness", *slash, "--reaction", 1)
    assert (slow.status, slow.json["skills"]["duellist.slash"]["verdict"]) == (1, "unfair")
    assert "Did you mean slash?" in trisoul("fairness", "duellist", "--skill", "slsh").err
