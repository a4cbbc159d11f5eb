"""Chooses what a bot presses to attack, to heal or to change its form."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from editor.analysis.bots.attack_options import AttackOption, attack_options
from editor.analysis.bots.targeting import AttackTarget
from editor.analysis.bots.threats import Threat
from editor.analysis.presses import Press, name_in_events
from editor.analysis.weapon_reach import swing_box
from game.schema.bots import Habits
from game.schema.declare import ticks
from game.sim import stats
from game.sim.boss.selection import distance_to_player
from game.sim.boss.skills import is_recovering
from game.sim.context import PlayerContext, TickContext
from game.sim.physics.shapes import Rect
from game.sim.player import moves
from game.sim.player.input_buffer import FORM_BUTTONS

HABIT_ROLL_TICKS = 40  # A bot decides this often whether to swing or to hold back.
FORM_ROLL_TICKS = ticks(6)  # And this often whether to change its form.
SUPPORT_GAP = ticks(8)  # The least time between two moves that hurt nobody, such as buffs.
SAFE_DISTANCE = 7.0  # Tiles. At this distance from a boss it is safe to heal.
CHARGE_DISTANCE = 3.0  # Tiles. From here a move can be started with no opening.
SWING, SKILL, FORM, PICK = range(5, 9)  # Topics of a bot's rolls.
JUMP = Press("jump", length=24)


class Choice(NamedTuple):
    press: Press
    side: int = 0  # To turn to.
    stands_still: bool = False


class Offence:
    """`form` keeps it to one form, and it never chooses the moves in `without`."""

    def __init__(
        self, habits: Habits, roll: Callable[[int, int], float], form: str = "", without: Collection[str] = ()
    ) -> None:
        self._habits = habits
        self._roll = roll
        self._form = form
        self._without = without
        self._form_period = 0
        self._supported_at = -SUPPORT_GAP

    def choose(
        self, ctx: PlayerContext, seen: TickContext, target: AttackTarget, threats: list[Threat], is_evading: bool
    ) -> Choice | None:
        """`seen` is the fight as it was one reaction time ago."""
        player, clock = ctx.actor, ctx.tick.world.clock
        if player.state == "spring" or player.action not in (None, "attack"):
            return None
        is_calm = not is_evading and not any(threat.attack for threat in threats)
        box, (left, bottom, right, top) = swing_box(ctx.tick), target.rect
        side = 1 if target.x > player.x else -1
        gap = max(left - player.x, player.x - right)
        if player.grounded and player.y > top - box.y:
            return Choice(Press("jump", "down")) if is_calm and gap < SAFE_DISTANCE else None
        near, far = sorted(((left - player.x) * side, (right - player.x) * side))
        ahead = near, bottom - player.y, far, top - player.y
        if is_calm and player.grounded and (choice := self._in_a_lull(ctx, seen, ahead, side, threats)):
            return choice
        can_counter = player.within(ctx.content.combat.parry.counter_window, player.parried_at)
        wants_to_swing = can_counter or self._roll(SWING, clock // HABIT_ROLL_TICKS) < self._habits.aggression
        if gap >= box.x + box.width / 2 or not wants_to_swing:
            return None
        turn = side if side != player.facing else 0
        if follow_up := self._follow_up(ctx):
            return Choice(follow_up, turn)
        plain = [it for it in self._options(ctx) if it.is_plain and it.is_airborne != player.grounded]
        if reaching := next((it for it in plain if it.damage_to(ahead)), None):
            return Choice(reaching.press, turn)
        if ahead[1] > 0 and player.grounded:
            return Choice(JUMP, turn) if is_calm else None
        return Choice(Press("attack"), turn) if ahead[1] <= 0 else None

    def _options(self, ctx: PlayerContext, form: str = "") -> list[AttackOption]:
        options = attack_options(ctx.tick, form or ctx.tick.progress.form)
        return [option for option in options if option.name not in self._without] if self._without else options

    def _in_a_lull(
        self, ctx: PlayerContext, seen: TickContext, ahead: Rect, side: int, threats: list[Threat]
    ) -> Choice | None:
        """Heals, changes form, or starts a move that costs something or takes time."""
        player, progress, clock = ctx.actor, ctx.tick.progress, ctx.tick.world.clock
        boss_ctx = seen.nearest_boss_context()
        is_open = not boss_ctx or bool(boss_ctx.actor.stagger or boss_ctx.actor.window or is_recovering(boss_ctx))
        distance = distance_to_player(boss_ctx) if boss_ctx else ahead[0]
        is_low = player.hp <= self._habits.drink_below * stats.max_hp(progress, ctx.content)
        if is_low and progress.springs and ((boss_ctx and is_open) or distance > SAFE_DISTANCE):
            return Choice(Press("spring", length=0 if player.action else 1), stands_still=True)
        if player.action:
            return None
        if (form := self._wanted_form(ctx, ahead)) != progress.form:
            return Choice(Press(FORM_BUTTONS[list(ctx.content.forms).index(form)]))
        period = clock // HABIT_ROLL_TICKS
        if (is_open or ahead[0] > CHARGE_DISTANCE) and self._roll(SKILL, period) < self._habits.skills:
            has_hazards = any(not threat.source.owner for threat in threats)  # A move may carry it into one.
            special = [it for it in self._options(ctx) if not it.is_plain and not (has_hazards and it.travel > 1)]
            usable = [it for it in special if it.definition.move.category != "movement" and it.can_start(ctx)]
            may_support = clock - self._supported_at >= SUPPORT_GAP
            weights = [it.damage_to(ahead) if it.hits else float(may_support) for it in usable]
            if (index := _pick(weights, self._roll(PICK, period))) is not None:
                self._supported_at = self._supported_at if usable[index].hits else clock
                return Choice(usable[index].press, side)
        return None

    def _wanted_form(self, ctx: PlayerContext, ahead: Rect) -> str:
        """Now and then it picks a form, most often one that would hurt its target fastest from beside it."""
        period, form = ctx.tick.world.clock // FORM_ROLL_TICKS, ctx.tick.progress.form
        is_due, self._form_period = period != self._form_period, period
        if self._form or not is_due or self._roll(FORM, period) >= self._habits.forms:
            return self._form or form
        beside = 0.8, ahead[1], 0.8 + ahead[2] - ahead[0], ahead[3]
        forms = list(ctx.content.forms)
        rates = [
            max((it.damage_to(beside) / it.length for it in self._options(ctx, each)), default=0) for each in forms
        ]
        index = _pick(rates, self._roll(PICK, -period))
        return form if index is None else forms[index]

    def _follow_up(self, ctx: PlayerContext) -> Press | None:
        """The input of a move that may follow the last, if that is not the plain attack button."""
        tick, player = ctx.tick, ctx.actor
        last = tick.running_move or ctx.content.moves.get(player.combo_from)
        if not last:
            return None
        following = (tick.moveset.moves.get(window.id) for window in last.move.follows)
        allowed = [
            each.move
            for each in following
            if each
            and (tick.running_move or moves.Candidate(each, *moves.window_to(ctx, each)).is_in_window)
            and stats.can_afford(tick, each.move)
            and name_in_events(tick.progress.form, each.move) not in self._without
        ]
        index = _pick([1.0] * len(allowed), self._roll(PICK, player.move_started_at))
        press = None if index is None else Press.of(allowed[index])
        return None if press == Press("attack") else press


def _pick(weights: list[float], roll: float) -> int | None:
    """An index, with a chance that goes by its weight. None if they are all 0."""
    left = roll * sum(weights)
    return next((index for index, weight in enumerate(weights) if weight and (left := left - weight) <= 0), None)
