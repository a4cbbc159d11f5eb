"""Bots' fights, through the command."""

import csv
import signal
from html.parser import HTMLParser

import pytest

from editor.analysis.fights.fight import FightResult, FightSetup, run_fight
from editor.analysis.fights.fight_stats import FightStats
from editor.analysis.fights.scores import BossDamage, Scorecard
from game.sim.events import Countered, Hit, SkillStarted
from tests.plugins import edit, write_plugin
from tests.support import new_game, shipped
from tests.wine import IS_WINE

SHORT = "spider_guard", "--limit", 8, "--runs", 3
LIKELY_SEEDS = {"spider_guard": 2, "lantern_witch": 1, "moon_moth": 3, "duellist": 0}  # Tried first, to save time.
NASTY = '=HYPERLINK("x") <script>alert(1)</script> & 蜘蛛'


@pytest.mark.parametrize("boss", shipped().bosses)
def test_the_expert_can_win_unhurt_and_mostly_by_counters(boss):
    seeds = dict.fromkeys([LIKELY_SEEDS.get(boss, 0), *range(20)])
    results = (run_fight(shipped(), FightSetup(boss, "expert", seed))[0] for seed in seeds)
    result = next((it for it in results if (it.ending, it.damage) == ("win", 0)), None)
    assert result and result.boss_damage.from_counters > result.boss_damage.total / 2


def test_only_weak_points_turned_attacks_and_the_hit_after_a_counter_count_as_counter_damage():
    def hit(attack, damage, target="boss", weak_point=False):
        return Hit(0, 0, attack, damage, target, weak_point)

    scorecard = Scorecard()
    scorecard.record([SkillStarted("ogre.spit", 1), hit("attack1", 1), hit("attack1", 1000, "enemy")])
    scorecard.record([hit("attack1", 2, weak_point=True), hit("ogre.spit", 4), hit("backfire", 8)])
    scorecard.record([Countered(0, 0, "ogre.spit", 1, "parry", None), hit("attack1", 16), hit("attack2", 32)])
    assert scorecard.boss_damage == BossDamage(hits=6, total=63, from_counters=30)

    stats = FightStats({})
    for ending, hits in (("win", 6), ("win", 8), ("win", 90), ("loss", 1)):
        stats.add(FightResult(0, ending, 60, 0, "", {}, (0, 0), {}, BossDamage(hits, 100, hits)))
    assert (stats.to_json()["win_hits"]["median"], stats.to_json()["counter_share"]) == (8, 105 / 400)


def test_a_bot_answers_nothing_before_its_reaction_time():
    def bot_input(telegraph):
        values = {f"bosses.spider_guard.patterns.{name}.telegraph": telegraph for name in patterns}
        _, game = run_fight(new_game(values=values).content, FightSetup("spider_guard", "expert", 0, 6))
        log = game.log
        intents = [log.intent_of(tick + 1) for tick in range(log.start, log.end)]
        return intents, next(mark.tick for mark in log.marks if mark.kind == "skill")

    patterns = [key.rpartition(".")[2] for key in shipped().patterns if key.startswith("bosses.spider_guard")]
    one, start = bot_input(0.3)
    other, _ = bot_input(1.5)
    assert one != other and one[: start + 12] == other[: start + 12]


def test_a_fight_that_cannot_end_is_a_time_out(trisoul):
    found = trisoul("simulate", *SHORT, "--workers", 1, "--json", "--set", "bosses.spider_guard.boss.hp=9000").json
    assert (found["timeouts"], found["wins"], found["ticks"]) == (3, 0, 3 * 8 * 60)


def test_results_follow_the_seed_and_never_the_workers(trisoul):
    one, two = (trisoul("simulate", *SHORT, "--json", "--workers", count).json for count in (1, 2))
    assert one == two != trisoul("simulate", *SHORT, "--json", "--workers", 1, "--seed", 9).json | {"seed": 0}


