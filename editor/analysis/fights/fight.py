"""One fight of a bot against a boss, in its arena."""

from dataclasses import dataclass
from typing import Literal

from editor.analysis.bots.bot import Bot, profile_of
from editor.analysis.fights.scores import AttackScore, Scorecard
from game.loading.problems import BadInput, suggest
from game.schema.content import BossDef, Content
from game.schema.declare import TICK_RATE
from game.session.game import Game
from game.sim.commands import SetAbility

TIME_LIMIT = 600  # Seconds, after which a fight is a time-out.
FightEnding = Literal["win", "loss", "timeout"]
TileCoord = tuple[int, int]


@dataclass(frozen=True)
class FightSetup:
    """All that decides a fight, besides the content. The seed is both the game's and the bot's."""

    boss: str
    bot: str
    seed: int
    limit: int = TIME_LIMIT


@dataclass(frozen=True)
class FightResult:
    seed: int
    ending: FightEnding
    ticks: int
    boss_hp: int
    killer: str
    scores: dict[str, AttackScore]
    place: TileCoord  # The player's, at the end.

    @property
    def damage(self) -> int:
        return sum(score.damage for score in self.scores.values())

    @property
    def badness(self) -> tuple[int, int, int]:
        """Greater for a worse run: the boss's HP left, and then the damage taken."""
        return self.boss_hp, self.damage, -self.seed


def tile_of(x: float, y: float) -> TileCoord:
    """The one that feet are in. A fall out of the level counts at its lower edge."""
    return int(x // 1), max(0, int((y + 0.5) // 1))


def require_boss(content: Content, boss: str) -> BossDef:
    if boss not in content.bosses:
        raise BadInput(f"There is no boss {boss!r}. {suggest(boss, content.bosses)}")
    if boss not in content.levels:
        raise BadInput(f"{boss!r} has no arena. Make a level of that name.")
    return content.bosses[boss]


def run_fight(content: Content, match: FightSetup) -> tuple[FightResult, Game]:
    """How it went, and the game, whose log holds all of it."""
    abilities = require_boss(content, match.boss).player_abilities
    game, card = Game.new(content, match.boss, match.seed), Scorecard()
    bot = Bot(profile_of(content, match.bot), match.seed)
    player, boss = game.state.room.player, game.state.room.find_boss(match.boss)
    assert boss
    game.commands += [SetAbility(ability, True) for ability in abilities]
    while player.hp > 0 and boss.hp > 0 and game.state.tick < match.limit * TICK_RATE:
        card.note(game.step(bot.intent(game)))
    ending: FightEnding = "loss" if player.hp <= 0 else "win" if boss.hp <= 0 else "timeout"
    killer = card.last_hit if ending == "loss" else ""
    if killer:
        card.of(killer).kills += 1
    place = tile_of(player.x, player.y)
    return FightResult(match.seed, ending, game.state.tick, boss.hp, killer, card.scores, place), game
