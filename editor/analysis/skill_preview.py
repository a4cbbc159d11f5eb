"""Has a boss perform one skill or sequence, once or over and over, against a player who cannot be hurt."""

from game.schema.content_keys import split_attack_id
from game.schema.declare import ticks
from game.session.game import Game
from game.sim.commands import FireSkill, LoadLevel, SetCheat, Spawn, Teleport

LOOP_PAUSE = ticks(0.5)
PLAYER_DISTANCE = 6.0  # Tiles: near enough for both to be in the picture.


class SkillPreview:
    """Skills and sequences go by their full ids."""

    def __init__(self) -> None:
        self.looping = ""
        self._cheats = False, True  # God mode and the AI, as they were before the loop.
        self._rested = 0

    def loop(self, game: Game, full_id: str) -> None:
        """Ends the loop if none is named."""
        if not self.looping:
            self._cheats = game.state.cheats.god, game.state.cheats.ai
        god, ai = (True, False) if full_id else self._cheats
        game.send(SetCheat("god", god))
        game.send(SetCheat("ai", ai))
        self.looping = full_id
        if full_id:
            self.perform(game, full_id)

    def after_tick(self, game: Game) -> None:
        if not self.looping or game.is_behind:  # A command would replace the future that is being watched.
            return
        boss = game.state.room.find_boss(split_attack_id(self.looping)[0])
        if not boss:  # The designer has gone elsewhere.
            self.loop(game, "")
            return
        self._rested = 0 if boss.skill or boss.sequence or boss.window else self._rested + 1
        if self._rested > LOOP_PAUSE:
            self.perform(game, self.looping)

    def perform(self, game: Game, full_id: str) -> None:
        """First brings the player and that boss together."""
        kind, _ = split_attack_id(full_id)
        me, boss = game.state.room.player, game.state.room.find_boss(kind)
        if boss and boss.hp > 0:
            if abs(boss.x - me.x) > 1.5 * PLAYER_DISTANCE:
                game.send(Teleport(boss.x + (PLAYER_DISTANCE if me.x > boss.x else -PLAYER_DISTANCE), me.y))
        elif kind in game.next_content.levels:
            game.send(LoadLevel(kind))
        else:
            game.send(Spawn(kind, me.x + PLAYER_DISTANCE * me.facing, me.y))
        game.send(FireSkill(full_id))
        self._rested = 0
