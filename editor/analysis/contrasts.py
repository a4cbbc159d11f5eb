"""How a ghost trail differs from the original, in a designer's words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from editor.analysis.refusals import count_of_ticks, in_words
from editor.analysis.trails import Trail, is_leap
from game.schema.level import Point
from game.session import snapshots
from game.sim import events
from game.sim.events import Event, Refused

NEAR = 30  # Ticks. Two like things that are further apart in time are not the same thing.
VISIBLE = 0.05  # Tiles.
BUTTONS: dict[type[Event], str] = {events.Jumped: "jump", events.Dashed: "dash", events.Parried: "parry"}


class Contrast(NamedTuple):
    tick: int
    words: str


class Beat(NamedTuple):
    """An event that a designer would speak of."""

    tick: int
    subject: str
    verb: str
    event: Event


class Flight(NamedTuple):
    """Time in the air. It has no landing if it ends in a respawn, a door or the end of the trail."""

    tick: int
    takeoff: Point
    peak_tick: int
    peak: float
    end_tick: int
    landing: Point | None


Timed = TypeVar("Timed", Beat, Flight)


def contrasts(original: Trail, ghost: Trail) -> list[Contrast]:
    """In the order that they happen, as far as both trails have been run."""
    end = min(original.reached, ghost.reached)
    found = [*_of_beats(original, ghost, end), *_of_flights(original, ghost, end)]
    found.sort(key=lambda each: each.tick)
    if ghost.stall and not original.stall:
        found.append(Contrast(ghost.stall.tick, str(ghost.stall)))
    elif original.is_whole and original.reached == ghost.reached:
        found += [Contrast(end, words) for words in _of_endings(original, ghost, anything=not found)]
    return found


def _paired(
    then: Sequence[Timed], now: Sequence[Timed], alike: Callable[[Timed, Timed], bool]
) -> Iterator[tuple[Timed | None, Timed | None]]:
    """Each with the nearest in time that is like it, or with None."""
    left = list(now)
    for old in then:
        near = [new for new in left if abs(new.tick - old.tick) <= NEAR and alike(old, new)]
        new = min(near, key=lambda each: abs(each.tick - old.tick)) if near else None
        if new:
            left.remove(new)
        yield old, new
    yield from ((None, new) for new in left)


def _by(amount: float, more: str, less: str) -> str:
    return f"{abs(amount):.1f} {more if amount > 0 else less}" if abs(amount) >= VISIBLE else ""


def _delay(ticks: int) -> str:
    return f"{count_of_ticks(abs(ticks))} {'later' if ticks > 0 else 'sooner'}" if ticks else ""


def _listed(*parts: str) -> str:
    return ", ".join(filter(None, parts))


# What happens.


def _spoken(event: Event) -> tuple[str, str] | None:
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
            return "the boss", f"starts {event.skill.partition('.')[2]}"
        case events.Countered():
            return "the player", f"counters {event.skill.partition('.')[2]}"
        case events.PhaseStarted():
            return "the boss", f"begins phase {event.phase}"
        case events.BossDied():
            return "the boss", "dies"
        case events.EnemyDied():
            return f"the {event.kind}", "dies"
    return None


def _beats(trail: Trail, end: int) -> list[Beat]:
    return [Beat(tick, *told, event) for tick, event in trail.events if tick <= end and (told := _spoken(event))]


def _of_beats(original: Trail, ghost: Trail, end: int) -> Iterator[Contrast]:
    sure = end if end == original.log.end else end - NEAR  # What seems gone after this may only come later.
    delay = 0  # Once all is late, only a change in that is news.
    for old, new in _paired(_beats(original, end), _beats(ghost, end), lambda a, b: a[1:3] == b[1:3]):
        if old and new:
            shift = _delay(new.tick - old.tick) if new.tick - old.tick != delay else ""
            delay = new.tick - old.tick
            if how := _listed(_manner(old.event, new.event), shift):
                yield Contrast(new.tick, f"{new.subject} {new.verb} {how}")
        elif old and old.tick <= sure:
            yield Contrast(old.tick, _lost(old, ghost))
        elif new and new.tick <= sure:
            yield Contrast(new.tick, f"{new.subject} now {new.verb}")


def _manner(old: Event, new: Event) -> str:
    if isinstance(old, events.Hit) and isinstance(new, events.Hit) and old.damage != new.damage:
        return f"for {new.damage}, not {old.damage}"
    if isinstance(old, events.Parried) and isinstance(new, events.Parried) and old.kind != new.kind:
        return f"as a {new.kind} one, not a {old.kind} one"
    return ""


def _lost(beat: Beat, ghost: Trail) -> str:
    """With the simulation's own reason, if it refused the press."""
    button = BUTTONS.get(type(beat.event))
    refusals = [
        (abs(tick - beat.tick), event)
        for tick, event in ghost.events
        if isinstance(event, Refused) and event.button == button and abs(tick - beat.tick) <= NEAR
    ]
    refusal = min(refusals, key=lambda each: each[0])[1] if refusals else None
    if button == "parry" and refusal and refusal.why.reason in ("early", "late", "not_perfect"):
        way = "late" if refusal.why.reason == "late" else "early"
        return f"the parry now misses by {count_of_ticks(refusal.why.have)} (too {way})"
    words = "now misses" if isinstance(beat.event, events.Hit | events.Parried) else f"no longer {beat.verb}"
    return f"{beat.subject} {words}{f': {in_words(refusal)}' if refusal else ''}"


