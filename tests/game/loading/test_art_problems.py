"""What `check` says of missing and broken art."""

import pytest
from PIL import Image

from game.loading.art import read_image
from game.loading.sheets import DEFAULT_SETTINGS, cut_sheet, read_sheet_files, sheet_files


def _replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return text[: text.index(old)].count("\n") + 1


def test_broken_files_are_named(trisoul, project):
    art, sounds = project / "content/art", project / "content/sounds"
    (art / "player.png").write_bytes((art / "player.png").read_bytes()[:900])
    (art / "hud.png").unlink()
    (art / "wisp.json").write_text('{"version": 1')
    Image.new("RGBA", (4, 4)).save(art / "flyer.png")
    Image.new("1", (5000, 1)).save(art / "backdrops/peaks.png")
    (sounds / "hit.wav").write_bytes((sounds / "hit.wav").read_bytes()[:500])
    said = "".join(vars(trisoul("check"))[stream] for stream in ("out", "err")).splitlines()
    for file, words in {
        "art/player.png": "not a whole image",
        "art/hud.png": "missing",
        "art/wisp.json": "not a sheet's index",
        "art/flyer.json": "lies outside",
        "art/backdrops/peaks.png": "4,096 pixels",
        "sounds/hit.wav": "not a whole WAV",
    }.items():
        assert any(line.startswith(f"content/{file}") and words in line for line in said), file


def test_wrong_names_are_located(trisoul, project):
    mistakes = [
        ("rigs/duellist.toml", 'sprite = "cape"', 'sprite = "capes"', "Did you mean cape?"),
        ("rigs/sentry.toml", 'parent = "hand"', 'parent = "hands"', "Did you mean hand?"),
        ("rigs/flyer.toml", '"dropped"]', '"droped"]', "Did you mean dropped?"),
        ("rigs/crawler.toml", "[clips]\nidle", "[clips]\nidol", "idle has no motion"),
        ("feedback/jump.toml", 'name = "jump"', 'name = "hop"', "hop.wav"),
        ("moods.toml", 'id = "willow"', 'id = "wilow"', "Did you mean willow?"),
    ]
    lines = [_replace(project / "content" / file, old, new) for file, old, new, _ in mistakes]
    said = "".join(vars(trisoul("check"))[stream] for stream in ("out", "err")).splitlines()
    for (file, _, _, words), line in zip(mistakes, lines, strict=True):
        assert any(each.startswith(f"content/{file}:{line}:") and words in each for each in said), (file, said)


def test_a_sprite_that_the_game_itself_draws_has_a_stand_in(trisoul, project):
    def sprites(sheet):
        files = read_sheet_files(project, sheet_files(project, {})[sheet])
        places = cut_sheet(files, DEFAULT_SETTINGS).sprites.items()
        return {name: files.image.crop((x, y, x + width, y + height)) for name, (x, y, width, height, *_) in places}

    before = sprites("things")
    _replace(project / "content/art/things.json", '"door"', '"gate"')
    for file in ("hud.json", "hud.png"):
        (project / "content/art" / file).unlink()
    assert trisoul("check", "--json").json == {"problems": []}
    after = sprites("things")
    assert after["sign"] == before["sign"] and after["gate"] == before["door"]
    assert after["door"].getbbox() and after["door"].height == pytest.approx(before["door"].height, rel=0.3)
    assert sprites("hud")["panel"].getextrema()[3] == (255, 255)


@pytest.mark.parametrize(("mode", "grey"), [("L", 90), ("LA", (90, 255)), ("P", (90, 90, 90)), ("I;16", 90 * 257)])
def test_an_image_may_be_saved_in_any_mode_of_png(tmp_path, mode, grey):
    Image.new(mode, (1, 1), grey).save(tmp_path / "image.png")
    assert read_image(tmp_path, "image.png").getpixel((0, 0)) == (90, 90, 90, 255)
