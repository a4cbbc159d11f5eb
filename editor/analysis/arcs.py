"""Jumps and dashes in a designer's units, measured by playing them on an empty floor."""

from dataclasses import dataclass, replace

from game.loading.assembly import validated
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
    """The feet on each tick, from where they left the ground."""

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
    """A jump to the right, with the button held throughout or for one tick."""
    content = _in_test_level(content, content.movement)
    state, intent, points, apex_time = rooms.new_game(content, ""), NO_INPUT, [(0.0, 0.0)], 0.0
    me, run = state.room.player, content.movement.run
    for _ in range(1 + ticks(run.accel_time) + running * (1 + ticks(run.run_after))):
        step(state, intent := intent.then(STICK_STEPS if running else 1, 0, 0), content)
    x, y, rise = me.x, me.y, content.movement.jump.speed
    for tick in range(MAX_TICKS):
        step(state, intent := intent.then(STICK_STEPS, 0, BUTTON_BITS["jump"] if held or not tick else 0), content)
        points.append((me.x - x, me.y - y))
        if rise > 0 >= me.vy:
            apex_time = (tick + rise / (rise - me.vy)) * DT
        rise = me.vy
        if me.grounded or (only_the_rise and rise <= 0):
            break
    return JumpArc(points, apex_time or (len(points) - 1) * DT)


def arc_of_file(content: Content, document: Document) -> JumpArc | None:
    """The held, running jump of another version of the movement file, unless that has errors."""
    try:
        return jump_arc(
            _in_test_level(content, validated(MOVEMENT, document, content.registry)), held=True, running=True
        )
    except BadInput:
        return None


def solve_jump(content: Content, height: float, apex_time: float, now: JumpArc) -> dict[str, float]:
    """The speed and gravity of a held jump like this, given the one that the content makes now.

    The hang at the top bends the textbook answer, so it is corrected as that one needs, and then tried.
    The double jump and the wall jump keep their proportions to it.
    """
    jump, tries = content.movement.jump, []
    aim_height = height * jump.speed**2 / (2 * jump.gravity * now.height) if now.height else height
    aim_time = apex_time * jump.speed / (jump.gravity * now.apex_time) if now.height else apex_time
    for _ in range(8):
        speed = _as_speed(2 * aim_height / aim_time)
        gravity = float(f"{max(1, min(2 * aim_height / aim_time**2, 200)):.4g}")
        jump = replace(content.movement.jump, speed=speed, gravity=gravity)
        arc = jump_arc(_in_test_level(content, replace(content.movement, jump=jump)), held=True, only_the_rise=True)
        if not arc.height:
            return {}
        tries.append((max(abs(arc.height / height - 1), abs(arc.apex_time / apex_time - 1)), speed, gravity))
        if tries[-1][0] < TOLERANCE:
            break
        aim_height, aim_time = aim_height * height / arc.height, aim_time * apex_time / arc.apex_time
    _, speed, gravity = min(tries)
    old, found = content.movement, {"jump.speed": speed, "jump.gravity": gravity}
    for key, value in (("jump.double_speed", old.jump.double_speed), ("wall.up_speed", old.wall.up_speed)):
        found[key] = _as_speed(value * speed / (old.jump.speed or speed))
    return {f"{MOVEMENT}.{key}": value for key, value in found.items()}


def _as_speed(value: float) -> float:
    return float(f"{min(value, 60):.4g}")


def dash_distance(content: Content) -> float:
    """How far a ground dash goes before control returns."""
    content = _in_test_level(content, content.movement)
    state, intent = rooms.new_game(content, ""), NO_INPUT
    me = state.room.player
    start = end = me.x
    for _ in range(MAX_TICKS):
        step(state, intent := intent.then(0, 0, BUTTON_BITS["dash"]), content)
        if me.state != "dash":
            break
        end = me.x
    return end - start


def solve_dash(content: Content, distance: float) -> dict[str, float]:
    """The speed of a ground dash that goes this far in the same time."""
    seconds = max(1, ticks(content.movement.dash.duration)) * DT
    return {f"{MOVEMENT}.dash.speed": _as_speed(distance / seconds)}
