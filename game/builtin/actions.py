"""The built-in actions, which arena events run."""

from game.api import Action


class DestroyPlatform(Action):
    name = "destroy_platform"
    target_class = "platform"
    switches = False


class SpawnPlatform(Action):
    name = "spawn_platform"
    target_class = "platform"
    switches = True


class ActivateHazard(Action):
    name = "activate_hazard"
    target_class = "trap"
    switches = True
    hurts = True


class DeactivateHazard(Action):
    name = "deactivate_hazard"
    target_class = "trap"
    switches = False


class SpawnHazardArea(Action):
    name = "spawn_hazard_area"
    target_class = "marker"
    hurts = True


class ShakeArena(Action):
    name = "shake_arena"
    shakes_camera = True


class ToggleLighting(Action):
    name = "toggle_lighting"
    toggles_darkness = True


class TriggerCutscene(Action):
    name = "trigger_cutscene"
    is_cutscene = True
