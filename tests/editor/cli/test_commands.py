import json
from pathlib import Path

import pytest

from editor.cli.main import main
from game.loading.project import Project

SPEED = "player.movement.jump.speed"


@pytest.fixture
def script(tmp_path):
    def written(text):
        (tmp_path / "script.txt").write_text(text.replace(";", "\n"), encoding="utf-8")
        return tmp_path / "script.txt"

    return written


def test_run_writes_a_row_for_each_tick(trisoul, script, tmp_path):
    assert trisoul("run", script("3 right"), "--trace", tmp_path / "trace").status == 0
    rows = [json.loads(line) for line in (tmp_path / "trace").read_text().splitlines()]
    assert [(row["tick"], row["player"]["state"]) for row in rows] == [(1, "run"), (2, "run"), (3, "run")]


def test_a_failed_expectation_is_status_1_and_names_its_line(trisoul, script):
    done = trisoul("run", script("3 jump; !expect player.grounded == true"))
    assert done.status == 1 and "script.txt:2: Expected player.grounded == true, but at tick 3 it is false." in done.err


@pytest.mark.parametrize(
    ("args", "word"),
    [
        (["--level", "gyn"], "Did you mean gym?"),
        (["--preset", "flaoty"], "Did you mean floaty?"),
        (["--set", f"{SPEED}=fast"], "'fast'"),
        (["--set", "player.movement.jump.sped=3"], "Did you mean jump.speed?"),
        (["--set", SPEED], "KEY=VALUE"),
        (["--trace", "no/such/folder"], str(Path("no/such/folder"))),
    ],
)
def test_a_bad_argument_is_status_2_and_is_quoted(trisoul, script, args, word):
    done = trisoul("run", script("1"), *args)
    assert done.status == 2 and word in done.err


def test_presets_come_first_and_the_later_wins(trisoul):
    def speed(*args):
        return trisoul("get", SPEED, "--json", *args).json[SPEED]["value"]

    assert [speed(), speed("--preset", "heavy", "--preset", "m1"), speed("--set", f"{SPEED}=3", "--preset", "m1")] == [
        16,
        12,
        3,
    ]


def test_list_names_skills_by_their_full_ids(trisoul):
    found = trisoul("list", "--json").json
    assert found["forms"] == ["sky", "earth", "death"]
    assert found["bosses"]["spider_guard"]["skills"]["spider_guard.web_shot"]["category"] == "ranged"


def test_init_makes_a_project_and_never_overwrites_one(tmp_path):
    assert main(["init", str(tmp_path / "new")]) == main(["check", "--project", str(tmp_path / "new")]) == 0
    (tmp_path / "new/content/rules.toml").write_text("mine")
    assert (main(["init", str(tmp_path / "new")]), (tmp_path / "new/content/rules.toml").read_text()) == (2, "mine")


def test_each_new_project_has_save_slots_of_its_own(tmp_path):
    for name in "ab":
        main(["init", str(tmp_path / name)])
    assert len({Project(root).load().tables["story"].saves for root in (tmp_path / "a", tmp_path / "b", None)}) == 3


def test_a_new_form_that_cannot_be_written_leaves_the_project_as_it_was(trisoul, project):
    (project / "content/controls.toml").chmod(0o444)
    before = {path: path.read_bytes() for path in project.rglob("*.toml")}
    assert "controls.toml" in trisoul("new", "form", "storm").err
    assert {path: path.read_bytes() for path in project.rglob("*.toml")} == before


@pytest.mark.parametrize("flag", ["--trace", "--record"])
def test_a_script_is_never_written_over(trisoul, script, flag):
    path = script("3 right")
    assert (trisoul("run", path, flag, path).status, path.read_text()) == (2, "3 right")


def test_the_order_of_an_enemys_rows_is_part_of_a_recording(trisoul, script, project, tmp_path):
    path, recording = project / "content/enemies/spiderling.toml", tmp_path / "a.replay"
    rows = 'saw_target = "pursuit"\n', 'reach_target = "attacking"\n'
    text = path.read_text("utf-8")
    path.write_text(text.replace(rows[0], rows[0] + rows[1]), "utf-8")
    trisoul(
        "run", script("!teleport 9 2; !spawn spiderling 10 2; 70"), "--level", "spider_guard", "--record", recording
    )
    path.write_text(text.replace(rows[0], rows[1] + rows[0]), "utf-8")
    assert trisoul("replay", recording, "--verify").status == 0
    assert "Changed since: enemies.spiderling.machine.patrolling" in trisoul("replay", recording, "--what-if").out


def test_what_new_writes_is_clean_and_plays(trisoul, script):
    for kind, name in (("boss", "ogre"), ("skill", "ogre.sweep"), ("enemy", "rat"), ("form", "storm")):
        assert trisoul("new", kind, name).status == 0
    assert trisoul("check", "--json").json == {"problems": []}
    fight = "600; !expect player.hp < 10; !restart; !ai off; !fire ogre.sweep; 5; !expect boss.skill == ogre.sweep"
    rest = "!restart; 1 form4; !expect player.form == storm; !ai on; !spawn rat 9 2; 80; !expect player.hp == 9"
    assert trisoul("run", script(f"{fight}; {rest}"), "--level", "ogre").err == ""


@pytest.mark.parametrize(
    "args", [("enemy", "crawler"), ("enemy", "../up"), ("enemy", "duellist"), ("skill", "nobody.x"), ("boss", "shared")]
)
def test_new_refuses_and_leaves_nothing(trisoul, project, args):
    def files():
        return {path: path.read_bytes() for path in project.rglob("*.t[om]*")}

    before = files()
    assert (trisoul("new", *args).status, files()) == (2, before)
