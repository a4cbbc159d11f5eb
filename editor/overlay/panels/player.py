"""The Player panel: the player's live state, with buttons that change it."""

from dataclasses import dataclass
from typing import get_args

from imgui_bundle import ImVec2, imgui

from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, flow_layout
from game.schema.player import Ability
from game.session.game import Game
from game.sim.commands import Force, Give, Hurt, SetAbility
from game.sim.player import machine, stats
from game.sim.player.fighting import is_invincible
from game.sim.player.frame import Frame
from game.sim.player.states.actions import combo_step


@dataclass
class PlayerPanel(Panel):
    title = "Player"
    side = "right"

    game: Game
    ui: Widgets

    def draw(self) -> None:
        frame = self.game.cast().frame
        player = frame.me
        progress = frame.progress
        tuning = frame.content.stats
        bars: dict[stats.Stat, tuple[float, int]] = {
            "hp": (player.hp, stats.max_hp(progress, frame.content)),
            "soul": (progress.soul, tuning.soul.max),
            "spirit": (player.spirit, tuning.spirit.max),
            "springs": (progress.springs, stats.max_springs(progress, frame.content)),
        }
        imgui.text(f"{player.state} + {player.action}" if player.action else player.state)
        for name, (value, maximum) in bars.items():
            imgui.progress_bar(value / (maximum or 1), ImVec2(-1, 0), f"{name} {int(value)} / {maximum}")
        imgui.text(_status_text(frame))
        if self.ui.button("Hurt"):
            self.game.send(Hurt(1))
        imgui.same_line()
        if self.ui.button("Refill"):
            for name, (_, maximum) in bars.items():
                self.game.send(Give(name, maximum))
        imgui.separator_text("Abilities")
        for ability in get_args(Ability):
            if imgui.checkbox(ability, frame.can(ability))[0]:
                self.game.send(SetAbility(ability, not frame.can(ability)))
            self.ui.record(f"ability {ability}")
        imgui.separator_text("Force a state")
        for state in flow_layout(machine.STATES):
            if self.ui.button(f"{state}##force"):
                self.game.send(Force(state))


def _status_text(frame: Frame) -> str:
    player = frame.me
    progress = frame.progress
    invincible_ticks = player.invincible_until - player.now
    lines = {
        "form": progress.form,
        "position": f"{player.x:.2f}, {player.y:.2f}",
        "velocity": f"{player.vx:.2f}, {player.vy:.2f}",
        "ground": "yes" if player.grounded else "no",
        "facing": "right" if player.facing > 0 else "left",
        "invincible": f"{invincible_ticks} ticks" if invincible_ticks > 0 else "yes" if is_invincible(frame) else "no",
        "dash charges": stats.charges(frame),
        "next swing": combo_step(frame) + 1,
        "kill points": f"{progress.kill_points} / {frame.content.stats.springs.kill_points}",
        "geo": progress.geo,
    }
    return "\n".join(f"{name}: {value}" for name, value in lines.items())


PANEL = PlayerPanel
