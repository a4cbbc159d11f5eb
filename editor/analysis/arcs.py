"""Measures jumps and dashes in a designer's units by playing them on an empty floor, and solves for their settings."""

from dataclasses import dataclass, replace

from game.loading.assembly import validate_file
from game.loading.problems import BadInput
from game.schema.content import Content, Document
from game.schema.declare import DT, ticks
from game.schema.level import Level, Point, TerrainShape
from game.schema.player import Movement
from game.sim import rooms
from game.sim.intent import BUTTON_BITS, NO_INPUT, STICK_STEPS
from game.sim.step import step

MOVEMENT = "player.movement"
FLOOR = TerrainShape("solid", ((0.0, 0.0), (2000.0, 0.0), (2000.0, 1.0), (0.0, 1.0)))
TEST_LEVEL = Level("field", 2000.0, 2000.0, (10.0, 1.0), (FLOOR,), ())
MAX_TICKS = ticks(6)
TOLERANCE = 0.002


@dataclass(frozen=True)
class JumpArc:
    """The position of the player's feet on each tick of a jump, relative to the take-off."""

    points: list[Point]
    apex_time: float

    @property
    def height(self) -> float:
        return max(y for _, y in self.points)

    @property
    def distance(self) -> float:
        return self.points[-1][0]

    @property
    def air_ticks(self) -> int:
        return len(self.points) - 1


def _in_test_level(content: Content, movement: Movement) -> Content:
    return replace(content, tables={**content.tables, MOVEMENT: movement}, levels={"": TEST_LEVEL})


def jump_arc(content: Content, held: bool, running: bool = False, only_the_rise: bool = False) -> JumpArc:
    """Plays a jump to the right, with the button held throughout or for one tick."""
    content = _in_test_level(content, content.movement)
    state = rooms.new_game(content, "")
    intent = NO_INPUT
    points = [(0.0, 0.0)]
    apex_time = 0.0
    player = state.room.player
    run = content.movement.run
    for _ in range(1 + ticks(run.accel_time) + running * (1 + ticks(run.run_after))):
        step(state, intent := intent.then(STICK_STEPS if running else 1, 0, 0), content)
    x, y = player.x, player.y
    last_vy = content.movement.jump.speed
    for tick in range(MAX_TICKS):
        step(state, intent := intent.then(STICK_STEPS, 0, BUTTON_BITS["jump"] if held or not tick else 0), content)
        points.append((player.x - x, player.y - y))
        if last_vy > 0 >= player.vy:
            apex_time = (tick + last_vy / (last_vy - player.vy)) * DT
        last_vy = player.vy
        if player.grounded or (only_the_rise and last_vy <= 0):
            break
    return JumpArc(points, apex_time or (len(points) - 1) * DT)


def arc_of_file(content: Content, document: Document) -> JumpArc | None:
    """The held, running jump under another version of the movement file. None if that version has errors."""
    try:
        return jump_arc(
            _in_test_level(content, validate_file(MOVEMENT, document, content.registry)), held=True, running=True
        )
    except BadInput:
        return None


def solve_jump(content: Content, height: float, apex_time: float, current: JumpArc) -> dict[str, float]:
    """The settings that give a held jump this height and time to apex. `current` is the content's present jump.

    The hang at the apex makes the textbook formula wrong, so the formula is corrected by its error on the current jump,
    and then refined by playing. The double jump and the wall jump keep their proportions to the jump.
    """
    jump = content.movement.jump
    attempts = []
    target_height = height * jump.speed**2 / (2 * jump.gravity * current.height) if current.height else height
    target_time = apex_time * jump.speed / (jump.gravity * current.apex_time) if current.height else apex_time
    for _ in range(8):
        speed = _as_speed(2 * target_height / target_time)
        gravity = float(f"{max(1, min(2 * target_height / target_time**2, 200)):.4g}")
        jump = replace(content.movement.jump, speed=speed, gravity=gravity)
        arc = jump_arc(_in_test_level(content, replace(content.movement, jump=jump)), held=True, only_the_rise=True)
        if not arc.height:
            return {}
        attempts.append((max(abs(arc.height / height - 1), abs(arc.apex_time / apex_time - 1)), speed, gravity))
        if attempts[-1][0] < TOLERANCE:
            break
        target_height, target_time = target_height * height / arc.height, target_time * apex_time / arc.apex_time
    _, speed, gravity = min(attempts)
    old = content.movement
    values = {"jump.speed": speed, "jump.gravity": gravity}
    other_jumps = {"jump.double_speed": old.jump.double_speed}
    if f"{MOVEMENT}.wall" not in content.unused_tables:
        other_jumps["wall.up_speed"] = old.wall.up_speed
    for key, value in other_jumps.items():
        values[key] = _as_speed(value * speed / (old.jump.speed or speed))
    return {f"{MOVEMENT}.{key}": value for key, value in values.items()}


def _as_speed(value: float) -> float:
    return float(f"{min(value, 60):.4g}")


def dash_distance(content: Content) -> float:
    """How far a ground dash goes before control returns."""
    content = _in_test_level(content, content.movement)
    state = rooms.new_game(content, "")
    intent = NO_INPUT
    player = state.room.player
    start = end = player.x
    for _ in range(MAX_TICKS):
        step(state, intent := intent.then(0, 0, BUTTON_BITS["dash"]), content)
        if player.state != "dash":
            break
        end = player.x
    return end - start


def solve_dash(content: Content, distance: float) -> dict[str, float]:
    """The setting that makes a ground dash go this far in the same time."""
    seconds = max(1, ticks(content.movement.dash.duration)) * DT
    return {f"{MOVEMENT}.dash.speed": _as_speed(distance / seconds)}
