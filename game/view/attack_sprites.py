"""Adds the sprites of attacks, each exactly over its hitbox, and of the signs that warn of them."""

import math

from game.builtin.area import Area, Zone
from game.builtin.projectile import Projectile, Shot
from game.builtin.strike import Strike
from game.schema.declare import ticks
from game.sim.boss import windows
from game.sim.combat.patterns import ACTIVE, WINDUP, base_lengths
from game.sim.context import TickContext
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

SPINNING_LOOKS = ("rock", "web", "seal")
UPRIGHT_LOOKS = ("flame", "wave", "spike", "cloud", "pillar")
TILED_LOOKS = ("spike", "flame", "wave")
SLASH_ANGLES = {"up_attack": 90, "down_attack": -90}


def _tint(source: DamageSource, tick: TickContext) -> Tint:
    return tint_of(tick.form.accent) if source.owner == PLAYER_ID else DANGER


def _add_slash(
    batch: SpriteBatch, textures: TextureCache, drawn: DrawnActor, rect: Rect, attack: str, progress: float, tint: Tint
) -> None:
    """Adds a brush stroke that fills a hitbox. `attack` is the name of the attack or clip that makes it."""
    actor = drawn.actor
    left, bottom, right, top = rect
    x, y = (left + right) / 2 + drawn.x - actor.x, (bottom + top) / 2 + drawn.y - actor.y
    length, breadth = right - left, top - bottom
    turn = SLASH_ANGLES.get(attack, 0)
    name = "thrust" if length > 3 * breadth else "slash"
    if turn:
        length, breadth = breadth, length
        name = "slash"
    elif abs(x - drawn.x) < length / 8:
        name = "whirl"
    sprite = textures[f"effects/{name}"]
    facing = actor.facing
    rising = -1 if attack in ("attack2", "backslash", "up_attack") else 1
    centred = sprite._replace(left=-sprite.width / 2, bottom=-sprite.height / 2)
    scale_x, scale_y = facing * length / sprite.width, rising * breadth / sprite.height
    angle = (turn + (0 if name == "thrust" else rising * (6 - 14 * progress))) * facing
    batch.add(centred, x, y, angle, scale_x, scale_y, tint, 1 - 0.75 * progress * progress)


def add_swing(batch: SpriteBatch, textures: TextureCache, tick: TickContext, player: DrawnActor) -> None:
    """Adds the slash of the player's weapon while its hitbox is out."""
    swing = tick.player.swing
    hitbox = swing_hitbox(tick.player_context())
    tracks = player.actor.mixer.layers[ARMS_LAYER].tracks
    clip = tick.content.clips["player"].clips.get(tracks[-1].clip) if tracks else None
    if swing and hitbox and clip and not hitbox.round:
        start, end = clip.events.get("open", 0), clip.events.get("close", clip.frames)
        progress = max(0.0, min(1.0, (tracks[-1].time - start) / (end - start or 1)))
        _add_slash(batch, textures, player, hitbox.rect, swing.attack, progress, _tint(hitbox.source, tick))


def add_patterns(
    batch: SpriteBatch, textures: TextureCache, tick: TickContext, drawn: DrawnActor, clock: float
) -> None:
    """Adds the sprites of the pattern that an actor is performing, and those of a boss's passive skills."""
    passives = drawn.actor.passives.values() if isinstance(drawn.actor, Boss) else ()
    for run in (drawn.actor.pattern_run, *(passive.pattern_run for passive in passives)):
        if run and run.pattern in tick.content.hit_data:
            _add_pattern(batch, textures, tick, drawn, run, clock)


