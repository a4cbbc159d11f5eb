"""The built-in actions."""

from game.api import (
    Action,
    ActionContext,
    FeedbackPlayed,
    add_resource,
    apply_status,
    fire_skill,
    give,
    give_item,
    spawn_enemy,
)

# These hold for their duration, and are undone when they end.


class DestroyPlatform(Action):
    """Removes platforms."""

    name = "destroy_platform"
    target_class = "platform"
    switches = False


class SpawnPlatform(Action):
    """Raises hidden platforms."""

    name = "spawn_platform"
    target_class = "platform"
    switches = True


class ActivateHazard(Action):
    """Makes traps hurt, by `intensity`."""

    name = "activate_hazard"
    target_class = "trap"
    switches = True
    hurts = True


class DeactivateHazard(Action):
    """Makes traps harmless."""

    name = "deactivate_hazard"
    target_class = "trap"
    switches = False


class SpawnHazardArea(Action):
    """Makes the area of markers hurt, by `intensity`."""

    name = "spawn_hazard_area"
    target_class = "marker"
    hurts = True


class ShakeArena(Action):
    """Shakes the camera, by `intensity`."""

    name = "shake_arena"
    shakes_camera = True


class ToggleLighting(Action):
    """Darkens the room by `intensity`, or lights it again."""

    name = "toggle_lighting"
    toggles_darkness = True


class ScaleGravity(Action):
    """Multiplies gravity by `intensity`, for actors and shots."""

    name = "scale_gravity"
    scales_gravity = True


# These are done at once, and are not undone.


class InstantAction(Action):
    is_instant = True


class SetFlag(InstantAction):
    """Turns a flag on."""

    name = "set_flag"
    target_kind = "flag"

    def start(self, ctx: ActionContext) -> None:
        ctx.tick.set_flag(ctx.target, True)


class ClearFlag(InstantAction):
    """Turns a flag off."""

    name = "clear_flag"
    target_kind = "flag"

    def start(self, ctx: ActionContext) -> None:
        ctx.tick.set_flag(ctx.target, False)


class Give(InstantAction):
    """Adds `amount` to one of the player's stats. It may be negative."""

    name = "give"
    target_kind = "stat"

    def start(self, ctx: ActionContext) -> None:
        give(ctx.tick, ctx.target, ctx.amount)


class GiveItem(InstantAction):
    """Gives the player an item."""

    name = "give_item"
    target_kind = "item"

    def start(self, ctx: ActionContext) -> None:
        give_item(ctx.tick, ctx.target)


class ApplyStatus(InstantAction):
    """Gives a status to the enemy or boss that runs it, or else to the player."""

    name = "apply_status"
    target_kind = "status"

    def start(self, ctx: ActionContext) -> None:
        apply_status(ctx.tick, ctx.actor, ctx.target, ctx.source)


class SpawnEnemy(InstantAction):
    """Spawns an enemy `at` a level object, or else where the one who runs it is."""

    name = "spawn_enemy"
    target_kind = "enemy"

    def start(self, ctx: ActionContext) -> None:
        spawn_enemy(ctx.tick, ctx.target, *ctx.position, ctx.source)


class FireSkill(InstantAction):
    """Makes a boss start a skill or a sequence, such as duellist.whirl, as soon as it is free."""

    name = "fire_skill"
    target_kind = "boss_skill"

    def start(self, ctx: ActionContext) -> None:
        fire_skill(ctx.tick, ctx.target)


class AddResource(InstantAction):
    """Adds `amount` to a resource of the boss that runs it."""

    name = "add_resource"
    target_kind = "resource"

    def start(self, ctx: ActionContext) -> None:
        add_resource(ctx.tick, ctx.actor, ctx.target, ctx.amount)


class PlayFeedback(InstantAction):
    """Plays a feedback preset `at` a level object, or else on the one who runs it."""

    name = "play_feedback"
    target_kind = "feedback"

    def start(self, ctx: ActionContext) -> None:
        x, y = ctx.position
        ctx.tick.emit(FeedbackPlayed(x, y + ctx.actor.height / 2, ctx.actor.id, ctx.target))
