"""The level objects `scenery` and `light`: they are drawn, and never affect play."""

import random

import numpy as np
import pytest

from game.loading.checks.art import file_problems
from game.loading.project import Project
from game.session.game import Game
from game.sim.objects.barriers import Secret
from game.sim.objects.progression import Pickup
from game.sim.objects.scenery import Light, Scenery
from tests.game.view.drawing import draw_frame
from tests.maps import WALLS, write_map
from tests.support import FLOOR, level, mashing, play, thing

PINE = {"sprite": "dressing/pine"}
SLAB = "ground/slab"  # An opaque square.


def picture(renderer, *parts, script="2"):
    game = play(
        script, level(FLOOR, *parts), values={"moods.default.dressing": [], "moods.default.foreground": []}
    ).game
    renderer.forget()
    return draw_frame(renderer, game)


def changed_box(renderer, *parts):
    """The left, bottom, right and top, in tiles, of what the parts change on the screen."""
    rows, columns = np.nonzero(np.abs(picture(renderer, *parts) - picture(renderer)).max(axis=2) > 8)
    left, _, _, top = renderer.camera.view
    pixels = np.array([columns.min(), -rows.max() - 1, columns.max() + 1, -rows.min()])
    return tuple(pixels / renderer.camera.scale + (left, top, left, top))


def test_they_change_no_hash_and_a_tick_never_calls_them(project):
    lit = "light", 4, 1, 6, 6, {"when": "lit", "shape": "shaft"}
    write_map(project, "bare", *WALLS)
    bare = Game.new(Project(project).load(), "bare")
    write_map(project, "bare", *WALLS, ("scenery", 2, 1, 4, 4, PINE | {"when": "not lit"}), lit)
    dressed = Game.new(Project(project).load(), "bare")
    room = dressed.content.levels["bare"]
    assert (len(room.objects), room.with_hook) == (2, {})
    for intent in mashing(random.Random(1), 120):
        assert bare.step(intent) == dressed.step(intent)
    assert bare.hash() == dressed.hash()


@pytest.mark.parametrize("front", [False, True])
def test_a_sprite_is_as_tall_as_its_rectangle_and_stands_on_its_bottom_middle(renderer, front):
    box = changed_box(renderer, thing(Scenery(sprite=SLAB, front=front), 26, 3, 9, 4))
    assert box == pytest.approx((24, 3, 28, 7), abs=0.25)


def test_a_flipped_sprite_is_mirrored(renderer):
    def lean(flipped):
        pine = thing(Scenery(sprite="looks/orb", front=True, flipped=flipped), 28, 3, 1, 3)
        columns = np.nonzero(np.abs(picture(renderer, pine) - picture(renderer)).max(axis=2) > 60)[1]
        return columns.mean() - (columns.min() + columns.max()) / 2

    assert abs(lean(False)) > 1
    assert lean(True) == pytest.approx(-lean(False), abs=1)


@pytest.mark.parametrize("shape", ["glow", "shaft"])
def test_a_light_tints_its_rectangle_and_nothing_else(renderer, shape):
    light = thing(Light(colour="#0000ff", shape=shape), 26, 3, 6, 6)
    assert changed_box(renderer, light) == pytest.approx((23, 3, 29, 9), abs=1.25)  # Its rim is faint.
    red, _, blue = (picture(renderer, light) - picture(renderer)).sum(axis=(0, 1))
    assert red < 0 < blue


@pytest.mark.parametrize("props", [Scenery(**PINE, when="lit"), Light(colour="#0000ff", when="lit")])
def test_they_show_only_while_their_condition_holds(renderer, props):
    obj = thing(props, 26, 3, 6, 6)
    assert (picture(renderer, obj) == picture(renderer)).all()
    assert (picture(renderer, obj, script="!flag lit on;2") != picture(renderer)).any()


def test_front_scenery_is_dark_unless_it_covers_the_player_or_a_hazard(renderer):
    def brightness(x, *parts):
        """The share of the light that gets through."""
        covered = picture(renderer, thing(Scenery(sprite=SLAB, front=True), x, 1, 5, 5), *parts)
        pixels = covered / np.maximum(1, picture(renderer, *parts))
        left, _, _, top = renderer.camera.view
        return pixels[int((top - 4.5) * renderer.camera.scale), int((x - left) * renderer.camera.scale)].mean()

    assert brightness(27) < 0.35
    assert brightness(20) > 0.65
    assert brightness(27, ("hazard", 26, 1, 2, 0.5)) > 0.65


def test_a_missing_sprite_is_a_warning_that_names_the_object(project):
    write_map(project, "cellar", *WALLS, ("scenery", 2, 1, 4, 4, {"sprite": "dressing/pines"}))
    (problem,) = file_problems(project, Project(project).load())
    assert str(problem) == (
        "levels/cellar.tmx: warning: object 4: There is no sprite 'dressing/pines'. Did you mean dressing/pine?"
    )


def test_a_colour_from_tileds_picker_loses_its_alpha(project):
    write_map(project, "cellar", *WALLS, ("light", 2, 1, 4, 4, {"colour": "#ff102030"}))
    assert Project(project).load().levels["cellar"].all("light")[0].props.colour == "#102030"


def test_a_secret_hides_what_is_in_it_until_the_player_walks_in(renderer):
    secret, prize = thing(Secret(), 25, 1, 6, 3), thing(Pickup(item="geo_cache"), 27, 1.5, 1, 1)
    assert (picture(renderer, secret, prize) == picture(renderer, secret)).all()
    assert (picture(renderer, secret, prize, script="25 right") != picture(renderer, secret, script="25 right")).any()
