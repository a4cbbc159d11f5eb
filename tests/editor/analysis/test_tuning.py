"""The search for a tuning, against a boss that falls in seconds."""

import pytest

from editor.analysis.executor import Executor
from editor.analysis.fights.fight import FightSetup
from editor.analysis.fights.fight_batch import FightBatch
from editor.analysis.fights.fight_stats import FightStats
from editor.analysis.fights.scores import AttackScore
from editor.analysis.summaries.of_tuning import summary_of
from editor.analysis.tuning.fairness_guard import skills_affected
from editor.analysis.tuning.goals import parse_goal
from editor.analysis.tuning.json_report import to_json
from editor.analysis.tuning.preset_file import write_preset
from editor.analysis.tuning.ranges import axes_of, parse_vary
from editor.analysis.tuning.search import TuningSearch
from game.loading.assembly import with_settings
from game.loading.project import Project
from tests.game.sim.golem import BOSS, FIST, golem
from tests.support import shipped

HP = "bosses.golem.boss.hp"
SETUP = FightSetup("golem", "average", 0, limit=30)
DUELLIST_HP = "bosses.duellist.boss.hp"
SMALL = "duellist", "--set", f"{DUELLIST_HP}=30", "--runs", 4, "--trials", 5, "--limit", 20


def search_of(vary, goals, trials=10, **changes):
    content = golem(files={"boss": BOSS | {"hp": 10}}, **changes).game.content
    return TuningSearch(content, SETUP, [*map(parse_vary, vary)], [*map(parse_goal, goals)], runs=6, trials=trials)


def finished(search):
    assert sum(1 for _ in search.run(Executor())) <= search.size
    return search


def test_it_meets_a_goal_on_new_seeds_and_leaves_alone_what_does_not_matter():
    search = finished(search_of([f"{HP}=10:100", "bosses.golem.boss.geo=0:50"], ["win_seconds=4:8"], trials=10))
    assert search.outcome == "met" and [*search.best_values] == [HP] and isinstance(search.best_values[HP], int)
    assert not any(set(search.best.seeds) & set(each.seeds) for each in [search.today, *search.tried])
    assert [(effect.key == HP, effect.size > 0) for effect in search.effects] == [(True, True), (False, False)]
    batch = FightBatch(with_settings(search.today.content, search.best_values), FightSetup("golem", "average", 900), 6)
    list(batch.run(Executor()))
    assert 4 <= batch.total.win_seconds() <= 8


def test_nothing_changes_if_the_goals_are_met_already():
    search = finished(search_of([f"{HP}=10:100"], ["win_rate=1", "novice:win_seconds=0:20"]))
    assert (search.outcome, search.best_values, search.fights) == ("met_already", {}, 12)


def test_a_goal_out_of_reach_gives_the_nearest_tuning():
    search = finished(search_of([f"{HP}=10:30"], ["win_seconds=25"], trials=5))
    assert search.outcome == "not_met" and search.best_values[HP] > 20
    assert "not met" in summary_of(search).lines[0]


def test_a_tuning_that_makes_a_skill_unfair_is_rejected(monkeypatch):
    monkeypatch.setattr("editor.analysis.fairness.answers.THOROUGH_TICKS", 500)
    monkeypatch.setattr("editor.analysis.tuning.fairness_guard.MAX_JUDGED", 2)
    key = "bosses.golem.patterns.smash.effects.fist.box.height"
    wide = FIST | {"box": {"x": 0, "y": 0, "width": 100, "height": 0.2}}
    pattern = {"telegraph": 0.3, "windup": 0.2, "active": 0.4, "blow": {"damage": 99}}
    search = search_of([f"{key}=20:40"], ["expert:win_rate=0"], trials=5, effects=[wide], pattern=pattern)
    assert finished(search).outcome == "not_met"
    assert search.guard.rejections[0].skill == "golem.smash" and search.best_values == {}


def test_values_that_make_the_content_invalid_are_left_out():
    search = finished(search_of(["bosses.golem.patterns.smash.recovery=0:0.4"], ["win_seconds=20"], trials=5))
    assert (search.outcome, search.best_values, search.tried) == ("not_met", {}, [])
    assert any("Lengthen its last pattern's recovery" in line for line in summary_of(search).lines)


