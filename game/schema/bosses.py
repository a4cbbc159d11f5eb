"""A boss's folder: the boss, its skills, sequences, phases and resources."""

from typing import Annotated, Literal

from pydantic import Discriminator, Field

from game.schema.actions import ActionCall, Actions, Trigger
from game.schema.conditions import ConditionText
from game.schema.declare import (
    BodySize,
    Box,
    Colour,
    Count,
    Distance,
    Factor,
    Fraction,
    Gravity,
    Health,
    Id,
    Limits,
    Points,
    Ref,
    Seconds,
    ShownText,
    Speed,
    about,
    retired,
    table,
)
from game.schema.enemies import RigId
from game.schema.items import PlayerSkillId
from game.schema.patterns import FeedbackId, HitData, Pattern, PoiseTier
from game.schema.player import Ability
from game.schema.registry import Registered

Category = Literal[
    "melee", "ranged", "charge", "aoe", "environmental", "summon", "buff", "debuff", "phase", "passive", "reactive"
]
NEVER_DRAWN = ("phase", "passive", "reactive")
Tag = Literal[
    "parryable", "perfect_parry_only", "unblockable", "dodge_window", "can_be_reflected", "exposes_weak_point",
    "grants_player_resource", "arena_hazard", "phase_gate",
]  # fmt: skip
WindowTrigger = Literal[
    "attack_recovery", "parried", "counter_skill_hit", "phase_transition", "hazard_backfire", "summon_defeated",
    "manual",
]  # fmt: skip
WeakPoint = Literal["full_body", "head", "back", "core", "custom"]
CounterAction = Literal[
    "parry", "perfect_parry", "dodge_through", "specific_skill", "weak_point_hit", "hazard_backfire", "summon_kill"
]
ThreatLevel = Literal["low", "mid", "high", "lethal"]
RewardSize = Literal["none", "small", "medium", "large", "phase"]

SkillId = Annotated[str, Ref("skill")]
Amount = Annotated[float, Limits(0, 10_000, "points", usual=100)]


@table
class Part:
    """A piece of a boss with a hurtbox and HP of its own. Conditions ask `broken(ID)`."""

    id: Id = about("Its name in keys and conditions.")
    box: Box = about("Its hurtbox.")
    hp: Health = about("The damage that breaks it.")
    multiplier: Factor = about("Times the damage of hits on it.", default=1.0)
    hurts_boss: bool = about("Whether the boss loses that HP too.", default=True)
    stagger: Seconds = about("A stagger forced as it breaks; 0 is none.", default=0.0)
    bone: str | None = about("The bone that is hidden once it is broken, with those that it carries.", default=None)
    feedback: FeedbackId | None = about("Played as it breaks.", default=None)
    actions: Actions = about("Run as it breaks.", default=())


@table
class Flight:
    height: Distance = about("The height over the ground that it keeps between skills.")
    speed: Speed = about("How fast it returns there.", default=6.0)
    drops: bool = about("Whether it falls while it is staggered.", default=True)


@table
class BossSettings:
    name: ShownText = about("What the HUD calls it.")
    rig: RigId = about("Its rig and clips.")
    hp: Annotated[int, Limits(1, 100_000, "HP", usual=2000)] = about("Its HP.")
    geo: Points = about("Geo that it drops.", default=0)
    gravity: Gravity = about("Its pull downward.")
    intro: Seconds = about("The wait before its first skill.")
    poise: PoiseTier = about("Its poise between skills, and where a skill gives none.")
    stagger_immunity: Seconds = about("After a stagger it ignores ordinary ones this long.")
    backfire_damage: Health = about("What a hazard turned against it costs it.")
    player_abilities: tuple[Ability, ...] = about(
        "What the player has found by this fight. The lab's bots and fairness check have these and no more.", default=()
    )
    body: BodySize = about("Its box.")
    touch: HitData | None = about("What touching it does.", default=None)
    weak_points: dict[Literal["head", "back", "core"], Box] = about("What a window can expose.", default_factory=dict)
    solid: bool = about("Whether its body stops the player, who can stand on it.", default=False)
    flight: Flight | None = about("How it flies; it walks if left out.", default=None)
    parts: tuple[Part, ...] = about("Its pieces that can be broken.", default=())
    takes_turns: bool = about("Whether it waits while another boss in the room is in a skill.", default=False)
    shares_hp: bool = about("Whether it has one pool of HP with each other boss that has this.", default=False)
    triggers: tuple[Trigger, ...] = about("What it does when something becomes true.", default=())
    on_death: Actions = about("Run as it dies.", default=())


