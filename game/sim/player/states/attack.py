"""The weapon attack: which swing a press gives, and the combo."""

from game.schema.declare import ticks
from game.schema.player import AttackName
from game.sim.combat import statuses
from game.sim.context import PlayerContext
from game.sim.definitions import PlayerState
from game.sim.events import Refusal, Swung
from game.sim.player.machine import cooldown_refusal
from game.sim.state.base import NEVER
from game.sim.state.player import ARMS_LAYER, Swing

COMBO: tuple[AttackName, ...] = ("attack1", "attack2", "attack3")


class Attack(PlayerState):
    name = "attack"
    buttons = ("attack",)
    runs_over_movement = True

    def absorbs_press(self, ctx: PlayerContext) -> bool:
        """A press during a swing queues the next."""
        player = ctx.actor
        if player.action == self.name and player.swing:
            player.swing.queued = True
            return True
        return False

    def refusal(self, ctx: PlayerContext) -> Refusal | None:
        rest = ctx.content.combat.swings.combo_rest
        return cooldown_refusal(ctx, rest, ctx.actor.finished_combo_at, "player.combat.swings.combo_rest")

    def enter(self, ctx: PlayerContext) -> None:
        player, tick, weapon = ctx.actor, ctx.tick, ctx.tick.form.weapon
        attack = _choose_attack(ctx)
        player.combo = (COMBO.index(attack) + 1) % len(COMBO) if attack in COMBO else 0
        player.parried_at = NEVER
        grip = player.wall_grip
        player.facing = -grip.side if grip and player.state == "wall_grab" else tick.side or player.facing
        player.swing = Swing(tick.new_id(), tick.progress.form, attack)
        speed = weapon.speed * statuses.factor(player, ctx.content, "haste")
        ctx.play(weapon.attacks[attack].clip, ARMS_LAYER, again=True, speed=speed)
        tick.events.append(Swung(player.x, player.middle, attack, tick.progress.form))

    def update(self, ctx: PlayerContext) -> bool:
        """The swing lasts as long as its clip."""
        player, swing = ctx.actor, ctx.actor.swing
        assert swing
        tracks = player.mixer.layers[ARMS_LAYER].tracks
        clip = ctx.clips.clips.get(tracks[-1].clip) if tracks else None
        if clip and not tracks[-1].ended and swing.form in ctx.content.forms and tracks[-1].speed and not clip.loop:
            return bool(clip.speed)
        if swing.queued:
            player.pressed_at["attack"] = player.now
        return False

    def exit(self, ctx: PlayerContext) -> None:
        player = ctx.actor
        player.swung_at = player.now
        if player.swing and player.swing.attack == COMBO[-1]:
            player.finished_combo_at = player.now
        player.swing = None
        player.mixer.rest(ctx.clips, ARMS_LAYER)


def _choose_attack(ctx: PlayerContext) -> AttackName:
    player, aim = ctx.actor, ctx.tick.aim
    if player.within(ctx.content.combat.parry.counter_window, player.parried_at):
        return "parry_counter"
    if aim > 0:
        return "up_attack"
    if not player.grounded:
        return "down_attack" if aim < 0 else "air_attack"
    return COMBO[combo_step(ctx)]


def combo_step(ctx: PlayerContext) -> int:
    """Which swing of the combo comes next, from 0."""
    player = ctx.actor
    in_time = player.now - player.swung_at <= ticks(ctx.content.combat.swings.combo_window)
    return player.combo if in_time or player.swing else 0
