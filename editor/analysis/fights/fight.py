"""One fight of a bot against a boss, in its arena."""

from dataclasses import dataclass, field
from typing import Literal

from editor.analysis.bots.bot import Bot, profile_of
from editor.analysis.fights.scores import AttackScore, BossDamage, Scorecard
from editor.documents.messages import message
from game.language import N_
from game.loading.problems import BadInput, suggest
from game.schema.content import BossDef, Content
from game.schema.declare import TICK_RATE
from game.session.game import Game
from game.sim.commands import EquipCharm, GiveItem, SetAbility

TIME_LIMIT = 600  # Seconds, after which a fight is a time-out.
ENDING_WORDS = (N_("win"), N_("loss"), N_("timeout"))  # For extraction. An ending is translated where it is shown.
FightEnding = Literal["win", "loss", "timeout"]
TileCoord = tuple[int, int]


@dataclass(frozen=True)
class FightSetup:
    """Everything that decides a fight, besides the content. The seed is both the game's and the bot's."""

    boss: str
    bot: str
    seed: int
    limit: int = TIME_LIMIT
    form: str = ""  # The only one that the bot uses.
    without: tuple[str, ...] = ()  # Moves that it never chooses.
    item: str = ""  # It has this, and wears it if it is a charm.


@dataclass(frozen=True)
class FightResult:
    seed: int
    ending: FightEnding
    ticks: int
    boss_hp: int
    killer: str
    scores: dict[str, AttackScore]
    end_tile: TileCoord  # Where the player was when the fight ended.
    moves: dict[str, AttackScore] = field(default_factory=dict)
    boss_damage: BossDamage = field(default_factory=BossDamage)

    @property
    def damage(self) -> int:
        return sum(score.damage for score in self.scores.values())

    @property
    def badness(self) -> tuple[int, int, int]:
        """A sort key that is greater for a worse fight: the boss's HP left, and then the damage taken."""
        return self.boss_hp, self.damage, -self.seed


def tile_of(x: float, y: float) -> TileCoord:
    """The tile that the feet at (x, y) are in. A fall out of the level counts at the level's lower edge."""
    return int(x // 1), max(0, int((y + 0.5) // 1))


def require_boss(content: Content, boss: str) -> BossDef:
    """A boss's definition. Raises `BadInput` unless both the boss and its arena exist."""
    if boss not in content.bosses:
        raise BadInput(f"There is no boss {boss!r}. {suggest(boss, content.bosses)}")
    if boss not in content.arenas:
        raise BadInput(
            message(
                N_("{boss!r} has no arena. Make a level of that name, or give a level an object of the class boss."),
                boss=boss,
            )
        )
    return content.bosses[boss]


def run_fight(content: Content, setup: FightSetup) -> tuple[FightResult, Game]:
    """Plays one fight. Returns its result and the game, whose log holds the whole fight."""
    abilities = require_boss(content, setup.boss).player_abilities
    game = Game.new(content, content.arenas[setup.boss][0], setup.seed)
    scorecard = Scorecard()
    bot = Bot(profile_of(content, setup.bot), setup.seed, setup.form, setup.without)
    player = game.state.room.player
    room, progress = game.state.room, game.state.progress
    game.commands += [SetAbility(ability, True) for ability in abilities]
    game.commands += [GiveItem(setup.item), EquipCharm(setup.item, True)] if setup.item else []
    while player.hp > 0 and setup.boss not in progress.bosses and game.state.tick < setup.limit * TICK_RATE:
        scorecard.record(game.step(bot.intent(game)))
    boss_hp = sum(boss.hp for boss in room.bosses)
    ending: FightEnding = "loss" if player.hp <= 0 else "win" if setup.boss in progress.bosses else "timeout"
    killer = scorecard.last_hit if ending == "loss" else ""
    if killer:
        scorecard.score_of(killer).kills += 1
    end_tile = tile_of(player.x, player.y)
    return FightResult(
        setup.seed,
        ending,
        game.state.tick,
        boss_hp,
        killer,
        scorecard.scores,
        end_tile,
        scorecard.moves,
        scorecard.boss_damage,
    ), game
