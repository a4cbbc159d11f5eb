"""The player's part in each phase of a tick. It only coordinates: the work is in the modules beside it."""

from game.schema.content import Content
from game.schema.declare import DT
from game.sim.animation.mixer import Mixer
from game.sim.physics.mover import move
from game.sim.player import machine, presses, stats
from game.sim.player.frame import ARMS, Frame
from game.sim.player.movement import go
from game.sim.player.records import Player, Progress
from game.sim.player.states.actions import on_clip_event
from game.sim.player.states.locomotion import show_gait
from game.sim.records import PLAYER_ID
from game.sim.scene import Scene


def born(x: float, y: float, progress: Progress, content: Content) -> Player:
    hp, spirit, body = stats.max_hp(progress, content), float(content.stats.spirit.max), content.movement.body
    mixer = Mixer.playing("idle", layers=2)
    return Player(
        id=PLAYER_ID,
        x=x,
        y=y,
        safe_x=x,
        safe_y=y,
        width=body.width,
        height=body.height,
        hp=hp,
        spirit=spirit,
        mixer=mixer,
    )


def find_footing(me: Player, scene: Scene) -> None:
    """After being put somewhere: out of any wall, and on the ground if that is underfoot."""
    move(me, scene.space, 0.0, 0.0, scene.content.movement.jump.ground_check)


def age(f: Frame) -> None:
    """Timers, and the limits that the content now sets."""
    me, progress, tuning = f.me, f.progress, f.content.stats
    me.now += 1
    me.width, me.height = f.movement.body.width, f.movement.body.height
    me.spirit = min(me.spirit + tuning.spirit.regain * DT, float(tuning.spirit.max))
    if me.hp > tuning.max_hp or progress.soul > tuning.soul.max or progress.springs > tuning.springs.max:
        for stat in ("hp", "soul", "springs"):
            stats.give(f, stat, 0)
    if swing := me.swing:
        swing.hitbox, swing.fresh = "closed" if swing.hitbox == "closing" else swing.hitbox, False


def decide(f: Frame) -> None:
    machine.update(f)
    if f.me.pressed_at:
        presses.act(f)
    machine.settle(f)


def travel(f: Frame) -> None:
    me = f.me
    grounded = me.grounded
    if me.performance and me.performance.driving:
        me.jump_rising = False
        go(f, me.vy)
    else:
        machine.STATES[me.state].move(f)
    if me.grounded != grounded or me.bumped:
        machine.settle(f)


def animate(f: Frame) -> None:
    me, clips = f.me, f.content.clips["player"]
    show_gait(f)
    arms = me.mixer.layers[ARMS]
    if (
        arms.tracks
        and me.action is None
        and arms.clip
        and (arms.tracks[-1].ended or not machine.STATES[me.state].is_free)
    ):
        me.mixer.rest(clips, ARMS)  # After the flourish of a switch.
    for layer, name in me.mixer.advance(clips):
        if layer == ARMS and me.action == "attack" and me.swing:
            on_clip_event(me.swing, name)
