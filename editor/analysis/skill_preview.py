"""Makes a boss perform one skill or sequence, once or in a loop, against a player who cannot be hurt."""

from game.schema.content_keys import split_attack_id
from game.schema.declare import ticks
from game.session.game import Game
from game.sim.commands import FireSkill, LoadLevel, SetCheat, Spawn, Teleport

LOOP_PAUSE = ticks(0.5)
PLAYER_DISTANCE = 6.0  # Tiles: near enough for both to be on screen.


class SkillPreview:
    """Performs skills and sequences, which are named by their attack ids."""

    def __init__(self) -> None:
        self.looping = ""
        self._saved_cheats = False, True  # God mode and the AI, as they were before the loop.
        self._idle_ticks = 0

    def loop(self, game: Game, skill_id: str) -> None:
        """Starts looping a skill or sequence. An empty id ends the loop."""
        if not self.looping:
            self._saved_cheats = game.state.cheats.god, game.state.cheats.ai
        god, ai = (True, False) if skill_id else self._saved_cheats
        game.send(SetCheat("god", god))
        game.send(SetCheat("ai", ai))
        self.looping = skill_id
        if skill_id:
            self.perform(game, skill_id)

    def after_tick(self, game: Game) -> None:
        if not self.looping or game.is_behind:  # A command would replace the future that is being watched.
            return
        boss = game.state.room.find_boss(split_attack_id(self.looping)[0])
        if not boss:  # The designer has gone elsewhere.
            self.loop(game, "")
            return
        self._idle_ticks = 0 if boss.skill or boss.sequence or boss.window else self._idle_ticks + 1
        if self._idle_ticks > LOOP_PAUSE:
            self.perform(game, self.looping)

    def perform(self, game: Game, skill_id: str) -> None:
        """Brings the player and the boss together, and fires a skill or sequence once."""
        kind, _ = split_attack_id(skill_id)
        player = game.state.room.player
        boss = game.state.room.find_boss(kind)
        if boss and boss.hp > 0:
            if abs(boss.x - player.x) > 1.5 * PLAYER_DISTANCE:
                game.send(Teleport(boss.x + (PLAYER_DISTANCE if player.x > boss.x else -PLAYER_DISTANCE), player.y))
        elif arenas := game.next_content.arenas.get(kind):
            game.send(LoadLevel(arenas[0]))
        else:
            game.send(Spawn(kind, player.x + PLAYER_DISTANCE * player.facing, player.y))
        game.send(FireSkill(skill_id))
        self._idle_ticks = 0