# Where the player goes.


def _flights(trail: Trail, end: int) -> Iterator[Flight]:
    flight = None
    for tick, (last, spot) in zip(range(trail.since + 1, end + 1), pairwise(trail.spots), strict=False):
        broken = last.level != spot.level or is_leap(last.player, spot.player)
        if not (broken or spot.grounded):
            flight = (flight or Flight(tick, last.player, tick, last.player[1], tick, None))._replace(end_tick=tick)
            if spot.player[1] > flight.peak:
                flight = flight._replace(peak_tick=tick, peak=spot.player[1])
        elif flight:
            yield flight if broken else flight._replace(end_tick=tick, landing=spot.player)
            flight = None
    if flight:
        yield flight


def _of_flights(original: Trail, ghost: Trail, end: int) -> Iterator[Contrast]:
    for old, new in _paired([*_flights(original, end)], [*_flights(ghost, end)], lambda a, b: True):
        if not (old and new):
            continue
        rise = (new.peak - new.takeoff[1]) - (old.peak - old.takeoff[1])
        if max(old.peak_tick, new.peak_tick) < end and (height := _by(rise, "higher", "lower")):
            yield Contrast(new.peak_tick, f"rises {height}")
        if old.landing and new.landing:
            across, way = new.landing[0] - old.landing[0], old.landing[0] - old.takeoff[0]
            names = ("further", "shorter") if way > 0 else ("shorter", "further")
            place = _listed(
                _by(across, *(names if abs(way) >= VISIBLE else ("to the right", "to the left"))),
                _by(new.landing[1] - old.landing[1], "higher", "lower"),
            )
            if how := _listed(place, _delay(new.end_tick - old.end_tick)):
                yield Contrast(new.end_tick, f"lands {how}")
        elif new.landing:
            yield Contrast(new.end_tick, "now lands")
        elif old.landing:
            yield Contrast(new.end_tick, "is still in the air" if new.end_tick == end else "no longer lands")


def _of_endings(original: Trail, ghost: Trail, anything: bool) -> Iterator[str]:
    """With `anything`, even a difference that cannot be seen."""
    old, new = original.spots[-1], ghost.spots[-1]
    for who, a, b in (("", old.player, new.player), ("the boss ", old.boss, new.boss)):
        if a and b and old.level == new.level:
            across, up = _by(b[0] - a[0], "to the right", "to the left"), _by(b[1] - a[1], "higher", "lower")
            if across or up:
                anything = False
                yield f"{who}ends {_listed(across, up)}"
    if anything:
        for path, was, now in snapshots.differences(snapshots.named(original.state), snapshots.named(ghost.state)):
            yield f"looks the same, but {path} ends as {now!r:.30}, not {was!r:.30}"
            return
