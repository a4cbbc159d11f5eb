"""The picture in a real window: what it leaves alone, what it shows, and how it takes bad and changing art."""

import random
import shutil
from unittest import mock

import arcade
import numpy as np
import pytest
from arcade import gl
from PIL import Image

from game.loading.assembly import retuned
from game.loading.project import bundled
from game.schema.declare import DT
from game.schema.feedback import Feedback
from game.schema.moods import mood_of
from game.sim.commands import SetCheat
from game.view.particles import MAX_PARTICLES
from game.view.renderer import ART_POLL_SECONDS, Renderer
from game.view.texture_cache import TextureCache
from tests.support import mashing, new_game, play, shipped

AREA = 0, 0, 320, 180


@pytest.fixture(scope="module")
def window():
    opened = arcade.Window(*AREA[2:], antialiasing=False)
    yield opened
    opened.close()


@pytest.fixture(scope="module")
def picture(window):
    opened = Renderer(window, bundled())
    yield opened
    opened.close()


@pytest.fixture
def own_picture(window, project):
    opened = Renderer(window, project)
    yield opened
    opened.close()


def frame(picture, game, seconds=0.0, area=AREA):
    picture.draw(game, area, 1.0, seconds, "keyboard")
    return np.array(arcade.get_image().convert("RGB"), int)


def magenta(pixels):
    return int((np.minimum(pixels[..., 0], pixels[..., 2]) - pixels[..., 1] > 70).sum())


@pytest.mark.parametrize("boss", shipped().bosses)
def test_the_view_changes_no_hash(picture, boss):
    seen, unseen = new_game(boss), new_game(boss)
    for game in (seen, unseen):
        game.send(SetCheat("god", True))
    for tick, intent in enumerate(mashing(random.Random(1), 600)):
        picture.before_tick(seen)
        picture.after_tick(seen, seen.step(intent))
        if tick % 12 == 0:
            picture.draw(seen, AREA, 0.5, DT * 6, "pad")
        unseen.step(intent)
        assert seen.hash() == unseen.hash()
    assert picture.notices == []


def test_each_level_has_a_mood_of_its_own_and_lacks_no_art(picture):
    moods = [mood_of(level, shipped().tables["moods"]) for level in shipped().levels]
    assert len({mood.sky for mood in moods}) == len(moods)
    for level in shipped().levels:
        frame(picture, new_game(level))
        assert picture.notices == []


def test_every_preset_at_once_is_capped_and_takes_six_draw_calls(picture):
    game = new_game("gym")
    for name in [*game.content.folder("feedback", Feedback)] * 2:
        picture.play(game, name)
    assert len(picture.feedback.particles.live) == MAX_PARTICLES
    with mock.patch.object(gl.Geometry, "render") as render:
        picture.draw(game, AREA, 1.0, DT, "keyboard")
    assert (render.call_count, picture.notices) == (6, [])


def test_the_hud_follows_the_game_though_its_parts_are_kept(picture):
    played = play("!ai off;30", "duellist")
    for command in ("!give hp -3", "!give soul 50", "!give spirit -60", "!give geo 777", "!hurt 90 boss"):
        before = frame(picture, played.game)
        after = frame(picture, played.then(f"{command};1").game)
        picture.screen.forget()
        assert (after != before).any()
        assert (after == frame(picture, played.game)).all()


def test_darkness_hides_what_is_far_from_the_player(picture):
    played = play("!ai off;!god on;2", "lantern_witch")
    far = np.s_[40:80, 200:300]
    lit = frame(picture, played.game)[far].mean()
    played.then("!fire lantern_witch.snuff").until(lambda row: any(e.type == "arena_event" for e in row.events))
    picture.forget()
    assert frame(picture, played.then("5").game)[far].mean() < lit * 0.6


def test_low_detail_shows_much_the_same_picture(picture, monkeypatch):
    game = new_game("start")
    full = frame(picture, game)
    monkeypatch.setattr(picture.options, "low_detail", True)
    assert 0 < np.abs(frame(picture, game) - full).mean() < 4


@pytest.mark.parametrize("area", [(0, 0, 320, 20), (100, 0, 30, 180), (5, 5, 1, 1)])
def test_it_fills_an_area_of_any_shape_and_no_more(picture, area):
    pixels, (left, bottom, width, height) = frame(picture, new_game("gym"), area=area)[::-1], area
    painted = (pixels != pixels[-1, 0]).any(axis=2)
    assert painted.sum() == painted[bottom : bottom + height, left : left + width].sum() > 0.95 * width * height


def test_a_broken_sheet_shows_placeholders_and_a_notice_until_it_is_mended(own_picture, project):
    game, sheet = new_game("gym"), project / "content/art/player.png"
    whole = frame(own_picture, game)
    sheet.write_bytes(sheet.read_bytes()[:900])
    own_picture.reload_art()
    assert magenta(frame(own_picture, game)) > magenta(whole) + 20
    assert [notice.file for notice in own_picture.notices] == ["content/art/player.png"]
    shutil.copy(bundled() / "content/art/player.png", sheet)
    own_picture.reload_art()
    assert magenta(frame(own_picture, game)) == magenta(whole)
    assert own_picture.notices == []


def test_a_saved_image_shows_by_itself(own_picture, project):
    game = new_game("gym")
    before = frame(own_picture, game)[-10].mean()
    Image.new("L", (8, 8), 255).save(project / "content/art/backdrops/stone.png")
    own_picture.real_seconds = ART_POLL_SECONDS
    assert frame(own_picture, game)[-10].mean() > before * 2


def test_a_backdrop_that_is_read_ahead_is_never_stale_and_is_missed_only_when_wanted(window, project):
    library = TextureCache(window.ctx, project)
    library.expect(["peaks", "stone", "nonesuch"])
    assert library.backdrop("peaks").size == Image.open(project / "content/art/backdrops/peaks.png").size
    assert not library.problems
    assert (library.backdrop("nonesuch").size, list(library.problems)) == ((1, 1), ["backdrop nonesuch"])
    Image.new("L", (8, 8), 255).save(project / "content/art/backdrops/stone.png")
    library.refresh()
    assert library.backdrop("stone").size == (8, 8)


@pytest.mark.parametrize(
    "key",
    [
        "rigs.player.bones.head.sprite",
        "rigs.player.bones.head.parent",
        "feedback.jump.sound.name",
        "moods.default.ground.image",
        "moods.default.music",
    ],
)
def test_a_wrong_name_gives_a_notice_that_goes_when_it_is_put_right(picture, key):
    game = new_game("gym")
    picture.forget()
    for content, notices in ((retuned(shipped(), {key: "nonesuch"}), 1), (shipped(), 0)):
        game.retune(content)
        game.step(game.last_intent)
        picture.audio.advance(None, 0.0, 1.0)
        for _ in range(2):
            frame(picture, game)
        assert ["nonesuch" in str(notice) for notice in picture.notices] == [True] * notices


def test_the_game_plays_with_no_art_at_all(window, tmp_path):
    bare = Renderer(window, tmp_path)
    assert magenta(frame(bare, new_game("spider_guard"))) > 0
    assert any(notice.file == "content/sounds/hit.wav" for notice in bare.notices)
