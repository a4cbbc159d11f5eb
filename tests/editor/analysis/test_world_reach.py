"""`trisoul reach --world`, on worlds of two or three small rooms."""

import json
import shutil

import pytest

from game.loading.project import bundled
from tests.maps import write_map

SIZE = 14, 8
BOX = ("solid", 0, 0, 14, 1), ("solid", 0, 1, 1, 7), ("solid", 13, 1, 1, 7)
EXIT = ("door", 12, 1, 1, 2, {"level": "last"})
GATE = ("gate", 9, 1, 1, 7, {"opens_when": "lever"})


@pytest.fixture
def world(project, trisoul):
    (project / "content/story.toml").write_text('start = "first"\nending = "last"\n')
    for folder in ("dialogue", "bosses/spider_guard", "bosses/duellist", "bosses/lantern_witch", "bosses/moon_moth"):
        shutil.rmtree(project / "content" / folder)
    for path in (project / "levels").glob("*.tmx"):
        if "door" in path.read_text("utf-8"):
            path.unlink()
    (project / "levels/trisoul.world").unlink()

    def search(*first, **others):
        for name, objects in {"last": (), "first": first, **others}.items():
            write_map(project, name, *BOX, *objects, size=SIZE, closed_top=True)
        result = trisoul("reach", "--world", "--json", "--workers", 1)
        assert result.json, result.err
        assert result.status == (not result.json["reaches_ending"] or bool(result.json["stranded"]))
        result.json["searched"] = sorted(line.split()[1].rstrip(".") for line in result.err.splitlines())
        return result.json

    return search


def test_a_gate_is_passed_only_if_its_switch_can_be_reached(world):
    opened = world(EXIT, GATE, ("switch", 5, 1, 1, 1, {"flag": "lever"}))
    assert (opened["reaches_ending"], opened["levels"], opened["stranded"]) == (True, ["first", "last"], [])
    assert not world(EXIT, GATE, ("switch", 10, 1, 1, 1, {"flag": "lever", "by": "hit"}))["reaches_ending"]


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_flag_from_another_room_counts_only_if_it_is_saved(world, project, is_saved):
    (project / "content/flags.toml").write_text("lever = {}" * is_saved)
    side = ("door", 12, 1, 1, 2, {"level": "first"}), ("switch", 5, 1, 1, 1, {"flag": "lever"})
    assert world(EXIT, GATE, ("door", 1, 1, 1, 2, {"level": "side"}), side=side)["reaches_ending"] == is_saved


def test_an_ability_that_can_be_left_behind_strands_the_player(world):
    pool = ("gate", 9, 1, 1, 7, {"opens_when": "ability(swim)"}), EXIT
    pickup = ("pickup", 1, 1, 1, 1, {"item": "swim"})
    report = world(("door", 12, 1, 1, 2, {"level": "pool"}), pickup, pool=pool)
    assert report["reaches_ending"]
    assert [(place["level"], place["abilities"]) for place in report["stranded"]] == [("pool", [])]
    assert (
        world(("door", 12, 1, 1, 2, {"level": "pool"}), pickup, pool=(*pool, ("door", 1, 1, 1, 2, {"level": "first"})))[
            "stranded"
        ]
        == []
    )


def test_fights_walls_and_conversations_are_followed_and_items_are_listed(world, project):
    (project / "content/dialogue").mkdir()
    (project / "content/dialogue/smith.toml").write_text(
        """[[nodes]]
        id = "a"
        lines = ["Well?"]
        choices = [{ id = "no", text = "No." }, { id = "buy", item = "light_wind", price = 900, when = "won" }]"""
    )
    report = world(
        ("encounter", 5, 1, 1, 7, {"cleared_flag": "won"}),
        ("enemy", 6, 1, 0, 0, {"kind": "crawler", "wave": 1}),
        ("npc", 1, 1, 1, 1, {"dialogue": "smith"}),
        ("breakable", 7, 1, 1, 7, {"form": "earth", "hp": 30}),
        ("gate", 9, 1, 1, 7, {"opens_when": "item(light_wind)"}),
        ("pickup", 10, 1, 1, 1, {"item": "geo_cache"}),
        ("pickup", 4, 11, 1, 1, {"item": "hp_container"}),
        EXIT,
    )
    assert report["reaches_ending"] and not report["stranded"]
    assert {it["item"]: it["is_reached"] for it in report["items"]} == {
        "geo_cache": True,
        "hp_container": False,
        "light_wind": True,
    }


def test_only_a_room_that_has_changed_is_searched_again(world, project):
    assert world(EXIT)["searched"] == ["first", "last"]
    assert world(EXIT)["searched"] == []
    assert world(EXIT, ("one_way", 4, 3, 2, 0.5))["searched"] == ["first"]
    movement = project / "content/player/movement.toml"
    movement.write_text(movement.read_text("utf-8").replace("coyote = 0.", "coyote = 0.0"), "utf-8")
    assert world(EXIT)["searched"] == ["first", "last"]


def test_a_form_that_jumps_higher_opens_a_way(world, project):
    high_door = ("door", 6, 7.2, 1, 0.6, {"level": "last"})
    no_walls_to_climb = ("hazard", 1, 1, 0.3, 7), ("hazard", 12.7, 1, 0.3, 7)
    earth = project / "content/forms/earth.toml"
    for name in ("sky", "death", "earth"):
        path = project / f"content/forms/{name}.toml"
        path.write_text(path.read_text("utf-8") + "\n[movement.jump]\nspeed = 8.0\n", "utf-8")
    assert not world(high_door, *no_walls_to_climb)["reaches_ending"]
    earth.write_text(earth.read_text("utf-8").replace("jump]\nspeed = 8.0", "jump]\nspeed = 26.0"), "utf-8")
    assert world(high_door, *no_walls_to_climb)["reaches_ending"]


def test_a_sealed_chamber_is_not_searched_again_for_each_ability(world):
    chamber = (
        ("solid", 3, 4, 1, 4),
        ("breakable", 1, 3, 3, 1, {"form": "earth"}),
        ("pickup", 1, 5, 1, 1, {"item": "geo_cache"}),
    )
    report = world(EXIT, *chamber, ("pickup", 6, 1, 1, 1, {"item": "aerial_dash"}))
    assert all(each["is_reached"] for each in report["items"])
    assert report["searched"].count("first") == 2, "once with the wall whole, and once with it broken"


def test_a_search_from_a_save_has_what_the_save_has(world, project, trisoul, tmp_path):
    assert not world(EXIT, ("gate", 9, 1, 1, 7, {"opens_when": "ability(double_jump)"}))["reaches_ending"]
    save = json.loads((bundled() / "tests/first_release/saves/belfry.json").read_text("utf-8"))
    (tmp_path / "old.json").write_text(json.dumps(save | {"level": "first", "save_point": ""}))
    assert trisoul("reach", "--save", tmp_path / "old.json", "--json", "--workers", 1).json["reaches_ending"]
    assert "no saved game" in trisoul("reach", "--save", tmp_path / "none.json").err
