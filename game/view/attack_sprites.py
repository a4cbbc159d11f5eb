"""Draws whatever hurts, over its very hitbox, and the signs that warn of it."""

import math

from game.schema.declare import ticks
from game.sim.boss import windows
from game.sim.combat.patterns import ACTIVE, WINDUP, base_lengths
from game.sim.context import TickContext
from game.sim.effects.area import Area, Zone
from game.sim.effects.projectile import Projectile, Shot
from game.sim.effects.strike import Strike
from game.sim.physics.shapes import Rect
from game.sim.player.combat import swing_hitbox
from game.sim.state.actor import PLAYER_ID
from game.sim.state.attacks import DamageSource, PatternRun
from game.sim.state.boss import Boss
from game.sim.state.player import ARMS_LAYER
from game.view.object_sprites import add_warning
from game.view.rig_renderer import DrawnActor
from game.view.sprite_batch import DANGER, SpriteBatch, Tint, rect_around, tint_of
from game.view.terrain_renderer import add_row
from game.view.texture_cache import TextureCache

SPINNING_LOOKS, UPRIGHT_LOOKS = ("rock", "web", "seal"), ("flame", "wave", "spike", "cloud", "pillar")
TILED_LOOKS = ("spike", "flame", "wave")
SLASH_ANGLES = {"up_attack": 90, "down_attack": -90}


def _tint(origin: DamageSource, tick: TickContext) -> Tint:
    return tint_of(tick.form.accent) if origin.owner == PLAYER_ID else DANGER


def _add_slash(
    batch: SpriteBatch, library: TextureCache, figure: DrawnActor, rect: Rect, way: str, progress: float, tint: Tint
) -> None:
    """A brush stroke that fills a hitbox. `way` is the attack or clip that makes it."""
    actor, (left, bottom, right, top) = figure.actor, rect
    x, y = (left + right) / 2 + figure.x - actor.x, (bottom + top) / 2 + figure.y - actor.y
    long, broad, turn = right - left, top - bottom, SLASH_ANGLES.get(way, 0)
    name = "thrust" if long > 3 * broad else "slash"
    if turn:
        long, broad, name = broad, long, "slash"
    elif abs(x - figure.x) < long / 8:
        name = "whirl"
    sprite, facing = library[f"effects/{name}"], actor.facing
    rising = -1 if way in ("attack2", "backslash", "up_attack") else 1
    centred = sprite._replace(left=-sprite.width / 2, bottom=-sprite.height / 2)
    wide, tall = facing * long / sprite.width, rising * broad / sprite.height
    angle = (turn + (0 if name == "thrust" else rising * (6 - 14 * progress))) * facing
    batch.add(centred, x, y, angle, wide, tall, tint, 1 - 0.75 * progress * progress)


def add_swing(batch: SpriteBatch, library: TextureCache, tick: TickContext, player: DrawnActor) -> None:
    swing, danger, tracks = (
        tick.player.swing,
        swing_hitbox(tick.player_context()),
        player.actor.mixer.layers[ARMS_LAYER].tracks,
    )
    clip = tick.content.clips["player"].clips.get(tracks[-1].clip) if tracks else None
    if swing and danger and clip and not danger.round:
        start, end = clip.events.get("open", 0), clip.events.get("close", clip.frames)
        progress = max(0.0, min(1.0, (tracks[-1].time - start) / (end - start or 1)))
        _add_slash(batch, library, player, danger.rect, swing.attack, progress, _tint(danger.source, tick))


def add_patterns(
    batch: SpriteBatch, library: TextureCache, tick: TickContext, figure: DrawnActor, clock: float
) -> None:
    """The pattern that an actor is in, and those of a boss's passive skills."""
    passives = figure.actor.passives.values() if isinstance(figure.actor, Boss) else ()
    for run in (figure.actor.pattern_run, *(each.pattern_run for each in passives)):
        if run and run.pattern in tick.content.hit_data:
            _add_pattern(batch, library, tick, figure, run, clock)


