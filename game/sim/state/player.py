"""The player's state: the progress that a save keeps, and the actor in the room."""

from typing import Generic

from msgspec import field

from game.schema.declare import ticks
from game.sim.events import Target
from game.sim.state.actor import Actor
from game.sim.state.base import NEVER, C, Record

BODY_LAYER, ARMS_LAYER = 0, 1  # Of the player's mixer.


class Place(Record):
    """A save point or a door, by name. With no name it is the level's spawn."""

    stored_as = "Place"
    level: str
    name: str = ""


class DroppedGeo(Record):
    """The geo that the player left where they last died."""

    stored_as = "DroppedGeo"
    level: str
    x: float
    y: float
    amount: int


class Progress(Record, Generic[C]):
    """What a save keeps."""

    stored_as = "Progress"
    home: Place  # Where the player respawns.
    form: str
    springs: int
    soul: int = 0
    kill_points: int = 0
    geo: int = 0
    abilities: dict[str, bool] = {}  # Where they differ from how the game starts.
    items: list[str] = []
    taken: list[str] = []  # Pickups taken and cutscenes played, by `progress_id`.
    slain: list[str] = []  # Enemies that stay dead until the next rest, by `progress_id`.
    bosses: list[str] = []  # The bosses beaten.
    seen: list[str] = []  # The levels entered.
    components: dict[str, C] = {}  # Each `SavedComponent` in use, by its stored name.
    unclaimed: dict[str, str] = {}  # Those that no plug-in declares now, as JSON, kept until one does again.
    charms: list[str] = []  # The items that are equipped.
    flags: list[str] = []  # The saved flags that are on.
    dropped_geo: DroppedGeo | None = None


def progress_id(level: str, object_id: int) -> str:
    """What `Progress` calls an object of a level."""
    return f"{level}/{object_id}"


class WallGrip(Record):
    """The wall that was last grabbed since the ground, and the height of that grab."""

    stored_as = "Grip"
    side: int
    height: float
    let_go_at: int = NEVER


class Player(Actor, kw_only=True):
    """Fields that end in `_at` are times on `now`, which hit-stop holds still."""

    stored_as = "Player"
    spirit: float
    safe_x: float  # Where a hazard or a fall puts the player back.
    safe_y: float
    now: int = 0
    state: str = "idle"
    action: str | None = None  # The state in the action slot, which runs on top of `state`.
    entered_at: int = 0
    pressed_at: dict[str, int] = {}  # The input buffer: presses that have not acted yet.

    # Running and jumping.
    heading: int = 0  # The side that has been held, for `heading_ticks`.
    heading_ticks: int = 0
    running: bool = False
    jump_rising: bool = False
    jump_cut: bool = False
    double_jumped: bool = False
    dropping: bool = False  # Through a one-way platform, on this tick.
    in_doorway: bool = False  # Still in the door that it came by.
    left_ledge_at: int = NEVER
    wall_jumped_at: int = NEVER
    wall_grip: WallGrip | None = field(default=None, name="grip")

    # Dashing and plunging.
    charges_spent: int = 0
    air_dash: bool = False
    dash_x: float = 0.0
    dash_y: float = 0.0
    dodged: list[int] = []  # The hitboxes that this dash has passed through.
    dashed_at: int = NEVER
    plunged_at: int = NEVER

    # Fighting.
    move_started_at: int = NEVER
    queued_button: str = ""  # It was pressed during the running move, and acts when it can.
    held_for: dict[str, int] = {}  # Ticks, for each button that a move wants held.
    cooling_down: dict[str, int] = {}  # When each move with a cooldown last started, by its key.
    combo_from: str = ""  # The move whose follow windows count, by the key of its pattern.
    combo_from_ended_at: int = field(default=NEVER, name="swung_at")
    finished_combo_at: int = NEVER
    switched_in_combo_at: int = NEVER
    parried_at: int = NEVER
    missed_parry_at: int = NEVER
    invincible_until: int = 0
    spring_has_healed: bool = field(default=False, name="drunk")

    @property
    def clock(self) -> int:
        """Ticks since `state` began."""
        return self.now - self.entered_at

    @property
    def has_plunge_landed(self) -> bool:
        """In a plunge, whether its impact has happened."""
        return self.plunged_at >= self.entered_at

    @property
    def as_target(self) -> Target:
        return "player"

    def within(self, seconds: float, since: int) -> bool:
        """Whether less than this long has passed since a time on `now`."""
        return self.now - since < ticks(seconds)
