"""Where moving things are drawn between two ticks."""

from unittest import mock

import pytest

from game.builtin.projectile import Shot
from game.view.rig_renderer import RigRenderer
from tests.game.view.drawing import draw_frame, sprites_drawn
from tests.support import play


@pytest.mark.parametrize("fraction", [0.0, 0.25, 1.0])
def test_an_actor_is_drawn_part_of_the_way_from_its_last_position_to_its_new_one(renderer, fraction):
    played = play("20 right; 3 right jump")
    draw_frame(renderer, played.game)
    renderer.before_tick(played.game)
    old, new = played.player, played.then("1 right jump").player
    with mock.patch.object(RigRenderer, "add", autospec=True, side_effect=RigRenderer.add) as add_rig:
        draw_frame(renderer, played.game, tick_fraction=fraction)
    _, _, drawn, *_ = add_rig.call_args.args
    assert new.x > old.x and new.y > old.y
    assert (drawn.x, drawn.y) == pytest.approx((old.x + (new.x - old.x) * fraction, old.y + (new.y - old.y) * fraction))


def test_a_shot_is_drawn_part_of_the_way_along_its_last_step(renderer):
    played = play("2; 1 spirit1; 12")
    (shot,) = played.game.state.room.world.entities_of(Shot)
    old_x = shot.x
    played.then("1")
    (drawn,) = sprites_drawn(renderer, played.game, "looks/crescent", tick_fraction=0.25)
    assert shot.x > old_x
    assert drawn.x == pytest.approx(old_x + (shot.x - old_x) * 0.25)
