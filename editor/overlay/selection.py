"""What the designer has selected, which several panels and gizmos follow."""

from dataclasses import dataclass
from typing import Literal

from editor.documents.messages import message
from game.language import N_
from game.session.game import Game
from game.sim.state.actor import Actor
from game.sim.state.boss import Boss
from game.sim.state.enemy import Enemy

BossFolder = Literal["skills", "sequences"]


@dataclass
class Selection:
    game: Game

    def __post_init__(self) -> None:
        self.actor_id: int | None = None  # The actor that was last clicked in the game view, or picked in a panel.
        self.objects: tuple[str, list[str]] = "", []  # A map's key, and the ids of the objects selected in it.
        self.boss_files: dict[BossFolder, str] = {"skills": "", "sequences": ""}  # The selected key in each folder.

    def actors(self) -> list[Actor]:
        """Every actor that can be selected."""
        room = self.game.state.room
        return [room.player, *room.foes]

    def actor(self) -> Actor:
        """The selected actor, or the player if none in this room is selected."""
        return self.game.state.room.find_actor(self.actor_id or 0) or self.game.state.room.player

    def boss(self) -> Boss | None:
        """The selected boss, or else the one nearest the player."""
        actor = self.actor()
        return actor if isinstance(actor, Boss) else self.game.state.room.nearest_boss()

    def label_of(self, actor: Actor) -> str:
        """An actor's name in the editor. An enemy's has its id, to tell it from others of its kind."""
        if isinstance(actor, Enemy):
            return f"{self.game.content.enemies[actor.kind].name} {actor.id}"
        return self.game.content.bosses[actor.kind].name if isinstance(actor, Boss) else message(N_("Player"))
