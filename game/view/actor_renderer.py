"""Puts the world's sprites in order, back to front."""

import math
from dataclasses import dataclass

from game.schema.declare import DT
from game.schema.feedback import Feedback
from game.sim.actors import corpse_ticks_left
from game.sim.animation.mixer import Mixer
from game.sim.arena import darkness
from game.sim.context import TickContext
from game.sim.physics.shapes import Rect, overlap
from game.sim.state.actor import PLAYER_ID, Foe
from game.sim.state.boss import Boss
from game.view.attack_sprites import add_patterns, add_shots, add_swing, add_weak_points, add_zones
from game.view.debris import Sash
from game.view.feedback import ActiveFeedback
from game.view.hud import STATUS_TINTS
from game.view.object_sprites import add_hazards
from game.view.rig_renderer import DrawnActor, RigRenderer, add_body_effects
from game.view.sprite_batch import INK, NO_TINT, PAPER, SpriteBatch, rect_around, sub_sprite, tint_of
from game.view.texture_cache import TextureCache
from game.view.view_options import ViewOptions

DARKNESS_TINT = tint_of("#0b0a16")
LIGHT_RADIUS = 6.0  # The radius of what the player can see in the dark, in tiles.
DARKNESS_FADE_SECONDS = 0.5  # Seconds in which darkness falls.
CULL_MARGIN = 5.0  # Tiles beyond the view in which an actor may still show.


@dataclass
class RenderFrame:
    """What one frame is drawn from."""

    tick: TickContext
    figures: dict[int, DrawnActor]
    view: Rect
    between: float
    seconds: float
    clock: float
    preview: tuple[int, Mixer] | None


