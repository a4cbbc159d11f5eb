"""Samples a rig's pose from the mixer's times and weights."""

import math
from typing import NamedTuple

from game.schema.clips import ClipSet
from game.schema.rigs import Keys, Rig
from game.sim.animation.mixer import Layer, Mixer


class Joint(NamedTuple):
    """A place and an angle in degrees: a change from rest, or where a bone is from the actor's feet."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0


REST = Joint()


def blend(a: Joint, b: Joint, share: float) -> Joint:
    """Angles go the short way round."""
    turn = (b.angle - a.angle + 180) % 360 - 180
    return Joint(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.angle + turn * share)


def _value(keys: Keys, at: float) -> float:
    for index, (time, value) in enumerate(keys):
        if at < time:
            start, before = keys[index - 1] if index else (at, value)
            return before + (value - before) * (at - start) / (time - start)
    return keys[-1][1] if keys else 0.0


def _layer_pose(rig: Rig, clips: ClipSet, layer: Layer, bone: str) -> Joint:
    mixed, total = REST, 0.0
    for track in layer.tracks:
        motion, clip = rig.poses.get(track.clip, {}).get(bone), clips.clips.get(track.clip)
        at = track.time / clip.frames if clip else 0.0
        joint = Joint(_value(motion.x, at), _value(motion.y, at), _value(motion.angle, at)) if motion else REST
        total += track.weight
        mixed = blend(mixed, joint, track.weight / total) if total else mixed
    return mixed


def pose(rig: Rig, clips: ClipSet, mixer: Mixer) -> dict[str, Joint]:
    """Where each bone is, for an actor who faces right."""
    placed: dict[str, Joint] = {}
    ancestry: dict[str | None, tuple[str | None, ...]] = {None: (None,)}
    for name, bone in rig.bones.items():
        ancestry[name] = (*ancestry.get(bone.parent, ()), name)
        change = REST
        for layer, rule in zip(mixer.layers, rig.layers, strict=False):
            if layer.weight and rule.mask in ancestry[name]:
                own = _layer_pose(rig, clips, layer, name)
                change = blend(
                    change, Joint(*map(sum, zip(change, own, strict=True))) if rule.additive else own, layer.weight
                )
        parent = placed.get(bone.parent or "", REST)
        cos, sin = math.cos(math.radians(parent.angle)), math.sin(math.radians(parent.angle))
        x, y = bone.x + change.x, bone.y + change.y
        placed[name] = Joint(
            parent.x + x * cos - y * sin, parent.y + x * sin + y * cos, parent.angle + bone.angle + change.angle
        )
    return placed
