"""The soak, in short."""

from game.loading.project import bundled


def test_bots_play_on_through_rooms_deaths_reloads_and_rewinds(project, monkeypatch):
    monkeypatch.syspath_prepend(bundled() / "scripts")
    from soak import soak

    counts = soak(project, length=1500, stay=240, size=(640, 360), speed=16).counts
    assert counts["hash mismatches"] == 0
    assert (
        min(
            counts[each]
            for each in ("room changes", "deaths", "hot reloads", "plug-in reloads", "level edits", "rewinds")
        )
        > 0
    )
