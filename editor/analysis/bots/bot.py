"""A bot player: it sees the fight with a delay, avoids the attacks that it notices, and attacks when that is safe."""

from collections import deque

from editor.analysis.bots import evasion
from editor.analysis.bots.move_table import WALKS, move_table_of
from editor.analysis.bots.safe_area import safe_area_at
from editor.analysis.bots.targeting import AttackTarget, choose_target
from editor.analysis.bots.threats import Threat, ThreatSense
from editor.analysis.weapon_reach import swing_box
from game.loading.problems import BadInput, suggest
from game.schema.bots import BotProfile
from game.schema.content import Content
from game.schema.declare import TICK_RATE, ticks
from game.session import snapshots
from game.session.game import Game
from game.sim import stats
from game.sim.boss.selection import distance_to_player
from game.sim.boss.skills import is_recovering
from game.sim.context import PlayerContext, TickContext
from game.sim.intent import BUTTON_BITS, STICK_STEPS, Intent
from game.sim.player import moves
from game.sim.state.world import Rng

THINK_EVERY = 4  # Ticks.
HABIT_ROLL_TICKS = 40  # A bot decides this often whether to swing or to hold back.
ARRIVAL_DISTANCE = 0.35  # Tiles.
SAFE_DISTANCE = 7.0  # Tiles. At this distance from a boss it is safe to heal, and a spirit skill still reaches.
_ERROR, _NOTICE, _PARRY, _DASH, _OPENING, _SWING, _SKILL = range(7)


def profile_of(content: Content, name: str) -> BotProfile:
    profiles = content.folder("bots", BotProfile)
    if name not in profiles:
        raise BadInput(f"There is no bot {name!r} in content/bots. {suggest(name, profiles)}")
    return profiles[name]


def _can_cast(ctx: PlayerContext, button: str) -> bool:
    """Whether the simulation would start a move for a press of this button."""
    return any(not moves.refusal_of(ctx, each) for each in moves.candidates(ctx, ctx.tick.moveset.pressed_by(button)))


