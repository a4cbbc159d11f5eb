"""A kind of enemy: its body, senses, attacks and state machine."""

from typing import Annotated, Literal

from game.schema.actions import Actions, Trigger
from game.schema.conditions import ConditionText
from game.schema.declare import (
    BodySize,
    Distance,
    Gravity,
    Health,
    Id,
    Limits,
    Points,
    Ref,
    Seconds,
    Speed,
    about,
    table,
)
from game.schema.patterns import HitData, Pattern, PoiseTier
from game.schema.registry import Registered

EnemyStateName = Annotated[str, Registered("enemy_state")]
NextState = Annotated[str, Registered("enemy_state", also=("default",))]
RigId = Annotated[str, Ref("rig")]


@table
class EnemyMovement:
    patrol_speed: Speed = about("Speed on its route.", default=0.0)
    pursuit_speed: Speed = about("Speed after the target.", default=0.0)
    gravity: Gravity = about("Its pull downward. With 0 it flies.")


@table
class Senses:
    sight: Distance = about("How far it sees.")
    angle: Annotated[float, Limits(0, 360, "°")] = about("The width of its view, centred ahead.")
    memory: Seconds = about("How long it remembers a target out of sight.")
    attack_range: Distance = about("It attacks a target this near.")
    margin: Distance = about("It keeps attacking until the target is this much further.")


@table
class EnemyAttack:
    id: Id = about("Its name in keys and events.")
    cooldown: Seconds = about("The wait after it.")
    parryable: bool = about("Whether a parry stops it.", default=True)
    pattern: Pattern = about("Its motion and effects.")


@table
class EnemyDef:
    name: str = about("What people call it.")
    rig: RigId = about("Its rig and clips.")
    rank: Literal["normal", "elite"] = about("Sets its kill points.", default="normal")
    hp: Health = about("Its HP.")
    immortal: bool = about("Whether its HP comes back in place of dying.", default=False)
    poise: PoiseTier = about("Hits that do not break this do not stagger it.", default="none")
    shield: PoiseTier = about(
        "Parries hits from the front that do not break this, unless it is attacking.", default="none"
    )
    geo: Points = about("Geo that it drops.", default=0)
    body: BodySize = about("Its box.")
    solid: bool = about("Whether its body stops the player, who can stand on it.", default=False)
    gait: EnemyMovement = about("How it moves.")
    senses: Senses | None = about("What it notices; nothing if left out.", default=None)
    touch: HitData | None = about("What touching it does.", default=None)
    attacks: tuple[EnemyAttack, ...] = about("Used in turn.", default=())
    default_state: EnemyStateName = about("Where it starts, and what `default` means in a row.")
    machine: dict[EnemyStateName, dict[ConditionText, NextState]] = about(
        "For each state, rows of condition = next state. The first true row wins.", default_factory=dict
    )
    on_enter: dict[EnemyStateName, Actions] = about("The actions that entering a state runs.", default_factory=dict)
    on_exit: dict[EnemyStateName, Actions] = about("The actions that leaving a state runs.", default_factory=dict)
    triggers: tuple[Trigger, ...] = about("What it does when something becomes true.", default=())

    @property
    def gravity(self) -> float:
        return self.gait.gravity

    def next_state(self, goal: str) -> str:
        """The state that a row of the machine leads to."""
        return self.default_state if goal == "default" else goal


FILES = {"enemies.*": EnemyDef}
