"""Frames and pixel art, as pixels in a real window."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from game.loading.assembly import ContentPatch, with_settings
from game.loading.project import Project
from game.schema.level import ImageRegion, MapLayer, PlacedImage, TileGrid
from game.session.game import Game
from game.sim.intent import NO_INPUT
from game.view.renderer import Renderer
from tests.game.view.drawing import draw_frame
from tests.sheets import COLOURS, write_export
from tests.support import FLAT, Played

PIXEL_PERFECT = {"camera.pixels_per_tile": 8, "camera.height": 8.0}


@pytest.fixture
def own_renderer(window, project):
    opened = Renderer(window, project)
    opened.options.low_detail = True
    yield opened
    opened.close()


@pytest.fixture
def played(trisoul, project, tmp_path):
    (project / "content/rigs/player.toml").unlink()
    assert trisoul("new", "rig", "player", "--from", write_export(tmp_path / "desk")).status == 0
    content = with_settings(Project(project).load(), PIXEL_PERFECT)
    return Played(Game.new(ContentPatch({}, {"flat": FLAT}).applied_to(content), "flat"), []).then("2")


def frames_shown(renderer, game, seconds=0.0):
    """The width and height in pixels of each frame's block that shows."""
    pixels = draw_frame(renderer, game, seconds)
    places = {number: np.nonzero((pixels == colour).all(axis=2)) for number, colour in enumerate(COLOURS)}
    return {number: (len(set(xs)), len(set(ys))) for number, (ys, xs) in places.items() if len(xs)}


def test_a_frame_keeps_its_colour_and_a_whole_scale_as_the_camera_moves(own_renderer, played):
    for _ in range(12):
        ((size),) = frames_shown(own_renderer, played.then("1 right").game, 1 / 60).values()
        assert size == (36, 36)


def test_the_upper_layer_shows_its_active_frame_exactly_while_the_swing_hurts(own_renderer, played, monkeypatch):
    monkeypatch.setattr("game.view.actor_renderer.add_patterns", lambda *_: None)  # The slash would cover the body.
    game = played.game
    game.queue_content(with_settings(game.content, {"clips.player.clips.sky_attack1.events.open": 6}))
    rows = []
    for tick in range(24):
        run = played.then("1 attack" if tick == 0 else "1").game.state.room.player.pattern_run
        rows.append((*frames_shown(own_renderer, game), bool(run and run.hitboxes)))
    assert [*dict.fromkeys(frame for frame, _ in rows)] == [2, 3, 4, 5, 0]
    assert all((frame == 4) == hurts for frame, hurts in rows)


def test_a_sheet_that_is_saved_again_shows_and_a_broken_one_is_a_notice(own_renderer, played, project):
    assert [*frames_shown(own_renderer, played.game)] == [0]
    path = write_export(project / "content/art", "player_2", COLOURS[::-1])
    own_renderer.real_seconds = 0.2
    assert [*frames_shown(own_renderer, played.game)] == [5]
    path.write_text("{")
    assert not frames_shown(own_renderer, played.game)
    assert [notice.file for notice in own_renderer.notices] == ["content/art/player_2.json"]


@pytest.mark.parametrize("settings", [PIXEL_PERFECT, {"camera.height": 7.3}])
def test_tiles_have_no_seams_and_do_not_shimmer(own_renderer, project, settings):
    sheet = Image.new("RGB", (24, 8), "magenta")
    sheet.paste(Image.fromarray(np.indices((8, 8)).sum(axis=0).astype("uint8") % 2 * 255), (8, 0))
    sheet.save(project / "tiles.png")
    tiles = {1: PlacedImage(ImageRegion(str(project / "tiles.png"), (8, 0, 8, 8)), 0.5, 0.5, 1, 1)}
    layer = MapLayer(grids=(TileGrid(-5, 30, 70, (1,) * 70 * 35),), tiles=tiles, front=True)
    content = ContentPatch({}, {"flat": replace(FLAT, map_layers=(layer,))}).applied_to(Project(project).load())
    game, rows = Game.new(with_settings(content, settings), "flat"), []
    for _ in range(30):
        game.step(NO_INPUT.then(1, 0, 0))
        row = draw_frame(own_renderer, game, 1 / 60)[100]
        assert {*map(tuple, row)} == {(0, 0, 0), (255, 255, 255)}
        rows.append(bytes(row[:, 0].astype("uint8")))
    assert len(set(rows)) > 1
    assert all(later[:200] in earlier or later[-200:] in earlier for earlier, later in pairwise(rows))
