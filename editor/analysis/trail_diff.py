"""Describes how a ghost trail differs from the original trail, in a designer's words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from editor.analysis.refusals import describe_refusal, format_ticks
from editor.analysis.trails import Trail, is_teleport
from game.schema.content_keys import split_attack_id
from game.schema.level import Point
from game.session import snapshots
from game.sim import events
from game.sim.events import Event, Refused

MATCH_TICKS = 30  # Two similar events that are further apart than this are not the same event.
MIN_VISIBLE = 0.05  # Tiles.
BUTTONS: dict[type[Event], str] = {events.Jumped: "jump", events.Dashed: "dash", events.Parried: "parry"}


class TrailDifference(NamedTuple):
    tick: int
    words: str


class NotableEvent(NamedTuple):
    """An event that is worth telling a designer of, with the words for it."""

    tick: int
    subject: str
    verb: str
    event: Event


class Flight(NamedTuple):
    """A stretch of time in the air. It has no landing if it ends in a respawn, a door or the end of the trail."""

    tick: int
    takeoff: Point
    peak_tick: int
    peak: float
    end_tick: int
    landing: Point | None


Timed = TypeVar("Timed", NotableEvent, Flight)


def compare_trails(original: Trail, ghost: Trail) -> list[TrailDifference]:
    """The differences in order of time, as far as both trails have been run."""
    end = min(original.reached, ghost.reached)
    found = [*_event_differences(original, ghost, end), *_flight_differences(original, ghost, end)]
    found.sort(key=lambda difference: difference.tick)
    if ghost.tick_error and not original.tick_error:
        found.append(TrailDifference(ghost.tick_error.tick, str(ghost.tick_error)))
    elif original.is_complete and original.reached == ghost.reached:
        found += [
            TrailDifference(end, words) for words in _ending_differences(original, ghost, report_invisible=not found)
        ]
    return found


def _pair_by_time(
    old_items: Sequence[Timed], new_items: Sequence[Timed], matches: Callable[[Timed, Timed], bool]
) -> Iterator[tuple[Timed | None, Timed | None]]:
    """Pairs each old item with the matching new item that is nearest in time. An unmatched item gets None."""
    unmatched = list(new_items)
    for old in old_items:
        near = [new for new in unmatched if abs(new.tick - old.tick) <= MATCH_TICKS and matches(old, new)]
        new = min(near, key=lambda candidate: abs(candidate.tick - old.tick)) if near else None
        if new:
            unmatched.remove(new)
        yield old, new
    yield from ((None, new) for new in unmatched)


def _describe_distance(amount: float, more: str, less: str) -> str:
    return f"{abs(amount):.1f} {more if amount > 0 else less}" if abs(amount) >= MIN_VISIBLE else ""


def _describe_delay(ticks: int) -> str:
    return f"{format_ticks(abs(ticks))} {'later' if ticks > 0 else 'sooner'}" if ticks else ""


def _join(*parts: str) -> str:
    return ", ".join(filter(None, parts))


# Differences in events.


def _subject_and_verb(event: Event) -> tuple[str, str] | None:
    match event:
        case events.Jumped() | events.Dashed():
            return f"the {BUTTONS[type(event)]}", "happens"
        case events.Parried():
            return "the parry", "works"
        case events.Hit(target="player"):
            return event.attack, "hurts the player"
        case events.Hit():
            return f"the player's {event.attack}", "hits"
        case events.Dodged():
            return "the player", f"dodges {event.attack}"
        case events.SkillCast():
            return "the player", f"casts {event.skill}"
        case events.PickedUp():
            return "the player", f"picks up {event.item}"
        case events.RoomEntered():
            return "the player", f"enters {event.level}"
        case events.PlayerDied():
            return "the player", "dies"
        case events.SkillStarted():
            return "the boss", f"starts {split_attack_id(event.skill)[1]}"
        case events.Countered():
            return "the player", f"counters {split_attack_id(event.skill)[1]}"
        case events.PhaseStarted():
            return "the boss", f"begins phase {event.phase}"
        case events.BossDied():
            return "the boss", "dies"
        case events.EnemyDied():
            return f"the {event.kind}", "dies"
    return None


def _notable_events(trail: Trail, end: int) -> list[NotableEvent]:
    return [
        NotableEvent(tick, *phrase, event)
        for tick, event in trail.events
        if tick <= end and (phrase := _subject_and_verb(event))
    ]


def _event_differences(original: Trail, ghost: Trail, end: int) -> Iterator[TrailDifference]:
    certain_until = end if end == original.log.end else end - MATCH_TICKS  # A later event may only be delayed.
    delay = 0  # Once events are delayed, only a change in the delay is reported.
    for old, new in _pair_by_time(
        _notable_events(original, end), _notable_events(ghost, end), lambda a, b: a[1:3] == b[1:3]
    ):
        if old and new:
            shift = _describe_delay(new.tick - old.tick) if new.tick - old.tick != delay else ""
            delay = new.tick - old.tick
            if how := _join(_describe_change(old.event, new.event), shift):
                yield TrailDifference(new.tick, f"{new.subject} {new.verb} {how}")
        elif old and old.tick <= certain_until:
            yield TrailDifference(old.tick, _describe_missing(old, ghost))
        elif new and new.tick <= certain_until:
            yield TrailDifference(new.tick, f"{new.subject} now {new.verb}")


def _describe_change(old: Event, new: Event) -> str:
    if isinstance(old, events.Hit) and isinstance(new, events.Hit) and old.damage != new.damage:
        return f"for {new.damage}, not {old.damage}"
    if isinstance(old, events.Parried) and isinstance(new, events.Parried) and old.kind != new.kind:
        return f"as a {new.kind} one, not a {old.kind} one"
    return ""


def _describe_missing(notable: NotableEvent, ghost: Trail) -> str:
    """Describes an event that no longer happens, with the simulation's reason if it refused the press."""
    button = BUTTONS.get(type(notable.event))
    refusals = [
        (abs(tick - notable.tick), event)
        for tick, event in ghost.events
        if isinstance(event, Refused) and event.button == button and abs(tick - notable.tick) <= MATCH_TICKS
    ]
    refusal = min(refusals, key=lambda pair: pair[0])[1] if refusals else None
    if button == "parry" and refusal and refusal.why.reason in ("early", "late", "not_perfect"):
        way = "late" if refusal.why.reason == "late" else "early"
        return f"the parry now misses by {format_ticks(refusal.why.have)} (too {way})"
    words = "now misses" if isinstance(notable.event, events.Hit | events.Parried) else f"no longer {notable.verb}"
    return f"{notable.subject} {words}{f': {describe_refusal(refusal)}' if refusal else ''}"


