"""Adds the sprites of actors, attacks, darkness and screen effects to the world's batch, from back to front."""

import math
from dataclasses import dataclass

from game.schema.declare import DT
from game.schema.feedback import Feedback
from game.schema.level import LevelObject
from game.sim.actors import corpse_ticks_left
from game.sim.animation.mixer import Mixer
from game.sim.arena import darkness
from game.sim.context import TickContext
from game.sim.physics.shapes import Rect, overlap
from game.sim.state.actor import PLAYER_ID, Actor, Foe
from game.sim.state.boss import Boss
from game.view.attack_sprites import add_part_bars, add_patterns, add_shots, add_weak_points, add_zones
from game.view.charge_glow import add_charge_glow
from game.view.debris import Sash
from game.view.feedback import ActiveFeedback
from game.view.hud import STATUS_TINTS
from game.view.object_sprites import add_hazards
from game.view.rig_renderer import DrawnActor, PosePreview, RigRenderer, add_body_effects, silhouette
from game.view.sprite_batch import ASH, INK, NO_TINT, PAPER, SpriteBatch, rect_around, sub_sprite, tint_of
from game.view.texture_cache import TextureCache
from game.view.view_options import ViewOptions

DARKNESS_TINT = tint_of("#0b0a16")
LIGHT_RADIUS = 6.0  # Tiles that the player can see in the dark.
DARKNESS_FADE_SECONDS = 0.5  # Darkness falls or lifts over this time.
PERSON_HEIGHT = 1.6  # Tiles, of the placeholder for one whose rig is missing.
ONION_SKIN_ALPHA = 0.3
CULL_MARGIN = 5.0  # Tiles. An actor further outside the view than this is not drawn.


@dataclass
class RenderFrame:
    """Everything that one frame is drawn from."""

    tick: TickContext
    drawn_actors: dict[int, DrawnActor]
    view: Rect
    tick_fraction: float
    seconds: float
    clock: float
    preview: PosePreview | None