def _add_pattern(
    batch: SpriteBatch, library: TextureCache, tick: TickContext, figure: DrawnActor, run: PatternRun, clock: float
) -> None:
    """A foe's warning until it strikes, and then anyone's strikes."""
    actor, content = figure.actor, tick.content
    pattern = content.patterns[run.pattern]
    if run.stage <= WINDUP and actor.id != PLAYER_ID:
        pop = 0.3 + 0.35 * math.sin(clock * 40) ** 2 if run.stage == WINDUP else max(0.0, 1 - run.clock / 8)
        size = (0.55 + 0.15 * min(3.0, actor.height)) * (1 + 0.6 * pop)
        batch.add(library[f"effects/{run.source.parry}"], figure.x, figure.y + actor.height + 1.1, 0, size, size)
    for hitbox in run.hitboxes:
        if isinstance(effect := content.effects.get(hitbox.effect), Strike):
            start, length = effect.span(base_lengths(pattern)[ACTIVE])
            rect = effect.attached_rect(actor, run)
            progress = min(1.0, (run.clock - start) / max(1, length))
            _add_slash(batch, library, figure, rect, pattern.clip, progress, _tint(run.source, tick))


def add_shots(batch: SpriteBatch, library: TextureCache, tick: TickContext, seconds_back: float) -> None:
    for shot in tick.world.entities_of(Shot):
        if isinstance(effect := tick.content.effects.get(shot.effect), Projectile):
            size, facing = effect.size * shot.source.reach, math.copysign(1, shot.vx)
            angle = math.degrees(math.atan2(shot.vy * facing, abs(shot.vx)))
            if effect.look in SPINNING_LOOKS:
                angle = -facing * shot.clock * 7
            elif effect.look in UPRIGHT_LOOKS:
                angle = facing * 12 * (effect.look == "flame") + 6 * math.sin(shot.clock * 0.5)
            sprite = library[f"looks/{effect.look}"]
            size /= min(sprite.width, sprite.height) / 1.15 if min(sprite.width, sprite.height) > 1.5 else 1
            x, y = shot.x - shot.vx * seconds_back, shot.y - shot.vy * seconds_back
            batch.add(sprite, x, y, angle, size * facing, size, _tint(shot.source, tick))


def add_zones(batch: SpriteBatch, library: TextureCache, tick: TickContext) -> None:
    for zone in tick.world.entities_of(Zone):
        if isinstance(effect := tick.content.effects.get(zone.effect), Area):
            left, bottom, right, top = rect = effect.rect_of(zone)
            warning, tint = effect.warning_ticks(zone), _tint(zone.source, tick)
            if zone.clock <= warning:
                add_warning(batch, library, rect, zone.clock / max(1, warning), tint)
                continue
            live, sprite = zone.clock - warning, library[f"looks/{effect.look}"]
            alpha = max(0.35, min(1.0, (ticks(effect.lifetime) - live) / 5))
            top = bottom + (top - bottom) * min(1.0, 0.55 + live * 0.15) * (1.03 + 0.03 * math.sin(live * 0.4))
            if effect.look in TILED_LOOKS:
                add_row(batch, sprite, (left, bottom, right, top), tint, alpha, pitch=top - bottom)
            else:
                batch.add_stretched(sprite, (left, bottom, right, top), tint, alpha)


def add_weak_points(batch: SpriteBatch, library: TextureCache, tick: TickContext, clock: float, behind: bool) -> None:
    """A glow behind the boss, which leaves its pose clear, or the brackets in front."""
    for boss_ctx in tick.boss_contexts():
        if not (window := windows.settings_of(boss_ctx, boss_ctx.actor.window)):
            continue
        left, bottom, right, top = windows.weak_point_rect(boss_ctx, window)
        x, y, tint, beat = (left + right) / 2, (bottom + top) / 2, tint_of(window.colour), math.sin(clock * 9)
        across, up = (right - left) / 2 + 0.25, (top - bottom) / 2 + 0.25
        if behind:
            batch.add_stretched(
                library["effects/glow"], rect_around(x, y, across * 2 + 0.8, up * 2 + 0.8), tint, 0.9 + 0.1 * beat
            )
        else:
            batch.add_stretched(library["effects/glow"], rect_around(x, y, across, up), tint, 0.3)
            batch.add_stretched(
                library["effects/weak_point"], rect_around(x, y, across + 0.06 * beat, up + 0.06 * beat), tint
            )
