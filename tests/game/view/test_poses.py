"""Real bone transforms, sampled from a game's mixer."""

import cmath
import math

import pytest

from game.schema.clips import Clip, ClipSet
from game.schema.rigs import Bone, ClipMotion, Pose, Rig, RigLayer
from game.sim.animation.mixer import Layer, Mixer, Track
from game.view.poses import Skeleton
from tests.support import play, shipped

LEGS = "thigh", "shin", "far_thigh", "far_shin"


def degrees(joint):
    return math.degrees(cmath.phase(joint[1]))


def poses(played, script):
    """The player's bones after each tick of a script of single ticks."""
    skeleton = Skeleton("player", shipped().folder("rigs", Rig))
    clips = shipped().clips["player"]
    return [skeleton.pose(clips, played.then(line).game.state.room.player.mixer) for line in script]


def test_legs_keep_running_under_a_swing():
    running = poses(play("60 right"), ["1 right"] * 14)
    swinging = poses(play("60 right"), ["1 right attack", *["1 right"] * 13])
    for bone in LEGS:
        angles = [degrees(pose[bone]) for pose in swinging]
        assert angles == pytest.approx([degrees(pose[bone]) for pose in running])
        assert max(angles) - min(angles) > 25
    assert max(abs(a["weapon"][0] - b["weapon"][0]) for a, b in zip(running, swinging, strict=True)) > 0.5


def test_a_parry_takes_the_legs_too():
    running, parrying = (poses(play("60 right"), [f"1 right {held}"] * 8)[-1] for held in ("", "parry"))
    assert max(abs(degrees(running[bone]) - degrees(parrying[bone])) for bone in LEGS) > 20


def test_a_cross_fade_passes_through_poses_in_between():
    skeleton = Skeleton("player", shipped().folder("rigs", Rig))
    clips = shipped().clips["player"]
    mixer = Mixer.playing("dash", 2)
    mixer.speed = 0.0  # Only the weights move.
    leans = [degrees(skeleton.pose(clips, mixer)["spine"])]
    mixer.play(clips, "idle")
    while len(mixer.layers[0].tracks) > 1:
        mixer.advance(clips)
        leans.append(degrees(skeleton.pose(clips, mixer)["spine"]))
    start, end = leans[0], degrees(skeleton.pose(clips, Mixer.playing("idle", 2))["spine"])
    assert abs(end - start) > 20
    assert leans == pytest.approx([start + (end - start) * tick / 12 for tick in range(13)])


def _arm(*layers, additive=False):
    """The tip of an arm of length 1, whose clips are named for the angle that they hold."""
    turns = {"a170": 170, "a190": -170, "a30": 30}
    rig = Rig(
        sheet="none",
        layers=(RigLayer(id="body"), RigLayer(id="extra", additive=additive)),
        bones={"arm": Bone(), "tip": Bone(parent="arm", x=1.0)},
        poses={name: Pose(turn={"arm": turn}) for name, turn in turns.items()},
        clips={name: ClipMotion(poses=(name,)) for name in turns},
    )
    clips = ClipSet(frame_rate=30.0, clips={name: Clip(frames=10, fade=0.1) for name in turns})
    return Skeleton("arm", {"arm": rig}).pose(clips, Mixer(list(layers)))["tip"][0]


def test_angles_blend_the_short_way_round():
    assert _arm(Layer(1.0, tracks=[Track("a170", 0.5), Track("a190", 0.5)])) == pytest.approx(-1)


@pytest.mark.parametrize(("additive", "wanted"), [(False, 100), (True, 185)])
def test_an_upper_layer_overrides_or_adds_by_its_weight(additive, wanted):
    tip = _arm(Layer(1.0, tracks=[Track("a170", 1.0)]), Layer(0.5, tracks=[Track("a30", 1.0)]), additive=additive)
    assert tip == pytest.approx(cmath.rect(1, math.radians(wanted)))


def test_a_standing_swing_takes_the_legs_too():
    standing, swinging = (poses(play("10"), [f"1 {held}"] * 12)[-1] for held in ("", "attack"))
    assert max(abs(degrees(standing[bone]) - degrees(swinging[bone])) for bone in LEGS) > 20


def test_a_whole_body_clip_takes_the_legs_whatever_plays_under_it():
    skeleton = Skeleton("player", shipped().folder("rigs", Rig))

    def legs(under):
        mixer = Mixer([Layer(1.0, tracks=[Track(clip, 1.0)]) for clip in (under, "glide")])
        return [degrees(skeleton.pose(shipped().clips["player"], mixer)[bone]) for bone in LEGS]

    assert legs("run") == pytest.approx(legs("jump_fall"))
