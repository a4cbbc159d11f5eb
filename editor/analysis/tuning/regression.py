"""A smooth curve through noisy measurements: a Gaussian process, small enough to need only NumPy."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
RATES = (0.0, 0.3, 1.0, 2.5, 6.0)  # How fast the curve may change along an axis. At 0 it ignores the axis.
NOISES = (0.05, 0.15, 0.4, 0.8, 1.3, 2.0, 3.0)  # The spread of one fight, against that of all the measurements.
AXIS_COST = 1.0  # The log-likelihood that an axis must add before the curve follows it.
PASSES = 3


class Regression:
    """Fits `values` at `points`, which lie in the unit cube. Each value is made of `counts` fights."""

    def __init__(self, points: Array, values: Array, counts: Array) -> None:
        self._points = points
        self._counts = counts
        self._mean = float(values.mean())
        self._spread = float(values.std()) or 1.0
        self._values = (values - self._mean) / self._spread
        rates, noise = np.ones(points.shape[1]), NOISES[-1]
        for _ in range(PASSES):
            noise = NOISES[int(np.argmax([self._likelihood(rates, each) for each in NOISES]))]
            for axis in range(len(rates)):
                options = [np.where(np.arange(len(rates)) == axis, rate, rates) for rate in RATES]
                rates = options[int(np.argmax([self._likelihood(each, noise) for each in options]))]
        self._rates = rates
        self._inverse = np.linalg.inv(self._covariance(rates, noise))

    def predict(self, points: Array) -> tuple[Array, Array]:
        """The value at each point, and its standard error."""
        across = _kernel(points, self._points, self._rates)
        weights = across @ self._inverse
        own = 2 + (((points - 0.5) * _slopes(self._rates)) ** 2).sum(axis=1)
        variance = np.maximum(0, own - (weights * across).sum(axis=1))
        return self._mean + self._spread * (weights @ self._values), self._spread * np.sqrt(variance)

    def _covariance(self, rates: Array, noise: float) -> Array:
        return _kernel(self._points, self._points, rates) + np.diag(noise**2 / self._counts)

    def _likelihood(self, rates: Array, noise: float) -> float:
        covariance = self._covariance(rates, noise)
        misfit = self._values @ np.linalg.solve(covariance, self._values)
        return float(-(misfit + np.linalg.slogdet(covariance)[1]) / 2 - AXIS_COST * np.count_nonzero(rates))


def _slopes(rates: Array) -> Array:
    return 2 * np.minimum(rates, 1)


def _kernel(first: Array, second: Array, rates: Array) -> Array:
    """A constant, a slope along each axis, and a Matérn term for the bends."""
    distance = np.sqrt(3) * np.linalg.norm((first[:, None] - second[None]) * rates, axis=2)
    linear = ((first - 0.5) * _slopes(rates)) @ ((second - 0.5) * _slopes(rates)).T
    kernel: Array = 1 + linear + (1 + distance) * np.exp(-distance)
    return kernel
