"""A bot: it sees the fight a moment late, keeps out of harm's way as well as it can, and attacks when it may."""

from collections import deque

from editor.analysis.bots import evasion
from editor.analysis.bots.move_table import WALKS, move_table_of
from editor.analysis.bots.safe_area import safe_area_at
from editor.analysis.bots.targeting import AttackTarget, choose_target, swing_box
from editor.analysis.bots.threats import Threat, predict_threats
from game.loading.problems import BadInput, suggest
from game.schema.bots import BotProfile
from game.schema.content import Content
from game.schema.declare import TICK_RATE, ticks
from game.session import snapshots
from game.session.game import Game
from game.sim import stats
from game.sim.boss.conditions import distance_to_player
from game.sim.boss.skills import is_recovering
from game.sim.context import PlayerContext, TickContext
from game.sim.intent import BUTTON_BITS, STICK_STEPS, Intent
from game.sim.state.world import Rng
from game.sim.stats import skill_cost

THINK_EVERY = 4  # Ticks.
HABIT_ROLL_TICKS = 40  # Ticks for which it keeps to swinging, or to holding back.
ARRIVAL_DISTANCE = 0.35  # Tiles.
SAFE_DISTANCE = 7.0  # Tiles. From here a boss is no danger to a drink, and a spirit skill still reaches it.
_ERROR, _NOTICE, _PARRY, _DASH, _OPENING, _SWING, _SKILL = range(7)


def profile_of(content: Content, name: str) -> BotProfile:
    profiles = content.folder("bots", BotProfile)
    if name not in profiles:
        raise BadInput(f"There is no bot {name!r} in content/bots. {suggest(name, profiles)}")
    return profiles[name]


