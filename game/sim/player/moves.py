"""Walks the moveset's graph: which move an input asks for, and whether it may start. `states/moves.py` runs it."""

from typing import NamedTuple

from game.schema.declare import ticks
from game.schema.moves import CancelWindow, FollowWindow, MoveInput
from game.schema.moveset import MoveDef, Moveset
from game.sim import conditions, stats
from game.sim.combat import statuses
from game.sim.context import PlayerContext
from game.sim.events import Charged, Refusal, Refused
from game.sim.player import machine
from game.sim.state.base import NEVER

NEAR_MISS = 20  # Ticks after a window in which a press is explained as late for it.


class Candidate(NamedTuple):
    """A move whose input and conditions are met, with the window that leads to it, if one does."""

    definition: MoveDef
    window: FollowWindow | CancelWindow | None
    timing: Refusal | None  # How far the window is from being open.

    @property
    def is_in_window(self) -> bool:
        return self.window is not None and self.timing is None

    @property
    def rank(self) -> tuple[float, ...]:
        """The most particular move wins, and of equals the first."""
        move = self.definition.move
        charge, direction = (move.input.charge, move.input.direction) if move.input else (0.0, "any")
        return move.priority, charge, direction != "any", self.is_in_window, bool(move.when)


def candidates(ctx: PlayerContext, moves: list[MoveDef]) -> list[Candidate]:
    """Those of the moves that the stick and their conditions allow, the best first."""
    met = (each for each in moves if _stick_matches(ctx, each.move.input) and conditions.holds(ctx, each.move.when))
    return sorted((Candidate(each, *window_to(ctx, each)) for each in met), key=lambda it: it.rank, reverse=True)


def _stick_matches(ctx: PlayerContext, wanted: MoveInput | None) -> bool:
    if wanted is None or wanted.direction == "any":
        return True
    aim, ahead = ctx.tick.aim, ctx.tick.side * ctx.actor.facing
    directions = {
        "up": aim > 0,
        "down": aim < 0,
        "forward": ahead > 0,
        "back": ahead < 0,
        "neutral": not (aim or ahead),
    }
    return directions[wanted.direction]


def window_to(ctx: PlayerContext, target: MoveDef) -> tuple[FollowWindow | CancelWindow | None, Refusal | None]:
    """A cancel window of the running move, or with none running a follow window of the last."""
    player = ctx.actor
    if running := ctx.tick.running_move:
        return machine.cancel_window(ctx, running, target.move.id)
    last = ctx.content.moves.get(player.combo_from)
    for window in last.move.follows if last else ():
        if last and window.id == target.move.id:
            end = ctx.content.combat.swings.combo_window if window.end is None else window.end
            return window, machine.window_timing(last, window, player.now - player.combo_from_ended_at, end)
    return None, None


def claim_press(ctx: PlayerContext, button: str) -> tuple[bool, Refusal | None]:
    """Whether a press is meant for a move. If it is, starts the move or queues the press, or says why not."""
    moves = ctx.tick.moveset.pressed_by(button)
    if not moves:
        return False, None
    found = candidates(ctx, moves)
    running = ctx.tick.running_move
    waits = running and running.move.queues and any(each.move.category == running.move.category for each in moves)
    if waits and not any(candidate.is_in_window for candidate in found):
        ctx.actor.queued_button = button
        return True, None
    is_claimed, refusal = _start_best(ctx, found, button)
    return is_claimed, refusal if is_claimed else _why_no_move(ctx, moves, found)


def _start_best(ctx: PlayerContext, found: list[Candidate], button: str) -> tuple[bool, Refusal | None]:
    """Tries the best candidate that can start from here. A press that is early for a window waits for it."""
    for candidate in found:
        move, timing = candidate.definition.move, candidate.timing
        if timing and (
            isinstance(candidate.window, CancelWindow) or (timing.reason == "link_early" and not move.opener)
        ):
            return True, timing
    for candidate in found:
        if candidate.is_in_window or candidate.definition.move.opener:
            refusal = refusal_of(ctx, candidate)
            if refusal is None:
                late = (each.timing for each in found if each.timing and not each.definition.move.opener)
                if ctx.tick.explain and (missed := next(late, None)) and missed.have <= NEAR_MISS:
                    ctx.tick.events.append(Refused(button, missed))
                ctx.tick.chosen_move = candidate.definition
                machine.enter(ctx, candidate.definition.move.category)
            return True, refusal
    return False, None


