"""The renderer in a real window: it leaves the state alone, shows it, and copes with bad and changing art."""

import random
import shutil
from typing import get_args
from unittest import mock

import numpy as np
import pytest
from arcade import gl
from PIL import Image

from game.loading.assembly import with_settings
from game.loading.project import bundled
from game.schema.declare import DT
from game.schema.feedback import Feedback
from game.schema.moods import mood_of
from game.schema.patterns import StatusKind
from game.sim.commands import SetCheat
from game.sim.objects.door import Door
from game.view.particles import MAX_PARTICLES
from game.view.renderer import ART_POLL_SECONDS, Renderer
from game.view.rig_renderer import DrawnActor, RigRenderer
from game.view.sprite_batch import FLOATS_PER_SPRITE, SpriteBatch
from game.view.texture_cache import TextureCache
from tests.game.view.drawing import AREA, draw_frame, sprites_drawn
from tests.support import FLOOR, level, mashing, new_game, play, shipped, thing


@pytest.fixture
def project_renderer(window, project):
    opened = Renderer(window, project)
    yield opened
    opened.close()


def count_magenta(pixels):
    return int((np.minimum(pixels[..., 0], pixels[..., 2]) - pixels[..., 1] > 70).sum())


@pytest.mark.parametrize("boss", shipped().bosses)
def test_the_view_changes_no_hash(renderer, boss):
    seen = new_game(boss)
    unseen = new_game(boss)
    for game in (seen, unseen):
        game.send(SetCheat("god", True))
    for tick, intent in enumerate(mashing(random.Random(1), 600)):
        renderer.before_tick(seen)
        renderer.after_tick(seen, seen.step(intent))
        if tick % 12 == 0:
            renderer.draw(seen, AREA, 0.5, DT * 6, "pad")
        unseen.step(intent)
        assert seen.hash() == unseen.hash()
    assert renderer.notices == []


def test_each_level_has_a_mood_made_for_it_and_lacks_no_art(renderer):
    moods = shipped().tables["moods"]
    assert len({mood.sky for mood in moods.values()}) == len(moods)
    assert [name for name in shipped().levels if mood_of(name, moods) is moods["default"]] == ["gym"]
    for name in shipped().levels:
        draw_frame(renderer, new_game(name))
        assert renderer.notices == []


def test_every_preset_at_once_is_capped_and_takes_six_draw_calls(renderer):
    game = new_game("gym")
    for name in [*game.content.folder("feedback", Feedback)] * 2:
        renderer.play(game, name)
    assert len(renderer.feedback.particles.live) == MAX_PARTICLES
    with mock.patch.object(gl.Geometry, "render") as render:
        renderer.draw(game, AREA, 1.0, DT, "keyboard")
    assert (render.call_count, renderer.notices) == (6, [])


@pytest.mark.parametrize("kind", get_args(StatusKind))
def test_each_kind_of_status_shows_on_the_player(renderer, kind):
    buff = {"id": "buff", "type": "buff", "status": "gale"}
    values = {
        "statuses.gale.kind": kind,
        "statuses.gale.duration": 9.0,
        "forms.sky.moves.spirit1.pattern.effects": [buff],
    }
    game = play("1 spirit1; 60", values=values).game
    assert game.state.room.player.statuses
    with_status = draw_frame(renderer, game)
    game.state.room.player.statuses = []
    assert (draw_frame(renderer, game) != with_status).any()


def test_darkness_hides_what_is_far_from_the_player(renderer):
    played = play("!ai off;!god on;2", "lantern_witch")
    far = np.s_[40:80, 200:300]
    lit = draw_frame(renderer, played.game)[far].mean()
    played.then("!fire lantern_witch.snuff").until(lambda row: any(e.type == "arena_event" for e in row.events))
    renderer.forget()
    assert draw_frame(renderer, played.then("5").game)[far].mean() < lit * 0.6


def test_low_detail_shows_much_the_same_image(renderer, monkeypatch):
    game = new_game("start")
    full = draw_frame(renderer, game)
    monkeypatch.setattr(renderer.options, "low_detail", True)
    assert 0 < np.abs(draw_frame(renderer, game) - full).mean() < 4


@pytest.mark.parametrize("area", [(0, 0, 320, 20), (100, 0, 30, 180), (5, 5, 1, 1)])
def test_it_fills_an_area_of_any_shape_and_no_more(renderer, area):
    pixels = draw_frame(renderer, new_game("gym"), area=area)[::-1]
    left, bottom, width, height = area
    painted = (pixels != pixels[-1, 0]).any(axis=2)
    assert painted.sum() == painted[bottom : bottom + height, left : left + width].sum() > 0.95 * width * height


