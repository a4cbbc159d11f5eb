"""Plays feedback presets, and keeps what they leave going: particles, bodies' reactions, shake and flash."""

import math
from collections.abc import Callable

from game.schema.feedback import Feedback
from game.schema.level import Point
from game.view.batch import WHITE, tint_of
from game.view.cues import Cue
from game.view.debris import Rubble
from game.view.figures import Fading, Reaction
from game.view.options import Options
from game.view.particles import Particles
from game.view.speaker import Speaker

Rumble = Callable[[float, float], None]  # Takes a strength from 0 to 1, and seconds.


class Echoes:
    """All that lingers of past events. A jump in time or place starts a new one."""

    def __init__(self, rubble: Rubble) -> None:
        self.particles = Particles(rubble)
        self.reactions: dict[int, Reaction] = {}
        self.glare, self.glare_strength, self.glare_tint = Fading(), 0.0, WHITE
        self.veil = Fading()  # Lifts from a room that has just been entered.
        self._shake, self._shake_strength = Fading(), 0.0

    def play(self, preset: Feedback, cue: Cue, options: Options, speaker: Speaker, rumble: Rumble | None) -> None:
        actor = cue.actor
        reaction = self.reactions.setdefault(actor.id, Reaction())
        if preset.sound:
            speaker.play(preset.sound, options.sound)
        if flash := preset.flash:
            reaction.flash, reaction.flash_tint = Fading(flash.duration), tint_of(flash.colour or cue.colour)
            if flash.screen:
                self.glare, self.glare_strength = Fading(flash.duration), flash.screen
                self.glare_tint = reaction.flash_tint
        if squash := preset.squash:
            reaction.squash, reaction.squash_height = Fading(squash.duration), squash.height
        if trail := preset.trail:
            reaction.trail, reaction.trail_tint = Fading(trail.duration), tint_of(trail.colour or cue.colour)
        if preset.shake:
            self.shake(preset.shake.strength, preset.shake.duration)
        if preset.rumble and rumble and options.shake:
            rumble(preset.rumble.strength * options.shake, preset.rumble.duration)
        for burst in preset.particles.values():
            tint, share = tint_of(burst.colour or cue.colour), 0.4 if options.low_detail else 1.0
            self.particles.emit(burst, cue.place, (actor.x, actor.y), actor.id, cue.facing, tint, share)

    def shake(self, strength: float, duration: float) -> None:
        """Of two shakes the stronger stays."""
        if strength >= self._shake_strength * self._shake.left**2:
            self._shake, self._shake_strength = Fading(duration), strength

    @property
    def jolt(self) -> Point:
        """How far the shake throws the camera now."""
        reach, age = self._shake_strength * self._shake.left**2, self._shake.age
        return reach * math.sin(age * 71), reach * math.cos(age * 53)

    def advance(self, seconds: float) -> None:
        self.particles.advance(seconds)
        self.reactions = {actor: each for actor, each in self.reactions.items() if each.advance(seconds)}
        self.glare.age += seconds
        self.veil.age += seconds
        self._shake.age += seconds
