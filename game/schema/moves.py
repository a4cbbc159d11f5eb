"""The player's moves, and the weapons that bring them. `moveset.py` joins them into a graph."""

from typing import Annotated, Literal

from game.schema.actions import Actions
from game.schema.conditions import ConditionText
from game.schema.declare import Damage, Factor, Id, Limits, Points, Ref, Seconds, ShownText, Speed, about, table
from game.schema.patterns import BreakLevel, FeedbackId, Pattern
from game.schema.registry import Registered

MoveCategory = Literal["attack", "soul_skill", "spirit_skill", "movement"]
InputTrigger = Literal["press", "hold", "release"]
WeaponSpeed = Annotated[float, Limits(0.1, 10, "×", usual=2)]


@table
class MoveInput:
    button: Annotated[str, Registered("button")] = about("The button.")
    on: InputTrigger = about("Whether pressing, holding or letting go of it starts the move.", default="press")
    charge: Seconds = about("How long it must have been held. Of several releases, the longest wins.", default=0.0)
    direction: Literal["any", "up", "down", "forward", "back", "neutral"] = about(
        "Where the stick must point.", default="any"
    )
    feedback: FeedbackId | None = about("Played when the charge is reached.", default=None)


@table
class FollowWindow:
    """A time after a move in which another may follow it."""

    id: Annotated[str, Ref("move")] = about("The move that may follow.")
    start: Seconds = about("When the window opens, from the end of this move.", default=0.0)
    end: Seconds | None = about("When it closes; player.combat.swings.combo_window if left out.", default=None)


@table
class CancelWindow:
    """The only time during a move in which another move, or a state such as dash, may cut it short."""

    id: Annotated[str, Ref("move_or_state")] = about("The move or the state.")
    start: Seconds = about("When the window opens, from the start of this move.", default=0.0)
    end: Seconds | None = about("When it closes; with the move if left out.", default=None)


@table
class Move:
    id: Id = about("Its name in keys, links and events.")
    name: ShownText = about("What the HUD calls it. Only a move with a name is listed there.", default="")
    category: MoveCategory = about(
        "The state that it runs in. An attack is a swing of the weapon, and its strikes gain soul.", default="attack"
    )
    input: MoveInput | None = about("What starts it. With none it starts as soon as a window lets it.", default=None)
    when: ConditionText = about("What must hold for it to start.", default="")
    opener: bool = about("Whether it can start from rest, and not only in another move's window.", default=True)
    priority: Annotated[int, Limits(-100, 100, usual=5)] = about("Wins over lower moves on its button.", default=0)
    cost: Points = about("Paid as it starts.", default=0)
    cost_stat: Literal["soul", "spirit", "springs", "geo"] | None = about("What pays its cost.", default=None)
    cooldown: Seconds = about("Time from its start until it can start again.", default=0.0)
    damage: Factor = about("Times its damage.", default=1.0)
    break_level: BreakLevel = about("The poise that it breaks, if its pattern has no blow.", default=1)
    parryable: bool = about("Whether a shield stops an attack.", default=True)
    pogo: bool = about("Whether hitting a foe or a hazard in the air bounces the player.", default=False)
    timed_by_clip: bool = about("Whether its clip's `open` and `close` events time its stages.", default=False)
    while_held: bool = about("Whether letting go, or `when` failing, ends its active stage.", default=False)
    queues: bool = about("Whether a press for another move of its category waits until it can act.", default=True)
    feedback: FeedbackId | None = about("Played as it starts, in place of the usual cue.", default=None)
    follows: tuple[FollowWindow, ...] = about("The moves that may come after it.", default=())
    cancels: tuple[CancelWindow, ...] = about("What may cut it short, and when.", default=())
    actions: Actions = about("Run as it starts.", default=())
    pattern: Pattern = about("Its motion and effects. With no blow, its hits are the weapon's.")


@table
class WeaponStats:
    damage: Damage = about("Damage of a plain swing.")
    speed: WeaponSpeed = about("Multiplies the speed of its swings.")
    knockback: Speed = about("How fast it throws a target whose poise it breaks.")
    stagger: Seconds = about("How long such a target reels.")


@table
class Weapon(WeaponStats):
    moves: tuple[Move, ...] = about("What can be done with it.")


FILES = {"weapons.*": Weapon}
