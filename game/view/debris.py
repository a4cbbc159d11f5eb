"""Cosmetic physics in pymunk: debris, sparks and the player's sash. None of it affects the simulation."""

import math
from functools import cached_property
from itertools import pairwise

import pymunk

from game.schema.level import Point
from game.view.sprite_batch import Sprite, SpriteBatch, Tint, rect_around
from game.view.terrain_outline import TerrainOutline

MAX_STEP_SECONDS = 1 / 60  # The longest step that the bodies take.
MAX_STEPS = 4  # In a frame.
GRAVITY = 30.0
RADIUS = 0.08
COLLISION_RANGE = 6.0  # Tiles. Debris collides with the terrain within this distance of its burst.
LINK_COUNT = 7  # In the sash.
LINK_LENGTH = 0.17  # Tiles.
PIECE_FILTER = pymunk.ShapeFilter(group=1)  # Pieces pass through each other.


def _step_space(space: pymunk.Space, seconds: float) -> None:
    steps = min(MAX_STEPS, math.ceil(seconds / MAX_STEP_SECONDS - 0.01))
    for _ in range(steps):
        space.step(min(seconds / steps, MAX_STEP_SECONDS))


def _new_piece() -> pymunk.Circle:
    piece = pymunk.Circle(pymunk.Body(1, pymunk.moment_for_circle(1, 0, RADIUS)), RADIUS)
    piece.friction = 0.9
    piece.elasticity = 0.5
    piece.filter = PIECE_FILTER
    return piece


class Debris:
    """Bouncing pieces. A level's shapes are added to the physics space only near where pieces are thrown."""

    def __init__(self, outline: TerrainOutline) -> None:
        self._outline = outline
        self._added: set[int] = set()
        self._spare: list[pymunk.Circle] = []  # Making or freeing a piece costs more than throwing it.
        self.active_pieces: list[pymunk.Circle] = []

    def for_next_level(self, outline: TerrainOutline) -> "Debris":
        """Returns empty debris for another level, which reuses these pieces."""
        while self.active_pieces:
            self.remove(self.active_pieces[0])
        successor = Debris(outline)
        successor._spare = self._spare
        self._spare = []
        return successor

    @cached_property
    def _space(self) -> pymunk.Space:
        """The physics space, made on first use.

        At a door the window freezes every existing object for the garbage collector, so the reference cycles of a space
        made before then would never be freed.
        """
        space = pymunk.Space()
        space.gravity = (0, -GRAVITY)
        space.iterations = 3
        return space

    def add_terrain_near(self, x: float, y: float) -> None:
        for shape, _ in self._outline.shapes_near(rect_around(x, y, COLLISION_RANGE, COLLISION_RANGE)):
            if shape.material == "solid" and id(shape) not in self._added:
                self._added.add(id(shape))
                wall = pymunk.Poly(self._space.static_body, shape.points)
                wall.friction = 0.9
                wall.elasticity = 0.8
                self._space.add(wall)

    def throw(self, place: Point, velocity: Point) -> pymunk.Circle:
        piece = self._spare.pop() if self._spare else _new_piece()
        body = piece.body
        body.position = place
        body.velocity = velocity
        body.angular_velocity = -2 * velocity[0]
        self._space.add(body, piece)
        self.active_pieces.append(piece)
        return piece

    def remove(self, piece: pymunk.Circle) -> None:
        self._space.remove(piece.body, piece)
        self._spare.append(piece)
        self.active_pieces.remove(piece)

    def advance(self, seconds: float) -> None:
        if self.active_pieces:
            _step_space(self._space, seconds)


class Sash:
    """The player's sash: a chain of light bodies, tied to a body that follows the neck."""

    def __init__(self, anchor: Point, facing: int) -> None:
        self._space = space = pymunk.Space()
        space.damping = 0.0005
        self._bodies = [pymunk.Body(body_type=pymunk.Body.KINEMATIC), *(pymunk.Body(1, 1) for _ in range(LINK_COUNT))]
        for index, body in enumerate(self._bodies):
            body.position = anchor[0] - facing * index * LINK_LENGTH * 0.8, anchor[1] - index * LINK_LENGTH * 0.5
        space.add(
            *self._bodies, *(pymunk.SlideJoint(a, b, (0, 0), (0, 0), 0, LINK_LENGTH) for a, b in pairwise(self._bodies))
        )

    @property
    def points(self) -> list[Point]:
        return [body.position for body in self._bodies]

    def advance(self, anchor: Point, facing: int, clock: float, seconds: float) -> None:
        anchor_body = self._bodies[0]
        gap = anchor - anchor_body.position
        if seconds <= 0 or gap.length > LINK_COUNT * LINK_LENGTH * 2:  # Paused, or teleported.
            for body in self._bodies:
                body.position += gap
            return
        anchor_body.velocity = gap / min(seconds, MAX_STEP_SECONDS * MAX_STEPS)
        self._space.gravity = -facing * (15 + 6 * math.sin(clock * 1.7)), -7
        for index, body in enumerate(self._bodies[1:]):
            body.force = 0, 34 * math.sin(clock * 7 - index * 1.1)
        _step_space(self._space, seconds)
        anchor_body.position = anchor

    def add(self, batch: SpriteBatch, fill: Sprite, tint: Tint, alpha: float) -> None:
        for index, ((x1, y1), (x2, y2)) in enumerate(pairwise(self.points)):
            length, width = math.hypot(x2 - x1, y2 - y1) + 0.03, 0.12 - 0.075 * index / LINK_COUNT
            angle = math.degrees(math.atan2(y2 - y1, x2 - x1))
            batch.add(fill, (x1 + x2) / 2, (y1 + y2) / 2, angle, length / fill.width, width / fill.height, tint, alpha)
