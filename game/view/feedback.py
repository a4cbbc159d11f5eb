"""Plays feedback presets, and keeps what they leave going: particles, bodies' reactions, shake and flash."""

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
    """All that lingers of past events. A jump in time or place starts a new one."""

    def __init__(self, rubble: Debris) -> None:
        self.particles = ParticleSystem(rubble)
        self.body_effects: dict[int, BodyEffects] = {}
        self.glare, self.glare_strength, self.glare_tint = FadeTimer(), 0.0, WHITE
        self.veil = FadeTimer()  # Lifts from a room that has just been entered.
        self._shake, self._shake_strength = FadeTimer(), 0.0

    def play(
        self, preset: Feedback, cue: Cue, options: ViewOptions, speaker: AudioPlayer, rumble: Rumble | None
    ) -> None:
        actor = cue.actor
        reaction = self.body_effects.setdefault(actor.id, BodyEffects())
        if preset.sound:
            speaker.play(preset.sound, options.sound)
        if flash := preset.flash:
            reaction.flash, reaction.flash_tint = FadeTimer(flash.duration), tint_of(flash.colour or cue.colour)
            if flash.screen:
                self.glare, self.glare_strength = FadeTimer(flash.duration), flash.screen
                self.glare_tint = reaction.flash_tint
        if squash := preset.squash:
            reaction.squash, reaction.squash_height = FadeTimer(squash.duration), squash.height
        if trail := preset.trail:
            reaction.trail, reaction.trail_tint = FadeTimer(trail.duration), tint_of(trail.colour or cue.colour)
        if preset.shake:
            self.shake(preset.shake.strength, preset.shake.duration)
        if preset.rumble and rumble and options.shake:
            rumble(preset.rumble.strength * options.shake, preset.rumble.duration)
        for burst in preset.particles.values():
            tint, share = tint_of(burst.colour or cue.colour), 0.4 if options.low_detail else 1.0
            self.particles.emit(burst, cue.place, (actor.x, actor.y), actor.id, cue.facing, tint, share)

    def shake(self, strength: float, duration: float) -> None:
        """Of two shakes the stronger stays."""
        if strength >= self._shake_strength * self._shake.remaining**2:
            self._shake, self._shake_strength = FadeTimer(duration), strength

    @property
    def shake_offset(self) -> Point:
        """How far the shake throws the camera now."""
        reach, age = self._shake_strength * self._shake.remaining**2, self._shake.age
        return reach * math.sin(age * 71), reach * math.cos(age * 53)

    def advance(self, seconds: float) -> None:
        self.particles.advance(seconds)
        self.body_effects = {actor: each for actor, each in self.body_effects.items() if each.advance(seconds)}
        self.glare.age += seconds
        self.veil.age += seconds
        self._shake.age += seconds
