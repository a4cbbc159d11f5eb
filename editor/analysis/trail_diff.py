"""Describes how a ghost trail differs from the original trail, in a designer's words."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeVar

from editor.analysis.refusals import describe_refusal, format_ticks
from editor.analysis.trails import Trail, is_teleport
from editor.documents.messages import joined, message
from game.language import N_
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


class Sentences(NamedTuple):
    """The templates for an event that has changed, that is new, and that no longer happens."""

    changed: str
    added: str
    missing: str


SENTENCES: dict[type[Event], Sentences] = {
    events.Jumped: Sentences(
        N_("the jump happens {how}"), N_("the jump now happens"), N_("the jump no longer happens")
    ),
    events.Dashed: Sentences(
        N_("the dash happens {how}"), N_("the dash now happens"), N_("the dash no longer happens")
    ),
    events.Parried: Sentences(N_("the parry works {how}"), N_("the parry now works"), N_("the parry now misses")),
    events.Hit: Sentences(
        N_("the player's {name} hits {how}"), N_("the player's {name} now hits"), N_("the player's {name} now misses")
    ),
    events.Dodged: Sentences(
        N_("the player dodges {name} {how}"),
        N_("the player now dodges {name}"),
        N_("the player no longer dodges {name}"),
    ),
    events.SkillCast: Sentences(
        N_("the player casts {name} {how}"), N_("the player now casts {name}"), N_("the player no longer casts {name}")
    ),
    events.PickedUp: Sentences(
        N_("the player picks up {name} {how}"),
        N_("the player now picks up {name}"),
        N_("the player no longer picks up {name}"),
    ),
    events.RoomEntered: Sentences(
        N_("the player enters {name} {how}"),
        N_("the player now enters {name}"),
        N_("the player no longer enters {name}"),
    ),
    events.PlayerDied: Sentences(
        N_("the player dies {how}"), N_("the player now dies"), N_("the player no longer dies")
    ),
    events.SkillStarted: Sentences(
        N_("the boss starts {name} {how}"), N_("the boss now starts {name}"), N_("the boss no longer starts {name}")
    ),
    events.Countered: Sentences(
        N_("the player counters {name} {how}"),
        N_("the player now counters {name}"),
        N_("the player no longer counters {name}"),
    ),
    events.PhaseStarted: Sentences(
        N_("the boss begins phase {name} {how}"),
        N_("the boss now begins phase {name}"),
        N_("the boss no longer begins phase {name}"),
    ),
    events.BossDied: Sentences(N_("the boss dies {how}"), N_("the boss now dies"), N_("the boss no longer dies")),
    events.EnemyDied: Sentences(
        N_("the {name} dies {how}"), N_("the {name} now dies"), N_("the {name} no longer dies")
    ),
}
PLAYER_HURT = Sentences(N_("{name} hurts the player {how}"), N_("{name} now hurts the player"), N_("{name} now misses"))
UP_OR_DOWN = N_("{tiles:.1f} higher"), N_("{tiles:.1f} lower")
RIGHT_OR_LEFT = N_("{tiles:.1f} to the right"), N_("{tiles:.1f} to the left")
FURTHER_OR_SHORTER = N_("{tiles:.1f} further"), N_("{tiles:.1f} shorter")


class NotableEvent(NamedTuple):
    """An event that is worth telling a designer of, with the words for it."""

    tick: int
    sentences: Sentences
    name: str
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
    return message(more if amount > 0 else less, tiles=abs(amount)) if abs(amount) >= MIN_VISIBLE else ""


def _describe_delay(ticks: int) -> str:
    template = N_("{ticks} later") if ticks > 0 else N_("{ticks} sooner")
    return message(template, ticks=format_ticks(abs(ticks))) if ticks else ""


# Differences in events.


def _name_in(event: Event) -> str:
    match event:
        case events.Hit() | events.Dodged():
            return event.attack
        case events.SkillCast():
            return event.skill
        case events.PickedUp():
            return event.item
        case events.RoomEntered():
            return event.level
        case events.SkillStarted() | events.Countered():
            return split_attack_id(event.skill)[1]
        case events.PhaseStarted():
            return str(event.phase)
        case events.EnemyDied():
            return event.kind
    return ""


def _notable_events(trail: Trail, end: int) -> list[NotableEvent]:
    found = []
    for tick, event in trail.events:
        hurts_player = isinstance(event, events.Hit) and event.target == "player"
        if tick <= end and (sentences := PLAYER_HURT if hurts_player else SENTENCES.get(type(event))):
            found.append(NotableEvent(tick, sentences, _name_in(event), event))
    return found


def _event_differences(original: Trail, ghost: Trail, end: int) -> Iterator[TrailDifference]:
    certain_until = end if end == original.log.end else end - MATCH_TICKS  # A later event may only be delayed.
    delay = 0  # Once events are delayed, only a change in the delay is reported.
    for old, new in _pair_by_time(
        _notable_events(original, end), _notable_events(ghost, end), lambda a, b: a[1:3] == b[1:3]
    ):
        if old and new:
            shift = _describe_delay(new.tick - old.tick) if new.tick - old.tick != delay else ""
            delay = new.tick - old.tick
            if how := joined([_describe_change(old.event, new.event), shift]):
                yield TrailDifference(new.tick, message(new.sentences.changed, name=new.name, how=how))
        elif old and old.tick <= certain_until:
            yield TrailDifference(old.tick, _describe_missing(old, ghost))
        elif new and new.tick <= certain_until:
            yield TrailDifference(new.tick, message(new.sentences.added, name=new.name))


def _describe_change(old: Event, new: Event) -> str:
    if isinstance(old, events.Hit) and isinstance(new, events.Hit) and old.damage != new.damage:
        return message(N_("for {new}, not {old}"), new=new.damage, old=old.damage)
    if isinstance(old, events.Parried) and isinstance(new, events.Parried) and old.kind != new.kind:
        return message(
            N_("as a perfect one, not a plain one")
            if new.kind == "perfect"
            else N_("as a plain one, not a perfect one")
        )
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
        late, early = (
            N_("the parry now misses by {ticks} (too late)"),
            N_("the parry now misses by {ticks} (too early)"),
        )
        return message(late if refusal.why.reason == "late" else early, ticks=format_ticks(refusal.why.have))
    words = message(notable.sentences.missing, name=notable.name)
    return message(N_("{subject}: {detail}"), subject=words, detail=describe_refusal(refusal)) if refusal else words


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
        if max(old.peak_tick, new.peak_tick) < end and (height := _describe_distance(rise, *UP_OR_DOWN)):
            yield TrailDifference(new.peak_tick, message(N_("rises {height}"), height=height))
        if old.landing and new.landing:
            across = new.landing[0] - old.landing[0]
            way = old.landing[0] - old.takeoff[0]
            names = FURTHER_OR_SHORTER if way > 0 else FURTHER_OR_SHORTER[::-1]
            place = (
                _describe_distance(across, *(names if abs(way) >= MIN_VISIBLE else RIGHT_OR_LEFT)),
                _describe_distance(new.landing[1] - old.landing[1], *UP_OR_DOWN),
            )
            if how := joined([*place, _describe_delay(new.end_tick - old.end_tick)]):
                yield TrailDifference(new.end_tick, message(N_("lands {how}"), how=how))
        elif new.landing:
            yield TrailDifference(new.end_tick, message(N_("now lands")))
        elif old.landing:
            yield TrailDifference(
                new.end_tick,
                message(N_("is still in the air")) if new.end_tick == end else message(N_("no longer lands")),
            )


def _ending_differences(original: Trail, ghost: Trail, report_invisible: bool) -> Iterator[str]:
    """Describes where the trails end apart. With `report_invisible`, a hidden difference of state counts."""
    old, new = original.points[-1], ghost.points[-1]
    ends = (N_("ends {how}"), old.player, new.player), (N_("the boss ends {how}"), old.boss, new.boss)
    for template, a, b in ends:
        if a and b and old.level == new.level:
            across, up = (
                _describe_distance(b[0] - a[0], *RIGHT_OR_LEFT),
                _describe_distance(b[1] - a[1], *UP_OR_DOWN),
            )
            if across or up:
                report_invisible = False
                yield message(template, how=joined([across, up]))
    if report_invisible:
        for path, old_value, new_value in snapshots.differences(
            snapshots.named(original.state), snapshots.named(ghost.state)
        ):
            yield message(
                N_("looks the same, but {path} ends as {new!r:.30}, not {old!r:.30}"),
                path=path,
                new=new_value,
                old=old_value,
            )
            return