def test_a_broken_sheet_shows_placeholders_and_a_notice_until_it_is_mended(project_renderer, project):
    game = new_game("gym")
    sheet = project / "content/art/player.png"
    whole = draw_frame(project_renderer, game)
    sheet.write_bytes(sheet.read_bytes()[:900])
    project_renderer.reload_art()
    assert count_magenta(draw_frame(project_renderer, game)) > count_magenta(whole) + 20
    assert [notice.file for notice in project_renderer.notices] == ["content/art/player.png"]
    shutil.copy(bundled() / "content/art/player.png", sheet)
    project_renderer.reload_art()
    assert count_magenta(draw_frame(project_renderer, game)) == count_magenta(whole)
    assert project_renderer.notices == []


def test_a_saved_image_shows_by_itself(project_renderer, project):
    game = new_game("gym")
    before = draw_frame(project_renderer, game)[-10].mean()
    Image.new("L", (8, 8), 255).save(project / "content/art/backdrops/stone.png")
    project_renderer.real_seconds = ART_POLL_SECONDS
    assert draw_frame(project_renderer, game)[-10].mean() > before * 2


def test_a_backdrop_that_is_read_ahead_is_never_stale_and_is_missed_only_when_wanted(window, project):
    textures = TextureCache(window.ctx, project)
    textures.preload_backdrops(["peaks", "stone", "nonesuch"])
    assert textures.backdrop("peaks").size == Image.open(project / "content/art/backdrops/peaks.png").size
    assert not textures.problems
    assert (textures.backdrop("nonesuch").size, list(textures.problems)) == ((1, 1), ["backdrop nonesuch"])
    Image.new("L", (8, 8), 255).save(project / "content/art/backdrops/stone.png")
    textures.reload(["content/art/backdrops/stone.png"])
    assert textures.backdrop("stone").size == (8, 8)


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
def test_a_wrong_name_gives_a_notice_that_goes_when_it_is_put_right(renderer, key):
    game = new_game("gym")
    renderer.forget()
    for content, notices in ((with_settings(shipped(), {key: "nonesuch"}), 1), (shipped(), 0)):
        game.queue_content(content)
        game.step(game.last_intent)
        renderer.audio.advance(None, 0.0, 1.0)
        draw_frame(renderer, game)
        while renderer.audio.music_name is None:  # It is decoded in the background.
            draw_frame(renderer, game)
        draw_frame(renderer, game)
        assert ["nonesuch" in str(notice) for notice in renderer.notices] == [True] * notices


def test_the_game_plays_with_no_art_at_all(window, tmp_path):
    bare = Renderer(window, tmp_path)
    assert count_magenta(draw_frame(bare, new_game("spider_guard"))) > 0
    assert any(notice.file == "content/sounds/hit.wav" for notice in bare.notices)


def test_an_actor_that_faces_left_is_drawn_as_the_mirror_image(window, renderer):
    def sprite_xs(facing):
        actor.facing = facing
        rigs.add(batch, DrawnActor(actor, "player", 0.0, 0.0), actor.mixer, 1.0, game.context().form.icon)
        return np.frombuffer(batch.take_packed(), np.float32)[::FLOATS_PER_SPRITE]

    game = new_game()
    actor = game.state.room.player
    batch = SpriteBatch(window.ctx)
    rigs = RigRenderer(renderer.screen.textures)
    rigs.set_content(game.content)
    right, left = sprite_xs(1), sprite_xs(-1)
    assert right.any() and (left == -right).all()


def test_a_door_is_barred_only_while_a_boss_lives(renderer):
    played = play("1", on=level(FLOOR, thing(Door(level="gym"), 15, 1, 1, 3)))
    scripts = "1", "!ai off; !spawn duellist 30 1; 1", "!hurt 9999 boss; 1"
    assert [len(sprites_drawn(renderer, played.then(script).game, "things/bars")) for script in scripts] == [0, 1, 0]


def test_a_sound_starts_at_most_once_a_frame(renderer):
    game = new_game()
    renderer.forget()
    draw_frame(renderer, game)
    voice_counts = []
    for _ in range(2):
        renderer.play(game, "jump")
        renderer.play(game, "jump")
        voice_counts.append(len(renderer.audio.voices))
        draw_frame(renderer, game)
    assert voice_counts == [1, 2]
