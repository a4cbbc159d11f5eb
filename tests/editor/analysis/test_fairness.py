"""The fairness check, on a boss with something planted in its one skill."""

import pytest

from editor.analysis.fairness.skill_trial import StartPosition
from editor.analysis.fairness.verdicts import judge
from game.loading.assembly import ContentPatch, with_settings
from game.loading.project import Project
from game.session.game import Game
from tests.game.sim.golem import ARENA, BOSS, FIST, counter, golem, window
from tests.plugins import write_plugin
from tests.support import Played

QUICK = {"telegraph": 0.3, "windup": 0.2}
EVERYWHERE = FIST | {"box": {"x": 0, "y": 20, "width": 100, "height": 50}}


@pytest.fixture
def short_search(monkeypatch):
    monkeypatch.setattr("editor.analysis.fairness.answers.THOROUGH_TICKS", 2000)
    for name in ("WAYS_TICKS", "CHASE_TICKS"):
        monkeypatch.setattr(f"editor.analysis.fairness.proofs.{name}", 500)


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


def test_a_skill_that_fills_the_arena_is_unfair(short_search):
    verdict, _ = judged(effects=[EVERYWHERE], pattern=QUICK | {"active": 1.0})
    assert verdict.word == "unfair" and not any(result.answered for result in verdict.position_results)
    assert "No answer that works for 3 ticks was found from 1.9 tiles away" in verdict.faults[0]
    assert "Plans tried: " in verdict.faults[0]


def test_a_skill_that_is_quicker_than_a_person_is_unfair():
    sudden = {"telegraph": 0.1, "windup": 0.1}
    assert [judged(reaction, sudden)[0].word for reaction in (0.25, 0.0)] == ["unfair", "fair"]


def test_a_counter_that_cannot_be_done_is_caught(short_search):
    out_of_reach = FIST | {"box": {"x": 0, "y": 30, "width": 1, "height": 1}}
    verdict, _ = judged(effects=[out_of_reach], tags=["parryable"], counters=[counter("parry")])
    (fault,) = verdict.faults
    assert verdict.word == "unfair" and fault.startswith("No way to do the counter 'parry'")


def test_a_window_that_cannot_be_reached_is_caught(short_search):
    aloft = window(weak_point="custom", box={"x": 0, "y": 25, "width": 1, "height": 1})
    verdict, _ = judged(windows=[aloft], tags=["parryable"], counters=[counter("parry")])
    (fault,) = verdict.faults
    assert fault.startswith("No way to land a hit in the window")


def test_a_window_behind_a_boss_that_hurts_to_touch_is_reached_over_its_head():
    low = BOSS | {"body": {"width": 2, "height": 1.5}, "touch": {"damage": 1}}
    tail = window(weak_point="custom", box={"x": -2.5, "y": 0.5, "width": 0.5, "height": 1}, duration=1.5)
    verdict, content = judged(files={"boss": low}, windows=[tail])
    played = Played(Game.new(content, "golem"), []).then(verdict.proofs["window", tail["id"]].script)
    assert [(hit.target, hit.weak_point) for hit in played.events("hit")] == [("boss", True)]


def flooded():
    """A skill that covers the floor for longer than a jump lasts."""
    flood = FIST | {"box": {"x": 0, "y": 0.25, "width": 100, "height": 0.5}}
    return golem(pattern=QUICK | {"active": 1.6}, effects=[flood]).game.content


def first_answer(content):
    verdict = judge(content, "golem.smash")
    played = Played(Game.new(content, "golem"), []).then(verdict.hardest_position.script)
    assert verdict.word == "fair" and played.events("skill_ended") and not played.events("hit")
    return verdict.to_json()["positions"][0]["answers"][0]["moves"]


@pytest.fixture
def one_position(monkeypatch):
    monkeypatch.setattr(
        "editor.analysis.fairness.verdicts.start_positions", lambda *_: [StartPosition("", 20, 1, 23, 1)]
    )


def test_a_movement_move_is_an_answer_once_the_player_has_its_ability(short_search, one_position):
    wings = {"id": "wings", "type": "steer", "speed": 7.0, "rise": -1.0}
    glide = {"id": "glide", "category": "movement", "input": {"button": "extra1", "on": "hold"}, "while_held": True}
    glide |= {"when": "ability(swim) and falling", "pattern": {"clip": "jump_fall", "active": 30.0, "effects": [wings]}}
    content = flooded()
    content = with_settings(content, {"player.combat.moves": [glide]})
    assert judge(content, "golem.smash").word == "unfair"
    assert "glide" in first_answer(with_settings(content, {"bosses.golem.boss.player_abilities": ["swim"]}))


def test_a_plugins_state_on_a_button_of_its_own_is_an_answer(project, one_position):
    code = """
    class Hover(PlayerState):
        name, buttons = "hover", ("hover",)
        def update(self, ctx): return ctx.tick.is_held("hover")
    """
    write_plugin(project, "hover", code)
    files = {key: data for key, data in flooded().documents.items() if key.startswith("bosses.golem.")}
    assert "hover" in first_answer(ContentPatch(files, {"golem": ARENA}).applied_to(Project(project).load()))


def test_the_command_writes_witnesses_and_fails_on_an_unfair_skill(trisoul, tmp_path):
    slash = "duellist", "--skill", "slash", "--json"
    assert trisoul("fairness", *slash, "--preset", "hard", "--witnesses", tmp_path).status == 0
    assert trisoul("run", tmp_path / "duellist.slash.txt", "--level", "duellist", "--preset", "hard").status == 0
    slow = trisoul("fairness", *slash, "--reaction", 1)
    assert (slow.status, slow.json["skills"]["duellist.slash"]["verdict"]) == (1, "unfair")
    assert "Did you mean slash?" in trisoul("fairness", "duellist", "--skill", "slsh").err
