"""Writing a file that another program has open."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.loading import files
from game.loading.files import write_atomically


@pytest.fixture
def path(tmp_path):
    (tmp_path / "save.json").write_text("old")
    return tmp_path / "save.json"


def deny_replacing(monkeypatch, seconds):
    """Until that long has been slept. Gives the list of sleeps."""
    sleeps = []
    replace = Path.replace

    def guarded(source, target):
        if sum(sleeps) < seconds:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=sleeps.append))
    monkeypatch.setattr(Path, "replace", guarded)
    return sleeps


def test_a_write_waits_for_a_file_that_is_briefly_in_use(path, monkeypatch):
    deny_replacing(monkeypatch, 0.5)
    write_atomically(path, "new")
    assert path.read_text() == "new"


def test_a_write_gives_up_within_a_second_and_leaves_the_old_file_alone(path, monkeypatch):
    sleeps = deny_replacing(monkeypatch, 60)
    with pytest.raises(PermissionError):
        write_atomically(path, "new")
    assert sum(sleeps) <= 1 and path.read_text() == "old" and list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks a file that is open")
def test_a_write_succeeds_once_a_real_reader_closes_the_file(path, monkeypatch):
    with path.open() as reader:
        monkeypatch.setattr(files, "time", SimpleNamespace(sleep=lambda seconds: reader.close()))
        write_atomically(path, "new")
        assert reader.closed and path.read_text() == "new"
