"""Rectangles and convex colliders, and how a box meets them."""

from collections.abc import Sequence
from typing import NamedTuple

from game.schema.declare import Box
from game.schema.level import Material, Point

Rect = tuple[float, float, float, float]  # Left, bottom, right, top.
SKIN = 1 / 1024  # Boxes that overlap by less than this only touch.


def overlap(a: Rect, b: Rect) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def rect_at_feet(x: float, y: float, width: float, height: float) -> Rect:
    """The box whose bottom middle is (x, y)."""
    return x - width / 2, y, x + width / 2, y + height


def place_box(box: Box, x: float, y: float, facing: int, scale: float = 1.0) -> Rect:
    """Where a box is for an actor with these feet and this facing."""
    middle_x, middle_y = x + box.x * facing * scale, y + box.y
    half_width, half_height = box.width * scale / 2, box.height * scale / 2
    return middle_x - half_width, middle_y - half_height, middle_x + half_width, middle_y + half_height


class TurnedBox(NamedTuple):
    """A box round (x, y), whose length lies along the unit vector (dx, dy)."""

    x: float
    y: float
    length: float
    width: float
    dx: float
    dy: float

    @property
    def bounds(self) -> Rect:
        across = (abs(self.dx) * self.length + abs(self.dy) * self.width) / 2
        up = (abs(self.dy) * self.length + abs(self.dx) * self.width) / 2
        return self.x - across, self.y - up, self.x + across, self.y + up

    @property
    def corners(self) -> list[Point]:
        x, y, length, width, dx, dy = self
        halves = ((along * length / 2, aside * width / 2) for along, aside in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        return [(x + along * dx - aside * dy, y + along * dy + aside * dx) for along, aside in halves]

    def overlaps(self, rect: Rect) -> bool:
        left, bottom, right, top = rect
        x, y, dx, dy = (left + right) / 2 - self.x, (bottom + top) / 2 - self.y, self.dx, self.dy
        return (
            overlap(self.bounds, rect)
            and 2 * abs(x * dx + y * dy) < self.length + (right - left) * abs(dx) + (top - bottom) * abs(dy)
            and 2 * abs(y * dx - x * dy) < self.width + (right - left) * abs(dy) + (top - bottom) * abs(dx)
        )


class Collider:
    """A box or a convex polygon. `object_id` is 0 for terrain, and (dx, dy) is how far it moved on this tick."""

    __slots__ = (
        "bottom",
        "corners",
        "dx",
        "dy",
        "edges",
        "left",
        "material",
        "object_id",
        "right",
        "top",
        "transposed_edges",
    )

    def __init__(self, material: Material, rect: Rect, object_id: int = 0, dx: float = 0.0, dy: float = 0.0) -> None:
        self.material = material
        self.object_id = object_id
        self.dx, self.dy = dx, dy
        self.left, self.bottom, self.right, self.top = rect
        self.corners: Sequence[Point] = ()  # Anticlockwise. A box has none, and no edges.
        self.edges: Sequence[Rect] = ()
        self.transposed_edges: Sequence[Rect] = ()

    @staticmethod
    def of(material: Material, points: Sequence[Point]) -> "Collider":
        xs, ys = [x for x, _ in points], [y for _, y in points]
        collider = Collider(material, (min(xs), min(ys), max(xs), max(ys)))
        pairs = list(zip(points, [*points[1:], points[0]], strict=True))
        if any(a[0] != b[0] and a[1] != b[1] for a, b in pairs):
            is_anticlockwise = sum((a[0] - b[0]) * (a[1] + b[1]) for a, b in pairs) > 0
            collider.corners = points if is_anticlockwise else points[::-1]
            collider.edges = [(*min(a, b), *max(a, b)) for a, b in pairs if a[0] != b[0]]
            transposed = [((a[1], a[0]), (b[1], b[0])) for a, b in pairs if a[1] != b[1]]
            collider.transposed_edges = [(*min(a, b), *max(a, b)) for a, b in transposed]
        return collider

    @property
    def rect(self) -> Rect:
        return self.left, self.bottom, self.right, self.top

    def heights(self, left: float, right: float) -> tuple[float, float]:
        """Its lowest and highest y between two x that it lies between."""
        return _extent(self.edges, left, right) if self.edges else (self.bottom, self.top)

    def sides(self, bottom: float, top: float) -> tuple[float, float]:
        """Its least and greatest x between two y that it lies between."""
        return _extent(self.transposed_edges, bottom, top) if self.edges else (self.left, self.right)

    def slope(self, left: float, right: float) -> float:
        """The rise over run that a box with these sides stands on: 0 on a flat or a peak."""
        if not self.edges:
            return 0.0
        top = self.heights(left, right)[1]
        for x1, y1, x2, y2 in self.edges:
            slope = (y2 - y1) / (x2 - x1)
            corner = right if slope > 0 else left
            if x1 < corner < x2 and abs(y1 + (corner - x1) * slope - top) < SKIN:
                return slope
        return 0.0

    def touches(self, left: float, bottom: float, right: float, top: float) -> bool:
        if left >= self.right or right <= self.left or bottom >= self.top or top <= self.bottom:
            return False
        low, high = self.heights(left, right)
        return bottom < high and top > low


def _extent(edges: Sequence[Rect], start: float, end: float) -> tuple[float, float]:
    """The least and the greatest b of the edges, from a = `start` to a = `end`."""
    values: list[float] = []
    for a1, b1, a2, b2 in edges:
        if a1 <= end and start <= a2:
            slope = (b2 - b1) / (a2 - a1)
            values += b1 + (start - a1) * slope if start > a1 else b1, b2 - (a2 - end) * slope if end < a2 else b2
    return min(values), max(values)
