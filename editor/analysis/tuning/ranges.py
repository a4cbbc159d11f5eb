"""The settings that a search may vary, and how far."""

import math
from dataclasses import dataclass

from editor.documents.messages import message
from editor.documents.search import setting_at
from game.language import N_
from game.loading.assembly import with_settings
from game.loading.problems import BadInput
from game.schema.content import Content
from game.schema.first_release import current_key

WIDE = 20  # A range whose end is this many times its start is searched by ratios, and not by differences.
DIGITS = 2  # A value is rounded to between a hundredth and a thousandth of its range.

Values = dict[str, float]  # By key.


@dataclass(frozen=True)
class SettingRange:
    key: str
    low: float
    high: float


def parse_vary(text: str) -> SettingRange:
    """Parses KEY=FROM:TO. Raises `BadInput`."""
    key, _, span = text.partition("=")
    try:
        low, high = map(float, span.split(":"))
    except ValueError:
        low = high = math.nan
    if not math.isfinite(high - low) or not key.strip():
        raise BadInput(
            message(N_("{text!r} is not a setting with a range. Write KEY=FROM:TO, such as KEY=0.4:0.8."), text=text)
        )
    if low >= high:
        raise BadInput(message(N_("The range in {text!r} is empty. FROM must be less than TO."), text=text))
    return SettingRange(key.strip(), low, high)


@dataclass(frozen=True)
class Axis(SettingRange):
    """A range that has been checked against the content. A `share` is a place in it, from 0 to 1."""

    today: float
    whole: bool

    @property
    def _is_wide(self) -> bool:
        return min(self.low, self.today) > 0 and self.high >= WIDE * self.low

    def share_of(self, value: float) -> float:
        if self._is_wide:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def value_at(self, share: float) -> float:
        """The value at a share, rounded as a designer would write it. Today's value stays exact."""
        if math.isclose(share, self.share_of(self.today), abs_tol=1e-9):
            return self.today
        span = self.high - self.low
        value: float = self.low * (self.high / self.low) ** share if self._is_wide else self.low + span * share
        value = round(value, DIGITS - math.floor(math.log10(value if self._is_wide else span)))
        value = min(self.high, max(self.low, value)) if 0 < share < 1 else self.high if share > 0 else self.low
        return round(value) if self.whole else value


def axes_of(content: Content, ranges: list[SettingRange]) -> list[Axis]:
    axes = [_axis(content, each) for each in ranges]
    keys = [axis.key for axis in axes]
    if not axes:
        raise BadInput(message(N_("Name at least one setting to vary.")))
    if twice := [key for key in keys if keys.count(key) > 1]:
        raise BadInput(message(N_("{key} is varied twice. Give it one range."), key=twice[0]))
    return axes


def _axis(content: Content, wanted: SettingRange) -> Axis:
    key, low, high = wanted.key, wanted.low, wanted.high
    setting = setting_at(content, key)
    if setting is None:
        with_settings(content, {key: low})  # Its error suggests the key that was meant.
    if setting is None or setting.type.kind != "number" or key.startswith("levels."):
        raise BadInput(message(N_("{key} is not a number in a content file, so it cannot be varied."), key=key))
    if setting.value is None:
        raise BadInput(message(N_("{key} has no value to start from. Give it one first."), key=key))
    if (limits := setting.type.limits) and not limits.low <= low <= high <= limits.high:
        raise BadInput(
            message(
                N_("{key} can only be from {low:g} to {high:g}. Narrow its range."),
                key=key,
                low=limits.low,
                high=limits.high,
            )
        )
    if setting.type.whole and (low := math.ceil(low)) >= (high := math.floor(high)):
        raise BadInput(message(N_("{key} is a whole number, and its range holds fewer than two."), key=key))
    return Axis(current_key(key, content.documents), low, high, setting.value, setting.type.whole)