def _why_no_move(ctx: PlayerContext, moves: list[MoveDef], found: list[Candidate]) -> Refusal | None:
    if missed := next((candidate.timing for candidate in found if candidate.timing), None):
        return missed
    unmet = (each for each in moves if each.move.opener and each.move.when and _stick_matches(ctx, each.move.input))
    return next((Refusal("condition", f"{each.key}.when", subject=each.move.when) for each in unmet), None)


def refusal_of(ctx: PlayerContext, candidate: Candidate) -> Refusal | None:
    player, tick, definition = ctx.actor, ctx.tick, candidate.definition
    move = definition.move
    if not (candidate.is_in_window and tick.running_move) and (refusal := machine.outranked(ctx, move.category)):
        return refusal
    if move.category == "attack":
        rest, key = ctx.content.combat.swings.combo_rest, "player.combat.swings.combo_rest"
        if refusal := machine.cooldown_refusal(ctx, rest, player.finished_combo_at, key):
            return refusal
    elif statuses.has(player, ctx.content, "root" if move.category == "movement" else "silence"):
        return Refusal("rooted" if move.category == "movement" else "silenced")
    if move.cost_stat and not stats.can_afford(tick, move):
        funds = stats.amount_of(tick, move.cost_stat)
        return Refusal("cost", f"{definition.key}.cost", funds, stats.move_cost(tick, move), move.cost_stat)
    started_at = player.cooling_down.get(definition.key, NEVER)
    return machine.cooldown_refusal(ctx, move.cooldown, started_at, f"{definition.key}.cooldown")


def start_without_press(ctx: PlayerContext) -> None:
    """Starts a move that a held or released button asks for, or one with no input whose window is open."""
    player, moveset = ctx.actor, ctx.tick.moveset
    down = ctx.tick.intent.held | ctx.tick.intent.pressed
    if down or player.held_for:
        bits = ctx.content.registry.button_bits
        for button in [button for button in player.held_for if button not in moveset.held_buttons]:
            del player.held_for[button]
        for button in moveset.held_buttons:
            if down & bits[button]:
                _follow_hold(ctx, moveset, button)
            elif (held := player.held_for.pop(button, -1)) >= 0:
                _release(ctx, button, moveset.by_input.get((button, "release"), []), held)
    if moveset.automatic and player.move_started_at != player.now:
        _start_best(ctx, [each for each in candidates(ctx, moveset.automatic) if each.is_in_window], "")


def _follow_hold(ctx: PlayerContext, moveset: Moveset, button: str) -> None:
    """`held_for` counts a button's ticks down. It is negative once the hold is used up, until the button is let go."""
    player, tick = ctx.actor, ctx.tick
    held = player.held_for.get(button)
    if held is not None and held < 0:
        return
    held = player.held_for[button] = 0 if held is None or player.state in ("hurt", "held", "dead") else held + 1
    if reached := [each for each in moveset.by_input.get((button, "release"), ()) if held and _charge(each) == held]:
        for candidate in candidates(ctx, reached):
            move = candidate.definition.move
            tick.events.append(Charged(player.x, player.middle, move.id, move.input.feedback if move.input else None))
    for each in moveset.by_input.get((button, "hold"), ()):
        if _charge(each) <= held and conditions.holds(ctx, each.move.when):
            _start_hold(ctx, button, [it for it in moveset.by_input[button, "hold"] if _charge(it) <= held])
            return


def _start_hold(ctx: PlayerContext, button: str, charged: list[MoveDef]) -> None:
    is_claimed, refusal = _start_best(ctx, candidates(ctx, charged), button)
    if is_claimed and refusal is None and (running := ctx.tick.running_move) and not running.move.while_held:
        ctx.actor.held_for[button] = -1


def _charge(definition: MoveDef) -> int:
    return ticks(definition.move.input.charge) if definition.move.input else 0


def _release(ctx: PlayerContext, button: str, releases: list[MoveDef], held: int) -> None:
    charged = [each for each in releases if _charge(each) <= held]
    refusal = _start_best(ctx, candidates(ctx, charged), button)[1]
    if releases and not charged and 2 * held >= _charge(soonest := min(releases, key=_charge)):
        refusal = Refusal("uncharged", f"{soonest.key}.input.charge", held, _charge(soonest), soonest.move.id)
    if refusal and ctx.tick.explain:
        ctx.tick.events.append(Refused(button, refusal))
