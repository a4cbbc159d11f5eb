"""`trisoul new rig`."""

import os

import pytest
from PIL import Image

from game.loading.project import Project
from game.session.game import Game
from tests.sheets import COLOURS, SLICES, TAGS, write_export
from tests.support import Played


@pytest.fixture
def imported(trisoul, project, tmp_path):
    def run(name="imp", **options):
        result = trisoul("new", "rig", name, "--from", write_export(tmp_path / "desk", "drawing", **options))
        assert result.status == 0, result.err
        assert trisoul("check", "--json").json == {"problems": []}
        return Project(project).load()

    return run


def test_tags_become_clips_and_a_hitbox_slice_becomes_an_attack_that_hurts(imported):
    content = imported()
    clips, (attack,) = content.clips["imp"].clips, content.enemies["imp"].attacks
    assert (clips["idle"].frames, clips["idle"].loop, clips["big_swing"].events) == (12, True, {"open": 6, "close": 9})
    pattern, box = attack.pattern, attack.pattern.effects[0].box
    assert (pattern.telegraph, pattern.windup, pattern.active, pattern.recovery) == (0.1, 0.1, 0.1, 0.1)
    assert (box.x, box.y, box.width, box.height) == (1, 1, 1, 1)
    played = Played(Game.new(content, "gym"), []).then("5")
    played.then(f"!spawn imp {played.player.x + 1.2} {played.player.y}; 120")
    assert "big_swing" in played.events("hit")[0].attack


def test_importing_again_adds_new_tags_and_keeps_what_was_tuned(imported, trisoul, project):
    imported()
    trisoul("set", "clips.imp.clips.big_swing.events.open", 2)
    content = imported(colours=COLOURS[::-1], tags=[*TAGS, {"name": "Roll", "from": 0, "to": 3}])
    assert content.clips["imp"].clips["big_swing"].events["open"] == 2 and "roll" in content.clips["imp"].clips
    assert Image.open(project / "content/art/imp.png").getpixel((8, 8))[:3] == COLOURS[-1]


def test_the_players_rig_is_replaced_only_once_it_is_deleted_and_plays_as_before(imported, trisoul, project, tmp_path):
    refused = trisoul("new", "rig", "player", "--from", write_export(tmp_path / "desk"))
    assert refused.status == 2 and "is a rig of bones" in refused.err
    before = Project(project).load().clips["player"].clips
    (project / "content/rigs/player.toml").unlink()
    content = imported("player")
    assert before.items() <= content.clips["player"].clips.items()
    assert content.tables["rigs.player"].clips["sky_attack1"].tag == "Big Swing"


def test_a_plain_image_is_cut_by_a_grid(trisoul, project, tmp_path):
    Image.new("RGB", (60, 30), "red").save(tmp_path / "bat.png")
    assert trisoul("new", "rig", "bat", "--from", tmp_path / "bat.png", "--grid", "20x15").status == 0
    assert Project(project).load().tables["rigs.bat"].clips["idle"].frames == (0, 1, 2, 3, 4, 5)
    assert trisoul("check", "--json").json == {"problems": []}


def test_a_faulty_file_adds_nothing(trisoul, project, tmp_path):
    result = trisoul("new", "rig", "imp", "--from", write_export(tmp_path / "desk", rotated=True))
    assert result.status == 2 and "imp.json" in result.err and not [*project.rglob("imp.*")]


def test_a_tag_that_has_gone_is_named_at_its_line(imported, trisoul, project):
    imported()
    write_export(project / "content/art", tags=[TAGS[0], TAGS[1] | {"name": "Big Swings"}])
    (problem,) = trisoul("check", "--json").json["problems"]
    assert "Did you mean Big Swings" in problem["message"]
    assert "Big Swing" in (project / problem["file"]).read_text("utf-8").splitlines()[problem["line"] - 1]


def test_art_that_was_saved_into_the_project_since_is_never_replaced_and_can_be_imported(
    imported, trisoul, project, tmp_path
):
    imported()
    own = write_export(project / "content/art", colours=COLOURS[::-1], tags=[*TAGS, TAGS[0]])
    os.utime(older := tmp_path / "desk/drawing.json", (0, 0))
    refused = trisoul("new", "rig", "imp", "--from", older)
    assert refused.status == 2 and "is newer" in refused.err
    assert (
        trisoul("new", "rig", "imp", "--from", own).status == trisoul("new", "rig", "twin", "--from", own).status == 0
    )
    content = Project(project).load()
    assert content.tables["rigs.twin"].sheet == "imp" and "idle_2" in content.clips["imp"].clips


def test_a_hitbox_that_is_always_there_makes_an_attack_only_of_a_tag_that_is_called_one(imported):
    always = {"name": "hitbox", "keys": [SLICES[1]["keys"][0] | {"frame": 0}]}
    content = imported(slices=[always], tags=[TAGS[0], TAGS[1] | {"name": "Attack"}])
    assert content.clips["imp"].clips["idle"].loop and [it.id for it in content.enemies["imp"].attacks] == ["attack"]