def test_only_the_skills_that_a_key_bears_on_are_judged():
    def affected(key):
        return skills_affected(shipped(), ["duellist"], key)

    assert affected(DUELLIST_HP) == affected("bosses.duellist.patterns.overhead.blow.damage") == []
    assert affected("bosses.duellist.patterns.overhead.telegraph") == ["duellist.overhead"]
    assert len(affected("player.movement.jump.speed")) == len(shipped().bosses["duellist"].skills)


def test_stopping_keeps_the_best_so_far():
    search, executor = search_of([f"{HP}=10:100"], ["win_seconds=6"]), Executor()
    for _ in search.run(executor):
        if search.tried:
            executor.stop.set()
    found = to_json(search)
    assert (found["complete"], found["met"], len(found["trials"])) == (False, False, 5) and found["values"][HP] > 10
    assert "not confirmed" in summary_of(search).lines[1]


def test_a_share_of_the_damage_counts_every_source():
    stats = FightStats({"a.b": AttackScore(damage=3)}, {"a.touch": AttackScore(damage=9)})
    stats.endings["loss"] = 2
    goal = parse_goal("expert:damage_share.a.b=0.3")
    assert goal.value_in(stats) == 0.25 and goal.is_met_by(0.25) and not goal.is_met_by(0.24)


def test_values_are_round_and_stay_in_their_range():
    hp, speed = axes_of(
        shipped(), [parse_vary(f"{DUELLIST_HP}=9.5:5000"), parse_vary("player.movement.jump.speed=9:20")]
    )
    assert [hp.value_at(0), hp.value_at(1), speed.value_at(1 / 3)] == [10, 5000, 12.7]


def test_the_command_saves_a_preset_and_does_not_depend_on_the_workers(trisoul, project, tmp_path):
    wanted = *SMALL, "--vary", f"{DUELLIST_HP}=20:200", "--goal", "win_seconds=7:12", "--json"
    one = trisoul(
        "tune", *wanted, "--workers", 1, "--preset", "easy", "--save-preset", "a", "--html", tmp_path / "page"
    )
    two = trisoul("tune", *wanted, "--workers", 2, "--preset", "easy")
    assert one.status == 0 and one.json == two.json | {"preset": "a"}
    content = Project(project, ["a"]).load()
    assert content.bosses["duellist"].hp == one.json["values"][DUELLIST_HP] and content.rules.difficulty.damage < 1
    assert "Which settings mattered" in (tmp_path / "page").read_text("utf-8")


def test_a_preset_that_appears_during_the_search_is_kept(project):
    opened = Project(project)
    opened.load()
    before = (project / "content/presets/easy.toml").read_bytes()
    assert write_preset(opened, "Easy", {}, ["Nothing changed."]) == "Easy-2"
    assert (project / "content/presets/easy.toml").read_bytes() == before and Project(project, ["Easy-2"]).load()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--goal fun=1", "'fun' is not a goal"),
        ("--goal win_rate=60", "a share from 0 to 1"),
        ("--goal win_rate=nan", "needs a number"),
        ("--goal win_rate=0.7:0.5", "is empty"),
        ("--goal exprt:win_rate=1", "Did you mean expert?"),
        ("--goal damage_share.slsh=0.2", "duellist.slash"),
        ("--goal average:win_seconds=90", "two values"),
        ("--goal win_rate=0", "never wins"),
        ("--goal damage_share.slash=0.6 --goal damage_share.whirl=0.5", "add up to more"),
        ("--limit 30", "times out at 30 s"),
        ("--vary bosses.duellist.boss.gravity=5:5", "is empty"),
        ("--vary bosses.duellist.boss.geo=1.2:1.8", "whole number"),
        ("--vary bosses.duellist.boss.geo=-5:5", "can only be from 0"),
        ("--vary bosses.duellist.boss.name=1:2", "not a number"),
        ("--vary bosses.duellist.boss.gravty=1:2", "gravity"),
        ("--vary bosses.duellist.boss.gravity", "KEY=FROM:TO"),
        (f"--vary {DUELLIST_HP}=1:2", "varied twice"),
        ("--save-preset HARD", "There is already"),
        ("--save-preset ../up", "cannot name a file"),
    ],
)
def test_bad_input_is_refused_before_any_fight(trisoul, arguments, words):
    done = trisoul(
        "tune", "duellist", "--vary", f"{DUELLIST_HP}=400:900", "--goal", "win_seconds=60", *arguments.split()
    )
    assert done.status == 2 and words in done.err
