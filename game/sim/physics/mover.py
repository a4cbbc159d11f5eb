"""Moves a box through a space: across, then up or down, never into or through a solid."""

from msgspec import Struct

from game.sim.physics.shapes import SKIN, Piece, Rect
from game.sim.physics.space import Space

GRAZE = 1e-6  # A sweep ignores what it only runs along.
STEEPEST = 1 + SKIN  # Rise over run: 45°.


class Body(Struct, array_like=True, kw_only=True, gc=False):
    """A box whose position is the middle of its feet. Its size is read from the content each tick."""

    x: float
    y: float
    width: float = 1.0
    height: float = 1.0
    vx: float = 0.0
    vy: float = 0.0
    facing: int = 1
    grounded: bool = False
    on_slope: bool = False
    riding: int = 0  # The platform underfoot.
    bumped: int = 0  # The side on which a wall stopped the last move.

    @property
    def rect(self) -> Rect:
        return self.x - self.width / 2, self.y, self.x + self.width / 2, self.y + self.height

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    def place(self, x: float, y: float) -> None:
        """Puts it somewhere at rest."""
        self.x, self.y, self.vx, self.vy = float(x), float(y), 0.0, 0.0
        self.grounded, self.on_slope, self.riding = False, False, 0


def move(
    body: Body, space: Space, dx: float, dy: float, snap: float = SKIN, nudge: float = 0.0, drop: bool = False
) -> Piece | None:
    """Moves it and returns its ground. `snap` and `nudge` are the ground check and the corner nudge."""
    if space.platforms:
        _ride(body, space)
    reach = abs(dx) + abs(dy) + snap + nudge + body.width / 2 + SKIN
    blocks = space.blocks(body.x - reach, body.y - reach, body.x + reach, body.y + body.height + reach)
    if _inside(body, blocks):
        _squeeze_out(body, space)
        blocks = space.blocks(body.x - reach, body.y - reach, body.x + reach, body.y + body.height + reach)
    if drop:
        blocks = [piece for piece in blocks if piece.material == "solid" or piece.top < body.y - SKIN]
    body.bumped, goal = 0, body.x + dx
    if dx and (wall := _across(body, blocks, dx)) and not (wall.edges and _climb(body, blocks, goal - body.x)):
        body.bumped, body.vx = 1 if dx > 0 else -1, 0.0
    ground = None
    if dy > 0:
        start = body.y
        if (roof := _up(body, blocks, dy)) and not _slip_past(body, blocks, roof, nudge, start + dy):
            body.vy = 0.0
    else:
        ground = _down(body, blocks, -dy) or _settle(body, blocks, snap, abs(dx))
        if ground and ground.edges and _slide_off(body, blocks, ground, -dy):
            ground = None
    body.grounded = ground is not None
    body.on_slope, body.riding = (bool(ground.edges), ground.thing) if ground else (False, 0)
    if ground:
        body.vy = 0.0
    return ground


def wall_beside(body: Body, space: Space, side: int, distance: float) -> Piece | None:
    """The solid within a distance of the middle half of one side."""
    edge = body.x + side * body.width / 2
    left, right = (edge, edge + distance) if side > 0 else (edge - distance, edge)
    return space.solid_in(left, body.y + body.height / 4, right, body.y + body.height * 3 / 4)


def floor_under(space: Space, x: float, y: float, depth: float, width: float = SKIN) -> float | None:
    """The height of the first ground within a depth under a point."""
    probe = Body(x=x, y=y, width=width, height=SKIN)
    return probe.y if _down(probe, space.blocks(x - width, y - depth, x + width, y), depth) else None


def _across(body: Body, blocks: list[Piece], dx: float) -> Piece | None:
    bottom, top, half = body.y + GRAZE, body.y + body.height - GRAZE, body.width / 2
    start, goal, met = body.x, body.x + dx, None
    for piece in blocks:
        if piece.bottom < top and piece.top > bottom and piece.material == "solid":
            left, right = piece.sides(bottom, top)
            if dx > 0 and left + right > 2 * start and left - half < goal:
                goal, met = max(left - half, start - SKIN), piece
            elif dx < 0 and left + right < 2 * start and right + half > goal:
                goal, met = min(right + half, start + SKIN), piece
    body.x = goal
    return met


def _up(body: Body, blocks: list[Piece], distance: float) -> Piece | None:
    left, right = body.x - body.width / 2 + GRAZE, body.x + body.width / 2 - GRAZE
    goal, met = body.y + distance, None
    for piece in blocks:
        if piece.left < right and piece.right > left and piece.material == "solid":
            low, high = piece.heights(left, right)
            if low + high > 2 * body.y + body.height and low - body.height < goal:
                goal, met = max(low - body.height, body.y - SKIN), piece
    body.y = goal
    return met