class ActorRenderer:
    def __init__(
        self,
        batch: SpriteBatch,
        library: TextureCache,
        puppets: RigRenderer,
        echoes: ActiveFeedback,
        options: ViewOptions,
    ) -> None:
        self._batch, self._library, self._puppets = batch, library, puppets
        self._echoes, self._options = echoes, options
        self._sash: Sash | None = None
        self._dark: float | None = None

    def put_actors(self, now: RenderFrame) -> None:
        left, bottom, right, top = now.view
        add_weak_points(self._batch, self._library, now.tick, now.clock, behind=True)
        for figure in now.figures.values():
            if overlap(
                figure.actor.rect, (left - CULL_MARGIN, bottom - CULL_MARGIN, right + CULL_MARGIN, top + CULL_MARGIN)
            ):
                self._actor(figure, now)
                self._statuses(figure, now)

    def put_dangers(self, now: RenderFrame) -> None:
        """Over the darkness, so that what hurts can always be seen."""
        batch, library, tick = self._batch, self._library, now.tick
        self._darkness(now)
        add_hazards(batch, library, tick, now.clock)
        add_zones(batch, library, tick)
        add_weak_points(batch, library, tick, now.clock, behind=False)
        for figure in now.figures.values():
            add_patterns(batch, library, tick, figure, now.clock)
        add_swing(batch, library, tick, now.figures[PLAYER_ID])
        add_shots(batch, library, tick, 0.0 if tick.state.frozen else (1 - now.between) * DT)
        self._echoes.particles.add(batch, library, {each.actor.id: (each.x, each.y) for each in now.figures.values()})
        self._glare(now.view)
        if now.seconds and self._echoes.veil.remaining:  # Never over a still picture.
            batch.add_stretched(library.fill, now.view, INK, self._echoes.veil.remaining**2)

    def _actor(self, figure: DrawnActor, now: RenderFrame) -> None:
        batch, actor, form = self._batch, figure.actor, now.tick.form
        mixer = now.preview[1] if now.preview and now.preview[0] == actor.id else actor.mixer
        reaction, alpha = self._echoes.body_effects.get(actor.id), self._presence(figure, now.tick)
        tall = 1 + (reaction.squash_height - 1) * reaction.squash.remaining**2 if reaction else 1.0
        tint = NO_TINT
        if actor.id == PLAYER_ID:
            tint, tall = tint_of(form.accent), self._held_stretch(now.tick) or tall
        start = len(batch.numbers)
        knot = self._puppets.add(batch, figure, mixer, tall, form.icon, tint, alpha)
        if reaction:
            add_body_effects(batch, start, reaction, self._options.flash)
        if knot and actor.id == PLAYER_ID:
            self._sash = self._sash or Sash(knot, actor.facing)
            self._sash.advance(knot, actor.facing, now.clock, now.seconds)
            body, batch.numbers[start:] = batch.numbers[start:], []
            self._sash.add(batch, self._library.fill, tint, alpha)
            batch.numbers += body

    def _held_stretch(self, tick: TickContext) -> float | None:
        """A squash of no duration, cued by entering a state, holds until the player lands or leaves that state."""
        me, content = tick.player, tick.content
        name = content.tables["cues"].get("state_entered", {}).get(me.state)
        preset = content.folder("feedback", Feedback).get(name)
        return (
            preset.squash.height if preset and preset.squash and not (preset.squash.duration or me.grounded) else None
        )

    def _presence(self, figure: DrawnActor, tick: TickContext) -> float:
        """The player flickers while invincible, and the fallen fade away."""
        me = tick.player
        if not isinstance(figure.actor, Foe):
            flickers = me.hp > 0 and me.now < me.invincible_until and me.now // 4 % 2 and not tick.state.frozen
            return 1 - 0.65 * max(0.4, self._options.flash) if flickers else 1.0
        if figure.actor.hp > 0:
            return 1.0
        fade_ticks = 60 if isinstance(figure.actor, Boss) else 20
        return max(0.0, min(1.0, corpse_ticks_left(tick, figure.actor) / fade_ticks))

    def _statuses(self, figure: DrawnActor, now: RenderFrame) -> None:
        """Motes in each status's colour circle whoever has it."""
        actor, spark = figure.actor, self._library["effects/drop"]
        for index, affliction in enumerate(actor.statuses):
            if status := now.tick.content.statuses.get(affliction.status):
                tint = STATUS_TINTS[status.kind]
                aura = rect_around(figure.x, figure.y + actor.height / 2, actor.width / 2 + 0.7, actor.height / 2 + 0.6)
                self._batch.add_stretched(self._library["effects/halo"], aura, tint, 0.45)
                for mote in range(4):
                    rise = (now.clock * 0.8 + mote / 4 + index * 0.13) % 1
                    x = figure.x + math.sin(rise * 5 + mote * 2.4) * (actor.width / 2 + 0.2)
                    self._batch.add(spark, x, figure.y + rise * actor.height * 1.2, -90, 0.6, 0.6, tint, 1 - rise**3)

    def _darkness(self, now: RenderFrame) -> None:
        goal, step = darkness(now.tick.world, now.tick.content), now.seconds / DARKNESS_FADE_SECONDS
        self._dark = goal if self._dark is None else max(self._dark - step, min(self._dark + step, goal))
        if not self._dark:
            return
        batch, library = self._batch, self._library
        alpha = self._dark * 0.96
        player = now.figures[PLAYER_ID]
        left, bottom, right, top = lit = rect_around(player.x, player.y + 0.8, LIGHT_RADIUS, LIGHT_RADIUS)
        west, south, east, north = now.view
        gloom = library["effects/gloom"]
        batch.add_stretched(sub_sprite(gloom, 0.01, 0.01, 0.99, 0.99), lit, DARKNESS_TINT, alpha, True)
        beside = (west, south, left, north), (right, south, east, north)
        for rect in (*beside, (left, south, right, bottom), (left, top, right, north)):
            if rect[0] < rect[2] and rect[1] < rect[3]:
                batch.add_stretched(library.fill, rect, DARKNESS_TINT, alpha)
        for actor, _, x, y in (now.figures[foe.id] for foe in now.tick.foes):
            reach = actor.height + 0.4
            batch.add_stretched(
                library["effects/glow"], rect_around(x, y + actor.height / 2, reach, reach), PAPER, self._dark * 0.3
            )

    def _glare(self, view: Rect) -> None:
        """A flash tints only the top and bottom of the screen, which is kinder to eyes and to software GL."""
        echoes, (left, bottom, right, top) = self._echoes, view
        if alpha := echoes.glare.remaining * echoes.glare_strength * self._options.flash:
            depth, fade = (top - bottom) / 4, sub_sprite(self._library["effects/fade"], 0.1, 0.02, 0.9)
            self._batch.add_stretched(fade, (left, bottom, right, bottom + depth), echoes.glare_tint, alpha)
            self._batch.add_stretched(fade, (left, top, right, top - depth), echoes.glare_tint, alpha)
