"""Rubble, sparks and the player's sash: pymunk's dynamic bodies, which nothing in the simulation can feel."""

import math
from functools import cached_property
from itertools import pairwise

import pymunk

from game.schema.level import Point
from game.view.sprite_batch import Sprite, SpriteBatch, Tint
from game.view.terrain_outline import TerrainOutline

MAX_STEP_SECONDS = 1 / 60  # The longest step that the bodies take, in seconds.
MAX_STEPS = 4  # In a frame.
GRAVITY, RADIUS = 30.0, 0.08
COLLISION_RANGE = 6.0  # Tiles of level round a burst that its rubble can hit.
LINK_COUNT, LINK_LENGTH = 7, 0.17  # The sash's count of links, and the length of each in tiles.
PIECE_FILTER = pymunk.ShapeFilter(group=1)  # Pieces pass through each other.


def _step_space(space: pymunk.Space, seconds: float) -> None:
    steps = min(MAX_STEPS, math.ceil(seconds / MAX_STEP_SECONDS - 0.01))
    for _ in range(steps):
        space.step(min(seconds / steps, MAX_STEP_SECONDS))


def _new_piece() -> pymunk.Circle:
    piece = pymunk.Circle(pymunk.Body(1, pymunk.moment_for_circle(1, 0, RADIUS)), RADIUS)
    piece.friction, piece.elasticity, piece.filter = 0.9, 0.5, PIECE_FILTER
    return piece


class Debris:
    """The level's shapes join the space only where something has been thrown."""

    def __init__(self, outline: TerrainOutline) -> None:
        self._outline = outline
        self._added: set[int] = set()
        self._spare: list[pymunk.Circle] = []  # Making or freeing a piece costs more than throwing it.
        self.thrown: list[pymunk.Circle] = []

    def handed_on(self, outline: TerrainOutline) -> "Debris":
        """A fresh start in a level, which takes over these pieces."""
        while self.thrown:
            self.remove(self.thrown[0])
        heir = Debris(outline)
        heir._spare, self._spare = self._spare, []
        return heir

    @cached_property
    def _space(self) -> pymunk.Space:
        """Made late: at a door the window sets aside all that exists, and a space's cycles would never be freed."""
        space = pymunk.Space()
        space.gravity, space.iterations = (0, -GRAVITY), 3
        return space

    def prepare(self, x: float, y: float) -> None:
        for shape, _ in self._outline.pieces(
            (x - COLLISION_RANGE, y - COLLISION_RANGE, x + COLLISION_RANGE, y + COLLISION_RANGE)
        ):
            if shape.material == "solid" and id(shape) not in self._added:
                self._added.add(id(shape))
                wall = pymunk.Poly(self._space.static_body, shape.points)
                wall.friction, wall.elasticity = 0.9, 0.8
                self._space.add(wall)

    def throw(self, place: Point, velocity: Point) -> pymunk.Circle:
        piece = self._spare.pop() if self._spare else _new_piece()
        body = piece.body
        body.position, body.velocity, body.angular_velocity = place, velocity, -2 * velocity[0]
        self._space.add(body, piece)
        self.thrown.append(piece)
        return piece

    def remove(self, piece: pymunk.Circle) -> None:
        self._space.remove(piece.body, piece)
        self._spare.append(piece)
        self.thrown.remove(piece)

    def advance(self, seconds: float) -> None:
        if self.thrown:
            _step_space(self._space, seconds)


class Sash:
    """A chain of light bodies, tied to one that follows the player's neck."""

    def __init__(self, knot: Point, facing: int) -> None:
        self._space = space = pymunk.Space()
        space.damping = 0.0005
        self._bodies = [pymunk.Body(body_type=pymunk.Body.KINEMATIC), *(pymunk.Body(1, 1) for _ in range(LINK_COUNT))]
        for index, body in enumerate(self._bodies):
            body.position = knot[0] - facing * index * LINK_LENGTH * 0.8, knot[1] - index * LINK_LENGTH * 0.5
        space.add(
            *self._bodies, *(pymunk.SlideJoint(a, b, (0, 0), (0, 0), 0, LINK_LENGTH) for a, b in pairwise(self._bodies))
        )

    @property
    def points(self) -> list[Point]:
        return [body.position for body in self._bodies]

    def advance(self, knot: Point, facing: int, clock: float, seconds: float) -> None:
        tied = self._bodies[0]
        gap = knot - tied.position
        if seconds <= 0 or gap.length > LINK_COUNT * LINK_LENGTH * 2:  # Paused, or moved at a stroke.
            for body in self._bodies:
                body.position += gap
            return
        tied.velocity = gap / min(seconds, MAX_STEP_SECONDS * MAX_STEPS)
        self._space.gravity = -facing * (15 + 6 * math.sin(clock * 1.7)), -7
        for index, body in enumerate(self._bodies[1:]):
            body.force = 0, 34 * math.sin(clock * 7 - index * 1.1)
        _step_space(self._space, seconds)
        tied.position = knot

    def add(self, batch: SpriteBatch, fill: Sprite, tint: Tint, alpha: float) -> None:
        for index, ((x1, y1), (x2, y2)) in enumerate(pairwise(self.points)):
            length, width = math.hypot(x2 - x1, y2 - y1) + 0.03, 0.12 - 0.075 * index / LINK_COUNT
            angle = math.degrees(math.atan2(y2 - y1, x2 - x1))
            batch.add(fill, (x1 + x2) / 2, (y1 + y2) / 2, angle, length / fill.width, width / fill.height, tint, alpha)
