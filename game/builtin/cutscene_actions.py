"""The built-in actions that tell the story: cutscenes, the steps that they are made of, and dialogue."""

from game.api import Action, ActionContext, Actor, move_actor, play_cutscene, start_dialogue, ticks


class TriggerCutscene(Action):
    """Holds the world still, and shows `text`."""

    name = "trigger_cutscene"
    is_cutscene = True


class PlayCutscene(Action):
    """Plays an entry of content/cutscenes.toml."""

    name = "play_cutscene"
    target_kind = "cutscene"
    is_instant = True

    def start(self, ctx: ActionContext) -> None:
        play_cutscene(ctx.tick, ctx.target)


class StartDialogue(Action):
    """Starts a conversation from content/dialogue."""

    name = "start_dialogue"
    target_kind = "dialogue"
    is_instant = True

    def start(self, ctx: ActionContext) -> None:
        start_dialogue(ctx.tick, ctx.target)


class Say(Action):
    """Shows `text`."""

    name = "say"
    shows_text = True
    needs_duration = True


class Wait(Action):
    """Does nothing. In a cutscene, the next action waits for it."""

    name = "wait"
    needs_duration = True


class MoveCamera(Action):
    """Points the camera `at` a level object."""

    name = "move_camera"
    aims_camera = True
    needs_duration = True


class MoveActor(Action):
    """Walks `player`, or the foe of this kind or from the object with this name, in a straight line to `at`."""

    name = "move_actor"
    target_kind = "actor"
    needs_duration = True

    def update(self, ctx: ActionContext) -> None:
        ticks_left = ticks(ctx.duration) - ctx.elapsed
        if (actor := _named_actor(ctx)) and ticks_left > 0:
            x, y = ctx.position
            if x != actor.x:
                actor.facing = 1 if x > actor.x else -1
            move_actor(ctx.tick, actor, (x - actor.x) / ticks_left, (y - actor.y) / ticks_left)
            walk = "run" if actor is ctx.tick.player else "move"
            ctx.tick.context_of(actor).play(walk if ticks_left > 1 else "idle")


def _named_actor(ctx: ActionContext) -> Actor | None:
    if ctx.target == "player":
        return ctx.tick.player
    ids = [obj.id for obj in ctx.tick.level.all_named(ctx.target)]
    return next((foe for foe in ctx.tick.foes if foe.hp > 0 and (foe.kind == ctx.target or foe.object_id in ids)), None)
