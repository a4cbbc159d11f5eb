"""A mood's light, foreground and edging, and what shows on a boss that is hit and on a player who charges."""

import numpy as np
import pytest

from game.schema.declare import ticks
from game.view.charge_glow import TAP_SHARE, charge_share
from tests.game.view.drawing import draw_frame
from tests.support import FLOOR, level, new_game, play, shipped

PLAIN = {name: shipped().documents["moods"]["default"][name] for name in ("paper", "sky", "ink", "sun")}
PLAIN |= {"layers": []}
LEDGE = level(FLOOR, ("solid", 25, 4, 6, 3), ("hazard", 11, 1, 2, 1))


def picture(renderer, on=LEDGE, script="2", **mood):
    game = play(script, on, files={"moods": {"default": PLAIN | mood}}).game
    renderer.forget()
    return draw_frame(renderer, game)


def patch(renderer, pixels, left, bottom, right, top):
    """The pixels that show a rectangle of the level."""
    (x1, y1), (x2, y2) = renderer.camera.to_window(left, bottom), renderer.camera.to_window(right, top)
    return pixels[::-1][round(y1) : round(y2), round(x1) : round(x2)]


def test_gloom_darkens_the_backdrop_away_from_the_player_and_never_a_hazard(renderer):
    lit, gloomy = picture(renderer), picture(renderer, light={"gloom": 0.8, "radius": 6.0})

    def kept(*rect):
        return patch(renderer, gloomy, *rect).mean() / patch(renderer, lit, *rect).mean()

    assert kept(19.5, 2.8, 20.5, 3.2) > 0.85
    assert kept(12, 9, 14, 10) < 0.6
    thorns = lit[..., 0] - lit[..., 1] > 145
    assert thorns.any() and np.median(np.abs(gloomy - lit)[thorns]) == 0


def test_a_vignette_darkens_the_corners_and_not_the_middle(renderer):
    share = picture(renderer, light={"vignette": 0.6}).sum(axis=2) / picture(renderer).sum(axis=2).clip(1)
    assert share[90, 160] > 0.98
    assert share[150, 4] < 0.75


def test_the_foreground_keeps_to_its_edge_and_passes_faster_than_the_level(renderer):
    def columns(x):
        script = f"!teleport {x} 1;2"
        dressed = picture(renderer, script=script, foreground=[{"id": "rocks", "on": "bottom", "every": 8.0}])
        changed = np.abs(dressed - picture(renderer, script=script)).max(axis=2) > 20
        assert changed.any() and not changed[:135].any()
        return changed.sum(axis=0)

    before, after = columns(60), columns(61)
    shift = min(range(40), key=lambda by: np.abs(before[by:][:250] - after[:250]).sum())
    assert shift > renderer.camera.scale * 1.3


@pytest.mark.parametrize("edging", ["rock", "ashlar"])
def test_edging_breaks_a_boxs_outline_and_puts_nothing_dark_where_one_can_stand(renderer, edging):
    plain, shaped = (picture(renderer, ground={"edging": each, "grass": 0.0}) for each in ("none", edging))
    assert np.abs(patch(renderer, shaped - plain, 25, 3.4, 31, 3.8)).max() > 50
    for air in ((24, 7.2, 32, 8.5), (23.5, 4, 24.6, 7), (31.4, 4, 32.5, 7)):
        assert patch(renderer, shaped, *air).mean(axis=2).min() > 70


def test_water_leaves_the_ground_that_stands_in_it_as_it_is(renderer):
    ground = FLOOR, ("solid", 26, 1, 2, 5), ("solid", [(28, 1), (32, 1), (28, 5)])
    dry, wet = (picture(renderer, level(*ground, *water)) for water in ((), [("water", 23, 0, 10, 5)]))
    for solid in ((26.2, 1, 27.8, 4.5), (28, 1, 29, 3), (26.7, 0.2, 31, 0.8)):
        assert not patch(renderer, wet - dry, *solid).any()
    for open_water in ((23.3, 1.6, 25.6, 4.5), (31, 3, 32.5, 4.5)):
        assert patch(renderer, wet - dry, *open_water).any(axis=2).all()


def test_a_boss_keeps_its_own_colours_under_a_flash_and_gains_a_rim(renderer, monkeypatch):
    game = new_game("spider_guard")
    boss = game.state.room.nearest_boss()
    renderer.forget()
    monkeypatch.setattr(renderer.camera, "free", (boss.x, boss.middle, 6.0))
    before = draw_frame(renderer, game)
    renderer.play(game, "weak_point_hit", boss)
    renderer.feedback.particles.live.clear()
    monkeypatch.setattr(renderer.options, "shake", 0.0)
    renderer.feedback.body_effects[boss.id].flash_tint = 0.0, 1.0, 0.0
    after = draw_frame(renderer, game)
    was, now = (patch(renderer, pixels, *boss.rect) for pixels in (before, after))
    assert 0 < np.median((now - was)[was.max(axis=2) < 50][:, 1]) < 60
    assert (after[..., 1] - after[..., 0] > 200).sum() > 100


def test_a_charge_shows_as_it_builds_and_is_full_when_the_move_is_ready(renderer):
    played = play("2")
    (move,) = played.game.context().moveset.by_input["attack", "release"]
    shares = []
    while not played.events("charged"):
        shares.append(charge_share(played.then("1 attack").game.context()))
    assert shares == sorted(shares) and shares[-2] < shares[-1] == 1
    assert len(shares) > ticks(move.move.input.charge) and shares[5] < TAP_SHARE
    renderer.forget()
    ready = draw_frame(renderer, played.game)
    played.game.state.room.player.held_for.clear()
    assert (np.abs(draw_frame(renderer, played.game) - ready).max(axis=2) > 40).sum() > 100
