"""Where the camera looks."""

import pytest

from game.schema.camera import CameraSettings
from game.view.camera import Camera, CameraTarget
from tests.support import FLAT, shipped

TUNING = shipped().one("camera", CameraSettings)


def camera_after(*targets, rate=60, seconds=4.0):
    camera = Camera()
    for target in targets:
        for _ in range(round(seconds * rate)):
            camera.follow(target, TUNING, FLAT, (0, 0, 1280, 720), 1 / rate)
    return camera


@pytest.mark.parametrize("facing", [-1, 1])
def test_it_looks_ahead_the_way_that_the_player_faces(facing):
    camera = camera_after(CameraTarget(50, 20, -facing), CameraTarget(50, 20, facing))
    assert camera.x == pytest.approx(50 + TUNING.look_ahead * facing, abs=0.01)


def test_it_stays_inside_the_level():
    assert camera_after(CameraTarget(0, 0)).view[:2] == pytest.approx((0, 0))
    assert camera_after(CameraTarget(FLAT.width, FLAT.height)).view[2:] == pytest.approx((FLAT.width, FLAT.height))


def test_it_moves_the_same_at_any_frame_rate():
    slow, fast = (
        camera_after(CameraTarget(30, 20), CameraTarget(60, 20), rate=rate, seconds=0.2).x for rate in (20, 240)
    )
    assert 35 < slow < 60
    assert slow == pytest.approx(fast)


def test_it_keeps_a_boss_in_view_and_closes_in_on_a_near_one():
    near, far = (camera_after(CameraTarget(50, 20, 1, boss_x)) for boss_x in (47, 30))
    assert (near.height, far.height) == (TUNING.duel_height, TUNING.arena_height)
    assert far.view[0] < 30 < 50 < far.view[2]


def test_window_and_level_coordinates_convert_both_ways_in_an_offset_viewport():
    camera = Camera()
    camera.free = 50, 20, 10
    camera.follow(CameraTarget(0, 0), TUNING, FLAT, (300, 100, 800, 400), 0)
    assert camera.to_window(51, 22) == (740, 380)
    assert camera.to_level(740, 380) == (51, 22)