class Bot:
    """Plays one fight: call `intent` before each tick.

    Like an input script, it uses only buttons and full stick tilts.
    """

    def __init__(self, profile: BotProfile, seed: int = 0) -> None:
        self.profile = profile
        self._seed = Rng(seed % 2**64).random().as_integer_ratio()[0]
        self._history: deque[tuple[bytes, float, float]] = deque(maxlen=ticks(profile.reaction) + 1)
        self._clock = -1
        self._row = 0  # The current move's row in the move table.
        self._move_started_at = 0
        self._parry_side = 1
        self._evading = False  # Whether the current move answers a threat, and so is played to its end.
        self._tap = 0, 0, 0  # A stick and buttons for this tick alone.
        self._sense = ThreatSense()
        self._perceptions: dict[int, tuple[int, bool, bool] | None] = {}

    def intent(self, game: Game) -> Intent:
        room = game.state.room
        content = game.content
        player = room.player
        clock = room.world.clock
        table = move_table_of(content)
        if clock != self._clock:  # Hit-stop and cutscenes stop the clock, and the bot's input with it.
            self._clock = clock
            self._tap = (0, 0, 0)
            needs_snapshot = not self._history or (clock + ticks(self.profile.reaction)) % THINK_EVERY == 0
            self._history.append((game.snapshot() if needs_snapshot else self._history[-1][0], player.x, player.y))
            move = table.moves[self._row]
            elapsed = clock - self._move_started_at
            landed = move.kind == "jump" and elapsed > move.wait + 1 and player.grounded
            if (
                player.state == "hurt"
                or landed
                or (move.kind == "parry" and elapsed > move.wait and player.state != "parry")
            ):
                self._row = 0
            if clock % THINK_EVERY == 0:
                self._think(
                    game.context().player_context(), TickContext(snapshots.load(self._history[0][0], content), content)
                )
        if player.is_held:  # It mashes a button, as fast as it thinks.
            return game.last_intent.then(0, 0, BUTTON_BITS["attack"] * (clock % (2 * THINK_EVERY) == 0))
        move = table.moves[self._row]
        elapsed = clock - self._move_started_at
        side, held = move.input_at(elapsed)
        if held == BUTTON_BITS["parry"]:
            side = self._parry_side
        x, y, tapped = (0, 0, 0) if held else self._tap
        return game.last_intent.then((side or x) * STICK_STEPS, y * STICK_STEPS, held | tapped)

    def _think(self, ctx: PlayerContext, delayed_tick: TickContext) -> None:
        """Chooses the next move and attack from the fight as it was one reaction time ago."""
        player = ctx.actor
        table = move_table_of(ctx.content.base)
        now = self._clock + 1
        area = safe_area_at(ctx.tick.level, round(player.safe_x), round(player.safe_y, 1))
        target = choose_target(
            ctx, delayed_tick, area.walls, lambda use: self._roll(_OPENING, use) < self.profile.habits.openings
        )
        move = table.moves[self._row]
        elapsed = self._clock - self._move_started_at
        if player.state in ("hurt", "dead", "dash", "parry") or (
            move.kind != "walk" and move.wait <= elapsed < move.end
        ):
            return
        threats = [*self._sense.threats(delayed_tick, now, self._player_at)]
        perceived = [
            perception for threat in (*threats, *area.edge_threats(now)) if (perception := self._perceive(threat))
        ]
        goal = target.stand_x if target else player.x
        unfinished = elapsed < move.wait or (self._evading and move.kind == "walk" and elapsed < move.end)
        if not (
            unfinished and perceived and evasion.still_works(ctx, table, self._row, elapsed, perceived, area.walls)
        ):
            self._row = self._walk_to(ctx, goal)
            self._move_started_at = self._clock
            self._evading = bool(perceived) and not evasion.still_works(ctx, table, self._row, 0, perceived, area.walls)
            if self._evading:
                self._row, self._parry_side = evasion.choose_move(ctx, table, perceived, area.walls, goal)
                if not player.grounded and table.moves[self._row].kind != "walk":
                    self._row = 0
        if target:
            self._tap = self._attack(ctx, delayed_tick, target, threats)

    def _walk_to(self, ctx: PlayerContext, goal: float) -> int:
        """The table row of the longest walk toward `goal` that does not overshoot it."""
        gap = goal - ctx.actor.x
        if abs(gap) < ARRIVAL_DISTANCE or ctx.actor.state == "spring":
            return 0
        first = 1 + (gap > 0) * len(WALKS)
        dx = move_table_of(ctx.content.base).dx
        return first + max(0, int((abs(dx[first : first + len(WALKS), -1]) <= abs(gap)).sum()) - 1)

    def _attack(
        self, ctx: PlayerContext, delayed_tick: TickContext, target: AttackTarget, threats: list[Threat]
    ) -> tuple[int, int, int]:
        """The stick and buttons to tap on this tick, to attack or heal."""
        calm = not self._evading and not any(threat.attack for threat in threats)
        player = ctx.actor
        habits = self.profile.habits
        boss_ctx = delayed_tick.nearest_boss_context()
        habit_period = self._clock // HABIT_ROLL_TICKS
        left, bottom, right, top = target.rect
        box = swing_box(ctx.tick)
        side = 1 if target.x > player.x else -1
        gap = max(left - player.x, player.x - right)
        turn = side if side != player.facing else 0
        reach = box.x + box.width / 2
        if player.state == "spring" or player.action not in (None, "attack"):
            return 0, 0, 0
        if player.grounded and player.y > top - box.y:
            return (0, -1, BUTTON_BITS["jump"]) if calm and gap < SAFE_DISTANCE else (0, 0, 0)
        if calm and player.grounded and boss_ctx:
            boss_is_open = boss_ctx.actor.stagger or boss_ctx.actor.window or is_recovering(boss_ctx)
            needs_healing = (
                player.hp <= habits.drink_below * stats.max_hp(ctx.tick.progress, ctx.content)
                and ctx.tick.progress.springs
            )
            if needs_healing and (boss_is_open or distance_to_player(boss_ctx) > SAFE_DISTANCE):
                self._row = 0
                return 0, 0, 0 if player.action else BUTTON_BITS["spring"]
            if boss_is_open and self._roll(_SKILL, habit_period) < habits.skills and not player.action:
                hazards = any(not threat.source.owner for threat in threats)  # A soul skill may move into one.
                if gap < reach and not hazards and _can_cast(ctx, "soul"):
                    return side, 0, BUTTON_BITS["soul"]
                if reach < gap < SAFE_DISTANCE and _can_cast(ctx, "spirit1"):
                    return side, 0, BUTTON_BITS["spirit1"]
        can_counter = ctx.actor.within(ctx.content.combat.parry.counter_window, player.parried_at)
        if gap < reach and (can_counter or self._roll(_SWING, habit_period) < habits.aggression):
            overhead = bottom > player.y + box.y + box.height / 2
            return turn, int(overhead), BUTTON_BITS["attack"]
        return 0, 0, 0

    def _player_at(self, time: int) -> tuple[float, float]:
        return self._history[max(0, min(len(self._history) - 1, len(self._history) - 1 - self._clock + time))][1:]

    def _perceive(self, threat: Threat) -> evasion.PerceivedThreat | None:
        """How this bot perceives an attack, which stays the same from telegraph to end. None if it goes unnoticed."""
        if not threat.attack:
            return evasion.PerceivedThreat(threat, 0, False, False)
        attack = threat.attack
        profile = self.profile
        if attack not in self._perceptions:
            rng = self._rng_for(_ERROR, attack)
            spread = 2 * (rng.random() + rng.random() + rng.random() - 1.5)  # Bell-shaped, with a deviation of 1.
            perception = (
                round(spread * profile.timing_error * TICK_RATE),
                self._roll(_PARRY, attack) < profile.habits.parry,
                self._roll(_DASH, attack) < profile.habits.dash,
            )
            self._perceptions[attack] = perception if self._roll(_NOTICE, attack) < profile.attention else None
        return evasion.PerceivedThreat(threat, *known) if (known := self._perceptions[attack]) else None

    def _rng_for(self, topic: int, subject: int) -> Rng:
        """A random generator that gives the same numbers whenever it is made for the same topic and subject."""
        return Rng((self._seed + subject * 0x2545F4914F6CDD1D + topic * 0x632BE59BD9B4E019) % 2**64)

    def _roll(self, topic: int, subject: int) -> float:
        return self._rng_for(topic, subject).random()
