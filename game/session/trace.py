"""A tick as one row of plain data, for traces, expectations and plots."""

from typing import Any

import msgspec

from game.builtin.projectile import Shot
from game.schema import content_keys as keys
from game.schema.patterns import STAGES
from game.schema.registry import definition_name
from game.session.game import Game
from game.sim import stats
from game.sim.animation.mixer import Mixer
from game.sim.boss import resources
from game.sim.context import BossContext, PlayerContext, TickContext
from game.sim.player.combat import is_invincible
from game.sim.state.actor import LEVEL_ID
from game.sim.state.attacks import Entity
from game.sim.state.base import Component

Row = dict[str, Any]
plain = msgspec.to_builtins


def row(game: Game) -> Row:
    state = game.state
    tick = game.context()
    bosses = [_boss(ctx) for ctx in tick.boss_contexts()]
    return {
        "tick": state.tick,
        "hash": game.hash(),
        "frozen": state.frozen,
        "level": tick.world.level,
        "player": _player(tick.player_context()),
        "enemies": [_fields(enemy, "id", "kind", "x", "y", "hp", "state") for enemy in tick.room.enemies],
        "boss": next(iter(bosses), None),
        "bosses": bosses,
        "shots": [_fields(shot, "x", "y", "vx", "vy") for shot in tick.world.entities_of(Shot)],
        "flags": tick.flags,
        "dialogue": _fields(talk, "dialogue", "node", "line", "selected")
        if (talk := tick.world.conversation)
        else None,
        "events": plain(game.events),
        **({"plugin_state": _plugin_state(tick)} if game.content.registry.plugins else {}),
    }


def _plugin_state(tick: TickContext) -> Row:
    """The saved components, and the room's own, by their names in small letters."""
    kept = {name: by_owner.get(LEVEL_ID) for name, by_owner in tick.world.components.items()} | tick.progress.components
    structs = {definition_name(it): it for it in tick.content.registry.added if issubclass(it, Component)}
    shown = {name: kept.get(name) or struct() for name, struct in structs.items() if not issubclass(struct, Entity)}
    return {name.lower(): plain(msgspec.structs.asdict(component)) for name, component in shown.items()}


def _fields(struct: object, *names: str) -> Row:
    return {name: getattr(struct, name) for name in names}


def _player(ctx: PlayerContext) -> Row:
    player = ctx.actor
    return {
        **_fields(player, "x", "y", "vx", "vy", "facing", "grounded", "state", "action", "hp"),
        **_fields(ctx.tick.progress, "form", "soul", "springs", "kill_points", "geo"),
        "spirit": player.spirit,
        "move": move.move.id if (move := ctx.tick.running_move) else None,
        "charms": list(ctx.tick.progress.charms),
        "invincible": is_invincible(ctx),
        "dash_charges": stats.air_charges(ctx.tick),
        "statuses": [active.status for active in player.statuses],
        "layers": _layers(player.mixer),
    }


def _layers(mixer: Mixer) -> list[Row]:
    rows = []
    for layer in mixer.layers:
        clips: dict[str, float] = {}
        for track in layer.tracks:
            clips[track.clip] = clips.get(track.clip, 0.0) + track.weight
        rows.append({"weight": layer.weight, "clips": clips})
    return rows


def _boss(ctx: BossContext) -> Row:
    boss = ctx.actor
    return {
        "id": boss.kind,
        **_fields(boss, "x", "y", "facing", "hp", "phase"),
        "skill": keys.attack_id(boss.kind, boss.skill.skill) if boss.skill else None,
        "stage": STAGES[boss.pattern_run.stage] if boss.pattern_run else None,
        "broken_parts": list(boss.broken_parts),
        "vulnerable": boss.window is not None,
        "resources": {name: resources.amount_of(ctx, name) for name in ctx.definition.resources},
    }
