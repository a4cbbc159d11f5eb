"""Adds the sprites of attacks, each exactly over its hitbox, and of the signs that warn of them."""

import math

from game.builtin.area import Area, Zone
from game.builtin.grab import Force, Grab
from game.builtin.projectile import Projectile, Shot
from game.builtin.strike import Beam, Strike
from game.schema.declare import DT, ticks
from game.schema.sheets import Look
from game.sim.boss import parts, windows
from game.sim.combat.patterns import ACTIVE, WINDUP, attached_hitboxes, effect_context
from game.sim.context import TickContext
from game.sim.definitions import EffectContext
from game.sim.hitboxes import ActiveHitbox
from game.sim.physics.shapes import TurnedBox, place_box
from game.sim.state.actor import PLAYER_ID
from game.sim.state.attacks import DamageSource, PatternRun
from game.sim.state.boss import Boss
from game.view.object_sprites import add_warning
from game.view.rig_renderer import DrawnActor
from game.view.sprite_batch import DANGER, INK, PAPER, SpriteBatch, Tint, rect_around, tint_of
from game.view.terrain_renderer import add_row
from game.view.texture_cache import TextureCache

PLAIN_LOOK = Look()
SLASH_ANGLES = {"up": 90, "down": -90}
WIND_STREAKS = 14


def _tint(source: DamageSource, tick: TickContext) -> Tint:
    return tint_of(tick.form.accent) if source.owner == PLAYER_ID else DANGER


def _add_slash(
    batch: SpriteBatch, textures: TextureCache, drawn: DrawnActor, hitbox: ActiveHitbox, effect: Strike
) -> None:
    """Adds a brush stroke that fills a strike's hitbox. A move that is aimed up or down strikes that way."""
    actor, ctx = drawn.actor, hitbox.effect_ctx
    progress = min(1.0, (ctx.elapsed + 1) / ctx.length)
    left, bottom, right, top = hitbox.rect
    x, y = (left + right) / 2 + drawn.x - actor.x, (bottom + top) / 2 + drawn.y - actor.y
    length, breadth = hitbox.turned[2:4] if hitbox.turned else (right - left, top - bottom)
    move = ctx.tick.content.moves.get(ctx.run.pattern)
    turn: float = SLASH_ANGLES.get(move.move.input.direction, 0) if move and move.move.input else 0
    name = "thrust" if length > 3 * breadth else "slash"
    if hitbox.turned:
        turn = effect.turn(ctx)
    elif turn:
        length, breadth = breadth, length
        name = "slash"
    elif abs(x - drawn.x) < length / 8:
        name = "whirl"
    sprite = textures[f"effects/{name}"]
    facing = actor.facing
    rising = -1 if effect.flipped else 1
    centred = sprite._replace(left=-sprite.width / 2, bottom=-sprite.height / 2)
    scale_x, scale_y = facing * length / sprite.width, rising * breadth / sprite.height
    angle = (turn + (0 if name == "thrust" else rising * (6 - 14 * progress))) * facing
    batch.add(centred, x, y, angle, scale_x, scale_y, _tint(hitbox.source, ctx.tick), 1 - 0.75 * progress * progress)


def _add_beam(batch: SpriteBatch, textures: TextureCache, box: TurnedBox, tint: Tint, clock: float) -> None:
    """Adds a beam as wide as its hitbox, with a pale core that flickers and a glow at each end."""
    for share, colour, alpha in ((1.0, tint, 0.85), (0.4 + 0.12 * math.sin(clock * 50), PAPER, 0.95)):
        _add_strip(batch, textures, box._replace(width=box.width * share), colour, alpha)
    for side in (-0.5, 0.5):
        end = box.x + box.dx * box.length * side, box.y + box.dy * box.length * side
        batch.add_stretched(textures["effects/glow"], rect_around(*end, box.width * 1.6, box.width * 1.6), tint)


def _add_strip(batch: SpriteBatch, textures: TextureCache, box: TurnedBox, tint: Tint, alpha: float) -> None:
    strip = textures.fill._replace(left=-0.5, bottom=-0.5, width=1.0, height=1.0)
    batch.add(strip, box.x, box.y, math.degrees(math.atan2(box.dy, box.dx)), box.length, box.width, tint, alpha)


def _add_wind(
    batch: SpriteBatch, textures: TextureCache, drawn: DrawnActor, effect: Force, tint: Tint, clock: float
) -> None:
    """Adds streaks that run the way that a force acts."""
    actor, streak = drawn.actor, textures["effects/thrust"]
    for index in range(WIND_STREAKS):
        side = actor.facing if effect.in_front or index % 2 else -actor.facing
        share = (clock * effect.speed / max(1.0, effect.radius) + index * 0.618) % 1
        x, y = drawn.x + side * share * effect.radius, drawn.y + (index * 0.37 % 1) * (actor.height + 1)
        scale_x = math.copysign(2.6 / streak.width, side * effect.speed)
        batch.add(streak, x, y, 0, scale_x, 0.28 / streak.height, tint, 0.85 * math.sin(share * math.pi))


