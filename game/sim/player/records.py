"""The player's part of the state: what a save keeps, and what belongs to the moment."""

from typing import Literal

from game.schema.player import Ability, AttackName, StateName
from game.sim.events import Target
from game.sim.records import NEVER, Actor, Record


class Place(Record):
    """A save point or a door, by name. With no name it is the level's spawn."""

    level: str
    name: str = ""


class Progress(Record):
    """What a save keeps."""

    home: Place
    form: str
    springs: int
    soul: int = 0
    kill_points: int = 0
    geo: int = 0
    abilities: dict[Ability, bool] = {}  # Where they differ from how the game starts.
    items: list[str] = []
    taken: list[str] = []  # Pickups and cutscenes, as level/object id.
    slain: list[str] = []  # Enemies that stay dead until the next rest, likewise.
    bosses: list[str] = []  # Those beaten.
    seen: list[str] = []  # Levels.


class Swing(Record):
    """An attack, or the impact of a plunge."""

    id: int
    form: str
    attack: AttackName | Literal["plunge"]
    hitbox: Literal["coming", "open", "closing", "closed"] = "coming"
    fresh: bool = False  # It opened on this tick.
    queued: bool = False
    struck: list[int] = []


class Grip(Record):
    """The memory of walls since the ground."""

    side: int
    height: float
    let_go_at: int = NEVER


class Player(Actor, kw_only=True):
    """Fields that end in `_at` are times on `now`, which hit-stop holds still."""

    spirit: float
    safe_x: float
    safe_y: float
    now: int = 0
    state: StateName = "idle"
    action: StateName | None = None
    entered_at: int = 0
    pressed_at: dict[str, int] = {}  # Presses that have not acted yet.

    # Running and jumping.
    heading: int = 0
    heading_ticks: int = 0
    running: bool = False
    jump_rising: bool = False
    jump_cut: bool = False
    double_jumped: bool = False
    dropping: bool = False
    in_doorway: bool = False  # Still in the door that it came by.
    left_ledge_at: int = NEVER
    wall_jumped_at: int = NEVER
    grip: Grip | None = None

    # Dashing and plunging.
    charges_spent: int = 0
    air_dash: bool = False
    dash_x: float = 0.0
    dash_y: float = 0.0
    dodged: list[int] = []
    dashed_at: int = NEVER
    plunged_at: int = NEVER

    # Fighting.
    swing: Swing | None = None
    combo: int = 0
    swung_at: int = NEVER
    finished_combo_at: int = NEVER
    parried_at: int = NEVER
    missed_parry_at: int = NEVER
    invincible_until: int = 0
    drunk: bool = False  # The spring in hand has healed.

    @property
    def clock(self) -> int:
        """Ticks since the body's state began."""
        return self.now - self.entered_at

    @property
    def as_target(self) -> Target:
        return "player"
