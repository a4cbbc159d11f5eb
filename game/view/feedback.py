"""Plays feedback presets, and updates their lasting effects: particles, body effects, screen shake and flash."""

import math
from collections.abc import Callable

from game.schema.feedback import Feedback
from game.schema.level import Point
from game.view.audio import AudioPlayer
from game.view.cues import Cue
from game.view.debris import Debris
from game.view.particles import ParticleSystem
from game.view.rig_renderer import BodyEffects, FadeTimer
from game.view.sprite_batch import WHITE, tint_of
from game.view.view_options import ViewOptions

Rumble = Callable[[float, float], None]  # Takes a strength from 0 to 1, and seconds.


class ActiveFeedback:
    """The feedback that is still playing from past events. A seek or a change of room replaces it."""

    def __init__(self, debris: Debris) -> None:
        self.particles = ParticleSystem(debris)
        self.body_effects: dict[int, BodyEffects] = {}
        self.screen_flash, self.screen_flash_strength, self.screen_flash_tint = FadeTimer(), 0.0, WHITE
        self.room_fade = FadeTimer()  # The fade from dark after a room is entered.
        self._shake, self._shake_strength = FadeTimer(), 0.0

    def play(self, preset: Feedback, cue: Cue, options: ViewOptions, audio: AudioPlayer, rumble: Rumble | None) -> None:
        actor = cue.actor
        effects = self.body_effects.setdefault(actor.id, BodyEffects())
        if preset.sound:
            audio.play(preset.sound, options.sound)
        if flash := preset.flash:
            effects.flash, effects.flash_tint = FadeTimer(flash.duration), tint_of(flash.colour or cue.colour)
            if flash.screen:
                self.screen_flash, self.screen_flash_strength = FadeTimer(flash.duration), flash.screen
                self.screen_flash_tint = effects.flash_tint
        if squash := preset.squash:
            effects.squash, effects.squash_height = FadeTimer(squash.duration), squash.height
        if trail := preset.trail:
            effects.trail, effects.trail_tint = FadeTimer(trail.duration), tint_of(trail.colour or cue.colour)
        if preset.shake:
            self.shake(preset.shake.strength, preset.shake.duration)
        if preset.rumble and rumble and options.shake:
            rumble(preset.rumble.strength * options.shake, preset.rumble.duration)
        for burst in preset.particles.values():
            tint = tint_of(burst.colour or cue.colour)
            share = 0.4 if options.low_detail else 1.0
            self.particles.emit(burst, cue.place, (actor.x, actor.y), actor.id, cue.facing, tint, share)

    def shake(self, strength: float, duration: float) -> None:
        """Starts a screen shake, unless a stronger one is playing."""
        if strength >= self._shake_strength * self._shake.remaining**2:
            self._shake, self._shake_strength = FadeTimer(duration), strength

    @property
    def shake_offset(self) -> Point:
        """How far the screen shake moves the camera on this frame, in tiles."""
        amplitude = self._shake_strength * self._shake.remaining**2
        age = self._shake.age
        return amplitude * math.sin(age * 71), amplitude * math.cos(age * 53)

    def advance(self, seconds: float) -> None:
        self.particles.advance(seconds)
        self.body_effects = {actor: effects for actor, effects in self.body_effects.items() if effects.advance(seconds)}
        self.screen_flash.age += seconds
        self.room_fade.age += seconds
        self._shake.age += seconds
