"""The states of the action slot: attacks and skills."""

from game.schema.declare import ticks
from game.schema.forms import FormSkill, Slot
from game.schema.player import AttackName
from game.sim.animation.mixer import END
from game.sim.combat import statuses
from game.sim.combat.performance import animate, lengths_of, perform
from game.sim.events import Refusal, SkillCast, Swung
from game.sim.player import stats
from game.sim.player.frame import ARMS, Frame
from game.sim.player.records import Swing
from game.sim.player.states.base import State, cooling
from game.sim.records import NEVER, PLAYER_ID, Origin, Performance

COMBO: tuple[AttackName, ...] = ("attack1", "attack2", "attack3")


class Action(State):
    is_action = True

    def exit(self, f: Frame) -> None:
        f.me.swing = f.me.performance = None
        f.me.mixer.rest(f.content.clips["player"], ARMS)


class Attack(Action):
    def refusal(self, f: Frame) -> Refusal | None:
        return cooling(f, f.me.finished_combo_at, f.content.combat.swings.combo_rest, "player.combat.swings.combo_rest")

    def enter(self, f: Frame) -> None:
        me, weapon = f.me, f.form.weapon
        attack = _chosen(f)
        me.combo = (COMBO.index(attack) + 1) % len(COMBO) if attack in COMBO else 0
        me.parried_at = NEVER
        me.facing = -me.grip.side if me.grip and me.state == "wall_grab" else f.side or me.facing
        me.swing = Swing(f.scene.new_id(), f.progress.form, attack)
        speed = weapon.speed * statuses.factor(me, f.content, "haste")
        f.play(weapon.attacks[attack].clip, ARMS, again=True, speed=speed)
        f.scene.events.append(Swung(me.x, me.middle, attack, f.progress.form))

    def update(self, f: Frame) -> bool:
        swing, tracks = f.me.swing, f.me.mixer.layers[ARMS].tracks
        assert swing
        clip = f.content.clips["player"].clips.get(tracks[-1].clip) if tracks else None
        if clip and not tracks[-1].ended and swing.form in f.content.forms and tracks[-1].speed and not clip.loop:
            return bool(clip.speed)
        if swing.queued:
            f.me.pressed_at["attack"] = f.me.now
        return False

    def exit(self, f: Frame) -> None:
        me = f.me
        me.swung_at = me.now
        if me.swing and me.swing.attack == COMBO[-1]:
            me.finished_combo_at = me.now
        super().exit(f)


def _chosen(f: Frame) -> AttackName:
    me, combat = f.me, f.content.combat
    if f.within(me.parried_at, combat.parry.counter_window):
        return "parry_counter"
    if f.aim > 0:
        return "up_attack"
    if not me.grounded:
        return "down_attack" if f.aim < 0 else "air_attack"
    return COMBO[combo_step(f)]


def combo_step(f: Frame) -> int:
    """Which swing of the combo comes next, from 0."""
    in_time = f.me.now - f.me.swung_at <= ticks(f.content.combat.swings.combo_window)
    return f.me.combo if in_time or f.me.swing else 0


def on_clip_event(swing: Swing, name: str) -> None:
    """Hit frames. A hitbox that opens and closes within one tick still hits on that tick."""
    if name == "open":
        swing.hitbox, swing.fresh = "open", True
    elif name in ("close", END) and swing.hitbox == "open":
        swing.hitbox = "closing" if swing.fresh or name == END else "closed"


def cost_of(f: Frame, slot: Slot) -> int:
    skill: FormSkill = getattr(f.form, slot)
    return int(skill.cost * stats.modifier(f.progress, f.content, f"{f.progress.form}.{slot}").cost + 0.5)


class Skill(Action):
    """The current form's soul skill, or the spirit skill that was asked for."""

    def __init__(self, stat: stats.Stat) -> None:
        self.stat = stat

    def _slot(self, f: Frame) -> Slot:
        return "soul" if self.stat == "soul" else f.spirit_slot

    def refusal(self, f: Frame) -> Refusal | None:
        if statuses.has(f.me, f.content, "silence"):
            return Refusal("silenced")
        slot, have = self._slot(f), f.progress.soul if self.stat == "soul" else int(f.me.spirit)
        if have < (cost := cost_of(f, slot)) and not f.scene.cheats.infinite:
            return Refusal("cost", f"forms.{f.progress.form}.{slot}.cost", have, cost, self.stat)
        return None

    def enter(self, f: Frame) -> None:
        me, slot = f.me, self._slot(f)
        skill = f"{f.progress.form}.{slot}"
        modifier = stats.modifier(f.progress, f.content, skill)
        stats.pay(f, self.stat, cost_of(f, slot))
        power = modifier.damage * statuses.factor(me, f.content, "might")
        origin = Origin(PLAYER_ID, skill, f.scene.new_id(), power=power, reach=modifier.reach)
        me.performance, me.facing = Performance(origin, f"forms.{skill}.pattern"), f.side or me.facing
        f.scene.events.append(SkillCast(me.x, me.middle, skill))
        self.update(f)

    def update(self, f: Frame) -> bool:
        run = f.me.performance
        assert run
        pattern = f.content.patterns.get(run.pattern)
        if pattern is None or not perform(run, pattern, lengths := lengths_of(pattern), f.me, f.scene):
            return False
        animate(run, pattern, lengths, f.me, f.content.clips["player"], ARMS)
        return True