class ActorRenderer:
    def __init__(
        self,
        batch: SpriteBatch,
        textures: TextureCache,
        rig_renderer: RigRenderer,
        feedback: ActiveFeedback,
        options: ViewOptions,
    ) -> None:
        self._batch = batch
        self._textures = textures
        self._rig_renderer = rig_renderer
        self._feedback = feedback
        self._options = options
        self._sash: Sash | None = None
        self._darkness: float | None = None

    def add_actors(self, frame: RenderFrame) -> None:
        left, bottom, right, top = frame.view
        add_weak_points(self._batch, self._textures, frame.tick, frame.clock, behind=True)
        near_view = left - CULL_MARGIN, bottom - CULL_MARGIN, right + CULL_MARGIN, top + CULL_MARGIN
        for person in frame.tick.present("npc"):
            if overlap((person.x, person.y, person.x + 1, person.y + 1), near_view):
                self._add_person(person, frame)
        for drawn in frame.drawn_actors.values():
            if overlap(drawn.actor.rect, near_view):
                self._add_statuses(drawn, frame)
                if drawn.actor.id == PLAYER_ID and frame.tick.player.held_for:
                    add_charge_glow(self._batch, self._textures, frame.tick, drawn, frame.clock)
                self._add_actor(drawn, frame)

    def add_overlays(self, frame: RenderFrame) -> None:
        """Adds the darkness, then bosses, hazards and attacks, which must always show, then particles and fades."""
        batch = self._batch
        textures = self._textures
        tick = frame.tick
        if self._add_darkness(frame):
            for boss in tick.room.bosses:  # Again, since its pose is how the player reads its next attack.
                self._add_actor(frame.drawn_actors[boss.id], frame)
        add_hazards(batch, textures, tick, frame.clock)
        add_zones(batch, textures, tick)
        add_weak_points(batch, textures, tick, frame.clock, behind=False)
        for drawn in frame.drawn_actors.values():
            add_patterns(batch, textures, tick, drawn, frame.clock)
        add_part_bars(batch, textures, tick, frame.drawn_actors)
        add_shots(batch, textures, tick, 0.0 if tick.state.frozen else (1 - frame.tick_fraction) * DT)
        self._feedback.particles.add(
            batch, textures, {drawn.actor.id: (drawn.x, drawn.y) for drawn in frame.drawn_actors.values()}
        )
        self._add_screen_flash(frame.view)
        if frame.seconds and self._feedback.room_fade.remaining:  # The room fade never covers a paused frame.
            batch.add_stretched(textures.fill, frame.view, INK, self._feedback.room_fade.remaining**2)

    def _add_person(self, person: LevelObject, frame: RenderFrame) -> None:
        """A person is drawn as an actor that idles, and faces the player."""
        rig, mixer = person.props.rig, Mixer.playing("idle")
        clips = frame.tick.content.clips.get(rig)
        if clips and (idle := clips.clips.get("idle")):
            mixer.layers[0].tracks[0].time = (frame.clock * clips.frame_rate + person.id * 7) % idle.frames
        stand_in = Actor(id=0, hp=1, mixer=mixer, x=person.x, y=person.y, height=PERSON_HEIGHT)
        stand_in.face(frame.tick.player)
        icon = next(iter(frame.tick.content.forms.values())).icon
        self._rig_renderer.add(self._batch, DrawnActor(stand_in, rig, person.x, person.y), mixer, 1.0, icon, ASH)

    def _add_actor(self, drawn: DrawnActor, frame: RenderFrame) -> None:
        batch = self._batch
        actor = drawn.actor
        form = frame.tick.form
        mixer = actor.mixer
        if frame.preview and frame.preview.actor_id == actor.id:
            mixer = frame.preview.mixer
            for skin, skin_tint in frame.preview.onion_skins:
                start = len(batch.floats)
                self._rig_renderer.add(batch, drawn, skin, 1.0, form.icon)
                batch.floats[start:] = silhouette(batch.floats[start:], skin_tint, ONION_SKIN_ALPHA)
        effects = self._feedback.body_effects.get(actor.id)
        alpha = self._opacity(drawn, frame.tick)
        scale_y = 1 + (effects.squash_height - 1) * effects.squash.remaining**2 if effects else 1.0
        tint = NO_TINT
        if actor.id == PLAYER_ID:
            tint = tint_of(form.accent)
            scale_y = self._held_stretch(frame.tick) or scale_y
        start = len(batch.floats)
        sash_anchor = self._rig_renderer.add(batch, drawn, mixer, scale_y, form.icon, tint, alpha)
        if effects:
            add_body_effects(batch, start, effects, self._options.flash, isinstance(actor, Boss))
        if sash_anchor and actor.id == PLAYER_ID:
            self._sash = self._sash or Sash(sash_anchor, actor.facing)
            self._sash.advance(sash_anchor, actor.facing, frame.clock, frame.seconds)
            body = batch.floats[start:]
            batch.floats[start:] = []
            self._sash.add(batch, self._textures.fill, tint, alpha)
            batch.floats += body

    def _held_stretch(self, tick: TickContext) -> float | None:
        """The player's height scale from a state's squash, if it has no duration.

        Such a squash is cued by entering the state, and holds until the player lands or leaves that state.
        """
        player = tick.player
        content = tick.content
        name = content.tables["cues"].get("state_entered", {}).get(player.state)
        preset = content.folder("feedback", Feedback).get(name)
        return (
            preset.squash.height
            if preset and preset.squash and not (preset.squash.duration or player.grounded)
            else None
        )

    def _opacity(self, drawn: DrawnActor, tick: TickContext) -> float:
        """An actor's alpha: the player flickers while invincible, and dead foes fade out."""
        player = tick.player
        if not isinstance(drawn.actor, Foe):
            flickers = (
                player.hp > 0 and player.now < player.invincible_until and player.now // 4 % 2 and not tick.state.frozen
            )
            return 1 - 0.65 * max(0.4, self._options.flash) if flickers else 1.0
        if drawn.actor.hp > 0:
            return 1.0
        fade_ticks = 60 if isinstance(drawn.actor, Boss) else 20
        return max(0.0, min(1.0, corpse_ticks_left(tick, drawn.actor) / fade_ticks))

    def _add_statuses(self, drawn: DrawnActor, frame: RenderFrame) -> None:
        """Adds a halo and rising motes in the colour of each status that an actor has."""
        actor = drawn.actor
        spark = self._textures["effects/drop"]
        for index, active_status in enumerate(actor.statuses):
            if status := frame.tick.content.statuses.get(active_status.status):
                tint = STATUS_TINTS[status.kind]
                aura = rect_around(drawn.x, drawn.y + actor.height / 2, actor.width / 2 + 0.7, actor.height / 2 + 0.6)
                self._batch.add_stretched(self._textures["effects/halo"], aura, tint, 0.45)
                for mote in range(4):
                    rise = (frame.clock * 0.8 + mote / 4 + index * 0.13) % 1
                    x = drawn.x + math.sin(rise * 5 + mote * 2.4) * (actor.width / 2 + 0.2)
                    self._batch.add(spark, x, drawn.y + rise * actor.height * 1.2, -90, 0.6, 0.6, tint, 1 - rise**3)

    def _add_darkness(self, frame: RenderFrame) -> bool:
        """Returns whether there is any."""
        goal = darkness(frame.tick.world, frame.tick.content)
        step = frame.seconds / DARKNESS_FADE_SECONDS
        self._darkness = (
            goal if self._darkness is None else max(self._darkness - step, min(self._darkness + step, goal))
        )
        if not self._darkness:
            return False
        batch = self._batch
        textures = self._textures
        alpha = self._darkness * 0.96
        player = frame.drawn_actors[PLAYER_ID]
        left, bottom, right, top = lit = rect_around(player.x, player.y + 0.8, LIGHT_RADIUS, LIGHT_RADIUS)
        west, south, east, north = frame.view
        gloom = textures["effects/gloom"]
        batch.add_stretched(sub_sprite(gloom, 0.01, 0.01, 0.99, 0.99), lit, DARKNESS_TINT, alpha, True)
        beside = (west, south, left, north), (right, south, east, north)
        for rect in (*beside, (left, south, right, bottom), (left, top, right, north)):
            if rect[0] < rect[2] and rect[1] < rect[3]:
                batch.add_stretched(textures.fill, rect, DARKNESS_TINT, alpha)
        for actor, _, x, y, _ in (frame.drawn_actors[foe.id] for foe in frame.tick.foes):
            reach = max(actor.width, actor.height) + 0.8
            batch.add_stretched(
                textures["effects/glow"],
                rect_around(x, y + actor.height / 2, reach, reach),
                PAPER,
                self._darkness * 0.5,
            )
        return True

    def _add_screen_flash(self, view: Rect) -> None:
        """Tints only the top and bottom of the screen, which is easier on the eyes and cheaper in software GL."""
        feedback = self._feedback
        left, bottom, right, top = view
        if alpha := feedback.screen_flash.remaining * feedback.screen_flash_strength * self._options.flash:
            depth = (top - bottom) / 4
            fade = sub_sprite(self._textures["effects/fade"], 0.1, 0.02, 0.9)
            self._batch.add_stretched(fade, (left, bottom, right, bottom + depth), feedback.screen_flash_tint, alpha)
            self._batch.add_stretched(fade, (left, top, right, top - depth), feedback.screen_flash_tint, alpha)
