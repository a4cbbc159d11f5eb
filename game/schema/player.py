"""The player's tunables: movement, stats, combat and the state table."""

from typing import Annotated, NamedTuple

from game.schema.declare import (
    BodySize,
    Distance,
    Factor,
    Fraction,
    Health,
    Id,
    Limits,
    Points,
    Ref,
    Seconds,
    ShortSeconds,
    SmallDistance,
    Speed,
    about,
    table,
    unused,
)
from game.schema.moves import Move
from game.schema.patterns import BreakLevel
from game.schema.registry import Registered

Ability = Annotated[str, Ref("ability")]
StateName = Annotated[str, Registered("player_state")]
SmallCount = Annotated[int, Limits(0, 20, usual=5)]


@table
class RunSettings:
    walk_speed: Speed = about("Speed at once when a direction is held.")
    run_speed: Speed = about("Speed after holding it on the ground for run_after.")
    run_after: ShortSeconds = about("Time until a walk becomes a run. Turning or letting go starts it again.")
    run_tilt: Fraction = about("A stick tilted less than this only walks.")
    accel_time: ShortSeconds = about("Time to reach full speed.")
    brake_time: ShortSeconds = about("Time to lose full speed.")
    air_control: Factor = about("Multiplies horizontal speed in the air.")


@table
class JumpSettings:
    speed: Speed = about("Upward speed at take-off.")
    double_speed: Speed = about("Upward speed of the double jump.")
    gravity: Annotated[float, Limits(1, 200, "tiles/s²", usual=100)] = about("Pull while rising with jump held.")
    fall_multiplier: Factor = about("Times gravity while falling.")
    low_jump_multiplier: Factor = about("Times gravity while rising from a jump with the button let go.")
    cut: Fraction = about("Times upward speed, once, on letting go.")
    apex_band: Speed = about("Vertical speeds within this count as the top of a held jump.")
    apex_gravity: Factor = about("Times gravity at the top of a held jump, in place of the other multipliers.")
    max_fall: Speed = about("Fastest fall.")
    coyote: ShortSeconds = about("A jump still works this long after walking off an edge.")
    buffer: ShortSeconds = about("A press this long before landing still jumps.")
    corner_nudge: SmallDistance = about("A rising head that clips a corner by this much slides past it.")
    ground_check: SmallDistance = about("Ground this near under the feet counts, and the body settles onto it.")


@table
class WallSettings:
    slide_speed: Speed = about("Speed down a wall.")
    away_speed: Speed = about("Speed off the wall of a jump with the stick neutral or away.")
    toward_speed: Speed = about("Speed off the wall of a jump with the stick toward it.")
    up_speed: Speed = about("Upward speed of a wall jump.")
    steer_lock: ShortSeconds = about("The stick is ignored this long after a wall jump.")
    grace: ShortSeconds = about("A wall jump still works this long after letting go.")


@table
class DashSettings:
    speed: Speed = about("Speed of a ground dash.")
    duration: ShortSeconds = about("Length of a ground dash.")
    cooldown: Seconds = about("Time from the end of a ground dash to the next.")
    invincible: ShortSeconds = about("The first part of a ground dash, which nothing hits.")
    air_speed: Speed = about("Speed of an air dash.")
    air_duration: ShortSeconds = about("Length of an air dash.")
    air_charges: SmallCount = about("Air dashes and plunges before a refill.")
    exit_rise: Speed = about("The fastest that a dash leaves the player rising.")


@table
class PlungeSettings:
    speed: Speed = about("Speed of the descent.")
    drift: Fraction = about("The share of horizontal speed that it keeps.")
    timeout: Seconds = about("It ends after this long without ground.")
    radius: Distance = about("Reach of the impact.")
    damage_multiplier: Factor = about("Times the weapon's damage.")
    break_level: BreakLevel = about("The poise that the impact breaks.")
    stagger: Seconds = about("How long its targets reel.")
    knockback: Speed = about("How fast its targets are thrown.")
    bounce: Speed = about("Upward speed after the impact.")
    recovery: ShortSeconds = about("Time from the impact until control returns.")
    cooldown: Seconds = about("Time from the impact to the next plunge.")


@table
class SwimSettings:
    speed: Speed = about("Speed in any direction.")
    float_speed: Speed = about("Speed toward the surface with the stick level.")


@table
class InputSettings:
    aim: Fraction = about("Aiming up or down needs more tilt than this.")
    buffer: ShortSeconds = about("An attack, dash or parry pressed this early still happens.")


@table
class Movement:
    body: BodySize = about("The player's box.")
    input: InputSettings = about("How presses and tilt are read.")
    run: RunSettings = about("Walking and running.")
    jump: JumpSettings = about("Jumping and falling.")
    wall: WallSettings = about("Grabbing walls and jumping from them.", default=unused(WallSettings))
    dash: DashSettings = about("Dashing, on the ground and in the air.", default=unused(DashSettings))
    plunge: PlungeSettings = about("Down and dash in the air.", default=unused(PlungeSettings))
    swim: SwimSettings = about("Water, with the ability to swim.", default=unused(SwimSettings))