@pytest.mark.skipif(IS_WINE, reason="Dask waits for Windows's coarse clock to repeat a time, and Wine's never does")
def test_a_dask_cluster_gives_the_same_results(trisoul):
    from distributed import LocalCluster

    one = trisoul("simulate", *SHORT, "--json", "--workers", 1).json
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert trisoul("simulate", *SHORT, "--json", "--scheduler", cluster.scheduler_address).json == one


@pytest.mark.skipif(IS_WINE, reason="Dask waits for Windows's coarse clock to repeat a time, and Wine's never does")
def test_a_dask_worker_is_sent_the_plugins(trisoul, project):
    from distributed import LocalCluster

    plain = trisoul("simulate", *SHORT, "--json", "--workers", 1).json
    code = """
    @table
    class Curse(ObjectProps):
        type: Literal["curse"]
        def update(self, obj, tick): tick.player.hp = 0
    """
    write_plugin(project, "curse", code)
    curse = '<objectgroup><object id="999" type="curse"/></objectgroup></map>'
    edit(project / f"levels/{SHORT[0]}.tmx", "</map>", curse)
    cursed = trisoul("simulate", *SHORT, "--json", "--workers", 1).json
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        assert trisoul("simulate", *SHORT, "--json", "--scheduler", cluster.scheduler_address).json == cursed != plain


def test_ctrl_c_keeps_what_is_finished(trisoul, tmp_path, monkeypatch):
    add = FightStats.add
    monkeypatch.setattr(FightStats, "add", lambda *args: (add(*args), args[0].runs == 2 and interrupt()))
    presses = [signal.SIGINT]

    def interrupt():
        if presses:
            signal.raise_signal(presses.pop())

    files = "--csv", tmp_path / "runs.csv", "--html", tmp_path / "page.html"
    ran = trisoul("simulate", *SHORT, "--runs", 5000, "--workers", 1, "--json", *files)
    assert (ran.status, ran.json["complete"]) == (130, False) and 2 <= ran.json["runs"] < 10
    assert len((tmp_path / "runs.csv").read_text("utf-8-sig").splitlines()) == ran.json["runs"] + 1
    assert f"Only {ran.json['runs']} of 5000" in (tmp_path / "page.html").read_text("utf-8")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags = set()
        self.text = ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags |= {tag, *dict(attributes)}

    def handle_data(self, data):
        self.text += data


def test_a_sweep_is_plotted_its_worst_runs_replay_and_a_designers_text_stays_text(trisoul, tmp_path):
    sweep = "--sweep", "bosses.spider_guard.boss.hp=1:9000:2", "--set", f"bosses.spider_guard.boss.name='{NASTY}'"
    files = "--csv", tmp_path / "runs.csv", "--html", tmp_path / "page.html", "--worst", tmp_path / "worst"
    found = trisoul("simulate", *SHORT, "--bot", "expert", "--workers", 1, "--json", *sweep, *files).json
    assert [(point["value"], point["wins"]) for point in found["sweep"]["points"]] == [(1, 3), (9000, 0)]
    assert found["sweep"]["points"][0]["interval"] == [0.4385, 1.0]
    page = Page(tmp_path / "page.html")
    assert NASTY in page.text and "polyline" in page.tags and not page.tags & {"script", "src", "href"}
    with (tmp_path / "runs.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["boss"] for row in csv.DictReader(file)] == [f"'{NASTY}"] * 6
    worst = sorted((tmp_path / "worst").iterdir())
    assert len(worst) == 3 and "at-9000" in worst[0].name and trisoul("replay", worst[0], "--verify").status == 0


@pytest.mark.parametrize(
    ("words", "error"),
    [
        (["spider"], "no boss 'spider'"),
        (["duellist", "--bot", "expret"], "Did you mean expert?"),
        (["duellist", "--sweep", "bosses.duellist.boss.hp=1:2"], "is not a sweep"),
        (["duellist", "--sweep", "bosses.duellist.boss.name=1:2:2"], "bosses.duellist.boss.name"),
    ],
)
def test_bad_input_is_refused(trisoul, words, error):
    ran = trisoul("simulate", *words)
    assert ran.status == 2 and error in ran.err