@table
class Window:
    """A time in which the boss takes more damage."""

    id: Id = about("Its name in keys.")
    trigger: WindowTrigger = about("What opens it.")
    delay: Seconds = about("Time from the trigger to the opening.", default=0.0)
    duration: Seconds = about("How long it stays open.")
    weak_point: WeakPoint = about("The part that must be hit.", default="full_body")
    box: Box | None = about("Where a custom weak point is.", default=None)
    multiplier: Factor = about("Times the damage of hits on the weak point.", default=1.5)
    stagger: Seconds = about("A stagger forced as it opens; 0 is none.", default=0.0)
    colour: Colour = about("The highlight on the weak point.", default="#f2b134")
    open_feedback: FeedbackId | None = about("Played as it opens.", default=None)
    close_feedback: FeedbackId | None = about("Played as it closes.", default=None)


@table
class SkillCounter:
    """An answer to a skill, and its reward. It applies once for each use of the skill."""

    id: Id = about("Its name in keys.")
    answer: CounterAction = about("What the player must do.")
    skill: PlayerSkillId | None = about("The player's skill, for specific_skill.", default=None)
    stagger: Seconds = about("A stagger that it forces; 0 is none.", default=0.0)
    damage_bonus: Factor = about("Added to the player's next hit: 0.5 makes it ×1.5.", default=0.0)
    opens_window: bool = about("Whether it opens the skill's first window.", default=False)
    interrupts: bool = about("Whether it ends the skill.", default=False)
    soul: Points = about("Soul that it grants.", default=0)
    spirit: Points = about("Spirit that it grants.", default=0)
    feedback: FeedbackId | None = about("Played when it succeeds.", default=None)


@table
class PoiseSpan:
    tier: PoiseTier = about("Only a hit that breaks this interrupts the skill.")
    start: Seconds = about("When the span starts, from the start of the skill.", default=0.0)
    end: Seconds = about("When it ends; 0 is with the skill.", default=0.0)


@table
class ResourceCost:
    resource: Annotated[str, Ref("resource")] = about("The resource.")
    amount: Amount = about("Paid as the skill starts.")
    minimum: Amount = about("Needed to start, if that is more.", default=0.0)


@table
class SkillReaction:
    to: Literal["spring", "soul_skill", "spirit_skill", "attack", "dash", "plunge"] = about("The player's act.")
    range: Distance = about("It answers a player this near.")
    patience: Seconds = about("How long a busy boss keeps the answer in mind.")
    cooldown: Seconds = about("Time before it answers again.")


@table
class BalanceNotes:
    """Notes, which never affect play."""

    threat: ThreatLevel = about("How dangerous it is.")
    reward: RewardSize = about("What countering it is worth.")
    frequency: Literal["rare", "occasional", "frequent"] = about("How often it should come.")
    signature: bool = about("Whether the boss is known by it.", default=False)
    learnt_by: Count = about("The encounter by which a player should have learnt it.", default=1)
    needs: str = about("What a player must know first.", default="")


@table
class Skill:
    name: str = about("What people call it.")
    note: str = about("What it is for.", default="")
    category: Category = about("Its sort. Phase, passive and reactive skills are never drawn.")
    tags: tuple[Tag, ...] = about("How it can be met. Only the two parry tags let a parry stop it.", default=())
    patterns: Annotated[tuple[Annotated[str, Ref("pattern")], ...], Field(min_length=1)] = about("Its motions.")
    phases: tuple[Count, ...] = about("The phases that have it; all if empty.", default=())
    when: ConditionText = about("The boss has it only while this holds.", default="")
    builds: tuple[Annotated[str, Ref("resource")], ...] = about("Resources, such as rage, that it builds.", default=())
    cost: ResourceCost | None = about("What it takes of a resource.", default=None)
    poise: PoiseSpan | None = about("A span with other poise than the boss's own.", default=None)
    reaction: SkillReaction | None = about("What a reactive skill answers.", default=None)
    balance: BalanceNotes | None = about("Notes, which never affect play.", default=None)
    windows: tuple[Window, ...] = about("When the boss is vulnerable.", default=())
    counters: tuple[SkillCounter, ...] = about("The player's answers.", default=())
    arena_events: Actions = about("The actions that it runs, each after its delay.", default=())

    @property
    def has_weak_point(self) -> bool:
        return any(window.weak_point != "full_body" for window in self.windows)

    @property
    def can_backfire(self) -> bool:
        return "hazard_backfire" in (*(each.trigger for each in self.windows), *(each.answer for each in self.counters))


