"""Sines and cosines from our own table, because maths libraries differ in the last bit from system to system."""

from functools import lru_cache
from math import sqrt

_RADIANS_PER_DEGREE = 0.017453292519943295


def _series(degrees: int) -> float:
    x = degrees * _RADIANS_PER_DEGREE
    total = term = x
    for n in range(3, 25, 2):
        term *= -x * x / (n * (n - 1))
        total += term
    return total


_QUARTER = [*map(_series, range(90)), 1.0]
_HALF = _QUARTER + _QUARTER[-2:0:-1]
_SINES = _HALF + [0.0 - sine for sine in _HALF] + [0.0]


def sin(degrees: float) -> float:
    whole, part = divmod(degrees, 1)
    index = int(whole) % 360
    return _SINES[index] + (_SINES[index + 1] - _SINES[index]) * part


def cos(degrees: float) -> float:
    return sin(degrees + 90)


def rotated(x: float, y: float, degrees: float) -> tuple[float, float]:
    """The vector turned anticlockwise."""
    c, s = cos(degrees), sin(degrees)
    return x * c - y * s, x * s + y * c


def normalized(x: float, y: float) -> tuple[float, float]:
    """The direction of a vector, or (0, 0) if it has none."""
    length = sqrt(x * x + y * y)
    return (x / length, y / length) if length else (0.0, 0.0)


def turned_toward(x: float, y: float, goal_x: float, goal_y: float, degrees: float) -> tuple[float, float]:
    """A vector turned toward the direction of another, by no more than `degrees`. It keeps its length."""
    length, goal_length = sqrt(x * x + y * y), sqrt(goal_x * goal_x + goal_y * goal_y)
    if not (length and goal_length):
        return x, y
    c, s = _cos_and_sin(degrees)
    if x * goal_x + y * goal_y >= c * length * goal_length:
        return goal_x * length / goal_length, goal_y * length / goal_length
    s = s if x * goal_y - y * goal_x >= 0 else -s
    return x * c - y * s, x * s + y * c


@lru_cache(maxsize=256)
def _cos_and_sin(degrees: float) -> tuple[float, float]:
    """They are scaled to a length of 1, so that turning on every tick loses no speed."""
    return normalized(cos(degrees), sin(degrees))


def move_toward(value: float, goal: float, most: float) -> float:
    """The value moved toward the goal by no more than `most`."""
    return min(value + most, goal) if value < goal else max(value - most, goal)
