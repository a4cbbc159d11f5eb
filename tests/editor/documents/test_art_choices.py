import re

from editor.documents.art_choices import art_choices
from game.schema.settings import root_setting


def text_settings(content):
    settings = [root_setting(name, table, content.registry) for name, table in content.tables.items()]
    for setting in settings:
        settings += setting.children()
    return [setting for setting in settings if setting.type.kind == "text"]


def test_every_setting_that_names_art_offers_its_shipped_value(open_workspace):
    workspace = open_workspace()
    checked = 0
    for setting in text_settings(workspace.content):
        choices = art_choices(workspace, setting.key)
        if (
            re.search(r"\b(bone|sprite|poses|sheet|image)\b|is drawn on|content/sounds", setting.help)
            and "when" not in setting.key
        ):
            assert choices is not None, setting.key
        if choices is not None and setting.value is not None:
            assert setting.value in choices, setting.key
            checked += 1
    assert checked > 100


def test_a_bone_may_only_have_an_earlier_bone_as_its_parent(open_workspace):
    assert list(art_choices(open_workspace(), "rigs.player.bones.far_shin.parent")) == ["hips", "far_thigh"]


def test_a_pose_offers_the_rigs_bones_as_its_keys(open_workspace):
    workspace = open_workspace()
    bones = list(workspace.content.tables["rigs.player"].bones)
    assert list(art_choices(workspace, "rigs.player.poses.stand.turn")) == bones


def test_a_missing_or_broken_sheet_offers_no_sprites(open_workspace, project):
    (project / "content/art/icons.json").write_text("{")
    (project / "content/art/player.json").unlink()
    workspace = open_workspace()
    assert list(art_choices(workspace, "forms.sky.icon")) == []
    assert list(art_choices(workspace, "rigs.player.bones.thigh.sprite")) == []
