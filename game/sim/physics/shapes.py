"""Convex pieces of a level, and how a box meets them."""

from collections.abc import Sequence

from game.schema.level import Material, Point

Rect = tuple[float, float, float, float]  # Left, bottom, right, top.
SKIN = 1 / 1024  # Boxes that overlap by less than this only touch.


def overlap(a: Rect, b: Rect) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def standing(x: float, y: float, width: float, height: float) -> Rect:
    """The box whose bottom middle is (x, y)."""
    return x - width / 2, y, x + width / 2, y + height


class Piece:
    """A box or a convex polygon. One that moves says how far it went this tick; `thing` is its object's id, or 0."""

    __slots__ = ("bottom", "dx", "dy", "edges", "left", "material", "right", "thing", "top", "turned_edges")

    def __init__(self, material: Material, rect: Rect, thing: int = 0, dx: float = 0.0, dy: float = 0.0) -> None:
        self.material, self.thing, self.dx, self.dy = material, thing, dx, dy
        self.left, self.bottom, self.right, self.top = rect
        self.edges: Sequence[Rect] = ()
        self.turned_edges: Sequence[Rect] = ()

    @staticmethod
    def of(material: Material, points: Sequence[Point]) -> "Piece":
        xs, ys = [x for x, _ in points], [y for _, y in points]
        piece = Piece(material, (min(xs), min(ys), max(xs), max(ys)))
        pairs = list(zip(points, [*points[1:], points[0]], strict=True))
        if any(a[0] != b[0] and a[1] != b[1] for a, b in pairs):
            piece.edges = [(*min(a, b), *max(a, b)) for a, b in pairs if a[0] != b[0]]
            turned = [((a[1], a[0]), (b[1], b[0])) for a, b in pairs if a[1] != b[1]]
            piece.turned_edges = [(*min(a, b), *max(a, b)) for a, b in turned]
        return piece

    @property
    def rect(self) -> Rect:
        return self.left, self.bottom, self.right, self.top

    def heights(self, left: float, right: float) -> tuple[float, float]:
        """Its lowest and highest y between two x that it lies between."""
        return _extent(self.edges, left, right) if self.edges else (self.bottom, self.top)

    def sides(self, bottom: float, top: float) -> tuple[float, float]:
        """Its least and greatest x between two y that it lies between."""
        return _extent(self.turned_edges, bottom, top) if self.edges else (self.left, self.right)

    def grade(self, left: float, right: float) -> float:
        """The rise over run that a box with these sides stands on: 0 on a flat or a peak."""
        if not self.edges:
            return 0.0
        top = self.heights(left, right)[1]
        for x1, y1, x2, y2 in self.edges:
            grade = (y2 - y1) / (x2 - x1)
            corner = right if grade > 0 else left
            if x1 < corner < x2 and abs(y1 + (corner - x1) * grade - top) < SKIN:
                return grade
        return 0.0

    def touches(self, left: float, bottom: float, right: float, top: float) -> bool:
        if left >= self.right or right <= self.left or bottom >= self.top or top <= self.bottom:
            return False
        low, high = self.heights(left, right)
        return bottom < high and top > low


def _extent(edges: Sequence[Rect], start: float, end: float) -> tuple[float, float]:
    values = []
    for a1, b1, a2, b2 in edges:
        if a1 <= end and start <= a2:
            grade = (b2 - b1) / (a2 - a1)
            values += [b1 + (max(start, a1) - a1) * grade, b2 - (a2 - min(end, a2)) * grade]
    return min(values), max(values)