@table
class SoulSettings:
    max: Points = about("The most that can be held.")
    enemy_hit: Points = about("Gained by a melee hit on an enemy.")
    boss_hit: Points = about("Gained by a melee hit on a boss.")
    parry: Points = about("Gained by a parry.")


@table
class SpiritSettings:
    max: Points = about("The most that can be held.")
    regain: Annotated[float, Limits(0, 1000, "points/s", usual=30)] = about("Comes back by itself.")


@table
class SpringSettings:
    max: SmallCount = about("Charges held, before containers.")
    heal: Health = about("HP for one drink.")
    windup: Seconds = about("Time until the heal.")
    recovery: Seconds = about("Time after it.")
    kill_points: Annotated[int, Limits(1, 1000, "points", usual=30)] = about("Kill points that earn a charge.")


@table
class KillPoints:
    normal: Points = about("For a normal enemy.")
    elite: Points = about("For an elite.")
    boss: Points = about("For a boss.")


@table
class GatheringSettings:
    interact_time: ShortSeconds = about("Time that using a save point or a stall takes.")
    reach: Distance = about("How near such a thing must be.")
    geo_delay: Seconds = about("Dropped geo lies still this long.")
    geo_pull: Distance = about("It then flies to a player this near.")
    geo_speed: Speed = about("Its speed as it does.")


@table
class Stats:
    max_hp: Health = about("HP, before containers.")
    hazard_damage: Health = about("The cost of a hazard, a fall out of the level, or being crushed.")
    abilities: tuple[Ability, ...] = about("Unlocked from the start.")
    charm_slots: SmallCount = about("Slots for charms, before items add more.", default=3)
    soul: SoulSettings = about("Pays for soul skills.", default=unused(SoulSettings))
    spirit: SpiritSettings = about("Pays for spirit skills.", default=unused(SpiritSettings))
    springs: SpringSettings = about("Healing drinks.", default=unused(SpringSettings))
    kill_points: KillPoints = about("What kills count toward the next spring.", default=unused(KillPoints))
    gathering: GatheringSettings = about("Using and collecting things.")


@table
class SwingSettings:
    combo_window: Seconds = about("How long after a move another may follow it, where its window gives no end.")
    combo_rest: Seconds = about("No swing starts this long after the last one of a combo.")
    pogo_speed: Speed = about("Upward speed when a move with `pogo` hits.")


@table
class ParrySettings:
    window: ShortSeconds = about("How long it is open.")
    perfect: ShortSeconds = about("The first part of that, which is perfect.")
    recovery: ShortSeconds = about("The lock after a miss.")
    invincible: ShortSeconds = about("Invincibility after a success.")
    counter_window: Seconds = about("An attack this soon after a success is the counter.")


@table
class HurtSettings:
    duration: ShortSeconds = about("Time without control.")
    invincible: Seconds = about("Invincibility after a hit.")
    knockback: Speed = about("The least speed at which a hit throws the player.")
    lift: Speed = about("Upward speed that a hit gives.")
    death_delay: Seconds = about("Time from the last hit to the return.")


@table
class Combat:
    damage: dict[Id, Factor] = about(
        "Times the damage of the swing with this id, in every weapon.", default_factory=dict
    )
    swings: SwingSettings = about("The combo and the pogo.")
    parry: ParrySettings = about("Parrying.", default=unused(ParrySettings))
    hurt: HurtSettings = about("Being hit, and dying.")
    moves: tuple[Move, ...] = about("The moves that every form has.", default=())


@table
class StateRule:
    priority: Annotated[int, Limits(0, 1000, usual=100)] = about("A state interrupts those with a lower one.")
    interrupted_by: tuple[StateName, ...] | None = about("If given, only these interrupt it.", default=None)


class OptionalState(NamedTuple):
    """A built-in state that the player has only if player/states.toml lists it, and what it then needs."""

    settings: tuple[str, ...] = ()  # The keys of its tables.
    clips: tuple[str, ...] = ()


OPTIONAL_STATES = {
    "dash": OptionalState(("player.movement.dash",), ("dash",)),
    "plunge": OptionalState(("player.movement.plunge",), ("plunge_descend", "plunge_impact")),
    "wall_grab": OptionalState(("player.movement.wall",), ("wall_slide", "wall_grab")),
    "swim": OptionalState(("player.movement.swim",), ("swim",)),
    "parry": OptionalState(("player.combat.parry",), ("parry_pose", "parry_success")),
    "spring": OptionalState(("player.stats.springs", "player.stats.kill_points"), ("spring",)),
    "soul_skill": OptionalState(("player.stats.soul",)),
    "spirit_skill": OptionalState(("player.stats.spirit",)),
}
FILES = {
    "player.movement": Movement,
    "player.stats": Stats,
    "player.combat": Combat,
    "player.states": dict[StateName, StateRule],
}
