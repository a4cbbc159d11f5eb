"""Sheets of frames as Aseprite and other programs save them."""

import sys

import pytest
from PIL import Image

from game.loading.aseprite import Tag
from game.loading.problems import BadInput
from game.loading.sheets import cut_sheet, read_sheet_files, sheet_files
from game.schema.clips import Clip
from game.schema.rigs import ClipMotion, StageFrames
from game.schema.sheets import Grid, Pivot, SheetSettings
from game.view.frames import film_strip
from tests.sheets import COLOURS, TAGS, write_export


def read(path, **settings):
    files = read_sheet_files(path.parent, path.name)
    return cut_sheet(files, SheetSettings(**settings)), files.image


def around_pivot(sheet, image, name):
    """A sprite on a canvas whose middle is its pivot."""
    left, top, width, height, x, y = sheet.sprites[name]
    canvas = Image.new("RGBA", (64, 64))
    canvas.paste(image.crop((left, top, left + width, top + height)), (int(32 - x), int(32 - y)))
    return canvas


@pytest.mark.parametrize("options", [{"as_hash": True}, {"trim": 2}])
def test_every_form_of_an_export_gives_the_same_pictures(tmp_path, options):
    plain, other = read(write_export(tmp_path / "a")), read(write_export(tmp_path / "b", **options))
    assert other[0].durations == [100, 300, 100, 100, 100, 100]
    for name in (*"012345", "feet"):
        assert around_pivot(*plain, name) == around_pivot(*other, name)


@pytest.mark.parametrize(
    ("options", "settings", "pivot"),
    [
        ({}, {"pivot": Pivot(x=1, y=1)}, (6, 16)),
        ({"slices": []}, {"pivot": Pivot(x=1, y=2)}, (1, 2)),
        ({"slices": []}, {}, (8, 16)),
    ],
)
def test_a_pivot_is_a_slices_or_the_settings_or_the_bottom_middle(tmp_path, options, settings, pivot):
    assert read(write_export(tmp_path, **options), **settings)[0].sprites["3"][4:] == pivot


@pytest.mark.parametrize(
    ("direction", "repeat", "numbers"),
    [
        ("forward", 0, "234"),
        ("reverse", 0, "432"),
        ("pingpong", 0, "2343"),
        ("pingpong_reverse", 0, "4323"),
        ("reverse", 2, "432432"),
        ("pingpong", 1, "234"),
        ("pingpong_reverse", 3, "4323432"),
    ],
)
def test_a_tag_plays_in_its_direction(direction, repeat, numbers):
    assert Tag("", 2, 4, direction, repeat).frame_numbers() == [*map(int, numbers)]


def test_a_grid_cuts_a_plain_image_row_by_row(tmp_path):
    Image.new("RGBA", (35, 23)).save(tmp_path / "plain.png")
    sheet, _ = read(tmp_path / "plain.png", grid=Grid(width=10, height=10, margin=1, spacing=1))
    assert [place[:2] for place in sheet.sprites.values()] == [(1, 1), (12, 1), (23, 1), (1, 12), (12, 12), (23, 12)]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"frame": {"x": 90, "y": 0, "w": 16, "h": 16}, "slices": []}, "The frame 0 lies outside imp.png"),
        ({"tags": [TAGS[0] | {"to": 9}]}, "The tag 'Idle' runs from frame 0 to 9"),
        ({"tags": [TAGS[0] | {"direction": "up"}]}, "frameTags[0].direction"),
        ({"rotated": True}, "without rotation"),
        ({"colours": [COLOURS[0]] * 300}, "over the limit of 4,096 pixels"),
    ],
)
def test_a_faulty_export_is_named(tmp_path, options, words):
    with pytest.raises(BadInput) as bad:
        read(write_export(tmp_path, **options))
    assert words in bad.value.problems[0].message and bad.value.problems[0].file.startswith("imp.")


def test_aseprites_own_file_is_read_or_says_what_to_export(tmp_path):
    (path := tmp_path / "imp.aseprite").write_bytes(b"cut off")
    with pytest.raises(BadInput, match="Export Sprite Sheet" if sys.version_info < (3, 12) else "not a whole"):
        read(path)
    if sys.version_info >= (3, 12):
        import aseprite

        sprite = aseprite.Sprite(4, 4)
        sprite.add_frame(250)
        sprite.add_tag("Walk", 0, 1, direction=aseprite.LoopDirection.REVERSE)
        sprite.add_slice("pivot", [aseprite.SliceKey(0, 0, 0, 2, 2, pivot=(1, 2))])
        sprite.save(path)
        sheet, _ = read(path)
        assert (sheet.durations, sheet.tags["Walk"].frame_numbers(), sheet.pivots[1]) == ([100, 250], [1, 0], (1, 2))


@pytest.mark.parametrize(
    ("tag", "stages", "events", "shown"),
    [
        ("Idle", None, {}, "00111111"),
        ("Big Swing", StageFrames(windup=1, active=1, recovery=3), {}, "22223455"),
        ("Big Swing", StageFrames(active=2, recovery=3), {"open": 2, "close": 7}, "23444445"),
    ],
)
def test_frames_stretch_over_their_times_and_stages(tmp_path, tag, stages, events, shown):
    sheet, _ = read(write_export(tmp_path))
    strip = film_strip(ClipMotion(tag=tag, stages=stages), sheet, Clip(frames=8, fade=0, events=events), bool(events))
    assert "".join(str(strip.frames[strip.index_at(frame / 8)]) for frame in range(8)) == shown


def test_aseprites_own_file_beside_an_index_does_not_hide_it(project):
    (project / "content/art/player.aseprite").write_bytes(b"")
    assert sheet_files(project, {})["player"] == "content/art/player.json"
