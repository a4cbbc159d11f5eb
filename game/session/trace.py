"""A tick as one row of plain data, for traces, expectations and plots."""

from typing import Any

import msgspec

from game.schema.patterns import STAGES
from game.session.game import Game
from game.sim.animation.mixer import Mixer
from game.sim.boss import resources
from game.sim.boss.records import Bout
from game.sim.player import stats
from game.sim.player.fighting import is_invincible
from game.sim.player.frame import Frame

Row = dict[str, Any]
plain = msgspec.to_builtins


def row(game: Game) -> Row:
    state, cast = game.state, game.cast()
    return {
        "tick": state.tick,
        "hash": game.hash(),
        "frozen": state.frozen,
        "level": state.room.world.level,
        "player": _player(cast.frame),
        "enemies": [
            {"id": each.id, "kind": each.kind, "x": each.x, "y": each.y, "hp": each.hp, "state": each.state}
            for each in state.room.enemies
        ],
        "boss": _boss(cast.bout) if cast.bout else None,
        "events": plain(game.events),
    }


def _player(f: Frame) -> Row:
    me, progress = f.me, f.progress
    return {
        **{name: getattr(me, name) for name in ("x", "y", "vx", "vy", "facing", "grounded", "state", "action", "hp")},
        **{name: getattr(progress, name) for name in ("form", "soul", "springs", "kill_points", "geo")},
        "spirit": me.spirit,
        "invincible": is_invincible(f),
        "dash_charges": stats.charges(f),
        "statuses": [each.status for each in me.afflictions],
        "layers": _layers(me.mixer),
    }


def _layers(mixer: Mixer) -> list[Row]:
    rows = []
    for layer in mixer.layers:
        clips: dict[str, float] = {}
        for track in layer.tracks:
            clips[track.clip] = clips.get(track.clip, 0.0) + track.weight
        rows.append({"weight": layer.weight, "clips": clips})
    return rows


def _boss(b: Bout) -> Row:
    me = b.me
    return {
        "id": me.kind,
        **{name: getattr(me, name) for name in ("x", "y", "facing", "hp", "phase")},
        "skill": b.full_id(me.skill.skill) if me.skill else None,
        "stage": STAGES[me.performance.stage] if me.performance else None,
        "vulnerable": me.window is not None,
        "resources": {name: resources.level(b, name) for name in b.kit.resources},
    }
