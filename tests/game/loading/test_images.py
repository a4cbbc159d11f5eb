"""The one reader of images."""

import pytest
from PIL import EpsImagePlugin, Image

from game.loading.images import FORMATS, read_rgba, read_size
from game.loading.problems import BadInput


@pytest.mark.parametrize("kind", FORMATS)
def test_each_listed_format_is_read_whatever_its_name_and_refused_when_cut_short(tmp_path, kind):
    path = tmp_path / "image.png"
    Image.new("RGB", (300, 200), (90, 90, 90)).save(path, kind, lossless=True)
    assert read_size(path) == (300, 200) and read_rgba(path).getpixel((0, 0)) == (90, 90, 90, 255)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(BadInput, match="not a whole image"):
        read_size(path)


def test_16_bit_grey_is_scaled_and_keeps_its_transparent_value(tmp_path):
    image = Image.new("I;16", (2, 1), 90 * 257)
    image.putpixel((1, 0), 200 * 257)
    image.save(tmp_path / "deep.png", transparency=200 * 257)
    assert list(read_rgba(tmp_path / "deep.png").getdata()) == [(90, 90, 90, 255), (200, 200, 200, 0)]


@pytest.mark.parametrize("read", [read_rgba, read_size])
def test_an_eps_file_named_png_is_refused_without_ghostscript(tmp_path, monkeypatch, read):
    monkeypatch.setattr(EpsImagePlugin, "Ghostscript", lambda *args: pytest.fail("Ghostscript was started"))
    Image.new("RGB", (4, 4)).save(tmp_path / "image.png", "EPS")
    with pytest.raises(BadInput, match="one of PNG, JPEG"):
        read(tmp_path / "image.png")
