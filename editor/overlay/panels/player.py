"""The Player panel: the player's live state, with buttons that change it."""

from dataclasses import dataclass

from imgui_bundle import ImVec2, imgui

from editor.analysis.refusals import format_ticks
from editor.documents.messages import message, translated, verbatim
from editor.overlay.panel import Panel
from editor.overlay.widgets import Widgets, flow_layout
from game.language import N_, _
from game.session.game import Game
from game.sim import stats
from game.sim.commands import DealDamage, EquipCharm, ForcePlayerState, GiveItem, GiveStat, SetAbility
from game.sim.context import PlayerContext
from game.sim.player.combat import is_invincible
from game.view.wording import resource_name


@dataclass
class PlayerPanel(Panel):
    title = N_("Player")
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
        bars = {name: bar for name, bar in bars.items() if bar[1]}
        lacking = ctx.content.lacking_states
        imgui.text(f"{player.state} + {player.action}" if player.action else player.state)
        names = {"hp": _("hp"), "soul": _("soul"), "spirit": _("spirit"), "springs": _("springs")}
        for name, (value, maximum) in bars.items():
            imgui.progress_bar(value / (maximum or 1), ImVec2(-1, 0), f"{names[name]} {int(value)} / {maximum}")
        imgui.text_wrapped(_status_text(ctx))
        if self.ui.button(N_("Hurt")):
            self.game.send(DealDamage(1))
        imgui.same_line()
        if self.ui.button(N_("Refill")):
            for name, (_value, maximum) in bars.items():
                self.game.send(GiveStat(name, maximum))
        imgui.separator_text(_("Abilities"))
        for ability in (name for name in ctx.content.abilities if name not in lacking):
            if self.ui.checkbox(verbatim(ability), ctx.tick.has_ability(ability), f"ability {ability}"):
                self.game.send(SetAbility(ability, not ctx.tick.has_ability(ability)))
        imgui.separator_text(_("Items"))
        self._draw_items(ctx)
        imgui.separator_text(_("Force a state"))
        states = (name for name in ctx.content.registry.player_states if name not in lacking)
        for state in flow_layout(states, are_names=True):
            if self.ui.button(verbatim(state), "force"):
                self.game.send(ForcePlayerState(state))

    def _draw_items(self, ctx: PlayerContext) -> None:
        """Gives any item. A charm that the player has can be put on here, wherever they are."""
        progress, items = ctx.tick.progress, ctx.content.items
        imgui.set_next_item_width(-1)
        if item := self.ui.combo("##item", _("Give an item"), items):
            self.game.send(GiveItem(item))
        for name in (name for name in dict.fromkeys(progress.items) if name in items and items[name].slots):
            if self.ui.checkbox(verbatim(name), name in progress.charms, f"charm {name}"):
                self.game.send(EquipCharm(name, name not in progress.charms))


def _status_text(ctx: PlayerContext) -> str:
    player = ctx.actor
    progress = ctx.tick.progress
    invincible_ticks = player.invincible_until - player.now
    invincible = _("yes") if is_invincible(ctx) else _("no")
    lines = {
        _("form"): progress.form,
        _("position"): f"{player.x:.2f}, {player.y:.2f}",
        _("velocity"): f"{player.vx:.2f}, {player.vy:.2f}",
        _("ground"): _("yes") if player.grounded else _("no"),
        _("facing"): _("right") if player.facing > 0 else _("left"),
        _("invincible"): format_ticks(invincible_ticks) if invincible_ticks > 0 else invincible,
        _("dash charges"): stats.air_charges(ctx.tick),
        _("move"): move.move.id if (move := ctx.tick.running_move) else _("none"),
        _("kill points"): f"{progress.kill_points} / {ctx.content.stats.springs.kill_points}",
        resource_name("geo", ctx.content.hud): progress.geo,
    }
    if len(ctx.content.forms) == 1:
        del lines[_("form")]
    if "dash" in ctx.content.lacking_states:
        del lines[_("dash charges")]
    if "spring" in ctx.content.lacking_states:
        del lines[_("kill points")]
    return "\n".join(
        translated(message(N_("{subject}: {detail}"), subject=name, detail=value)) for name, value in lines.items()
    )


PANEL = PlayerPanel
