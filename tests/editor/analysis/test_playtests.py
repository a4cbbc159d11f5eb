"""A folder of recordings, made from scripts."""

import msgspec
import pytest

from game.session.recordings import file
from game.session.recordings.writing import write_recording
from game.sim.commands import RetryBoss
from tests.support import play, shipped

SWIPE = "!ai off; !teleport 17 2; !spawn spider_guard 20 2; !fire spider_guard.swipe"
MISSED = f"{SWIPE}; 120"
PARRIED = f"{SWIPE}; 38; 1 parry; 81"
DIES = "60; !hurt 99; 240"


@pytest.fixture
def record(tmp_path):
    def recorded(name, played, since=0):
        (path := tmp_path / "playtests" / f"{name}.replay").parent.mkdir(parents=True, exist_ok=True)
        write_recording(path, played.game, since=since)
        return path

    return recorded


@pytest.fixture
def study(trisoul, tmp_path):
    return lambda *more: trisoul("playtests", tmp_path / "playtests", "--workers", 1, *more)


def test_attempts_count_on_through_a_testers_recordings(record, study, tmp_path):
    first = play(f"{MISSED}; {DIES}; {MISSED}", on="spider_guard")
    record("a/report-9", first)
    record("a/report-10", play(f"{PARRIED}; !hurt 9999 boss; 60", on="spider_guard"))
    record("b&c", play(f"{PARRIED}; !level gym; 100", on="spider_guard"))
    found = study("--json", "--html", tmp_path / "page.html").json
    boss = found["bosses"]["spider_guard"]
    endings = {tester: [attempt["ending"] for attempt in attempts] for tester, attempts in boss["attempts"].items()}
    assert endings == {"a": ["loss", "left", "win"], "b&c.replay": ["left"]}
    swipe = boss["skills"]["spider_guard.swipe"]
    assert [(score["counters"], score["uses"]) for score in swipe["by_attempt"]] == [(1, 2), (0, 1), (1, 1)]
    assert swipe["balance"]["threat"] == shipped().bosses["spider_guard"].skills["swipe"].balance.threat
    assert found["rooms"] == {"spider_guard": {"b&c.replay": 120, "a": 720}, "gym": {"b&c.replay": 100}}
    (death,) = found["deaths"]
    tick = next(row.tick for row in first.rows if not row.player.hp)
    assert (death["tester"], death["tick"], death["x"]) == ("a", tick, round(first.rows[tick - 1].player.x, 2))
    page = (tmp_path / "page.html").read_text("utf-8")
    assert 'class="spot"' in page and "50% of 2" in page and "b&amp;c.replay" in page and "b&c" not in page


def test_difficulties_are_kept_apart(record, study):
    record("a/report-1", play(f"{MISSED}; {DIES}", on="spider_guard", preset="hard"))
    record("a/report-2", play("60; !hurt 9999 boss; 10", on="spider_guard", preset="easy"))
    record("b/report-1", play("100; !set rules.difficulty.damage 2.0; 30", on="gym"))
    found = study("--json").json
    easy, normal, hard, other = found["difficulties"].values()
    assert [*found["difficulties"]][:3] == ["easy", "normal", "hard"] and other["scalers"]["damage"] == 2
    endings = [[it["ending"] for it in each["bosses"]["spider_guard"]["attempts"]["a"]] for each in (easy, hard, found)]
    assert endings == [["win"], ["loss", "left"], ["loss", "left", "win"]]
    assert [len(each["deaths"]) for each in (easy, hard, found)] == [0, 1, 1]
    assert [each["rooms"]["gym"]["b"] for each in (normal, other, found)] == [100, 30, 130]
    assert "Bosses, on easy" in (out := study().out) and "Deaths, on hard" in out


def test_a_death_and_its_retry_are_one_attempt_and_the_next(record, study):
    played = play("60; !hurt 99; 1", on="spider_guard").until(lambda row: row.player.hp > 0)
    played.game.send(RetryBoss("spider_guard"))
    record("report", played.then("60"))
    attempts = study("--json").json["bosses"]["spider_guard"]["attempts"]["report.replay"]
    assert [attempt["ending"] for attempt in attempts] == ["loss", "left"]


def test_reports_of_one_game_count_each_tick_once(record, study):
    played = play(f"30 right; {DIES}", on="m1")
    record("report-1", played)
    record("report-2", played.then("100 right"))
    record("report-3", played.then(DIES), since=200)
    found = study("--json").json
    assert (found["rooms"], len(found["deaths"])) == ({"m1": {"report-3.replay": 730}}, 2)


def test_what_is_damaged_or_plays_differently_is_named_and_left_out(record, study):
    record("good", play("100 right", on="m1"))
    record("cut", play("10", on="m1")).write_bytes(b"trisoul")
    stored = file.load(path := record("other", play("200 right", on="gym")))
    path.write_bytes(file.pack(msgspec.structs.replace(stored, input=[file.InputRun(201, 0, 0, 0, 0, 0)])))
    found = study("--json").json
    assert found["rooms"] == {"m1": {"good.replay": 100}, "gym": {"other.replay": 59}}
    assert ["cut.replay" in found["warnings"][0], "141 ticks play differently" in found["warnings"][1]] == [True, True]


def test_a_folder_with_nothing_to_read_is_refused(study, tmp_path):
    assert "is not a folder" in study().err
    (tmp_path / "playtests").mkdir()
    assert "holds no recording" in study().err
    (tmp_path / "playtests/x.replay").write_text("hello")
    assert (study().status, "not a Trisoul recording" in study().err) == (2, True)