class Bot:
    """Ask `intent` before each tick of one fight. It holds only buttons and full tilts, as an input script does."""

    def __init__(self, profile: BotProfile, seed: int = 0) -> None:
        self.profile, self._seed = profile, Rng(seed % 2**64).random().as_integer_ratio()[0]
        self._sights: deque[tuple[bytes, float, float]] = deque(maxlen=ticks(profile.reaction) + 1)
        self._clock = -1
        self._row, self._began, self._guard_side = 0, 0, 1  # The move under way.
        self._evading = False  # Whether that move was picked against a threat, and so is seen through.
        self._tap = 0, 0, 0  # A stick and buttons for this tick alone.
        self._takes: dict[tuple[int, int], tuple[int, bool, bool] | None] = {}

    def intent(self, game: Game) -> Intent:
        room, content = game.state.room, game.content
        me, clock, moves = room.player, room.world.clock, move_table_of(content)
        if clock != self._clock:  # Hit-stop and cutscenes hold the clock, and the bot's hands with it.
            self._clock, self._tap = clock, (0, 0, 0)
            needed = not self._sights or (clock + ticks(self.profile.reaction)) % THINK_EVERY == 0
            self._sights.append((game.snapshot() if needed else self._sights[-1][0], me.x, me.y))
            move, gone = moves.moves[self._row], clock - self._began
            landed = move.kind == "jump" and gone > move.wait + 1 and me.grounded
            if me.state == "hurt" or landed or (move.kind == "parry" and gone > move.wait and me.state != "parry"):
                self._row = 0
            if clock % THINK_EVERY == 0:
                self._think(
                    game.context().player_context(), TickContext(snapshots.load(self._sights[0][0], content), content)
                )
        move, gone = moves.moves[self._row], clock - self._began
        side, held = move.hands(gone)
        if held == BUTTON_BITS["parry"]:
            side = self._guard_side
        x, y, tapped = (0, 0, 0) if held else self._tap
        return game.last_intent.then((side or x) * STICK_STEPS, y * STICK_STEPS, held | tapped)

    def _think(self, f: PlayerContext, seen: TickContext) -> None:
        me, moves, now = f.actor, move_table_of(f.content), self._clock + 1
        ground = safe_area_at(f.tick.level, round(me.safe_x), round(me.safe_y, 1))
        mark = choose_target(
            f, seen, ground.walls, lambda use: self._roll(_OPENING, use) < self.profile.habits.openings
        )
        move, gone = moves.moves[self._row], self._clock - self._began
        if me.state in ("hurt", "dead", "dash", "parry") or (move.kind != "walk" and move.wait <= gone < move.end):
            return
        found = [*predict_threats(seen, now, ground.walls, self._whereabouts)]
        expected = [taken for threat in (*found, *ground.perils(now)) if (taken := self._take(threat))]
        goal = mark.stand_x if mark else me.x
        unfinished = gone < move.wait or (self._evading and move.kind == "walk" and gone < move.end)
        if not (unfinished and expected and evasion.still_works(f, moves, self._row, gone, expected, ground.walls)):
            self._row, self._began = self._walk_to(f, goal), self._clock
            self._evading = bool(expected) and not evasion.still_works(f, moves, self._row, 0, expected, ground.walls)
            if self._evading:
                self._row, self._guard_side = evasion.choose_move(f, moves, expected, ground.walls, goal)
                if not me.grounded and moves.moves[self._row].kind != "walk":
                    self._row = 0
        if mark:
            self._tap = self._attack(f, seen, mark, found)

    def _walk_to(self, f: PlayerContext, goal: float) -> int:
        """The row of the longest walk that does not overshoot."""
        gap = goal - f.actor.x
        if abs(gap) < ARRIVAL_DISTANCE or f.actor.state == "spring":
            return 0
        first, dx = 1 + (gap > 0) * len(WALKS), move_table_of(f.content).dx
        return first + max(0, int((abs(dx[first : first + len(WALKS), -1]) <= abs(gap)).sum()) - 1)

    def _attack(
        self, f: PlayerContext, seen: TickContext, mark: AttackTarget, found: list[Threat]
    ) -> tuple[int, int, int]:
        """What to tap on this tick."""
        calm = not self._evading and not any(threat.launch for threat in found)
        me, habits, boss_ctx, mood = (
            f.actor,
            self.profile.habits,
            seen.nearest_boss_context(),
            self._clock // HABIT_ROLL_TICKS,
        )
        (left, bottom, right, top), swing = mark.rect, swing_box(f)
        side, gap = 1 if mark.x > me.x else -1, max(left - me.x, me.x - right)
        turn, reach = side if side != me.facing else 0, swing.x + swing.width / 2
        if me.state == "spring" or me.pattern_run:
            return 0, 0, 0
        if me.grounded and me.y > top - swing.y:
            return (0, -1, BUTTON_BITS["jump"]) if calm and gap < SAFE_DISTANCE else (0, 0, 0)
        if calm and me.grounded and boss_ctx:
            resting = boss_ctx.actor.stagger or boss_ctx.actor.window or is_recovering(boss_ctx)
            thirsty = me.hp <= habits.drink_below * stats.max_hp(f.tick.progress, f.content) and f.tick.progress.springs
            if thirsty and (resting or distance_to_player(boss_ctx) > SAFE_DISTANCE):
                self._row = 0
                return 0, 0, 0 if me.action else BUTTON_BITS["spring"]
            if resting and self._roll(_SKILL, mood) < habits.skills and not me.action:
                hazards = any(not threat.origin.owner for threat in found)  # A soul skill may carry it into one.
                if gap < reach and not hazards and f.tick.progress.soul >= skill_cost(f.tick, "soul"):
                    return side, 0, BUTTON_BITS["soul"]
                if reach < gap < SAFE_DISTANCE and me.spirit >= skill_cost(f.tick, "spirit1"):
                    return side, 0, BUTTON_BITS["spirit1"]
        answering = f.actor.within(f.content.combat.parry.counter_window, me.parried_at)
        if gap < reach and (answering or self._roll(_SWING, mood) < habits.aggression):
            overhead = bottom > me.y + swing.y + swing.height / 2
            return turn, int(overhead), BUTTON_BITS["attack"]
        return 0, 0, 0

    def _whereabouts(self, time: int) -> tuple[float, float]:
        return self._sights[max(0, min(len(self._sights) - 1, len(self._sights) - 1 - self._clock + time))][1:]

    def _take(self, threat: Threat) -> evasion.PerceivedThreat | None:
        """How this bot takes an attack, which stays the same from its tell to its end. None if it goes unnoticed."""
        if not threat.launch:
            return evasion.PerceivedThreat(threat, 0, False, False)
        key, profile = (threat.origin.owner, threat.launch), self.profile
        if key not in self._takes:
            attack = key[0] << 32 | key[1]
            dice = self._dice(_ERROR, attack)
            spread = 2 * (dice.random() + dice.random() + dice.random() - 1.5)  # Bell-shaped, with a deviation of 1.
            take = (
                round(spread * profile.timing_error * TICK_RATE),
                self._roll(_PARRY, attack) < profile.habits.parry,
                self._roll(_DASH, attack) < profile.habits.dash,
            )
            self._takes[key] = take if self._roll(_NOTICE, attack) < profile.attention else None
        return evasion.PerceivedThreat(threat, *taken) if (taken := self._takes[key]) else None

    def _dice(self, topic: int, subject: int) -> Rng:
        """Its own dice, which give the same whenever they are asked about the same thing."""
        return Rng((self._seed + subject * 0x2545F4914F6CDD1D + topic * 0x632BE59BD9B4E019) % 2**64)

    def _roll(self, topic: int, subject: int) -> float:
        return self._dice(topic, subject).random()
