"""A bot player: it sees the fight with a delay, avoids the attacks that it notices, and attacks when that is safe."""

from collections import deque
from collections.abc import Collection

from editor.analysis.bots import evasion
from editor.analysis.bots.move_table import WALKS, move_table_of
from editor.analysis.bots.offence import Choice, Offence
from editor.analysis.bots.safe_area import safe_area_at
from editor.analysis.bots.targeting import choose_target
from editor.analysis.bots.threats import Threat, ThreatSense
from editor.analysis.bots.travel import Travel
from game.loading.problems import BadInput, suggest
from game.schema.bots import BotProfile
from game.schema.content import Content
from game.schema.declare import TICK_RATE, ticks
from game.session import snapshots
from game.session.game import Game
from game.sim.context import PlayerContext, TickContext
from game.sim.intent import BUTTON_BITS, STICK_STEPS, Intent
from game.sim.state.world import Rng

THINK_EVERY = 4  # Ticks.
ARRIVAL_DISTANCE = 0.35  # Tiles.
_ERROR, _NOTICE, _PARRY, _DASH, _OPENING = range(5)  # Topics of its rolls. `Offence` has the later ones.


def profile_of(content: Content, name: str) -> BotProfile:
    profiles = content.folder("bots", BotProfile)
    if name not in profiles:
        raise BadInput(f"There is no bot {name!r} in content/bots. {suggest(name, profiles)}")
    return profiles[name]


class Bot:
    """Plays one fight: call `intent` before each tick.

    Like an input script, it uses only buttons and full stick tilts.
    """

    def __init__(self, profile: BotProfile, seed: int = 0, form: str = "", without: Collection[str] = ()) -> None:
        """`form` keeps it to one form, and it never chooses the moves in `without`."""
        self.profile = profile
        self._offence = Offence(profile.habits, self._roll, form, without)
        self._travel = Travel()
        self._seed = Rng(seed % 2**64).random().as_integer_ratio()[0]
        self._history: deque[tuple[bytes, float, float]] = deque(maxlen=ticks(profile.reaction) + 1)
        self._clock = -1
        self._row = 0  # The current move's row in the move table.
        self._move_started_at = 0
        self._parry_side = 1
        self._evading = False  # Whether the current move answers a threat, and so is played to its end.
        self._choice: Choice | None = None  # What it presses on top of its move.
        self._chosen_at = 0
        self._sense = ThreatSense()
        self._perceptions: dict[int, tuple[int, bool, bool] | None] = {}

    def intent(self, game: Game) -> Intent:
        room = game.state.room
        content = game.content
        player = room.player
        clock = room.world.clock
        table = move_table_of(content, game.state.progress.form)
        is_new_tick = clock != self._clock
        if is_new_tick:  # Hit-stop and cutscenes stop the clock, and the bot's input with it.
            self._clock = clock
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
        if self._evading or player.state == "hurt":
            self._travel.route.clear()
        if route := self._travel.route:
            planned = route.popleft() if is_new_tick else game.last_intent
            return game.last_intent.then(planned.x, planned.y, planned.held)
        aim, since = 0, clock - self._chosen_at
        if (choice := self._choice) and since < choice.press.length and (since or not held):
            side, aim = choice.press.stick(player.facing, side or choice.side * (since == 0))
            held |= content.registry.button_bits[choice.press.button]
        return game.last_intent.then(side * STICK_STEPS, aim * STICK_STEPS, held)

    def _think(self, ctx: PlayerContext, delayed_tick: TickContext) -> None:
        """Chooses the next move and attack from the fight as it was one reaction time ago."""
        player = ctx.actor
        table = move_table_of(ctx.content.base, ctx.tick.progress.form)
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
        if target is None:
            return
        self._travel.plan(ctx, target.rect, area, is_calm=not self._evading)
        if not (self._travel.route or (self._choice and self._clock - self._chosen_at <= self._choice.press.length)):
            self._choice = self._offence.choose(ctx, delayed_tick, target, threats, self._evading)
            self._chosen_at = self._clock
            self._row = 0 if self._choice and self._choice.stands_still else self._row

    def _walk_to(self, ctx: PlayerContext, goal: float) -> int:
        """The table row of the longest walk toward `goal` that does not overshoot it."""
        gap = goal - ctx.actor.x
        if abs(gap) < ARRIVAL_DISTANCE or ctx.actor.state == "spring":
            return 0
        first = 1 + (gap > 0) * len(WALKS)
        dx = move_table_of(ctx.content.base, ctx.tick.progress.form).dx
        return first + max(0, int((abs(dx[first : first + len(WALKS), -1]) <= abs(gap)).sum()) - 1)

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