def add_patterns(
    batch: SpriteBatch, textures: TextureCache, tick: TickContext, drawn: DrawnActor, clock: float
) -> None:
    """Adds the sprites of the pattern that an actor is performing, and those of a boss's passive skills."""
    passives = drawn.actor.passives.values() if isinstance(drawn.actor, Boss) else ()
    for run in (drawn.actor.pattern_run, *(passive.pattern_run for passive in passives)):
        if run and run.pattern in tick.content.patterns:
            _add_pattern(batch, textures, tick, drawn, run, clock)


def _add_pattern(
    batch: SpriteBatch, textures: TextureCache, tick: TickContext, drawn: DrawnActor, run: PatternRun, clock: float
) -> None:
    """Adds a foe's warning sign until it strikes, and then any actor's strikes."""
    actor = drawn.actor
    content = tick.content
    pattern = content.patterns[run.pattern]
    if run.stage <= WINDUP and actor.id != PLAYER_ID and run.pattern in content.hit_data:
        pulse = 0.3 + 0.35 * math.sin(clock * 40) ** 2 if run.stage == WINDUP else max(0.0, 1 - run.clock / 8)
        size = (0.55 + 0.15 * min(3.0, actor.height)) * (1 + 0.6 * pulse)
        batch.add(textures[f"effects/{run.source.parry}"], drawn.x, drawn.y + actor.height + 1.1, 0, size, size)
        for effect in pattern.effects if run.stage == WINDUP else ():
            if isinstance(effect, Beam) and (line := effect.attached_shape(EffectContext("", run, actor, tick, 0, 1))):
                _add_strip(batch, textures, line._replace(width=0.06), DANGER, 0.7)
    for hitbox in attached_hitboxes(tick.context_of(actor), run) if run.hitboxes else ():
        effect = content.effects[hitbox.effect_ctx.key]
        if isinstance(effect, Strike):
            _add_slash(batch, textures, drawn, hitbox, effect)
        elif isinstance(effect, Beam) and hitbox.turned:
            _add_beam(batch, textures, hitbox.turned, _tint(run.source, tick), clock)
        elif isinstance(effect, Grab):
            batch.add_stretched(textures["effects/weak_point"], hitbox.rect, _tint(run.source, tick))
    for effect in pattern.effects if run.stage == ACTIVE else ():
        if (
            isinstance(effect, Force)
            and 0 <= (ctx := effect_context(effect, "", run, actor, tick)).elapsed < ctx.length
        ):
            _add_wind(batch, textures, drawn, effect, _tint(run.source, tick), clock)


def add_shots(batch: SpriteBatch, textures: TextureCache, tick: TickContext, seconds_back: float) -> None:
    """Adds each projectile where it was `seconds_back` before the latest tick."""
    for shot in tick.world.entities_of(Shot):
        if isinstance(effect := tick.content.effects.get(shot.effect), Projectile):
            size = effect.size * shot.source.reach
            facing = math.copysign(1, shot.vx)
            angle = math.degrees(math.atan2(shot.vy * facing, abs(shot.vx)))
            look = tick.content.looks.get(effect.look, PLAIN_LOOK)
            if look.spin:
                angle = -facing * shot.clock * DT * look.spin
            elif look.lean is not None:
                angle = facing * look.lean + 6 * math.sin(shot.clock * 0.5)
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
            if tick.content.looks.get(effect.look, PLAIN_LOOK).tiled:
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
            batch.add_stretched(
                textures["effects/weak_point"],
                rect_around(x, y, half_width + 0.06 * pulse, half_height + 0.06 * pulse),
                tint,
            )


def add_part_bars(
    batch: SpriteBatch, textures: TextureCache, tick: TickContext, drawn_actors: dict[int, DrawnActor]
) -> None:
    """Adds a small bar of HP over each part of a boss that is damaged and not yet broken."""
    for boss_ctx in tick.boss_contexts():
        boss, drawn = boss_ctx.actor, drawn_actors[boss_ctx.actor.id]
        for part in parts.whole_parts(boss_ctx) if boss.part_damage and boss.hp > 0 else ():
            if damage := boss.part_damage.get(part.id):
                left, _, right, top = place_box(part.box, drawn.x, drawn.y, boss.facing)
                batch.add_stretched(textures.fill, (left, top + 0.1, right, top + 0.24), INK, 0.6)
                end = right - (right - left) * min(1.0, damage / part.hp)
                batch.add_stretched(textures.fill, (left, top + 0.13, end, top + 0.21), DANGER)