@table
class NodeCondition:
    """The first release's spelling of a condition."""

    ask: Annotated[str, Registered("boss_condition")] = about("The question.")
    value: Distance = about("Tiles, for range and height; a share of full HP, for hp_below.", default=0.0)
    negate: bool = about("Whether it holds when the answer is no.", default=False)


@table
class SequenceNode:
    id: Id = about("Its name in keys and jumps.")
    next: str | None = about("The node that follows, or `end`; the next in the list if left out.", default=None)
    abort_when: ConditionText = about("Ends the sequence on any tick of this node that it holds.", default="")
    abort: NodeCondition | None = retired("abort_when")


@table
class SkillNode(SequenceNode):
    type: Literal["skill"]
    skill: SkillId = about("The skill to perform.")


@table
class WaitNode(SequenceNode):
    type: Literal["wait"]
    time: Seconds = about("How long.")


@table
class BranchNode(SequenceNode):
    type: Literal["branch"]
    when: ConditionText = about("What it asks.", default="")
    condition: NodeCondition | None = retired("when")
    then: str = about("The node that follows if it holds, or `end`.")


@table
class ArenaNode(SequenceNode):
    type: Literal["arena_event"]
    event: ActionCall = about("The action.")


Node = SkillNode | WaitNode | BranchNode | ArenaNode
END = "end"


@table
class Sequence:
    name: str = about("What people call it.")
    nodes: Annotated[tuple[Annotated[Node, Discriminator("type")], ...], Field(min_length=1)] = about(
        "Its graph, entered at the first."
    )

    def node(self, name: str) -> Node | None:
        return next((node for node in self.nodes if node.id == name), None)

    def after(self, node: Node) -> str:
        """The node that follows, unless a branch is taken."""
        later = self.nodes[self.nodes.index(node) + 1 :]
        return node.next or (later[0].id if later else END)


@table
class PhaseChoice:
    id: Annotated[str, Ref("skill_or_sequence")] = about("A skill or a sequence.")
    weight: Factor = about("Its chance, against the others that can be used.", default=1.0)
    min_range: Distance = about("Not used on a player nearer than this.", default=0.0)
    max_range: Distance = about("Not used on a player further than this.", default=200.0)
    cooldown: Seconds = about("Time from its start until it can be drawn again.", default=0.0)
    when: ConditionText = about("It is drawn only while this holds.", default="")


@table
class Phase:
    threshold: Fraction = about("It begins when HP falls to this share. The first phase has 1.")
    transition: SkillId | None = about("The phase skill that opens it.", default=None)
    rest: Seconds = about("Time between skills.")
    speed: Speed = about("Speed between skills.")
    distance: Distance = about("How far from the player it likes to be.")
    choices: tuple[PhaseChoice, ...] = about("What it draws from.")


@table
class BossResource:
    name: ShownText = about("What the HUD calls it. Only one with a name has a meter there.", default="")
    colour: Colour = about("The colour of its meter.", default="#e08a2e")
    max: Annotated[float, Limits(1, 10_000, "points", usual=100)] = about("The most that it holds.")
    start: Amount = about("Its value as the fight starts.", default=0.0)
    per_second: Annotated[float, Limits(-1000, 1000, "points/s", usual=10)] = about("Its drift.", default=0.0)
    per_damage: Factor = about("Gained for each HP lost.", default=0.0)
    per_use: Amount = about("Gained by each skill that builds it.", default=0.0)
    when_full: SkillId | None = about("Fired when it fills.", default=None)
    reset_to: Amount | None = about("Its value after filling.", default=None)


FILES = {
    "bosses.*.boss": BossSettings,
    "bosses.*.patterns.*": Pattern,
    "bosses.*.skills.*": Skill,
    "bosses.*.sequences.*": Sequence,
    "bosses.*.phases.*": Phase,
    "bosses.*.resources.*": BossResource,
}