# Differences in the player's path.


def _flights(trail: Trail, end: int) -> Iterator[Flight]:
    flight = None
    for tick, (last, point) in zip(range(trail.since + 1, end + 1), pairwise(trail.points), strict=False):
        interrupted = last.level != point.level or is_teleport(last.player, point.player)
        if not (interrupted or point.grounded):
            flight = (flight or Flight(tick, last.player, tick, last.player[1], tick, None))._replace(end_tick=tick)
            if point.player[1] > flight.peak:
                flight = flight._replace(peak_tick=tick, peak=point.player[1])
        elif flight:
            yield flight if interrupted else flight._replace(end_tick=tick, landing=point.player)
            flight = None
    if flight:
        yield flight


def _flight_differences(original: Trail, ghost: Trail, end: int) -> Iterator[TrailDifference]:
    for old, new in _pair_by_time([*_flights(original, end)], [*_flights(ghost, end)], lambda a, b: True):
        if not (old and new):
            continue
        rise = (new.peak - new.takeoff[1]) - (old.peak - old.takeoff[1])
        if max(old.peak_tick, new.peak_tick) < end and (height := _describe_distance(rise, "higher", "lower")):
            yield TrailDifference(new.peak_tick, f"rises {height}")
        if old.landing and new.landing:
            across = new.landing[0] - old.landing[0]
            way = old.landing[0] - old.takeoff[0]
            names = ("further", "shorter") if way > 0 else ("shorter", "further")
            place = _join(
                _describe_distance(across, *(names if abs(way) >= MIN_VISIBLE else ("to the right", "to the left"))),
                _describe_distance(new.landing[1] - old.landing[1], "higher", "lower"),
            )
            if how := _join(place, _describe_delay(new.end_tick - old.end_tick)):
                yield TrailDifference(new.end_tick, f"lands {how}")
        elif new.landing:
            yield TrailDifference(new.end_tick, "now lands")
        elif old.landing:
            yield TrailDifference(new.end_tick, "is still in the air" if new.end_tick == end else "no longer lands")


def _ending_differences(original: Trail, ghost: Trail, report_invisible: bool) -> Iterator[str]:
    """Describes where the trails end apart. With `report_invisible`, a hidden difference of state counts."""
    old, new = original.points[-1], ghost.points[-1]
    for who, a, b in (("", old.player, new.player), ("the boss ", old.boss, new.boss)):
        if a and b and old.level == new.level:
            across, up = (
                _describe_distance(b[0] - a[0], "to the right", "to the left"),
                _describe_distance(b[1] - a[1], "higher", "lower"),
            )
            if across or up:
                report_invisible = False
                yield f"{who}ends {_join(across, up)}"
    if report_invisible:
        for path, old_value, new_value in snapshots.differences(
            snapshots.named(original.state), snapshots.named(ghost.state)
        ):
            yield f"looks the same, but {path} ends as {new_value!r:.30}, not {old_value!r:.30}"
            return