def _down(body: Body, blocks: list[Piece], distance: float) -> Piece | None:
    left, right = body.x - body.width / 2 + GRAZE, body.x + body.width / 2 - GRAZE
    goal, met = body.y - distance, None
    for piece in blocks:
        if piece.left < right and piece.right > left:
            low, high = piece.heights(left, right)
            under = low + high < 2 * body.y + body.height if piece.material == "solid" else high <= body.y + SKIN
            if under and (high > goal or (high == goal and (met is None or piece.thing == body.riding))):
                goal, met = min(high, body.y + SKIN), piece
    body.y = goal
    return met


def _settle(body: Body, blocks: list[Piece], snap: float, walked: float) -> Piece | None:
    """Finds ground just underfoot, or as far down as a slope that it was walking on has dropped."""
    start = body.y
    ground = _down(body, blocks, snap + (walked * STEEPEST + SKIN if body.grounded else 0.0))
    if ground and (start - body.y <= snap or body.on_slope or ground.edges):
        return ground
    body.y = start
    return None


def _grade(body: Body, piece: Piece) -> float:
    return piece.grade(body.x - body.width / 2 + GRAZE, body.x + body.width / 2 - GRAZE)


def _climb(body: Body, blocks: list[Piece], dx: float) -> bool:
    """Goes on up the slope that stopped a step, if it is gentle enough."""
    x, y = body.x, body.y
    _up(body, blocks, abs(dx) * STEEPEST + SKIN)
    _across(body, blocks, dx)
    ground = _down(body, blocks, body.y - y)
    if (body.x - x) * dx > 0 and not (ground and abs(_grade(body, ground)) > STEEPEST):
        return True
    body.x, body.y = x, y
    return False


def _slide_off(body: Body, blocks: list[Piece], ground: Piece, fall: float) -> bool:
    """Slides down a steep face. One that cannot, in the crease of two, stands."""
    grade, start = _grade(body, ground), body.x
    if abs(grade) <= STEEPEST:
        return False
    _across(body, blocks, -max(fall, SKIN) / grade)
    _down(body, blocks, fall)
    return abs(body.x - start) > SKIN / abs(grade) / 2


def _slip_past(body: Body, blocks: list[Piece], roof: Piece, nudge: float, goal: float) -> bool:
    """Steps aside from a corner that the head only clips, and goes on rising."""
    x, y, half = body.x, body.y, body.width / 2
    for shift in (roof.left - half - x, roof.right + half - x):
        if abs(shift) <= nudge and shift * body.vx >= 0:
            if not _across(body, blocks, shift) and not _up(body, blocks, goal - y):
                return True
            body.x, body.y = x, y
    return False


def _ride(body: Body, space: Space) -> None:
    """Goes with the one platform underfoot, or is lifted by one that rose past its feet."""
    left, _, right, _ = body.rect
    carrier = None
    for piece in space.platforms:
        if piece.thing == body.riding:
            carrier = carrier or piece
        elif piece.top - piece.dy - SKIN <= body.y < piece.top and piece.left < right and piece.right > left:
            carrier = piece
    if carrier and (carrier.dx or carrier.dy):
        dx, dy = carrier.dx if carrier.thing == body.riding else 0.0, carrier.top - body.y
        reach = abs(dx) + abs(dy)
        near = space.blocks(left - reach, body.y - reach, right + reach, body.y + body.height + reach)
        blocks = [piece for piece in near if not piece.thing or not (piece.dx or piece.dy)]
        _up(body, blocks, max(dy, 0.0))
        _across(body, blocks, dx)
        _down(body, blocks, max(-dy, 0.0))


def _inside(body: Body, blocks: list[Piece]) -> bool:
    half = body.width / 2 - SKIN
    left, bottom, right, top = body.x - half, body.y + SKIN, body.x + half, body.y + body.height - SKIN
    for piece in blocks:
        if piece.top > bottom and piece.material == "solid" and piece.touches(left, bottom, right, top):
            return True
    return False


def _squeeze_out(body: Body, space: Space) -> None:
    """Goes to the nearest free place in a straight line, after a push, a teleport, an edit or a change of size."""
    half, height = body.width / 2, body.height
    exits: list[tuple[bool, float, int, float, float]] = []
    for ax, ay in ((0, 1), (-1, 0), (1, 0), (0, -1)):
        x, y = body.x, body.y
        while piece := space.solid_in(x - half + SKIN, y + SKIN, x + half - SKIN, y + height - SKIN):
            if ay:
                low, high = piece.heights(x - half, x + half)
                y = high if ay > 0 else low - height
            else:
                left, right = piece.sides(y, y + height)
                x = right + half if ax > 0 else left - half
        exits.append(
            (y < 0, abs(x - body.x) + abs(y - body.y), len(exits), x, y)
        )  # Under the level is the last resort.
    body.x, body.y = min(exits)[3:]
