"""Feedback presets, and the table that says which event plays which. None of it affects play."""

from typing import Annotated, Literal

from game.schema.declare import Angle, Colour, Fraction, Id, Limits, Ref, ShortSeconds, Speed, about, table

Stretch = Annotated[float, Limits(0.2, 5, "×", usual=2)]
ParticleLength = Annotated[float, Limits(0, 40, "tiles", usual=4)]


@table
class SoundSettings:
    name: Id = about("Its file in content/sounds, without its suffix.")
    volume: Fraction = about("How loud it is.", default=0.8)
    variation: Fraction = about("How far its pitch may stray each time.", default=0.06)


@table
class Flash:
    colour: Colour | None = about("Its colour; the form's accent if left out.", default=None)
    duration: ShortSeconds = about("How long it takes to fade.")
    screen: Fraction = about("How strongly it tints the edges of the screen, besides the body.", default=0.0)


@table
class Squash:
    height: Stretch = about("Times the body's height. Its width makes up for it.")
    duration: ShortSeconds = about("How long it takes to spring back.")


@table
class AfterImages:
    colour: Colour | None = about("Its colour; the form's accent if left out.", default=None)
    duration: ShortSeconds = about("How long the body leaves after-images.")


@table
class Shake:
    strength: Annotated[float, Limits(0, 3, "tiles", usual=0.6)] = about("How far the camera is thrown.")
    duration: ShortSeconds = about("How long it takes to settle.")


@table
class PadRumble:
    strength: Fraction = about("How hard the pad shakes.")
    duration: ShortSeconds = about("For how long.")


@table
class ParticleBurst:
    """Particles that leave together."""

    sprite: Id = about("Its sprite in content/art/effects.toml.")
    colour: Colour | None = about("Its colour; the form's accent, or the weak point's, if left out.", default=None)
    count: Annotated[int, Limits(1, 100, usual=30)] = about("How many.", default=1)
    size: ParticleLength = about("The width of one at birth.")
    growth: Annotated[float, Limits(0, 20, "×", usual=5)] = about("Times its size, at its end.", default=1.0)
    lifetime: ShortSeconds = about("How long the last one lasts.")
    speed: Speed = about("The speed of the fastest.", default=0.0)
    angle: Angle = about("Their direction: 0 is the way the actor faces, and 90 is up.", default=0.0)
    spread: Angle = about("The width of the fan.", default=360.0)
    scatter: ParticleLength = about("How far from the spot they may start.", default=0.0)
    motion: Literal["drift", "bounce", "cling"] = about(
        "Slows in the air, falls and bounces off the level, or goes with the actor.", default="drift"
    )


@table
class Feedback:
    sound: SoundSettings | None = about("What is heard.", default=None)
    flash: Flash | None = about("A flash of the actor's body.", default=None)
    squash: Squash | None = about("A squash or stretch of the actor's body.", default=None)
    trail: AfterImages | None = about("After-images of the actor.", default=None)
    shake: Shake | None = about("A shake of the camera.", default=None)
    rumble: PadRumble | None = about("A rumble of the pad.", default=None)
    particles: dict[Id, ParticleBurst] = about("Its bursts, by name.", default_factory=dict)


FeedbackCues = dict[Id, dict[Id, Annotated[str, Ref("feedback")]]]  # By event type, and then by variety or `any`.

FILES = {"feedback.*": Feedback, "cues": FeedbackCues}
