"""Tunables of the whole game: hit-stop, difficulty and what holds for every enemy."""

from typing import Annotated

from game.schema.declare import Factor, Fraction, Limits, Seconds, ShortSeconds, Speed, about, table

Scaler = Annotated[float, Limits(0.1, 10, "×", usual=2)]


@table
class HitStop:
    given: ShortSeconds = about("When the player's weapon lands.")
    taken: ShortSeconds = about("When the player is hit.")
    parry: ShortSeconds = about("On a parry.")
    perfect_parry: ShortSeconds = about("On a perfect parry.")


@table
class DifficultyScalers:
    damage: Scaler = about("Times the damage that the player takes.")
    telegraph: Scaler = about("Times the length of a boss's telegraphs.")
    recovery: Scaler = about("Times the length of a boss's recoveries and of the windows that they open.")
    transition: Scaler = about("Times the length of a phase transition.")


@table
class FoeRules:
    max_fall: Speed = about("The fastest that an enemy or a boss falls.")
    drag: Annotated[float, Limits(0, 200, "tiles/s²", usual=60)] = about("How quickly one that was thrown slows.")
    corpse_time: Seconds = about("How long a dead enemy stays.")
    boss_corpse_time: Seconds = about("How long a dead boss stays.")
    safe_recovery: Seconds = about("The least that a boss rests, on any difficulty, after a skill with no weak point.")
    reflected_damage: Factor = about("Times the damage of a shot that the player sends back.")


@table
class RoomLimits:
    foes: Annotated[int, Limits(1, 5000, usual=1000)] = about(
        "The most enemies and bosses in a room, corpses included. No enemy is spawned or summoned past it.", default=500
    )
    shots: Annotated[int, Limits(1, 20_000, usual=4000)] = about(
        "The most shots and area attacks in a room. Past it, each new one removes the oldest.", default=2000
    )


@table
class DeathRules:
    geo_dropped: Fraction = about(
        "The share of the player's geo that stays where they die. Another death loses what still lies there.",
        default=0.0,
    )


@table
class Rules:
    hit_stop: HitStop = about("How long the world freezes.")
    difficulty: DifficultyScalers = about("The scalers that the presets easy and hard change.")
    foes: FoeRules = about("What holds for all enemies and bosses.")
    death: DeathRules = about("What dying costs.", default=DeathRules())
    limits: RoomLimits = about("How much a room can hold.", default=RoomLimits())


FILES = {"rules": Rules}
