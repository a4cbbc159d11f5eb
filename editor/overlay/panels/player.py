"""The Player panel: the player's live state, with buttons that change it."""

from dataclasses import dataclass

from imgui_bundle import ImVec2, imgui

from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, flow_layout
from game.session.game import Game
from game.sim import stats
from game.sim.commands import DealDamage, EquipCharm, ForcePlayerState, GiveItem, GiveStat, SetAbility
from game.sim.context import PlayerContext
from game.sim.player.combat import is_invincible


@dataclass
class PlayerPanel(Panel):
    title = "Player"
    side = "right"

    game: Game
    ui: Widgets

    def draw(self) -> None:
        ctx = self.game.context().player_context()
        player = ctx.actor
        progress = ctx.tick.progress
        tuning = ctx.content.stats
        bars: dict[stats.Stat, tuple[float, int]] = {
            "hp": (player.hp, stats.max_hp(progress, ctx.content)),
            "soul": (progress.soul, tuning.soul.max),
            "spirit": (player.spirit, tuning.spirit.max),
            "springs": (progress.springs, stats.max_springs(progress, ctx.content)),
        }
        imgui.text(f"{player.state} + {player.action}" if player.action else player.state)
        for name, (value, maximum) in bars.items():
            imgui.progress_bar(value / (maximum or 1), ImVec2(-1, 0), f"{name} {int(value)} / {maximum}")
        imgui.text(_status_text(ctx))
        if self.ui.button("Hurt"):
            self.game.send(DealDamage(1))
        imgui.same_line()
        if self.ui.button("Refill"):
            for name, (_, maximum) in bars.items():
                self.game.send(GiveStat(name, maximum))
        imgui.separator_text("Abilities")
        for ability in ctx.content.abilities:
            if imgui.checkbox(ability, ctx.tick.has_ability(ability))[0]:
                self.game.send(SetAbility(ability, not ctx.tick.has_ability(ability)))
            self.ui.record(f"ability {ability}")
        imgui.separator_text("Items")
        self._draw_items(ctx)
        imgui.separator_text("Force a state")
        for state in flow_layout(self.game.content.registry.player_states):
            if self.ui.button(f"{state}##force"):
                self.game.send(ForcePlayerState(state))

    def _draw_items(self, ctx: PlayerContext) -> None:
        """Gives any item. A charm that the player has can be put on here, wherever they are."""
        progress, items = ctx.tick.progress, ctx.content.items
        imgui.set_next_item_width(-1)
        if item := self.ui.combo("##item", "Give an item", items):
            self.game.send(GiveItem(item))
        for name in (name for name in dict.fromkeys(progress.items) if name in items and items[name].slots):
            if imgui.checkbox(f"{name}##charm", name in progress.charms)[0]:
                self.game.send(EquipCharm(name, name not in progress.charms))
            self.ui.record(f"charm {name}")


def _status_text(ctx: PlayerContext) -> str:
    player = ctx.actor
    progress = ctx.tick.progress
    invincible_ticks = player.invincible_until - player.now
    lines = {
        "form": progress.form,
        "position": f"{player.x:.2f}, {player.y:.2f}",
        "velocity": f"{player.vx:.2f}, {player.vy:.2f}",
        "ground": "yes" if player.grounded else "no",
        "facing": "right" if player.facing > 0 else "left",
        "invincible": f"{invincible_ticks} ticks" if invincible_ticks > 0 else "yes" if is_invincible(ctx) else "no",
        "dash charges": stats.air_charges(ctx.tick),
        "move": move.move.id if (move := ctx.tick.running_move) else "none",
        "kill points": f"{progress.kill_points} / {ctx.content.stats.springs.kill_points}",
        "geo": progress.geo,
    }
    return "\n".join(f"{name}: {value}" for name, value in lines.items())


PANEL = PlayerPanel
