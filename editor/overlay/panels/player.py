"""The player's live state, with buttons that force it."""

from typing import get_args

from imgui_bundle import ImVec2, imgui

from editor.overlay.bench import Panel
from editor.overlay.layout import flow
from game.schema.player import Ability
from game.sim.commands import Force, Give, Hurt, SetAbility
from game.sim.player import machine, stats
from game.sim.player.fighting import is_invincible
from game.sim.player.frame import Frame
from game.sim.player.states.actions import combo_step


class PlayerInspector(Panel):
    title, side = "Player", "right"

    def draw(self) -> None:
        bench, f = self.bench, self.bench.game.cast().frame
        me, progress, tuning = f.me, f.progress, f.content.stats
        bars: dict[stats.Stat, tuple[float, int]] = {
            "hp": (me.hp, stats.max_hp(progress, f.content)),
            "soul": (progress.soul, tuning.soul.max),
            "spirit": (me.spirit, tuning.spirit.max),
            "springs": (progress.springs, stats.max_springs(progress, f.content)),
        }
        imgui.text(f"{me.state} + {me.action}" if me.action else me.state)
        for name, (value, most) in bars.items():
            imgui.progress_bar(value / (most or 1), ImVec2(-1, 0), f"{name} {int(value)} / {most}")
        imgui.text(_facts(f))
        if bench.button("Hurt"):
            bench.game.send(Hurt(1))
        imgui.same_line()
        if bench.button("Refill"):
            for name, (_, most) in bars.items():
                bench.game.send(Give(name, most))
        imgui.separator_text("Abilities")
        for ability in get_args(Ability):
            if imgui.checkbox(ability, f.can(ability))[0]:
                bench.game.send(SetAbility(ability, not f.can(ability)))
            bench.mark(f"ability {ability}")
        imgui.separator_text("Force a state")
        for state in flow(machine.STATES):
            if bench.button(f"{state}##force"):
                bench.game.send(Force(state))


def _facts(f: Frame) -> str:
    me, progress = f.me, f.progress
    left = me.invincible_until - me.now
    lines = {
        "form": progress.form,
        "position": f"{me.x:.2f}, {me.y:.2f}",
        "velocity": f"{me.vx:.2f}, {me.vy:.2f}",
        "ground": "yes" if me.grounded else "no",
        "facing": "right" if me.facing > 0 else "left",
        "invincible": f"{left} ticks" if left > 0 else "yes" if is_invincible(f) else "no",
        "dash charges": stats.charges(f),
        "next swing": combo_step(f) + 1,
        "kill points": f"{progress.kill_points} / {f.content.stats.springs.kill_points}",
        "geo": progress.geo,
    }
    return "\n".join(f"{name}: {value}" for name, value in lines.items())


PANEL = PlayerInspector