def _add_pattern(
    batch: SpriteBatch, textures: TextureCache, tick: TickContext, drawn: DrawnActor, run: PatternRun, clock: float
) -> None:
    """Adds a foe's warning sign until it strikes, and then any actor's strikes."""
    actor = drawn.actor
    content = tick.content
    pattern = content.patterns[run.pattern]
    if run.stage <= WINDUP and actor.id != PLAYER_ID:
        pulse = 0.3 + 0.35 * math.sin(clock * 40) ** 2 if run.stage == WINDUP else max(0.0, 1 - run.clock / 8)
        size = (0.55 + 0.15 * min(3.0, actor.height)) * (1 + 0.6 * pulse)
        batch.add(textures[f"effects/{run.source.parry}"], drawn.x, drawn.y + actor.height + 1.1, 0, size, size)
    for hitbox in run.hitboxes:
        if isinstance(effect := content.effects.get(hitbox.effect), Strike):
            start, length = effect.span(base_lengths(pattern)[ACTIVE])
            rect = effect.attached_rect(actor, run.source)
            progress = min(1.0, (run.clock - start) / max(1, length))
            _add_slash(batch, textures, drawn, rect, pattern.clip, progress, _tint(run.source, tick))


def add_shots(batch: SpriteBatch, textures: TextureCache, tick: TickContext, seconds_back: float) -> None:
    """Adds each projectile where it was `seconds_back` before the latest tick."""
    for shot in tick.world.entities_of(Shot):
        if isinstance(effect := tick.content.effects.get(shot.effect), Projectile):
            size = effect.size * shot.source.reach
            facing = math.copysign(1, shot.vx)
            angle = math.degrees(math.atan2(shot.vy * facing, abs(shot.vx)))
            if effect.look in SPINNING_LOOKS:
                angle = -facing * shot.clock * 7
            elif effect.look in UPRIGHT_LOOKS:
                angle = facing * 12 * (effect.look == "flame") + 6 * math.sin(shot.clock * 0.5)
            sprite = textures[f"looks/{effect.look}"]
            size /= min(sprite.width, sprite.height) / 1.15 if min(sprite.width, sprite.height) > 1.5 else 1
            x, y = shot.x - shot.vx * seconds_back, shot.y - shot.vy * seconds_back
            batch.add(sprite, x, y, angle, size * facing, size, _tint(shot.source, tick))


def add_zones(batch: SpriteBatch, textures: TextureCache, tick: TickContext) -> None:
    """Adds each area effect, or its warning if it does not hurt yet."""
    for zone in tick.world.entities_of(Zone):
        if isinstance(effect := tick.content.effects.get(zone.effect), Area):
            left, bottom, right, top = rect = effect.rect_of(zone)
            warning = effect.warning_ticks(zone)
            tint = _tint(zone.source, tick)
            if zone.clock <= warning:
                add_warning(batch, textures, rect, zone.clock / max(1, warning), tint)
                continue
            age = zone.clock - warning
            sprite = textures[f"looks/{effect.look}"]
            alpha = max(0.35, min(1.0, (ticks(effect.lifetime) - age) / 5))
            top = bottom + (top - bottom) * min(1.0, 0.55 + age * 0.15) * (1.03 + 0.03 * math.sin(age * 0.4))
            if effect.look in TILED_LOOKS:
                add_row(batch, sprite, (left, bottom, right, top), tint, alpha, pitch=top - bottom)
            else:
                batch.add_stretched(sprite, (left, bottom, right, top), tint, alpha)


def add_weak_points(batch: SpriteBatch, textures: TextureCache, tick: TickContext, clock: float, behind: bool) -> None:
    """Marks each open weak point: with a glow behind the boss, so its pose stays clear, or brackets in front."""
    for boss_ctx in tick.boss_contexts():
        if not (window := windows.settings_of(boss_ctx, boss_ctx.actor.window)):
            continue
        left, bottom, right, top = windows.weak_point_rect(boss_ctx, window)
        x, y = (left + right) / 2, (bottom + top) / 2
        tint = tint_of(window.colour)
        pulse = math.sin(clock * 9)
        half_width, half_height = (right - left) / 2 + 0.25, (top - bottom) / 2 + 0.25
        if behind:
            batch.add_stretched(
                textures["effects/glow"],
                rect_around(x, y, half_width * 2 + 0.8, half_height * 2 + 0.8),
                tint,
                0.9 + 0.1 * pulse,
            )
        else:
            batch.add_stretched(textures["effects/glow"], rect_around(x, y, half_width, half_height), tint, 0.3)
            batch.add_stretched(
                textures["effects/weak_point"],
                rect_around(x, y, half_width + 0.06 * pulse, half_height + 0.06 * pulse),
                tint,
            )
