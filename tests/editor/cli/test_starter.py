"""The starter is a whole game of its own, and nothing of the bundled game shows through in it."""

import re
import shutil

import pytest

from editor.analysis.executor import Executor, PackedContent
from editor.analysis.fights.fight import FightSetup, run_fight
from editor.analysis.reach.room_graph import RoomJob, search_room
from editor.documents.new_project import STARTER
from game.loading.project import FOLDERS, Project, bundled, program_name
from game.session.game import Game
from game.session.user_files import user_folder
from tests.support import Played

BUNDLED_WORDS = r"\b(sky_\w+|duellist|crawler|soul|spirit|springs?|parry|plunge|gym)\b"


@pytest.fixture
def project(starter):
    return starter


def play(project, script, level=None):
    return Played(Game.new(Project(project).load(), level), []).then(script)


def files_in(root):
    return [path for folder in FOLDERS for path in (root / folder).rglob("*.*") if path.suffix != ".pyc"]


def test_it_is_small_and_sound_and_shares_nothing(trisoul, project):
    assert trisoul("check", "--json").json == {"problems": []}
    assert sum(path.stat().st_size for path in project.rglob("*")) < 2e6
    assert not {path.read_bytes() for path in files_in(STARTER)} & {path.read_bytes() for path in files_in(bundled())}
    ours, theirs = (Project(root).load() for root in (project, bundled()))
    for kind in ("levels", "foes", "forms", "items"):
        assert not getattr(ours, kind).keys() & getattr(theirs, kind).keys()
    assert trisoul("list", "--json").json["forms"] == []
    assert ours.used_buttons == ["jump", "dash", "attack", "interact", "umbrella"]


def test_a_state_that_is_not_listed_does_not_exist_even_with_its_ability(project):
    played = play(project, "!unlock parry; !unlock wall_grab; 1 parry; 5; 1 spring; 20 jump; 1 down dash; 90 left jump")
    assert {row.player.state for row in played.rows} == {"idle", "air", "run"}


def test_listing_a_state_asks_for_its_settings_and_clips(trisoul, project):
    with (project / "content/player/states.toml").open("a") as file:
        file.write("plunge = { priority = 80 }\n")
    said = trisoul("check").out
    assert "plunge needs [plunge]" in said and "plunge_impact is missing" in said


def test_a_game_needs_a_hero_or_forms(trisoul, project):
    (project / "content/player/hero.toml").unlink()
    assert "add content/player/hero.toml" in trisoul("check").out


def test_a_build_keeps_its_settings_and_saves_under_its_own_name(project, monkeypatch):
    monkeypatch.delenv("TRISOUL_USER_DIR")
    assert user_folder().name == "trisoul"
    monkeypatch.setattr("sys.frozen", True, raising=False)
    monkeypatch.setattr("game.loading.project.bundled", lambda: project)
    monkeypatch.setattr("game.session.user_files.program_name", program_name.__wrapped__)
    assert user_folder().name == "brolly"


def test_only_the_umbrella_crosses_the_thorns(project):
    run_up = "!teleport 36 6; 12 right; 20 right jump;"
    assert play(project, f"{run_up} 80 right").last.player.hp == 4
    floated = play(project, f"{run_up} 115 right umbrella").last.player
    assert (floated.hp, floated.x > 50) == (5, True)


def test_a_vent_lifts_the_umbrella_and_the_lever_opens_the_gate(project):
    assert play(project, "!teleport 11.5 2; 60", "orchard").player.y == 2
    assert play(project, "!teleport 11.5 2; 60 umbrella", "orchard").player.y > 9
    assert play(project, "!teleport 36 2; 60 right", "orchard").player.x < 38
    assert play(project, "!teleport 35 16; 1 attack; 20; !teleport 36 2; 60 right", "orchard").player.x > 40


def test_a_bot_beats_the_boss(project):
    assert run_fight(Project(project).load(), FightSetup("kettle", "expert", 0, limit=120))[0].ending == "win"


def test_a_worker_can_be_given_the_level_objects_of_a_plugin(project):
    content = Project(project).load()
    job = RoomJob(PackedContent.of(content, "wet_pond"), content.levels["wet_pond"].objects, frozenset())
    assert list(Executor(workers=1).map(search_room, [job])) == [search_room(job)]


def test_each_new_thing_borrows_from_the_project_alone(trisoul, project):
    before = set(files_in(project))
    for kind in ("boss", "enemy", "form", "weapon", "level", "dialogue", "plugin"):
        assert trisoul("new", kind, f"my_{kind}").status == 0
    assert trisoul("new", "skill", "kettle.my_skill").status == 0
    assert trisoul("new", "boss", "queen", "--rig", "wasp").status == 0
    assert "Did you mean wasp?" in trisoul("new", "boss", "king", "--rig", "wisp").err
    assert trisoul("check", "--json").json == {"problems": []}
    for path in set(files_in(project)) - before:
        assert not re.search(BUNDLED_WORDS, path.read_text("utf-8")), path
    assert [row.player.form for row in play(project, "1; 1 form2; 1 form1").rows] == ["hero", "my_form", "hero"]


def test_a_cost_needs_a_resource_that_the_game_has(trisoul):
    cost = "--set", "weapons.umbrella.moves.poke.cost=5"
    assert "Give it a `cost_stat`" in trisoul("check", *cost).out
    assert "has no spirit" in trisoul("check", *cost, "--set", "weapons.umbrella.moves.poke.cost_stat=spirit").out
    assert "Warnings: 0" in trisoul("check", *cost, "--set", "weapons.umbrella.moves.poke.cost_stat=geo").out


def test_no_sprite_spins_because_of_its_name_but_in_a_project_of_the_first_release(project, tmp_path):
    assert Project(project).load().looks == {}
    shutil.unpack_archive(bundled() / "tests/first_release/project.zip", tmp_path / "old")
    assert Project(tmp_path / "old").load().looks["rock"].spin
    (project / "content/art/looks.toml").write_text("[sprites]\norb = { spin = 90.0 }\n")
    assert [*Project(project).load().looks] == ["orb"]
